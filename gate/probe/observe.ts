// Lets an action play out, and reports what the page then shows.
import { LIMITS } from '../record/limits.js';
import type { Cue, Observation, Watch } from '../record/protocol.js';
import { laterDice } from '../record/random.js';
import { advanceAnimations } from './animations.js';
import { reseed, takeUsedDice } from './chance.js';
import { actionContinuesWithin, advance, beginAction, countLoops, elapsed, isAnimatingByScript } from './clock.js';
import { dim, hashEveryFrame, takeRedraws } from './drawing.js';
import { beginEffects } from './effects.js';
import { noteFace, watchFace } from './faces.js';
import { endOpening, unnoted } from './field-reads.js';
import { beginHarm } from './harm.js';
import { note, noteEffect, takeNotes, takeOutputs } from './journal.js';
import { anyListener } from './listeners.js';
import { watchLookups } from './lookups.js';
import { noticesScrolling, observedSizes, watchesIntersections } from './observers.js';
import { real } from './patch.js';
import { untilQuiet } from './pending.js';
import { ResponseWatch } from './response.js';
import { revision, takeRewrites } from './roots.js';
import { setSabotage } from './sabotage.js';
import { scanPage, type Scan } from './scan.js';
import { describeView, latest } from './view.js';

/** The moment between two actions, and then the stretches by which an action's own timers are followed. */
const STRETCHES_MS = [50, 200, 350, 500, 500];
const MOST_TEXTS = 300;
/** A wait ends early on a page that only piles up elements. */
const MOST_GROWTH = 1000;

interface Underway {
  cue: Cue;
  target?: Element;
  look?: number;
  response?: ResponseWatch;
  /** The baseline is taken again once the mouse is over the control. */
  awaitsPress: boolean;
}

let knownTexts = new Set<string>();
let newTexts = new Set<string>();
let since = 0;
let callbacks = 0;
let underway: Underway | undefined;
let framed: { revision: number; scroll?: number; sizes?: string } = { revision: -1, sizes: observedSizes() };

/** `endsHover` says that the mouse leaves something which listens for that. */
export function begin(cue: Cue, target?: Element, endsHover = false): void {
  const { scan } = latest;
  const response = scan && new ResponseWatch(scan, target, cue.isClose, latest.popup);
  underway = {
    cue,
    target,
    look: scan?.look,
    response,
    awaitsPress: (cue.isClose || endsHover) && target !== undefined,
  };
  endOpening();
  reseed(cue.dice);
  takeRewrites();
  takeRedraws();
  beginAction();
  beginEffects(cue.answer, target);
  beginHarm(target);
  setSabotage(cue.sabotage);
  watchLookups(true);
}

/** What the mouse brought up on its way is none of the press's doing. A finger has no way there. */
export function beginPress(byMouse: boolean): void {
  if (!underway?.awaitsPress) return;
  underway.awaitsPress = false;
  if (!byMouse) return;
  advanceAnimations(0);
  const scan = glance();
  const response = new ResponseWatch(scan, underway.target, underway.cue.isClose, latest.popup);
  Object.assign(underway, { look: scan.look, response });
  beginAction(false);
}

export async function pass(ms: number, frames: number): Promise<boolean> {
  callbacks += await advance(ms, frames);
  const { moved, heard } = advanceAnimations(ms);
  if (heard) await showFrame();
  return moved;
}

