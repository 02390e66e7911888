import type { Point } from '../../page/tree.js';
import type { Tab } from './tab.js';

export type MouseStroke = 'mouseMoved' | 'mousePressed' | 'mouseReleased';
type Button = 'left' | 'right';

/** Events are sent together: the browser keeps their order, and a move on its own waits for the next frame. */
export async function mouse(
  tab: Tab,
  { x, y }: Point,
  types: MouseStroke[],
  { button = 'left', clickCount = 1, held = false }: { button?: Button; clickCount?: number; held?: boolean } = {},
): Promise<void> {
  const events = types.map((type) => {
    const isDown = type === 'mousePressed' || (type === 'mouseMoved' && held);
    const buttons = isDown ? { left: 1, right: 2 }[button] : 0;
    return type === 'mouseMoved' && !held ? { type, x, y } : { type, x, y, button, buttons, clickCount };
  });
  await Promise.all(events.map((event) => tab.cdp.send('Input.dispatchMouseEvent', event)));
}
