// Whether a person could see a thing.
import { ancestry } from './tree.js';

/** Below this opacity a thing is not seen. */
export const TRANSPARENT = 0.05;

/** Set on the root while the gate makes the whole document transparent, to save drawing it. */
export const UNDRAWN = '--cyclegate-undrawn';

/** It or its children take part in the layout. It may still be transparent, clipped or covered. */
export function isRendered(element: Element): boolean {
  return element.checkVisibility() || getComputedStyle(element).display === 'contents';
}

export function ownOpacity(element: Element, style = getComputedStyle(element)): number {
  return element === document.documentElement && style.getPropertyValue(UNDRAWN) ? 1 : Number(style.opacity);
}

export function opacityOf(element: Element): number {
  return ancestry(element).reduce((opacity, one) => opacity * ownOpacity(one), 1);
}

export function isTransparent(element: Element): boolean {
  return opacityOf(element) < TRANSPARENT;
}

/** It has a place on the page that scrolling can reach. It may still be transparent, or covered. */
export function hasPlace(element: Element, box = element.getBoundingClientRect()): boolean {
  const page = element.ownerDocument;
  const boxed = ancestry(element).filter((one) => getComputedStyle(one).display !== 'contents');
  if (box.width <= 1 || box.height <= 1 || !boxed[0]?.checkVisibility({ visibilityProperty: true })) return false;
  const screen = page.defaultView?.visualViewport;
  let escapes = false;
  for (const outer of boxed.filter((one) => one !== page.body && one !== page.documentElement)) {
    const { overflowY, position, transform } = getComputedStyle(outer);
    const frame = outer.getBoundingClientRect();
    if (escapes && position === 'static' && transform === 'none') continue;
    if (/hidden|clip/.test(overflowY) && !overlap(box, frame)) return false;
    if (/auto|scroll/.test(overflowY)) box = frame;
    if (position === 'fixed') return overlap(box, new DOMRect(0, 0, screen?.width, screen?.height));
    escapes = position === 'absolute';
  }
  return box.bottom + (screen?.pageTop ?? 0) > 0 && (box.right + (screen?.pageLeft ?? 0) > 0 || page.dir === 'rtl');
}

export function isShown(element: Element): boolean {
  return hasPlace(element) && !isTransparent(element);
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
