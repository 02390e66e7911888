// Brings the page to rest for a snapshot: all of it loaded and revealed, and nothing moving.
import { TALLEST_PICTURE } from '../record/still.js';
import { dim } from './drawing.js';
import { nextRealFrame, pass, tellObservers } from './observe.js';
import { noticesScrolling } from './observers.js';
import { real, viewport } from './patch.js';
import { track, untilQuiet } from './pending.js';
import { roots } from './roots.js';
import { latest } from './view.js';

/** Together long enough for an entrance to end, and too short for a toast to go. */
const RESTS_MS = [600, 300, 100];
const FRAME_MS = 50;
const ANIMATED_PICTURE = /^data:image\/(gif|apng)|\.(gif|apng)($|[?#])/i;

/** With `staysPut` the page is not scrolled, as that would take it from under the mouse. With `atOnce` no time passes. */
export async function bringToRest({ staysPut, atOnce }: { staysPut: boolean; atOnce: boolean }): Promise<void> {
  if (!staysPut && !atOnce) await scrollThrough();
  // The page hears of an animation's end with a real frame, and may then need time of its own, or start the next.
  for (const [round, ms] of (atOnce ? [] : RESTS_MS).entries()) {
    if (stopAnimations() || round === 0) await nextRealFrame();
    await untilQuiet();
    await pass(ms, ms / FRAME_MS);
  }
  await loadPictures();
  stopMedia();
  stopAnimations();
  dim(false);
}

function all<Found extends Element>(selector: string): Found[] {
  return roots().flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
}

/** Shows the page each of its screenfuls, for what appears only in view, and ends at the top. */
async function scrollThrough(): Promise<void> {
  const page = document.scrollingElement ?? document.documentElement;
  const scrollTo = async (top: number): Promise<void> => {
    if (top === page.scrollTop) return;
    real.scrollBy(page, { top: top - page.scrollTop, behavior: 'instant' });
    if (await tellObservers()) await pass(300, 3);
  };
  // A menu may close when the page scrolls.
  if (!latest.popup && noticesScrolling()) {
    const step = viewport.innerHeight / 2;
    const end = (): number => Math.min(page.scrollHeight, TALLEST_PICTURE) - viewport.innerHeight;
    for (let top = step; top < end() + step; top += step) await scrollTo(top);
  }
  await scrollTo(0);
}

async function loadPictures(): Promise<void> {
  for (const element of all<HTMLElement>('*'))
    if (getComputedStyle(element).contentVisibility === 'auto') element.style.contentVisibility = 'visible';
  for (const image of all<HTMLImageElement>('img')) {
    image.loading = 'eager';
    image.decoding = 'sync';
    if (!image.complete) track(image.decode()).catch(() => undefined);
  }
  await untilQuiet();
}

/** These run on the browser's own clock, and have no animation that could be held. */
function stopMedia(): void {
  const hide = ({ style }: HTMLElement): void => style.setProperty('opacity', '0', 'important');
  for (const video of all<HTMLVideoElement>('video')) if (video.autoplay || video.played.length > 0) hide(video);
  all<HTMLElement>('marquee, progress:indeterminate').forEach(hide);
  for (const drawing of all<SVGSVGElement>('svg')) {
    drawing.pauseAnimations();
    drawing.setCurrentTime(0);
  }
  for (const image of all<HTMLImageElement>('img')) {
    if (!ANIMATED_PICTURE.test(image.currentSrc) || image.naturalWidth === 0) continue;
    try {
      image.style.content = `url(${firstFrameOf(image)})`;
    } catch {
      // One from another origin cannot be read.
      hide(image);
    }
  }
}

function firstFrameOf(image: HTMLImageElement): string {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.naturalWidth,
    height: image.naturalHeight,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  return canvas.toDataURL();
}

/** Puts each at its end, or an endless one at its start. Returns whether any has ended. */
function stopAnimations(): boolean {
  let hasEnded = false;
  for (const animation of roots().flatMap((root) => root.getAnimations())) {
    // One that follows the scroll counts in percent.
    if (typeof animation.currentTime !== 'number' || animation.playState === 'finished') continue;
    if (animation.effect?.getComputedTiming().endTime === Infinity || animation.playbackRate === 0) {
      animation.pause();
      animation.currentTime = 0;
    } else {
      animation.finish();
      hasEnded = true;
    }
  }
  return hasEnded;
}
