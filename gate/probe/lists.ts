// Finds the lists of a page by their shape: like elements side by side.
import { hash, maskNumbers } from '../record/text.js';
import type { ListOutline } from '../record/view.js';
import type { Found } from './controls.js';
import type { Seen } from './scan.js';

const MOST_ROWS = 100;

type Row = Record<'texts' | 'controls', [from: number, to: number]>;

export function outlineLists(texts: readonly Seen[], controls: readonly Found[]): ListOutline[] {
  // Both are in the order of the document, so those within one element are side by side.
  const contents = new Map<Seen, Row>();
  for (const [index, text] of texts.entries()) {
    for (let seen: Seen | undefined = text; seen; seen = seen.parent) {
      const row = contents.get(seen) ?? { texts: [index, 0], controls: [0, 0] };
      contents.set(seen, row);
      row.texts[1] = index + 1;
    }
  }
  for (const [index, control] of controls.entries()) {
    for (let seen: Seen | undefined = control.seen; seen; seen = seen.parent) {
      const span = contents.get(seen)?.controls;
      if (span) span.splice(0, 2, span[1] === 0 ? index : span[0], index + 1);
    }
  }

  const boxes = new Map<Seen | undefined, Map<string, Row[]>>();
  for (const [{ element, parent }, row] of contents) {
    if (/^(td|th)$/.test(element.localName)) continue;
    const shapes = boxes.get(parent) ?? new Map<string, Row[]>();
    const rows = shapes.get(shapeOf(element)) ?? [];
    boxes.set(parent, shapes.set(shapeOf(element), rows));
    if (rows.length < MOST_ROWS) rows.push(row);
  }
  return [...boxes].flatMap(([box, shapes]) =>
    [...shapes]
      .filter(([shape, rows]) => rows.length > 1 || isRowTag(shape))
      .map(([shape, rows]) => ({ kind: hash(shape + placeOf(box)), rows })),
  );
}

function isRowTag(tag: string): boolean {
  return tag === 'li' || tag === 'tr';
}

function shapeOf({ localName, classList, firstElementChild }: Element): string {
  return isRowTag(localName)
    ? localName
    : `${localName} ${maskNumbers(classList[0] ?? '')} ${firstElementChild?.localName}`;
}

function placeOf(box: Seen | undefined): string {
  let place = box?.element.classList[0] ?? '';
  for (let outer = box; outer; outer = outer.parent) place += outer.element.localName;
  return place;
}
