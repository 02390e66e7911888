// Keeps a page from noticing that its window is resized and scrolled, so that the search can go on as if it had not been.
import { showFrame } from '../observe.js';
import { real, type Realm } from '../patch.js';
import { roots } from '../roots.js';
import { latest } from '../view.js';

const EVENTS = [
  'resize', 'scroll', 'scrollend', 'blur', 'focus', 'focusin', 'focusout',
  'mouseover', 'mouseout', 'mouseenter', 'mouseleave', 'pointerover', 'pointerout', 'pointerenter', 'pointerleave',
  'transitionrun', 'transitionstart', 'transitionend', 'transitioncancel', 'animationstart', 'animationend', 'animationcancel',
]; // prettier-ignore

interface Before {
  scrolls: Map<Element, [number, number]>;
  animations: Set<Animation>;
  focused: Element | null;
}

let before: Before | undefined;

export function installMuting(realm: Realm): void {
  for (const type of EVENTS) muteEvents(realm, type);
  if (realm.visualViewport) muteEvents(realm.visualViewport, 'resize');
  for (const name of ['IntersectionObserver', 'ResizeObserver'] as const) {
    const observer = new Proxy(realm[name], {
      construct(target, [callback, ...rest]: unknown[], subclass) {
        const unlessMuted = function (this: unknown, ...args: unknown[]): void {
          if (!before) Reflect.apply(callback as () => void, this, args);
        };
        return Reflect.construct(
          target,
          [typeof callback === 'function' ? unlessMuted : callback, ...rest],
          subclass,
        ) as object;
      },
    });
    Reflect.set(realm, name, observer);
  }
}

export function muteEvents(target: EventTarget, type: string): void {
  real.listen(target, type, (event) => before && event.stopImmediatePropagation(), { capture: true, passive: true });
}

export function isMuted(): boolean {
  return before !== undefined;
}

/** What the page has yet to hear of is told first. */
export async function mute(): Promise<void> {
  await showFrame();
  const scrolls = new Map(scrollers().map((one) => [one, [one.scrollLeft, one.scrollTop] as [number, number]]));
  before = { scrolls, animations: new Set(animations()), focused: document.activeElement };
}

/** Call once the window is as it was. */
export async function unmute(): Promise<void> {
  if (!before) return;
  // What was hidden at another width would make its entrance again.
  for (const animation of animations()) {
    const ends = Number(animation.effect?.getComputedTiming().endTime) < Infinity;
    if (ends && !before.animations.has(animation)) animation.finish();
  }
  for (const [scroller, [left, top]] of before.scrolls) {
    const by = { left: left - scroller.scrollLeft, top: top - scroller.scrollTop };
    if (by.left || by.top) real.scrollBy(scroller, { ...by, behavior: 'instant' });
  }
  if (before.focused !== document.activeElement) (before.focused as HTMLElement | null)?.focus({ preventScroll: true });
  await showFrame();
  before = undefined;
}

function scrollers(): Element[] {
  return latest.scan?.elements.map(({ element }) => element) ?? [];
}

function animations(): Animation[] {
  return roots().flatMap((root) => root.getAnimations());
}
