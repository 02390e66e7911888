// Text and controls that lie in the same place as something else.
import { alphaOf } from '../../../page/visibility.js';
import { areaOf, centreOf, heightOf, intersection, moved, widthOf, type Rect } from '../../record/rect.js';
import { scrollerOf, shownPart, type Box, type Port } from './boxes.js';
import { following, portsOf } from './clipping.js';
import { isControl, plain, type Piece } from './pieces.js';
import { RectIndex } from './rect-index.js';
import { boxesWithin, isPlotted, type Suspect } from './suspect.js';

/** Two things must share this much of a line's height, and so many letters of its width. */
const LEAST = { height: 0.3, letters: 0.6, ofControl: 0.4 };
/** A floating box that takes this share of the one it lies in is an overlay, a slide or the other face of a card. */
const FILLS = 0.6;
const POPUPS = 'dialog, [popover], [role*=dialog], [role=menu], [role=listbox], [role=tooltip]';
const MOST_SUSPECTS = 2000;

/** A line of text, a control or a filled box. */
interface Area {
  box: Box;
  piece?: Piece;
  index?: number;
  ports: Port[];
  rect: Rect;
  measure(): Rect | undefined;
}

export function findOverlaps(pieces: readonly Piece[], boxes: readonly Box[]): Suspect[] {
  const lines = pieces.flatMap(linesOf);
  const fills = boxes.filter((box) => box.parent?.parent && (box.isFilled || isControl(box))).flatMap(areaFor);
  const index = new RectIndex([...lines.filter(({ piece }) => piece?.form !== 'control'), ...fills]);
  const suspects = pieces.flatMap(crowdingOf);
  for (const line of lines.filter(({ piece }) => piece?.form !== 'sign')) {
    const scroller = scrollerOf(line.ports);
    const places = [line.rect, ...(scroller ? [scrolledToMiddle(line.rect, scroller)] : [])];
    for (const other of new Set(places.flatMap((place) => index.at(place)))) {
      if (suspects.length >= MOST_SUSPECTS || other.box === line.box || (!other.piece && other.box.holds(line.box)))
        continue;
      // What scrolls past a pinned text is judged from its own side.
      if ((isFixed(line.box) && !isFixed(other.box)) || slidesPast(line, other)) continue;
      const isPinned = scrollerOf(other.ports) !== scroller && !scrollerOf(other.ports)?.box;
      const isOuter = isPinned || (scroller?.box && !other.ports.includes(scroller));
      const shared = intersection(isOuter ? places.at(-1) : shownPart(line.rect, line.ports), other.rect);
      const suspect = shared && line.piece && overlapOf(line.piece, line, other, shared);
      if (suspect)
        suspects.push({ ...suspect, isPinned: !!isOuter || other.box.line.some(isStickyApartFrom(line.box)) });
    }
  }
  return suspects;
}

function isFixed({ around }: Box): boolean {
  return around.at(-1)?.isPinned === true;
}

/** It scrolls sideways under something narrow, as a line of code does under its Copy button. */
function slidesPast({ ports }: Area, other: Area): boolean {
  return ports.some(
    (port) =>
      port.box &&
      !other.ports.includes(port) &&
      port.slack.left + port.slack.right > 1 &&
      widthOf(other.rect) < widthOf(port.rect) / 2,
  );
}

function isStickyApartFrom(box: Box): (other: Box) => boolean {
  return (other) => other.position === 'sticky' && !other.holds(box);
}

function linesOf(piece: Piece): Area[] {
  const ports = portsOf(piece);
  // What is scrolled out of its box may still come to rest under a bar.
  const fixed = ports.slice(0, Math.max(0, ports.indexOf(scrollerOf(ports) as Port)));
  return piece.lines.flatMap((line, index) => {
    const rect = shownPart(line, fixed);
    return rect ? [{ box: piece.box, piece, index, ports, rect, measure: following(piece, rect) }] : [];
  });
}

function areaFor(box: Box): Area[] {
  const rect = shownPart(box.rect, box.around);
  return rect ? [{ box, ports: box.around, rect, measure: () => plain(box.element.getBoundingClientRect()) }] : [];
}

/** As near to the middle of its port as scrolling brings it, where no bar should be. */
function scrolledToMiddle(rect: Rect, { rect: port, slack }: Port): Rect {
  return moved(rect, 0, Math.max(-slack.bottom, Math.min(slack.top, centreOf(port).y - centreOf(rect).y)));
}

