// Runs inside the page, so it uses nothing from outside its own body.

export interface Sight {
  /** All the text that stands on the page. */
  text: string;
  /** Those of the given selectors that match an element, other than a control, which shows text. */
  showing: string[];
  /** Boxes that hide a part of their text, with no way to scroll to it. */
  clipped: { selector: string; text: string; matches: string[] }[];
}

export function look(selectors: string[]): Sight {
  const [SLACK, SMALLEST_BOX, MOST_ELEMENTS] = [2, 8, 5000];
  const valid = selectors.filter((selector) => CSS.supports(`selector(${selector})`));
  const elements = [...(document.body?.getElementsByTagName('*') ?? [])].slice(0, MOST_ELEMENTS);
  const shown = elements.filter((one) => one.textContent?.trim() && one.checkVisibility({ visibilityProperty: true }));
  const clipped: Sight['clipped'] = [];

  for (const box of shown) {
    if (box.clientWidth < SMALLEST_BOX || box.clientHeight < SMALLEST_BOX) continue;
    const { overflowX, overflowY } = getComputedStyle(box);
    const across = box.scrollWidth > box.clientWidth + SLACK && /hidden|clip/.test(overflowX);
    const down = box.scrollHeight > box.clientHeight + SLACK && /hidden|clip/.test(overflowY);
    if (!across && !down) continue;
    const edge = box.getBoundingClientRect();
    const holders = new Set<Element>();
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const range = document.createRange();
      range.selectNode(node);
      const { right, bottom, height } = range.getBoundingClientRect();
      const isBeyond = (across && right > edge.right + SLACK) || (down && bottom > edge.bottom + 2 * SLACK);
      if (!isBeyond || !height || !node.nodeValue?.trim()) continue;
      const line: Element[] = [];
      for (let one = node.parentElement; one && one !== box; one = one.parentElement) line.push(one);
      // What lies in a box of its own is that box's to show.
      if (line.every((one) => getComputedStyle(one).overflow === 'visible'))
        for (const one of [box, ...line]) holders.add(one);
    }
    if (holders.size === 0) continue;

    const parts: string[] = [];
    for (let one: Element | null = box; one && !parts[0]?.startsWith('#'); one = one.parentElement) {
      const place = [...(one.parentElement?.children ?? [one])].indexOf(one) + 1;
      parts.unshift(one.id ? `#${CSS.escape(one.id)}` : `${CSS.escape(one.localName)}:nth-child(${place})`);
    }
    const matches = valid.filter(
      (selector) => [...holders].some((one) => one.matches(selector)) || (selector[0] === '#' && box.closest(selector)),
    );
    clipped.push({ selector: parts.join(' > '), text: box.textContent?.trim().slice(0, 200) ?? '', matches });
  }
  return {
    text: document.body?.innerText.slice(0, 20_000) ?? '',
    showing: valid.filter((selector) => shown.some((one) => one.matches(selector) && !one.matches('button, a, form'))),
    clipped: clipped.slice(0, 20),
  };
}
