// The same gesture by mouse and by finger. This finger is the browser's own, so it scrolls, is cancelled and raises
// :hover as on a phone. That takes real frames, which is why the search makes do with touches made inside the page.
import type { Point } from '../../page/tree.js';
import { HOLD_MS, STROKE_POINTS, type Action } from '../record/action.js';
import { mouse } from './mouse.js';
import type { Tab } from './tab.js';

type Stroke = Action & { kind: 'stroke' };

interface Pointer {
  start?: (at: Point) => Promise<unknown>;
  move?: (to: Point) => Promise<unknown>;
  end?: (at: Point) => Promise<unknown>;
}

export async function pointAt(tab: Tab, point: Point, by: 'mouse' | 'finger'): Promise<void> {
  if (by === 'mouse') return mouse(tab, point, ['mouseMoved']);
  await tab.probe.call('awaitTouches');
  await Promise.all([finger(tab, 'touchStart', point), finger(tab, 'touchEnd')]);
  await tab.probe.call('awaitTouches');
}

/** Returns whether the browser took the finger away from the page. */
export async function strokeFrom(tab: Tab, { x, y }: Point, { offset, by }: Stroke): Promise<boolean> {
  const at = (count: number): Point => ({
    x: Math.round(x + (offset[0] * count) / STROKE_POINTS),
    y: Math.round(y + (offset[1] * count) / STROKE_POINTS),
  });
  const { start, move, end } = pointerFor(tab, by);
  await tab.probe.call('watchFinger', at(0));
  await start?.(at(0));
  await tab.probe.call('pass', by === 'long-press' ? HOLD_MS : 16, 1);
  for (let count = 1; count <= STROKE_POINTS; count++) {
    await move?.(at(count));
    await tab.probe.call('pass', 16, Number(count % 4 === 0));
  }
  await end?.(at(STROKE_POINTS));
  return tab.probe.call('wasFingerCancelled');
}

function pointerFor(tab: Tab, by: Stroke['by']): Pointer {
  const hover = (at: Point): Promise<void> => mouse(tab, at, ['mouseMoved']);
  const click = (at: Point): Promise<void> => mouse(tab, at, ['mouseMoved', 'mousePressed', 'mouseReleased']);
  const tap = (at: Point): Promise<void> => pointAt(tab, at, 'finger');
  const settled = (): Promise<void> => tab.probe.call('awaitTouches');
  switch (by) {
    case 'mouse':
      return {
        start: (at) => mouse(tab, at, ['mouseMoved', 'mousePressed']),
        move: (to) => mouse(tab, to, ['mouseMoved'], { held: true }),
        end: (at) => mouse(tab, at, ['mouseReleased']),
      };
    case 'click-first':
      return { start: click, move: hover };
    case 'click-last':
      return { start: hover, move: hover, end: click };
    case 'finger':
    case 'long-press':
      return {
        start: (at) => settled().then(() => finger(tab, 'touchStart', at)),
        move: (to) => finger(tab, 'touchMove', to),
        end: () => finger(tab, 'touchEnd').then(settled),
      };
    case 'taps':
      return { start: tap, end: tap };
    case 'nothing':
      return {};
  }
}

async function finger(tab: Tab, type: 'touchStart' | 'touchMove' | 'touchEnd', point?: Point): Promise<void> {
  await tab.cdp.send('Input.dispatchTouchEvent', { type, touchPoints: point ? [{ x: point.x, y: point.y }] : [] });
}