export async function observe(watch: Watch): Promise<Observation> {
  const { response, look, target } = underway ?? {};
  hashEveryFrame(watch.isCompared);
  await untilQuiet();
  watchLookups(false);
  let scan = await settledGlance();
  const changed = scan.look !== look;
  response?.see(scan);
  if (!underway?.cue.isDry) noteFocus(target);
  noteFace();
  const rolled = takeUsedDice();
  const rewrites = takeRewrites() + takeRedraws();
  if (underway) reseed(laterDice(underway.cue.dice));

  let stretches = 0;
  let isInTransit = false;
  let promptTexts = 0;
  const planned = stretchesOf(watch);
  for (let horizon = planned.reduce((sum, { ms }) => sum + ms, 0); stretches < planned.length; stretches++) {
    const { ms = 0, frames = 0 } = planned[stretches] ?? {};
    const goesOn = stretches === 0 || isInTransit || actionContinuesWithin(horizon);
    const isOver = watch.stretches ? stretches >= watch.stretches : !goesOn;
    if (isOver && !watch.wait) break;
    const ranBefore = callbacks;
    const moved = await pass(ms, frames);
    // A timer may set a field's value, which is no edit of the document.
    if (moved || revision() !== scan.revision || (callbacks > ranBefore && hasFields(scan))) scan = glance();
    if (moved || callbacks > ranBefore) response?.see(scan);
    // One screen fades out, and the end of that brings in the next, by a frame loop that the action did not start.
    isInTransit = moved && isAnimatingByScript();
    if (stretches === 0) promptTexts = newTexts.size;
    horizon -= ms;
    if (noteMemory() || scan.elements.length > (latest.scan?.elements.length ?? Infinity) + MOST_GROWTH) break;
  }
  // The browser reports an unhandled rejection one task later.
  if (callbacks > 0) await untilQuiet();
  await untilFontsLoad();
  noteFace();
  watchFace(undefined);
  const concluded = await response?.conclude(scan, async () => (await untilQuiet(), (scan = await settledGlance())));
  const outputs = takeOutputs();
  const observation: Observation = {
    view: unnoted(() => describeView(scan, watch.isCompared)),
    changed,
    response: concluded ?? 'none',
    ...(concluded === 'shown' && !response?.hasSpread && { ownLooksOnly: true }),
    stretches,
    usedDice: takeUsedDice() || rolled,
    ...(rolled && { rolled }),
    ...(rewrites > 0 && { rewrites }),
    ...(watch.isCompared && outputs !== 0 && { outputs }),
    texts: [...newTexts],
    ...(!watch.wait && newTexts.size > promptTexts && { lateTexts: [...newTexts].slice(promptTexts) }),
    notes: takeNotes(),
    elapsedMs: Math.round(elapsed() - since),
    callbacks,
    loops: countLoops(),
  };
  [newTexts, since, callbacks] = [new Set(), elapsed(), 0];
  underway = undefined;
  if (observation.view.shown) dim(watch.dim);
  return observation;
}

/** A wait goes in parts, so that what shows only for a while is seen too. */
function stretchesOf({ wait, frames }: Watch): { ms: number; frames: number }[] {
  if (!wait) return STRETCHES_MS.map((ms) => ({ ms, frames }));
  return [0.1, 0.2, 0.3, 0.4].map((share) => ({ ms: wait.ms * share, frames: Math.ceil(wait.frames * share) }));
}

function hasFields({ elements }: Scan): boolean {
  return elements.some(({ element }) => /^(input|textarea|select)$/.test(element.localName));
}

/** Observers and scroll listeners hear of a change only with a real frame. Returns whether one was needed. */
export async function tellObservers(): Promise<boolean> {
  const [scroll, sizes] = [document.scrollingElement?.scrollTop, observedSizes()];
  const hasNews =
    sizes !== framed.sizes ||
    (revision() !== framed.revision && (watchesIntersections() || anyListener(['close']))) ||
    (scroll !== framed.scroll && noticesScrolling());
  if (hasNews) await showFrame();
  // If an observer has changed a size in turn, the next look waits for a frame too.
  framed = { revision: revision(), scroll, sizes: hasNews && sizes !== observedSizes() ? undefined : sizes };
  return hasNews;
}

async function settledGlance(): Promise<Scan> {
  if (advanceAnimations(0).heard) await showFrame();
  await tellObservers();
  return glance();
}

export async function showFrame(): Promise<void> {
  await nextRealFrame();
  // Intersections are worked out after a frame's callbacks, and told before the next one's.
  if (watchesIntersections()) await nextRealFrame();
  await untilQuiet();
  advanceAnimations(0);
}

export function nextRealFrame(): Promise<unknown> {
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
  const scan = scanPage();
  const texts = new Set(scan.texts.map(({ text }) => text.slice(0, 300)));
  for (const text of texts) if (!knownTexts.has(text) && newTexts.size < MOST_TEXTS) newTexts.add(text);
  knownTexts = texts;
  return scan;
}

function noteFocus(target: Element | undefined): void {
  const focused = (target?.getRootNode() as Document | ShadowRoot | undefined)?.activeElement;
  if (target && focused && focused.localName !== 'body' && !focused.contains(target) && !target.contains(focused))
    noteEffect('focus');
}

function noteMemory(): boolean {
  const { usedJSHeapSize = 0 } = (Reflect.get(performance, 'memory') ?? {}) as { usedJSHeapSize?: number };
  const megabytes = Math.round(usedJSHeapSize / 2 ** 20);
  if (megabytes > LIMITS.memoryMegabytes) note({ kind: 'flood', what: 'memory', count: megabytes });
  return megabytes > LIMITS.memoryMegabytes;
}