function overlapOf(piece: Piece, line: Area, other: Area, shared: Rect): Suspect | undefined {
  const share = areaOf(shared) / piece.lines.reduce((sum, one) => sum + areaOf(one), 0);
  const lower = Math.min(heightOf(line.rect), heightOf(other.rect));
  const isSlight =
    piece.form === 'control'
      ? share < LEAST.ofControl
      : heightOf(shared) < (other.piece ? lower : heightOf(line.rect)) * LEAST.height ||
        widthOf(shared) < Math.min(piece.em * LEAST.letters, widthOf(line.rect) / 2);
  if (isSlight || (piece.form === 'value' && !piece.text && !piece.box.element.getAttribute('placeholder')))
    return undefined;
  const common = other.box.line.find((one) => one.holds(piece.box));
  const [own, others] = [boxesWithin(piece.box, common), boxesWithin(other.box, common)];
  const found = {
    piece,
    line: line.index,
    other: other.box,
    amount: widthOf(shared) / piece.em,
    share,
    isPlotted: isPlotted([...own, ...others]),
    spot: () => intersection(line.measure(), other.measure()),
  };
  const names = [own.at(-1)?.name, others.at(-1)?.name];
  if (other.piece) {
    // A shadow, an outline and a fill that grows are made of the same text twice.
    const isCopy = other.piece.text === piece.text && share > 0.5;
    // So is a number on its star or its tile.
    const isOnSign = other.piece.form === 'sign' && share > 0.7 && piece.text.length <= 4;
    const isText = piece.form !== 'control' && shownPart(other.rect, other.ports);
    return isText && !isCopy && !isOnSign
      ? { ...found, kind: 'collision', id: `collision ${names.sort().join()}`, otherPiece: other.piece }
      : undefined;
  }
  if (piece.form === 'control' && piece.box.holds(other.box)) return undefined;
  const floater = others.findLast(({ floats }) => floats);
  if (alphaOf(other.box.colour) < 0.5 && other.box.image === 'none' && !other.box.isReplaced) return undefined;
  if (floater && isOverlay(floater, other.box, own, common)) return undefined;
  if (!floater && share > 0.99 && isStacked(own.at(-1), others.at(-1))) return undefined;
  return {
    ...found,
    kind: 'covered',
    id: `covered ${(floater ?? others.at(-1))?.name}`,
    floater,
  };
}

function isOverlay(floater: Box, box: Box, own: readonly Box[], common: Box | undefined): boolean {
  const isOnScreen =
    floater.position === 'fixed' || floater.line.slice(1).every(({ position }) => position === 'static');
  const holder = isOnScreen ? floater.around.at(-1)?.rect : common?.rect;
  const fills = !!holder && areaOf(intersection(floater.rect, holder)) >= areaOf(holder) * FILLS;
  const popup = box.element.closest(POPUPS);
  const isPopup = !!popup && !popup.contains(common?.element ?? null);
  const isCentred = !!holder && isInMiddle(floater.rect, holder) && floater.isFilled;
  return (
    isPopup ||
    isCentred ||
    (fills && (box === floater || floater.isFilled)) ||
    own.some((one) => isStacked(one, floater))
  );
}

function isInMiddle(rect: Rect, holder: Rect): boolean {
  const [inner, outer] = [centreOf(rect), centreOf(holder)];
  return Math.hypot(inner.x - outer.x, inner.y - outer.y) < 2;
}

/** Two boxes in the same place, of which one is meant to show. */
function isStacked(one: Box | undefined, other: Box | undefined): boolean {
  const shared = areaOf(intersection(one?.rect, other?.rect));
  return shared > 0.85 * Math.max(areaOf(one?.rect), areaOf(other?.rect));
}

function crowdingOf(piece: Piece): Suspect[] {
  const [first, second] = piece.lines;
  const shared = intersection(first, second);
  if (!first || !shared || heightOf(shared) < heightOf(first) * 0.1 || widthOf(shared) < piece.em) return [];
  const { box, em } = piece;
  // The boxes of turned lines overlap where the lines do not, and a line that ends in dots has two.
  if (heightOf(first) > em || second?.top === first.top) return [];
  const share = heightOf(shared) / heightOf(first);
  return [
    {
      kind: 'crowded',
      id: `crowded ${box.name}`,
      piece,
      amount: widthOf(shared) / em,
      share,
      spot: following(piece, first),
    },
  ];
}
