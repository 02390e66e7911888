// Touches and drag-and-drop are made inside the page. The browser's own depend on real time, and so on the machine.
import { ancestry, elementAt, type Point } from '../../page/tree.js';
import { skip } from './clock.js';
import { hears, listenersOf } from './listeners.js';
import { real, viewport } from './patch.js';
import { pageWideListeners } from './scan.js';

const DOUBLE_TAP_MS = 510;
const READS_CLOCK = /\bDate\b|performance\.now|timeStamp/;

let touched: Element | undefined;

/** Returns false if the page took the touch for itself, so that no click follows. */
export function touch(phase: 'start' | 'move' | 'end', point: Point): boolean {
  if (phase === 'start') touched = elementAt(document, point);
  if (phase === 'start' && swallowsDoubleTaps()) skip(DOUBLE_TAP_MS);
  if (!touched) return true;
  const finger = new Touch({
    identifier: 0,
    target: touched,
    clientX: point.x,
    clientY: point.y,
    screenX: point.x,
    screenY: point.y,
    pageX: point.x + viewport.scrollX,
    pageY: point.y + viewport.scrollY,
  });
  const down = phase === 'end' ? [] : [finger];
  const fingers = { touches: down, targetTouches: down, changedTouches: [finger] };
  const travel = { bubbles: true, cancelable: true, composed: true, view: window };
  return touched.dispatchEvent(new TouchEvent(`touch${phase}`, { ...fingers, ...travel }));
}

/** To keep a phone from zooming, a page may cancel any tap that comes sooner than a person's next one would. */
function swallowsDoubleTaps(): boolean {
  return pageWideListeners(document).some(
    ({ type, source }) =>
      /^touch(start|end)$/.test(type) && source.includes('preventDefault') && READS_CLOCK.test(source),
  );
}

/** One move of a mouse whose button is down. The browser would join moves that come within one frame. */
export function moveMouse({ x, y }: Point, previous: Point): void {
  const place = {
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    movementX: x - previous.x,
    movementY: y - previous.y,
  };
  const move = { ...place, buttons: 1, bubbles: true, cancelable: true, composed: true, view: window };
  const target = elementAt(document, { x, y });
  target?.dispatchEvent(
    new PointerEvent('pointermove', { ...move, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  target?.dispatchEvent(new MouseEvent('mousemove', move));
}

/** Returns a function that tells whether the browser has since taken a real finger away from the page. */
export function watchFinger(point: Point): () => boolean {
  // Touch events go on while the page scrolls. Pointer events end there.
  const hearsTouch = [...ancestry(elementAt(document, point)), document, window].some(
    // The browser adds the two properties after the probe has run, so it has not seen them set.
    (one) =>
      hears(listenersOf(one), ['touchmove', 'touchend']) ||
      Reflect.get(one, 'ontouchmove') ||
      Reflect.get(one, 'ontouchend'),
  );
  let isCancelled = false;
  real.listen(window, 'pointercancel', () => (isCancelled = true), { capture: true, once: true });
  return () => isCancelled && !hearsTouch;
}

export function carry(source: Element, destination: Element): void {
  const dataTransfer = new DataTransfer();
  const fire = (target: Element, type: string): boolean => {
    const box = target.getBoundingClientRect();
    const place = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    return target.dispatchEvent(
      new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer, ...place }),
    );
  };
  if (!fire(source, 'dragstart')) return;
  fire(destination, 'dragenter');
  fire(destination, fire(destination, 'dragover') ? 'dragleave' : 'drop');
  fire(source, 'dragend');
}
