// Starts a timer once and twice, and then uses the control that stops it. Both are known by what they do.
import { clickOn, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import type { Lab, Run } from '../lab.js';
import { movingIn, startsLoop, WATCH } from '../motion.js';
import { branch, samplesOf, substitute, type Sample } from '../sampling.js';

const MOST = { starts: 3, stops: 4 };

export interface RunawayTimer {
  twice: Trail;
  once: Trail;
  start: Step;
  stop: Step;
  /** What goes on changing. */
  shows: 'text' | 'markup' | 'drawing';
  /** How many texts change even after one start and a stop, such as the time of day. */
  restless: number;
}

export async function* runawayTimers(exploration: Exploration, lab: Lab): AsyncIterable<RunawayTimer> {
  const stoppers = samplesOf(exploration, ({ step }, before) => loopsAt(step) < loopsAt(before));
  const hasStopped = ({ sort }: Control): number => Number(stoppers.some(({ step }) => step.control?.sort === sort));
  for (const sample of samplesOf(exploration, canStartAgain).slice(0, MOST.starts)) {
    const { action, control } = sample.step;
    const run = await substitute(lab, sample, action, { compared: sample.step.view.hasOpaqueParts });
    if (!run?.last.loops?.own) continue;
    const [{ plan }, start] = [run, run.last];
    const again: Action = { ...action, again: true };
    const [second] = await run.do(again, WATCH);
    if (!second?.done || loopsAt(second) <= loopsAt(start) || loopsAt(run.last) < 2) continue;

    const stops = start.view.controls
      .filter((one) => one.kind === 'button' && one.wiring !== 'none' && isUsable(one) && one.key !== control?.key)
      .sort((a, b) => hasStopped(b) - hasStopped(a));
    for (const stop of stops.slice(0, MOST.stops)) {
      const stopping: Action[] = [WATCH, clickOn(stop), WATCH, WATCH];
      const runWith = (...more: Action[]): Promise<Run> => branch(lab, plan, Infinity, ...more, ...stopping);
      const found = await compareStops(await runWith(), () => runWith(again));
      if (!found) continue;
      // What ends by itself in that time, as a boot sequence does, was not stopped by this control.
      const unstopped = await branch(lab, plan, Infinity, WATCH, { ...clickOn(stop), dry: true }, WATCH, WATCH);
      if (movingIn(unstopped.trail).length <= movingIn(found.once).length) continue;
      yield { ...found, start };
      break;
    }
  }
}

async function compareStops(
  once: Run,
  startTwice: () => Promise<Run>,
): Promise<Omit<RunawayTimer, 'start'> | undefined> {
  const restless = movingIn(once.trail);
  if (once.isOver || movingIn(once.trail, -4).length <= restless.length) return undefined;
  const twice = await startTwice();
  const { trail } = twice;
  const stop = trail.steps.at(-3) as Step;
  const runaways = ({ trail: later }: Run): string[] => movingIn(later).filter((part) => !restless.includes(part));
  const [shows] = runaways(twice).map((part) => part.split(' ')[0] as RunawayTimer['shows']);
  // A button that adds a timer with controls of its own is meant to repeat.
  const hasAdded = twice.last.view.controls.length > once.last.view.controls.length;
  if (!shows || twice.isOver || !stop.done || hasAdded || loopsAt(twice.last) <= loopsAt(once.last)) return undefined;
  // So is one that shows each start, if its timers are stopped one by one.
  if (trail.steps.at(-5)?.changed) await twice.do(stop.action, WATCH, WATCH);
  if (runaways(twice).length === 0) return undefined;
  return {
    twice: trail,
    once: once.trail,
    stop,
    shows,
    restless: restless.filter((part) => /^text/.test(part)).length,
  };
}

/** It sets a loop going, and can be clicked again. */
function canStartAgain({ step }: Sample): boolean {
  return startsLoop(step) && findUsable(step.view, step.control?.key) !== undefined;
}

function loopsAt({ loops }: Step): number {
  return loops?.all ?? 0;
}
