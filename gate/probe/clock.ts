// The page's time. It passes only when the explorer says so.
import { hash } from '../record/text.js';
import type { Loops } from '../record/trail.js';
import { noteOutput, setBackground } from './journal.js';
import { around, real, type Realm } from './patch.js';
import { inTask, isBusy, untilQuiet } from './pending.js';

const FRAME_MS = 16;
/** A slow phone's frame. Physics that is sound at this step may not be at a longer one. */
const LONGEST_FRAME_MS = 48;
/** Each look at the clock takes a moment, so that a loop which waits for it ends. */
const READ_MS = 0.002;
/** Once code has kept looking for so long in real time, each look takes as long as it really did. */
const LONGEST_STRETCH_MS = 1000;
const READS_A_CHECK = 16;
/** Each action starts at a multiple of this, so that how often the last one read the clock shifts nothing. */
const BEAT_MS = 10;
const SLOWEST_LOOP_MS = 2000;
const MOST_SLOW_TIMERS = 4000;
const MOST_REAL_WAITS = 10;
/** An animation may grow heavier as it runs. Past so many calls to draw, it rests. */
const MOST_DRAWS = 30_000;

interface Timer {
  id: number;
  due: number;
  delay: number;
  kind: 'once' | 'repeat' | 'frame';
  run: () => void;
  callback: unknown;
  /** The number of the action that set it, directly or through other timers. */
  cause: number;
  /** It repeats, or another timer set it. */
  isLoop: boolean;
}

const timers = new Map<number, Timer>();
let now = 0;
let lastId = 0;
let action = 0;
let cause = 0;
let draws = 0;
let turn = 0;
let running: Timer | undefined;
let otherTimerFired = false;
let readMs = READ_MS;
/** The code that is running without a break, since its first look at the clock. */
let stretch: { reads: number; startedAt: number } | undefined;

export function elapsed(): number {
  return now;
}

/** Moves the clock on at once. Timers that fall due run late, when time next passes. */
export function skip(ms: number): void {
  now += ms;
}

/** Whether the code now running is one turn of an animation. */
export function isInFrame(): boolean {
  return running !== undefined && running.kind !== 'once' && isFast(running);
}

/** Changes with each action and each timer that fires. */
export function currentTurn(): number {
  return turn;
}

export function countDraw(): void {
  draws++;
}

/** Whether a timer that the present action did not set has run since it began. */
export function hasOtherTimerFired(): boolean {
  return otherTimerFired;
}

export function beginAction(onBeat = true): void {
  if (onBeat) now = (Math.floor(now / BEAT_MS) + 1) * BEAT_MS;
  otherTimerFired = false;
  cause = ++action;
  turn++;
}

/** Whether a one-off timer or an animation that the last action began goes on within `ms`. A canvas never ends its own. */
export function actionContinuesWithin(ms: number): boolean {
  const goesOn = ({ kind, due }: Timer): boolean =>
    kind === 'frame' ? draws === 0 : kind === 'once' && due <= now + ms;
  return [...timers.values()].some((timer) => timer.cause === action && goesOn(timer));
}

/** Whether frames are asked for, and not for a canvas. */
export function isAnimatingByScript(): boolean {
  return hasFrames() && draws === 0;
}

export function countLoops(): Loops {
  const loops = [...timers.values()].filter(({ isLoop, delay }) => isLoop && delay <= SLOWEST_LOOP_MS);
  return { all: loops.length, own: loops.filter((timer) => timer.cause === action).length };
}

export function timerSignature(): number {
  const signatures = new Set([...timers.values()].map((timer) => hash(String(timer.callback).slice(0, 200))));
  return [...signatures].reduce((all, one) => all ^ one, 0);
}

/**
 * Lets `ms` pass and returns how many callbacks ran. Frames and fast timers run `frames` times at most.
 * After that they rest, as in a background tab, and time goes on only as far as slow timers need it.
 */
