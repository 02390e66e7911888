// Bundled into one script, which measures where a page shows its text, and where a box clips it.
import { ancestry } from '../../page/tree.js';
import { isShown } from '../../page/visibility.js';

export interface TextLayout {
  /** Those of the given selectors that match an element, other than a control, which shows text. */
  showing: string[];
  /** Boxes that hide a part of their text, with no way to scroll to it. */
  clipped: { selector: string; text: string; matches: string[] }[];
}

const [SLACK, SMALLEST_BOX] = [2, 8];
const MOST = { elements: 5000, boxes: 20, characters: 200 };

function measure(selectors: string[]): TextLayout {
  const valid = selectors.filter((selector) => CSS.supports(`selector(${selector})`));
  const elements = [...(document.body?.getElementsByTagName('*') ?? [])].slice(0, MOST.elements);
  const written = elements.filter((one) => one.textContent.trim());
  const clipped = written.flatMap((box) => {
    const holders = holdersOfClippedText(box);
    if (holders.length === 0 || !isShown(box)) return [];
    const matches = valid.filter(
      (selector) => holders.some((one) => one.matches(selector)) || (selector[0] === '#' && box.closest(selector)),
    );
    return { selector: selectorOf(box), text: box.textContent.trim().slice(0, MOST.characters), matches };
  });
  const showing = valid.filter((selector) =>
    written.some((one) => one.matches(selector) && !one.matches('button, a, form') && isShown(one)),
  );
  return { showing, clipped: clipped.slice(0, MOST.boxes) };
}

/** The box, and the elements in it whose text runs past its edge. Empty if none does. */
function holdersOfClippedText(box: Element): Element[] {
  if (box.clientWidth < SMALLEST_BOX || box.clientHeight < SMALLEST_BOX) return [];
  const { overflowX, overflowY } = getComputedStyle(box);
  const across = box.scrollWidth > box.clientWidth + SLACK && /hidden|clip/.test(overflowX);
  const down = box.scrollHeight > box.clientHeight + SLACK && /hidden|clip/.test(overflowY);
  if (!across && !down) return [];
  const edge = box.getBoundingClientRect();
  const holders = new Set<Element>();
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(node);
    const { right, bottom, height } = range.getBoundingClientRect();
    const isBeyond = (across && right > edge.right + SLACK) || (down && bottom > edge.bottom + 2 * SLACK);
    if (!isBeyond || !height || !node.nodeValue?.trim()) continue;
    const around = ancestry(node.parentElement ?? box);
    const between = around.slice(0, around.indexOf(box));
    // What lies in a box of its own is that box's to show.
    if (between.every((one) => getComputedStyle(one).overflow === 'visible'))
      for (const one of [box, ...between]) holders.add(one);
  }
  return [...holders];
}

function selectorOf(element: Element): string {
  const { id, localName, parentElement: parent } = element;
  if (id) return `#${CSS.escape(id)}`;
  const own = CSS.escape(localName);
  return parent ? `${selectorOf(parent)} > ${own}:nth-child(${[...parent.children].indexOf(element) + 1})` : own;
}

Object.assign(globalThis, { measureTextLayout: measure });
