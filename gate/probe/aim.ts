// Brings a control into view as a user could, and finds a point at which a click reaches it.
import { ancestry, elementAt, type Point } from '../../page/tree.js';
import type { Aim } from '../record/protocol.js';
import type { Spot } from '../record/view.js';
import { reaches, obstructionOver } from './cover.js';
import { hears, HOVER, isShield, LEAVE, listenersOf } from './listeners.js';
import { refer } from './naming.js';
import { real } from './patch.js';
import { pageWideListeners } from './scan.js';

const CENTRE: Spot = [0.5, 0.5];
const OTHER_SPOTS: Spot[] = [[0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85], [0.05, 0.05], [0.95, 0.95]]; // prettier-ignore

export function aimAt(element: Element, spot: Spot = CENTRE): Aim | undefined {
  if (!element.isConnected) return undefined;
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (frame && !aimAt(frame)) return undefined;

  let point = isInView(element) ? pointOn(element, spot) : undefined;
  // A sticky header or footer may lie over one place on the screen and not over another.
  for (const share of [0.5, 0.2, 0.8]) {
    if (point) break;
    reveal(element, share);
    point = pointOn(element, spot);
  }
  let obstruction;
  if (!point) {
    reveal(element, 0.5);
    point = pointAt(element, CENTRE);
    obstruction = point && obstructionOver(element, point);
    if (!point || !obstruction) return undefined;
  }
  const near = ancestry(element).flatMap((one) => listenersOf(one));
  const listeners = [...near, ...pageWideListeners(element.ownerDocument)];
  const hearsTouch = hears(listeners, ['touchstart', 'touchend', 'touchmove']);
  const hearsMoves = hears(listeners, ['mousemove', 'pointermove']);
  const hovered = [...element.ownerDocument.querySelectorAll(':hover')];
  return {
    ...onScreen(element, point),
    element: refer(element),
    obstruction,
    hearsTouch,
    hearsMoves,
    hearsHover: hears(near, HOVER),
    endsHover: hovered.some((one) => !one.contains(element) && hears(listenersOf(one), LEAVE)),
  };
}

/** From the coordinates of an element's own frame to those of the screen. */
export function onScreen(element: Element, point: Point): Point {
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!frame) return point;
  const box = frame.getBoundingClientRect();
  return onScreen(frame, { x: point.x + box.x + frame.clientLeft, y: point.y + box.y + frame.clientTop });
}

function pointOn(element: Element, wanted: Spot): Point | undefined {
  const hits = [wanted, ...OTHER_SPOTS].values();
  let fallback: Point | undefined;
  for (const spot of hits) {
    const point = pointAt(element, spot);
    const hit = point && elementAt(element.ownerDocument, point);
    if (!hit || !reaches(hit, element) || isShielded(hit, element)) continue;
    // A button within a card is another control.
    const inner = hit.closest('button, a[href], input, select, textarea');
    if (!inner || inner === element || !element.contains(inner)) return point;
    fallback ??= point;
  }
  return element.localName === 'body' ? undefined : fallback;
}

function isShielded(hit: Element, element: Element): boolean {
  const path = ancestry(hit);
  return path.slice(0, Math.max(0, path.indexOf(element))).some(isShield);
}

/** A spot within the element or, if that is off the screen, within the part that is on it. */
export function pointAt(element: Element, [across, down]: Spot): Point | undefined {
  const { width, height } = viewportOf(element);
  const box = element.localName === 'body' ? new DOMRect(0, 0, width, height) : boxOf(element);
  const [left, right] = [Math.max(0, box.left), Math.min(width, box.right)];
  const [top, bottom] = [Math.max(0, box.top), Math.min(height, box.bottom)];
  if (right - left < 1 || bottom - top < 1) return undefined;
  const [x, y] = [Math.floor(box.left + box.width * across), Math.floor(box.top + box.height * down)];
  if (x >= left && x < right && y >= top && y < bottom) return { x, y };
  return { x: Math.floor(left + (right - left) * across), y: Math.floor(top + (bottom - top) * down) };
}

function boxOf(element: Element): DOMRect {
  const lines = element.getClientRects();
  return lines.length > 1 && lines[0]?.width ? lines[0] : element.getBoundingClientRect();
}

function viewportOf(element: Element): { width: number; height: number } {
  const page = element.ownerDocument;
  const root = page.scrollingElement ?? page.documentElement;
  return { width: root.clientWidth, height: Math.min(root.clientHeight, page.defaultView?.innerHeight ?? Infinity) };
}

function isInView(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  const screen = viewportOf(element).height;
  return Math.min(bottom, screen) - Math.max(top, 0) >= Math.min(height, screen) * 0.6;
}

/** Unlike scrollIntoView, this moves only what a user can scroll, so a closed drawer stays closed. */
function reveal(element: Element, share: number): void {
  const page = element.ownerDocument;
  const scroll = (scroller: Element, port: DOMRect, overflow: { x: string; y: string }, scrollable: RegExp): void => {
    const box = element.getBoundingClientRect();
    const isBeside = box.left < port.left || box.right > port.right;
    const left = isBeside && scrollable.test(overflow.x) ? box.x + box.width / 2 - port.x - port.width / 2 : 0;
    const top = scrollable.test(overflow.y) ? box.y + box.height / 2 - port.y - port.height * share : 0;
    if (left || top) real.scrollBy(scroller, { left, top, behavior: 'instant' });
  };
  for (const outer of ancestry(element)) {
    if (outer === page.documentElement) break;
    const style = getComputedStyle(outer);
    if (outer !== element && outer !== viewportSource(page)) {
      scroll(outer, outer.getBoundingClientRect(), { x: style.overflowX, y: style.overflowY }, /auto|scroll/);
    }
    if (style.position === 'fixed') return;
  }
  const { width, height } = viewportOf(element);
  const { overflowX: x, overflowY } = getComputedStyle(viewportSource(page));
  const root = page.scrollingElement ?? page.documentElement;
  // A user with a taller screen, or with the Tab key, gets there and back although the page does not scroll.
  const isAbove = element.getBoundingClientRect().top < 0 && root.scrollTop > 0;
  const y = isAbove || isBelowTheFold(element) ? 'auto' : overflowY;
  scroll(root, new DOMRect(0, 0, width, height), { x, y }, /auto|scroll|visible/);
}

/** The flow of a page that does not scroll has pushed it off the screen. A drawer is put there by other means. */
export function isBelowTheFold(element: Element): boolean {
  const { top, height } = element.getBoundingClientRect();
  const source = viewportSource(element.ownerDocument);
  const isInFlow = (one: Element): boolean => {
    const { position, transform, translate, overflowY } = getComputedStyle(one);
    const isPlaced = /absolute|fixed/.test(position) || transform !== 'none' || translate !== 'none';
    return !isPlaced && (one === element || one === source || overflowY === 'visible');
  };
  return (
    top + height / 2 > viewportOf(element).height &&
    getComputedStyle(source).overflowY === 'hidden' &&
    ancestry(element).every(isInFlow)
  );
}

/** The element whose `overflow` applies to the whole viewport. */
export function viewportSource(page: Document): Element {
  const root = page.documentElement;
  return getComputedStyle(root).overflow === 'visible' ? (page.body ?? root) : root;
}
