// Text and controls that do not fit their boxes.
import { alphaOf } from '../../../page/visibility.js';
import { areaOf, grown, heightOf, intersection, moved, movedInto, widthOf, type Rect } from '../../record/rect.js';
import { LOST } from '../../record/sight.js';
import type { Box, Port } from './boxes.js';
import type { Piece } from './pieces.js';
import { boxesWithin, isPlotted, type Suspect } from './suspect.js';

/** A box with less room than this is closed, or holds text for screen readers. */
const CLOSED = 8;
const SLIVER = 6;
/** What may be lost with no harm: so many letters at the side, or this share of a line's height. */
const HARMLESS = { letters: 0.6, height: 0.33, ofControl: 0.25 };
/** By so many letters a thing must stick out. */
const STICKS_OUT = { text: 0.6, control: 1 };

export function findCuts(pieces: readonly Piece[]): Suspect[] {
  return pieces.flatMap((piece) => (piece.form === 'value' || piece.form === 'sign' ? [] : (cutOf(piece) ?? [])));
}

export function findSpills(pieces: readonly Piece[]): Suspect[] {
  return pieces.flatMap((piece) => (piece.form === 'value' || piece.form === 'sign' ? [] : (spillOf(piece) ?? [])));
}

export function portsOf({ box, form }: Piece): Port[] {
  return form === 'text' || form === 'sign' ? box.ports : box.around;
}

/** For each port around a piece, the area in which it would be seen after some scrolling. */
export function reachesOf(piece: Piece): { port: Port; reach: Rect }[] {
  const reaches = [];
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const port of portsOf(piece)) {
    const { rect, slack } = port;
    [left, top, right, bottom] = [left + slack.left, top + slack.top, right + slack.right, bottom + slack.bottom];
    const reach = {
      left: rect.left - left,
      top: rect.top - top,
      right: rect.right + right,
      bottom: rect.bottom + bottom,
    };
    reaches.push({ port, reach });
  }
  return reaches;
}

export function shareOutside(lines: readonly Rect[], area: Rect | undefined): number {
  const sum = (rects: readonly (Rect | undefined)[]): number => rects.reduce((all, one) => all + areaOf(one), 0);
  return 1 - sum(lines.map((line) => intersection(line, area))) / sum(lines);
}

function cutOf(piece: Piece): Suspect | undefined {
  const { lines, em, box } = piece;
  const reaches = reachesOf(piece);
  if (reaches.every(({ reach }) => shareOutside(lines, reach) < 0.001)) return undefined;
  if (reaches.some(({ port }) => isClosed(port))) return undefined;
  for (const { port, reach } of reaches) {
    const index = lines.findIndex((line) => isHarmed(piece, line, reach));
    const line = lines[index];
    if (!line) continue;
    const within = boxesWithin(box, port.box);
    const share = shareOutside(lines, reach);
    const isLost = share > LOST;
    const isSideways = line.top >= reach.top - 1 && line.bottom <= reach.bottom + 1;
    if (endsInDots(port.box, isSideways) || (isLost && isPutAway(within, port, reach))) return undefined;
    if (within.some((one) => isTrack(one, port, isSideways))) return undefined;
    // What shows of it nearest to the edge.
    const shown =
      intersection(line, reach) ??
      intersection(lines[index - 1], reach) ??
      movedInto(sliverOf(line, isSideways), reach);
    return {
      kind: 'cut',
      id: `cut ${isSideways} ${port.box?.name ?? within.findLast(({ floats }) => floats)?.name}`,
      piece,
      other: port.box,
      amount: (isSideways ? beyond(line, reach) : share * lines.reduce((sum, one) => sum + widthOf(one), 0)) / em,
      share,
      isSideways,
      isLost,
      isPlotted: isPlotted(within),
      spot: following(piece, shown),
    };
  }
  return undefined;
}

/** Stands for a line at the edge behind which it lies. */
function sliverOf(line: Rect, isSideways: boolean): Rect {
  return isSideways ? { ...line, right: line.left + SLIVER } : { ...line, bottom: line.top + SLIVER };
}

function isHarmed({ form, em }: Piece, line: Rect, reach: Rect): boolean {
  if (form === 'control') return shareOutside([line], reach) > HARMLESS.ofControl;
  const below = Math.max(0, reach.top - line.top) + Math.max(0, line.bottom - reach.bottom);
  return (
    below > heightOf(line) * HARMLESS.height || beyond(line, reach) > Math.min(em * HARMLESS.letters, widthOf(line) / 2)
  );
}

