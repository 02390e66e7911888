// CSS animations run on the browser's own clock, so they are stopped and then moved along with the page's.
import { ancestry } from '../../page/tree.js';
import { anyListener, hears, listenersOf } from './listeners.js';
import { afterSet, type Realm } from './patch.js';
import { roots } from './roots.js';

/** A user lets a short transition end before looking. */
const SHORT_MS = 1000;

const held = new WeakSet<Animation>();
let unfinished = 0;
const moving = new Set<Element | null>();

/**
 * A library may date an animation's start by the page's clock, as Motion does. By the browser's own clock, it would then
 * be over already or not, as the machine is slow or fast. So it starts now.
 */
export function startAnimationsNow(realm: Realm): void {
  afterSet(realm.Animation.prototype, 'startTime', (animation, time) => {
    if (time !== null && !held.has(animation) && animation.playbackRate > 0) animation.currentTime = 0;
  });
}

export function isMoving(element: Element): boolean {
  return moving.has(element);
}

export function hasUnfinishedAnimations(): boolean {
  return unfinished > 0;
}

/** `moved` says that the page may look different now, and `heard` that events wait for the next real frame. */
export function advanceAnimations(ms: number): { moved: boolean; heard: boolean } {
  let moved = false;
  let heard = false;
  unfinished = 0;
  moving.clear();
  for (const animation of roots().flatMap((root) => root.getAnimations())) {
    if (animation.playState === 'running' && typeof animation.currentTime === 'number') {
      if (!held.has(animation) && animation.playbackRate > 0) animation.currentTime = 0;
      held.add(animation);
      animation.pause();
    }
    if (!held.has(animation) || animation.playState !== 'paused' || animation.playbackRate === 0) continue;
    const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
    const time = Number(animation.currentTime) + ms * animation.playbackRate;
    if (end !== Infinity && (end <= SHORT_MS || time >= end || time < 0)) {
      animation.finish();
      heard ||= isHeard(animation);
      moved = true;
    } else if (ms > 0) {
      animation.currentTime = time;
      moved ||= end !== Infinity;
      heard ||= end === Infinity ? isHeard(animation, ['animationiteration']) : isHeard(animation);
    }
    if (end === Infinity || animation.playState !== 'paused') continue;
    unfinished++;
    if ('transitionProperty' in animation) moving.add((animation.effect as KeyframeEffect).target);
  }
  return { moved, heard };
}

function isHeard(animation: Animation, types = eventsOf(animation)): boolean {
  if (types.includes('finish') && (animation.onfinish || hears(listenersOf(animation), ['finish']))) return true;
  const { target } = animation.effect as KeyframeEffect;
  if (!target || !anyListener(types)) return false;
  const page = target.ownerDocument;
  const path = ancestry(target).flatMap((element) => [element, element.getRootNode()]);
  return [...new Set([...path, page.defaultView ?? page])].some((one) => hears(listenersOf(one), types));
}

function eventsOf(animation: Animation): string[] {
  const own =
    'transitionProperty' in animation ? ['transitionend'] : ['animationstart', 'animationiteration', 'animationend'];
  return [...own, 'finish'];
}