export async function advance(ms: number, frames: number): Promise<number> {
  const end = now + ms;
  const frameMs = Math.min(LONGEST_FRAME_MS, Math.max(FRAME_MS, ms / frames));
  const used = { frames: 0, slow: 0, realWaits: 0, callbacks: 0 };
  let nextFrame = now + frameMs;
  let fastUntil = -1;
  draws = 0;
  while (used.slow < MOST_SLOW_TIMERS && used.realWaits < MOST_REAL_WAITS) {
    const resting = used.frames >= frames || draws > MOST_DRAWS || used.callbacks > frames * 40 + MOST_SLOW_TIMERS;
    const dueOf = (timer: Timer): number => (timer.kind === 'frame' ? nextFrame : timer.due);
    let first: Timer | undefined;
    for (const timer of timers.values()) {
      if (!(resting && isFast(timer)) && (!first || dueOf(timer) < dueOf(first))) first = timer;
    }
    if (!first || dueOf(first) > end) {
      // With nothing left to wait for, a long wait is over.
      if (!resting) now = Math.max(now, timers.size > 0 ? end : Math.min(end, now + 250));
      break;
    }
    now = Math.max(now, dueOf(first));
    const batch = first.kind === 'frame' ? [...timers.values()].filter(({ kind }) => kind === 'frame') : [first];
    if (first.kind === 'frame') nextFrame = now + frameMs;
    if (!isFast(first)) used.slow++;
    else if (first.kind === 'frame' || (now >= fastUntil && !hasFrames())) used.frames++;
    if (now >= fastUntil) fastUntil = now + FRAME_MS;
    for (const timer of batch) await fire(timer);
    used.callbacks += batch.length;
    if (isBusy()) {
      used.realWaits++;
      await untilQuiet();
    }
  }
  cause = action;
  return used.callbacks;
}

/** A loop that works until a deadline, as a game's computer player does, may do a lot between two looks at the clock. */
function read(): number {
  if (!stretch) {
    stretch = { reads: 0, startedAt: real.now() };
    real.queueMicrotask(() => (stretch = undefined));
  }
  const spent = ++stretch.reads % READS_A_CHECK === 0 ? real.now() - stretch.startedAt : 0;
  if (spent > LONGEST_STRETCH_MS) readMs = Math.max(readMs, spent / stretch.reads);
  return (now += readMs);
}

function isFast(timer: Timer): boolean {
  return timer.delay < 50;
}

function hasFrames(): boolean {
  for (const timer of timers.values()) if (timer.kind === 'frame') return true;
  return false;
}

async function fire(timer: Timer): Promise<void> {
  if (!timers.has(timer.id)) return;
  if (timer.kind === 'repeat') timer.due = now + Math.max(4, timer.delay);
  else timers.delete(timer.id);
  cause = timer.cause;
  otherTimerFired ||= cause !== action;
  running = timer;
  turn++;
  setBackground(cause !== action);
  await inTask(timer.run);
  setBackground(false);
  running = undefined;
}

/** `epoch` is the date at which this document's clock starts. */
export function installClock(realm: Realm, epoch: number): void {
  const date = (): number => Math.floor(epoch + read());
  const own = new Set<number>();
  const add = (kind: Timer['kind'], callback: unknown, wanted: unknown, args: () => unknown[]): number => {
    // Browsers run a delay that overflows 32 bits at once, and slow down timers that set timers.
    const delay = Math.max(running ? 4 : 0, Number(wanted) | 0);
    const run = (): void => {
      if (typeof callback === 'function') Reflect.apply(callback, realm, args());
      else realm.eval(String(callback));
    };
    if (kind !== 'frame') noteOutput(delay);
    const isLoop = kind === 'repeat' || running !== undefined;
    timers.set(++lastId, { id: lastId, due: now + delay, delay, kind, run, callback, cause, isLoop });
    if (realm !== window) own.add(lastId);
    return lastId;
  };
  around(realm, 'setTimeout', (_, [callback, delay, ...args]) => add('once', callback, delay, () => args));
  around(realm, 'setInterval', (_, [callback, delay, ...args]) => add('repeat', callback, delay, () => args));
  around(realm, 'requestAnimationFrame', (proceed, [callback]) =>
    typeof callback === 'function' ? add('frame', callback, 0, () => [now]) : proceed(),
  );
  around(realm, 'requestIdleCallback', (_, [callback]) =>
    add('once', callback, FRAME_MS, () => {
      const until = now + 10;
      return [{ didTimeout: false, timeRemaining: () => Math.max(0, until - read()) }];
    }),
  );
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback']) {
    around(realm, name, (_, [id]) => void timers.delete(Number(id)));
  }
  realm.addEventListener('pagehide', () => own.forEach((id) => timers.delete(id)));

  realm.performance.now = read;
  Object.defineProperty(realm.Event.prototype, 'timeStamp', { get: read, configurable: true });
  const RealDate = realm.Date;
  RealDate.now = date;
  realm.Date = new Proxy(RealDate, {
    construct: (target, args, subclass) => Reflect.construct(target, args.length ? args : [date()], subclass) as Date,
    apply: () => new RealDate(date()).toString(),
  });
  RealDate.prototype.constructor = realm.Date;
}