/** How much of a line's width lies beside an area. */
function beyond(line: Rect, area: Rect): number {
  return Math.min(widthOf(line), Math.max(0, area.left - line.left) + Math.max(0, line.right - area.right));
}

function isClosed({ box, rect }: Port): boolean {
  if (!box) return false;
  const { paddingTop, paddingBottom, paddingLeft, paddingRight } = box.style;
  const height = heightOf(rect) - parseFloat(paddingTop) - parseFloat(paddingBottom);
  const width = widthOf(rect) - parseFloat(paddingLeft) - parseFloat(paddingRight);
  // A button that is too low for its padding is still meant to be read.
  return Math.min(heightOf(rect), widthOf(rect)) < CLOSED || (Math.min(height, width) < 1 && !box.seen.text);
}

function endsInDots(box: Box | undefined, isSideways: boolean): boolean {
  return !!box && (box.style.webkitLineClamp !== 'none' || (isSideways && box.style.textOverflow !== 'clip'));
}

/** A strip that is slid past an opening, as in a reel or a carousel. It is longer than the opening, or holds more. */
function isTrack({ element, rect, style, isTransformed }: Box, port: Port, isSideways: boolean): boolean {
  const slides = isTransformed || /transform|translate|left|margin/.test(style.transitionProperty);
  const length = isSideways ? Math.max(widthOf(rect), element.scrollWidth) : heightOf(rect);
  return !!port.box && slides && length > 1.5 * (isSideways ? widthOf : heightOf)(port.rect);
}

/** A box that its style has put somewhere, as a drawer, a slide or a badge is. Others go where the flow pushes them. */
function isPlaced({ floats, isTransformed, position, style }: Box): boolean {
  return (
    floats ||
    isTransformed ||
    (position === 'relative' && style.inset !== '0px') ||
    /-\d\d/.test(style.margin + style.textIndent)
  );
}

/** It lies out of sight on purpose. A menu that shows in part was meant to show whole. */
function isPutAway(within: readonly Box[], { box }: Port, reach: Rect): boolean {
  const isReplacedText = [...within, box].some((one) => Math.abs(parseFloat(one?.style.textIndent ?? '')) >= 100);
  return isReplacedText || within.some((one) => isPlaced(one) && !(shareOutside([one.rect], reach) < 0.8));
}

function spillOf(piece: Piece): Suspect | undefined {
  const { box, lines, em, form } = piece;
  const inner: Box[] = [];
  for (let outer = form === 'text' ? box : box.parent; outer?.parent?.parent; outer = outer.parent) {
    const last = inner.at(-1) ?? (form === 'text' ? undefined : box);
    if (last && (last.floats || last.isTransformed)) return undefined;
    if (outer.ports !== outer.around) return undefined;
    inner.push(outer);
    const { rect } = outer;
    const outBy = (line: Rect): number =>
      Math.max(rect.left - line.left, line.right - rect.right, rect.top - line.top, line.bottom - rect.bottom);
    const line = lines.reduce((one, other) => (outBy(other) > outBy(one) ? other : one));
    if (outBy(line) < em * STICKS_OUT[form === 'text' ? 'text' : 'control'] || !hasEdge(outer)) continue;
    if (boxesWithin(box, outer).some(isPlaced)) return undefined;
    const isSideways = beyond(line, rect) >= outBy(line) - 1;
    return {
      kind: 'spill',
      id: `spill ${isSideways} ${outer.name}`,
      piece,
      other: outer,
      amount: outBy(line) / em,
      share: shareOutside(lines, rect),
      isSideways,
      isPlotted: isPlotted([outer]),
      spot: following(piece, line),
    };
  }
  return undefined;
}

/** It is drawn as a box, so that a person can see where it ends. */
function hasEdge({ style, colour, image, rect }: Box): boolean {
  if (/^(inline|contents)$/.test(style.display) || style.backgroundClip === 'text' || !areaOf(grown(rect, -CLOSED / 2)))
    return false;
  const isFramed = !/(^| )0px/.test(style.borderWidth) && alphaOf(style.borderRightColor) > 0.02;
  return isFramed || alphaOf(colour) > 0.02 || image !== 'none';
}

/** A place that moves with a piece. */
export function following(piece: Piece, place: Rect | undefined): () => Rect | undefined {
  return () => {
    const [[was], [now]] = [piece.lines, piece.measure()];
    return place && was && now && moved(place, now.left - was.left, now.top - was.top);
  };
}
