// The tree as it is drawn: through shadow roots and slots.

export function parentOf(node: Node): Element | null {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** The element itself, then each one around it. */
export function lineageOf(element: Element | null): Element[] {
  const lineage: Element[] = [];
  for (let next = element; next; next = parentOf(next)) lineage.push(next);
  return lineage;
}

export function holds(outer: Element, inner: Element): boolean {
  return lineageOf(inner).includes(outer);
}

export function elementsIn(root: Element): Element[] {
  return [root, ...childrenOf(root).flatMap((child) => (child instanceof Element ? elementsIn(child) : []))];
}

export const CONTROL =
  'button, a[href], input, select, textarea, summary, [role=button], [role=link], [role=tab], [role^=menuitem], ' +
  '[role=option], [role=checkbox], [role=radio], [role=switch], [role=combobox], [role=textbox], [role=treeitem]';

export function looksClickable(element: Element): boolean {
  return (
    element.matches(`${CONTROL}, [onclick], [tabindex="0"]`) ||
    (element as HTMLElement).onclick != null ||
    (getComputedStyle(element).cursor === 'pointer' &&
      getComputedStyle(parentOf(element) ?? element).cursor !== 'pointer')
  );
}
