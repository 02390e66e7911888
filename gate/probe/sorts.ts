// Which controls are alike, so that trying one tells of the rest.
import { markersIn } from '../record/markers.js';
import { hash, maskNumbers, routePattern } from '../record/text.js';
import type { ControlKind } from '../record/view.js';
import type { Seen } from './scan.js';

/**
 * So many of a family are one sort: cards or options, buttons that each have a row of their own, and anything at all.
 * Fewer may each have a job of their own, as the switches of a page of settings do.
 */
const FEWEST = { cards: 3, rows: 7, any: 21 };

/** A library adds listeners for other events each time that a popup opens. */
const INPUT = /click|key|input|change|drag|drop|(mouse|pointer)(down|up)|touch/;

interface Sortable {
  control: { key: string; family: string; sort: string; kind: ControlKind; name: string; wiring: string };
  seen: Seen;
}

export function familyOf({ element, listeners, parent }: Seen, kind: ControlKind): string {
  // A class on the body is a theme or a mode, which makes no control another.
  const classOf = (one: Element): string => (/^(html|body)$/.test(one.localName) ? '' : (one.classList[0] ?? ''));
  const styled = (one: Element | null): string => (one ? `${one.localName}.${maskNumbers(classOf(one))}` : '');
  // Inline handlers such as pick(1) and pick(2) are alike, as are those on rows[1] and rows[2].
  const handlers = listeners.flatMap(({ type, source }) =>
    INPUT.test(type) ? type + source.slice(0, 300).replace(/\([^()]*\)|\[\d+\]/g, '') : [],
  );
  let likeness = [...new Set(handlers)].join();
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
    const isRow = /^(button|link)$/.test(control.kind) && size >= FEWEST.rows && boxes?.size === size;
    const isOneOfMany = size >= (control.kind === 'box' || seen.element.role === 'option' ? FEWEST.cards : FEWEST.any);
    control.sort =
      route ??
      (isRow || isOneOfMany || markersIn(control.name).length > 0
        ? control.family
        : `${control.family} ${maskNumbers(control.name) || maskNumbers(control.key)}`);
  }
}

function routeOf(href: string): string | undefined {
  if (/^\s*(#?$|javascript:|blob:|data:)/.test(href)) return undefined;
  return `link ${routePattern(href)}`;
}
