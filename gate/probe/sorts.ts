// Which controls are alike, so that trying one tells of the rest.
import { hash, maskNumbers } from '../record/text.js';
import type { ControlKind } from '../record/view.js';
import type { Seen } from './scan.js';

/** So many of a family, each in a box of its own, are the rows of a list. So many side by side are a board. */
const [FEWEST_ROWS, FEWEST_CELLS] = [3, 21];

interface Sortable {
  control: { key: string; family: string; sort: string; kind: ControlKind; name: string; wiring: string };
  seen: Seen;
}

export function familyOf({ element, listeners, parent }: Seen, kind: ControlKind): string {
  const styled = (one: Element | null): string =>
    one ? `${one.localName}.${maskNumbers(one.classList[0] ?? '')}` : '';
  // Inline handlers such as pick(1) and pick(2) are alike.
  let likeness = listeners.map(({ type, source }) => type + source.slice(0, 300).replace(/\([^()]*\)/g, '')).join();
  // Utility classes make everything look alike, so the place in the tree counts too.
  for (let outer = parent?.parent; outer; outer = outer.parent) likeness += outer.element.localName;
  return `${kind} ${styled(element.parentElement)}>${styled(element)} ${hash(likeness).toString(36)}`;
}

export function sortControls(found: readonly Sortable[]): void {
  const families = new Map<string, { size: number; boxes: Set<unknown> }>();
  for (const { control, seen } of found) {
    const family = families.get(control.family) ?? { size: 0, boxes: new Set() };
    families.set(control.family, { size: family.size + 1, boxes: family.boxes.add(seen.parent) });
  }
  for (const { control, seen } of found) {
    const { size = 0, boxes } = families.get(control.family) ?? {};
    const route = control.kind === 'link' ? routeOf(seen.element.getAttribute('href') ?? '') : undefined;
    const isField = /^(text|choice|slider)$/.test(control.kind);
    const isRow = !isField && (boxes?.size ?? 0) >= FEWEST_ROWS && boxes?.size === size;
    const isOneOfMany =
      size >= FEWEST_CELLS || (size >= FEWEST_ROWS && (control.kind === 'box' || seen.element.role === 'option'));
    control.sort =
      route ??
      (isRow || isOneOfMany
        ? control.family
        : `${control.family} ${maskNumbers(control.name) || maskNumbers(control.key)}`);
  }
}

/** `/items/7` and `/items/red-mug` are one route. */
function routeOf(href: string): string | undefined {
  if (/^\s*(#?$|javascript:)/.test(href)) return undefined;
  return `link ${maskNumbers(href.replace(/=[^&]*/g, '=').replace(/^(#?\/[^/]+)\/[^/?.]+(?=$|[/?])/, '$1/*'))}`;
}
