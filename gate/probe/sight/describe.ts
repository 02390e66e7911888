// A suspect as plain data.
import { ancestry } from '../../../page/tree.js';
import { isUsable } from '../../record/controls.js';
import { widthOf } from '../../record/rect.js';
import type { Flaw, Part } from '../../record/sight.js';
import { excerpt } from '../../record/text.js';
import type { Control } from '../../record/view.js';
import { unquote } from '../layout.js';
import { refer } from '../naming.js';
import { viewport } from '../patch.js';
import { latest } from '../view.js';
import type { Box } from './boxes.js';
import type { Piece } from './pieces.js';
import type { Suspect } from './suspect.js';

const MOST_NEARBY = 3;
const LINE = 28;
const LONGEST_TEXT = 80;

export function describe(suspect: Suspect, count: number, boxes: readonly Box[]): Flaw {
  const { kind, id, amount, share, isSideways, isPlotted, floater, isPinned, variant } = suspect;
  const { piece, other, otherPiece } = suspect;
  const { left = 0, top = 0 } = piece.lines[0] ?? {};
  const origin = (isPinned ? piece.box.parent : (otherPiece?.box ?? other))?.rect;
  return {
    ...{ kind, id, amount, share, count, isSideways, isPlotted, isPinned, variant },
    floater: floater && { place: placeOf({ box: floater, form: 'control' }), texts: textsOf(floater, boxes) },
    subject: partOf(piece.box, piece.text),
    other: other && partOf(other, otherPiece?.text ?? ''),
    place: placeOf(piece),
    offset: [left - (origin?.left ?? -viewport.scrollX), top - (origin?.top ?? -viewport.scrollY)],
    isInCorner: isPinned && isInCorner(other),
    dependsOnPicture: suspect.dependsOnPicture ?? [piece.box, other].some(isBesideBrokenPicture),
    font: unquote(piece.box.style.fontFamily.split(',')[0] ?? ''),
    viewKind: ((floater && boxes.find((box) => box.seen.text && floater.holds(box))) ?? piece.box).seen.kind,
    nearby:
      variant === 'patch'
        ? ownControlOf(piece.box)
        : controlsNear(floater ?? (kind === 'cut' ? (other ?? piece.box) : undefined)),
  };
}

export function placeOf({ box, form }: Pick<Piece, 'box' | 'form'>): string {
  return [form, ...box.line.map(({ element }) => [...(element.parentNode?.children ?? [])].indexOf(element))].join();
}

function textsOf(floater: Box, boxes: readonly Box[]): string[] {
  return boxes.flatMap((box) => (box.seen.text && floater.holds(box) ? box.seen.text.slice(0, 40) : [])).slice(0, 12);
}

function isInCorner(box: Box | undefined): boolean {
  const rect = box?.line.find(({ position }) => position === 'fixed')?.rect;
  return !!rect && widthOf(rect) < viewport.innerWidth / 2 && rect.top > viewport.innerHeight / 2;
}

/** A picture that has no size of its own shrinks to a line when it does not load, and what was laid out around it collapses. */
function isBesideBrokenPicture(box: Box | undefined): boolean {
  const around = box?.line.slice(0, 3).findLast(({ parent }) => parent?.parent);
  return [...(around?.element.querySelectorAll('img') ?? [])].some(
    ({ naturalWidth, height }) => naturalWidth === 0 && height <= LINE,
  );
}

function partOf({ element }: Box, text: string): Part {
  return { element: refer(element), text: excerpt(text, LONGEST_TEXT) };
}

/** The innermost one that it lies in. A spoiler is lifted by a click on itself. */
function ownControlOf({ element }: Box): number[] {
  return ancestry(element)
    .map((outer) => latest.controls.findIndex(({ control, seen }) => seen.element === outer && isLever(control)))
    .filter((index) => index >= 0)
    .slice(0, 1);
}

function isLever(control: Control): boolean {
  return isUsable(control) && /button|box|toggle|surface/.test(control.kind) && control.role !== 'page';
}

/** One of each sort: those that it lies in, and then those in the boxes around it. */
function controlsNear(box: Box | undefined): number[] {
  if (!box) return [];
  const { element, floats } = box;
  const line = ancestry(element);
  const distanceTo = (control: Element): number => {
    const at = line.findIndex((one) => one.contains(control));
    return control.contains(element) ? -1 : at === 0 && !floats ? 1.5 : at;
  };
  const near = latest.controls
    .map(({ control, seen }, index) => ({ control, index, distance: distanceTo(seen.element) }))
    .filter(({ control, distance }) => isLever(control) && distance <= 3)
    .sort((a, b) => a.distance - b.distance);
  const isAmongFirstOfFamily = ({ control }: (typeof near)[number], at: number): boolean =>
    near.slice(0, at).filter((one) => one.control.family === control.family).length < 2;
  return near
    .filter(isAmongFirstOfFamily)
    .slice(0, MOST_NEARBY)
    .map(({ index }) => index);
}
