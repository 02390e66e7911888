// Lets an action play out, and reports what the page then shows.
import { LIMITS } from '../record/limits.js';
import { markersIn } from '../record/markers.js';
import { hash } from '../record/text.js';
import type { Observation, Watch } from '../record/view.js';
import { advanceAnimations, hasUnfinishedAnimations } from './animations.js';
import { actionContinuesWithin, advance, beginAction, elapsed, timerSignature } from './clock.js';
import { findControls, type Found } from './controls.js';
import { dim } from './drawing.js';
import { beginEffects } from './effects.js';
import { noteFace, watchFace } from './faces.js';
import { note, noteEffect, takeNotes } from './journal.js';
import { fieldTexts, findBrokenTexts, findFailedFonts, measureOverflow, showsSomething } from './layout.js';
import { anyListener, hears, KEYS } from './listeners.js';
import { watchLookups } from './lookups.js';
import { real, viewport } from './patch.js';
import { untilQuiet } from './pending.js';
import { noteUnseenEdits, takeChanged, watchEdits } from './roots.js';
import { pageWideListeners, scanPage, type Scan } from './scan.js';
import { marksOn } from './sketch.js';

/** The moment between two actions, and then the stretches by which an action's own timers are followed. */
const PAUSE_MS = 50;
const FOLLOW_MS = [200, 350, 500, 500];
const OPAQUE = /^(canvas|video|audio)$/;
const MOST_TEXTS = 300;
/** A wait ends early on a page that only piles up elements. */
const MOST_GROWTH = 1000;

export const latest: { scan?: Scan; controls: Found[] } = { controls: [] };

let knownTexts = new Set<string>();
let newTexts = new Set<string>();
let sentControls = '';
let since = 0;
let callbacks = 0;
let before: { look?: number; content?: number; scroll: string; target?: Element } = { scroll: '' };

export function begin(target?: Element, answer?: string | false): void {
  before = { look: latest.scan?.look, content: latest.scan?.content, scroll: scrollPosition(target), target };
  beginAction();
  beginEffects(answer);
  takeChanged();
  watchEdits();
  watchLookups(true);
}

export async function pass(ms: number, frames: number): Promise<boolean> {
  callbacks += await advance(ms, frames);
  return playAnimations(ms);
}

export async function observe({ wait, frames: pace, dim: wantsDim }: Watch): Promise<Observation> {
  await untilQuiet();
  watchLookups(false);
  await playAnimations(0);
  let scan = glance();
  const changed = scan.look !== before.look;
  noteUnseenEdits(scan.content !== before.content);
  noteQuietChanges();
  noteFace();

  const stretches = wait ? splitWait(wait) : [PAUSE_MS, ...FOLLOW_MS].map((ms) => ({ ms, frames: pace }));
  let horizon = stretches.reduce((sum, { ms }) => sum + ms, 0);
  for (const [index, { ms, frames }] of stretches.entries()) {
    if (!wait && index > 0 && !actionContinuesWithin(horizon)) break;
    const moved = await pass(ms, frames);
    if (takeChanged() || moved) scan = glance();
    horizon -= ms;
    if (noteMemory() || scan.elements.length > (latest.scan?.elements.length ?? Infinity) + MOST_GROWTH) break;
  }
  // The browser reports an unhandled rejection one task later.
  if (callbacks > 0) await untilQuiet();
  await untilFontsLoad();
  noteFace();
  watchFace(undefined);
  const observation = report(scan, changed);
  if (wait) observation.standing = [...knownTexts].slice(0, MOST_TEXTS);
  if (observation.view.shown) dim(wantsDim);
  return observation;
}

/** In parts, so that what shows only for a while is seen too. */
function splitWait({ ms, frames }: { ms: number; frames: number }): { ms: number; frames: number }[] {
  return [0.1, 0.2, 0.3, 0.4].map((share) => ({ ms: ms * share, frames: Math.ceil(frames * share) }));
}

async function playAnimations(ms: number): Promise<boolean> {
  const { moved, heard } = advanceAnimations(ms);
  const observed = ms === 0 && anyListener(['IntersectionObserver', 'ResizeObserver', 'scroll', 'close']);
  if (heard || observed) {
    await nextRealFrame();
    // Intersections are worked out after a frame's callbacks, and told before the next one's.
    if (anyListener(['IntersectionObserver'])) await nextRealFrame();
    await untilQuiet();
    advanceAnimations(0);
  }
  return moved;
}

function nextRealFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    real.requestAnimationFrame(resolve);
    real.setTimeout(resolve, 2000);
  });
}

async function untilFontsLoad(): Promise<void> {
  if (document.fonts.status !== 'loading') return;
  await Promise.race([document.fonts.ready, new Promise((resolve) => real.setTimeout(resolve, 15_000))]);
}

function glance(): Scan {
  takeChanged();
  const scan = scanPage();
  const texts = new Set(scan.texts.map(({ text }) => text.slice(0, 300)));
  for (const text of texts) if (!knownTexts.has(text) && newTexts.size < MOST_TEXTS) newTexts.add(text);
  knownTexts = texts;
  return scan;
}

function noteQuietChanges(): void {
  const { target, scroll } = before;
  if (!target) return;
  if (scrollPosition(target) !== scroll) noteEffect('scroll');
  const focused = target.ownerDocument.activeElement;
  if (focused && focused.localName !== 'body' && !focused.contains(target) && !target.contains(focused))
    noteEffect('focus');
}

function scrollPosition(target?: Element): string {
  const view = target?.ownerDocument.defaultView ?? window;
  return `${view.scrollX},${view.scrollY}`;
}

function noteMemory(): boolean {
  const { usedJSHeapSize = 0 } = (Reflect.get(performance, 'memory') ?? {}) as { usedJSHeapSize?: number };
  const megabytes = Math.round(usedJSHeapSize / 2 ** 20);
  if (megabytes > LIMITS.memoryMegabytes) note({ kind: 'flood', what: 'memory', count: megabytes });
  return megabytes > LIMITS.memoryMegabytes;
}

function isCanvas(element: Element): boolean {
  return element.localName === 'canvas';
}

function drawnTexts(scan: Scan): Scan['texts'] {
  return scan.elements
    .filter(({ element, faint }) => isCanvas(element) && !faint)
    .flatMap(({ element }) => marksOn(element).flatMap(({ text }) => (text ? { text, element } : [])));
}

function report(scan: Scan, changed: boolean): Observation {
  latest.scan = scan;
  latest.controls = findControls(scan.elements);
  const controls = latest.controls.map(({ control }) => control);
  const serialised = real.stringify(controls);
  const fields = fieldTexts(scan);
  const pageWide = pageWideListeners(document);
  const root = document.scrollingElement;
  const observation: Observation = {
    view: {
      url: location.href,
      look: scan.look,
      content: scan.content,
      shown: showsSomething(scan),
      hasOpaqueParts: scan.elements.some(
        ({ element }) => OPAQUE.test(element.localName) || (element as HTMLInputElement).type === 'file',
      ),
      controls: serialised === sentControls ? undefined : controls,
      marks: Object.fromEntries(
        latest.controls.flatMap(({ seen: { element } }, index) =>
          isCanvas(element) ? [[index, marksOn(element)]] : [],
        ),
      ),
      brokenTexts: findBrokenTexts([...scan.texts, ...fields, ...drawnTexts(scan)]),
      markers: markersIn(scan.texts.map(({ text }) => text).join()),
      fieldMarkers: markersIn(fields.map(({ text }) => text).join()),
      overflow: measureOverflow(scan),
      failedFonts: findFailedFonts(),
      listensForKeys: hears(pageWide, KEYS),
      listensForScroll:
        anyListener(['scroll', 'IntersectionObserver']) &&
        !!root &&
        root.scrollHeight - root.scrollTop > viewport.innerHeight + 1,
      listensForResize: hears(pageWide, ['resize']),
      timers: timerSignature() ^ (hasUnfinishedAnimations() ? hash('animations') : 0),
    },
    changed,
    texts: [...newTexts],
    notes: takeNotes(),
    elapsedMs: Math.round(elapsed() - since),
    callbacks,
  };
  [sentControls, newTexts, since, callbacks] = [serialised, new Set(), elapsed(), 0];
  before = { look: scan.look, scroll: '' };
  return observation;
}
