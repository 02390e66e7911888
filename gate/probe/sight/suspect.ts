import type { Rect } from '../../record/rect.js';
import type { Flaw } from '../../record/sight.js';
import type { Box } from './boxes.js';
import type { Piece } from './pieces.js';

/** A flaw while it still has its elements. */
export interface Suspect extends Omit<
  Flaw,
  'subject' | 'other' | 'offset' | 'font' | 'nearby' | 'count' | 'place' | 'floater' | 'viewKind'
> {
  piece: Piece;
  /** The index of the line that is affected, where that is not the first. */
  line?: number;
  other?: Box;
  /** It is the text of `other` that is in the way, and not its box. */
  otherPiece?: Piece;
  /** The box around `other` that floats over the page. */
  floater?: Box;
  /** Nothing of the piece shows, so `spot` is only the edge behind which it lies. */
  isLost?: boolean;
  /** Where it shows, as the page is scrolled now. */
  spot(): Rect | undefined;
}

/** Whether a script worked out the place of one of these boxes. */
export function isPlotted(boxes: readonly Box[]): boolean {
  return boxes.some(({ element, floats }) => {
    const { style, ownerSVGElement } = element as SVGElement;
    // Whole shares, as in `top: 50%`, are written by hand.
    return !!ownerSVGElement || (floats && /\d(px)|\.\d/.test(style.left + style.transform + style.translate));
  });
}

/** The boxes from `box` outwards, without `outer` and those around it. */
export function boxesWithin(box: Box, outer: Box | undefined): Box[] {
  const { line } = box;
  return outer && line.includes(outer) ? line.slice(0, line.indexOf(outer)) : line;
}
