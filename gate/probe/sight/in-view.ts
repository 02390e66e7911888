// Scrolls to a suspect as a user would, and finds out what lies on top there.
import { elementAt, holds, type Point } from '../../../page/tree.js';
import { areaOf, centreOf, intersection, type Rect } from '../../record/rect.js';
import { isPainted, stackAt } from '../cover.js';
import { real } from '../patch.js';
import { portsOf } from './clipping.js';
import { isControl } from './pieces.js';
import type { Suspect } from './suspect.js';

/** Where on the screen a user may rest a thing, as shares of its height. */
const RESTING_PLACES = [0.2, 0.8, 0.5];

/** Returns what scrolls back. */
export function scrollTo(suspect: Suspect, share = 0.5): () => void {
  const undo: (() => void)[] = [];
  const { piece } = suspect;
  // Two things that scroll apart share no place until the subject is in view.
  const place = (): Rect | undefined => (suspect.isPinned ? undefined : suspect.spot()) ?? nearestLine(suspect);
  for (const { box, slack } of portsOf(piece)) {
    const scroller = box?.element ?? document.scrollingElement;
    const spot = place();
    if (!scroller || !spot) continue;
    const port = box ? scroller.getBoundingClientRect() : screenRect();
    const isBeside = suspect.isPinned || spot.left < port.left || spot.right > port.right;
    const left = isBeside && slack.left + slack.right > 0 ? centreOf(spot).x - centreOf(port).x : 0;
    const top = slack.top + slack.bottom > 0 ? centreOf(spot).y - port.top - (port.bottom - port.top) * share : 0;
    const [x, y] = [scroller.scrollLeft, scroller.scrollTop];
    const by = (across: number, down: number): void =>
      real.scrollBy(scroller, { left: across, top: down, behavior: 'instant' });
    if (!left && !top) continue;
    by(left, top);
    undo.push(() => by(x - scroller.scrollLeft, y - scroller.scrollTop));
  }
  return () => undo.forEach((step) => step());
}

export function spotOnScreen(suspect: Suspect): Rect | undefined {
  return intersection(suspect.spot(), screenRect());
}

/** The suspect as it shows wherever a user scrolls. Undefined if scrolling frees it, or a dialog lies over it all. */
export function asSeen(suspect: Suspect): Suspect | undefined {
  let seen: Suspect | undefined;
  for (const share of suspect.isPinned ? RESTING_PLACES : [0.5]) {
    const scrollBack = scrollTo(suspect, share);
    seen = asStacked(suspect);
    scrollBack();
    if (!seen) break;
  }
  return seen;
}

function asStacked(suspect: Suspect): Suspect | undefined {
  const { kind, piece, other, isLost } = suspect;
  const spot = spotOnScreen(suspect);
  if (!spot) return undefined;
  const point = centreOf(spot);
  const subject = piece.box.element;
  const stack = stackAt([subject, ...(other ? [other.element] : [])], point);
  for (const one of isLost ? [] : [piece, suspect.otherPiece]) if (one) addOverflowing(one.box.element, stack, point);
  const depthOf = (element: Element | undefined): number => stack.findIndex((one) => one === element);
  const paintsOver = (depth: number): Element[] =>
    stack.slice(0, depth).filter((one) => !holds(one, subject) && isPainted(one, point));

  if (isLost) {
    const frame = other?.element ?? document.documentElement;
    const isLayer = (one: Element): boolean => {
      const { position } = getComputedStyle(one);
      const isLarge = areaOf(one.getBoundingClientRect()) > areaOf(screenRect()) / 2 && isPainted(one, point);
      return !holds(one, subject) && (position === 'fixed' || (position === 'absolute' && isLarge));
    };
    // A backdrop may also lie behind the subject's own layer.
    const over = stack.slice(
      0,
      stack.findIndex((one) => holds(one, subject)),
    );
    return stack[0] && holds(frame, stack[0]) && !over.some(isLayer) ? suspect : undefined;
  }
  const [own, others] = [depthOf(subject), depthOf(other?.element)];
  if (own < 0) return undefined;
  if (kind !== 'collision' && kind !== 'covered') return paintsOver(own).length === 0 ? suspect : undefined;
  if (!other || others < 0) return undefined;
  if (paintsOver(Math.min(own, others)).some((one) => !holds(other.element, one))) return undefined;
  if (kind === 'collision') {
    const between = stack.slice(Math.min(own, others), Math.max(own, others));
    return between.some(isOpaque) ? undefined : suspect;
  }
  if (others < own) return hasBackdrop(stack.slice(others + 1, own), subject) ? undefined : suspect;
  // A label, a unit or an icon lies wholly on its field, or on its upper edge.
  const runsOnto = isControl(other) && piece.form === 'text' && suspect.share < 0.9 && !subject.closest('label');
  const isBare = !suspect.isPinned && !stack.slice(own, others).some((one) => isPainted(one));
  return runsOnto && isBare ? { ...suspect, kind: 'intrusion', floater: undefined } : undefined;
}

/** The browser does not list an element for text that has run out of its box. Unless on top, it is taken to lie low. */
function addOverflowing(element: Element, stack: Element[], point: Point): void {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (stack.includes(element) || (point.x >= left && point.x < right && point.y >= top && point.y < bottom)) return;
  const depth = elementAt(document, point) === element ? 0 : stack.findIndex((one) => holds(one, element));
  if (depth >= 0) stack.splice(depth, 0, element);
}

/** A layer over the whole screen says that what lies under it is not to be used now. */
function hasBackdrop(between: Element[], subject: Element): boolean {
  const screen = screenRect();
  return between.some((one) => {
    const { width, height } = one.getBoundingClientRect();
    return !holds(one, subject) && width >= screen.right * 0.9 && height >= screen.bottom * 0.9;
  });
}

function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return backgroundColor.startsWith('rgb(') && opacity === '1';
}

function nearestLine({ piece, line = 0 }: Suspect): Rect | undefined {
  return piece.measure()[line];
}

function screenRect(): Rect {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  return { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
}
