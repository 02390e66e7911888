// What lies on top of a thing.
import { elementAt, holds } from '../../page/tree.js';

/** What takes a click at the middle of `boxOf()` instead of `element`, even once it is scrolled to. */
export function coverOf(element: Element, boxOf = () => element.getClientRects()[0]): Element | undefined {
  const look = () => {
    const box = boxOf();
    const top = box && elementAt(document, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    return top && holds(element, top) ? undefined : (top ?? document.documentElement);
  };
  if (!look()) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const cover = look();
  // The middle of something larger than the window may be out of it.
  return cover === document.documentElement && element.clientHeight > innerHeight ? undefined : cover;
}
