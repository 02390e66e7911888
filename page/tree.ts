// The tree as it is drawn: through shadow roots and slots.

export interface Point {
  x: number;
  y: number;
}

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** A closed root can only be caught as it is attached. */
export function rememberShadow(host: Element, root: ShadowRoot): void {
  closedRoots.set(host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** The element that a click on this one reaches next: its slot, its parent or its shadow host. */
export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

export function childrenOf(element: Element): Iterable<Node> {
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  if (slotted.length > 0) return slotted;
  // Several times quicker than going through `childNodes`.
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element itself, then each one around it. */
export function ancestry(element: Element | undefined): Element[] {
  const line: Element[] = [];
  for (let next = element; next; next = parentOf(next)) line.push(next);
  return line;
}

export function holds(outer: Element, inner: Element): boolean {
  for (let next: Element | undefined = inner; next; next = parentOf(next)) if (next === outer) return true;
  return false;
}

/** The root and all that is drawn within it. */
export function elementsIn(root: Element): Element[] {
  const children = [...childrenOf(root)].filter((child): child is Element => child.nodeType === Node.ELEMENT_NODE);
  return [root, ...children.flatMap(elementsIn)];
}

/** What takes a click at a point. */
export function elementAt(page: Document, { x, y }: Point): Element | undefined {
  let hit = page.elementFromPoint(x, y) ?? undefined;
  for (let inner = hit; inner;) {
    inner = shadowOf(inner)?.elementFromPoint(x, y) ?? undefined;
    if (inner === hit) break;
    hit = inner ?? hit;
  }
  return hit;
}
