// Whether a person could see a thing, and what lies on top of it.
import { holds, lineageOf } from './tree.js';

/** It has a place on the page that scrolling can reach. It may still be transparent, or covered. */
export function isDrawn(element: Element, box = element.getBoundingClientRect()): boolean {
  const boxed = lineageOf(element).filter((one) => getComputedStyle(one).display !== 'contents');
  if (box.width <= 1 || box.height <= 1 || !boxed[0]?.checkVisibility({ visibilityProperty: true })) return false;
  let escapes = false;
  for (const outer of boxed.filter((one) => one !== document.body && one !== document.documentElement)) {
    const { overflowY, position, transform } = getComputedStyle(outer);
    const frame = outer.getBoundingClientRect();
    if (escapes && position === 'static' && transform === 'none') continue;
    if (/hidden|clip/.test(overflowY) && !overlap(box, frame)) return false;
    if (/auto|scroll/.test(overflowY)) box = frame;
    if (position === 'fixed') return overlap(box, new DOMRect(0, 0, innerWidth, innerHeight));
    escapes = position === 'absolute';
  }
  return box.bottom + scrollY > 0 && (box.right + scrollX > 0 || document.dir === 'rtl');
}

export function isTransparent(element: Element): boolean {
  return lineageOf(element).some((one) => Number(getComputedStyle(one).opacity) < 0.05);
}

export function isShown(element: Element): boolean {
  return isDrawn(element) && !isTransparent(element);
}

/** What takes a click at the middle of `boxOf()` instead of `element`, even once it is scrolled to. */
export function coverOf(element: Element, boxOf = () => element.getClientRects()[0]): Element | undefined {
  const look = () => {
    const box = boxOf();
    const top = box && topAt(box.x + box.width / 2, box.y + box.height / 2);
    return top && holds(element, top) ? undefined : (top ?? document.documentElement);
  };
  if (!look()) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const cover = look();
  // The middle of something larger than the window may be out of it.
  return cover === document.documentElement && element.clientHeight > innerHeight ? undefined : cover;
}

export function topAt(x: number, y: number): Element | undefined {
  let top = document.elementFromPoint(x, y);
  for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top;) top = inner;
  return top ?? undefined;
}

export function alphaOf(colour: string): number {
  return Number(/(?:rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(colour)?.[1] ?? 1);
}

export function overlap(one: DOMRect, other: DOMRect): boolean {
  return (
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1
  );
}
