// The main trial: a control that has not worked, or has worked only once, is used in one state after another.
import { pageOf } from '../../record/routes.js';
import type { Exploration, Step } from '../../record/trail.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab } from '../lab.js';
import { hasEffectAfterAll, neverWorks, workedElsewhere } from './never-works.js';
import type { Failure } from './outcome.js';
import { staysUnticked, unheededTicks } from './stuck-ticks.js';
import { suspectsIn } from './suspects.js';
import { pageOfTrial, type Use } from './uses.js';
import { worksOnce } from './works-once.js';

export async function* quietControls(exploration: Exploration, lab: Lab): AsyncIterable<Failure> {
  const failed = new Set<string>();
  for (const use of suspectsIn(exploration)) {
    const failure = await (use.worked ? tryAgain : tryQuiet)(use, lab, exploration);
    if (!failure) continue;
    if (failure[1].doubt !== 'lost') failed.add(use.control.family);
    yield failure;
  }
  // A box may have passed by doing other things than taking its tick.
  for (const use of unheededTicks(exploration)) {
    const failure = failed.has(use.control.family) ? undefined : await staysUnticked(use, lab, exploration);
    if (failure) yield failure;
  }
}

async function tryQuiet(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  if (await workedElsewhere(use, lab, exploration)) return undefined;
  const page = pageOfTrial(use, exploration);
  const run = await repeatMove(lab, use.trail, use.index, (step) => isOn(page, step));
  if (!run) return [use, { fault: 'quiet', step: use.step, doubt: 'lost' }];
  if (await hasEffectAfterAll(run, lab, exploration)) return undefined;
  const outcome = await neverWorks(use, run, lab, exploration, page);
  return outcome && [run, outcome];
}

async function tryAgain(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const page = pageOfTrial(use, exploration);
  const run = await repeatMove(lab, use.trail, use.index, (step) => hadEffect(step) && isOn(page, step));
  const outcome = run && (await worksOnce(use, run, lab, exploration, page));
  return outcome && [run, outcome];
}

function isOn(page: string | undefined, { view }: Step): boolean {
  return page === undefined || pageOf(view) === page;
}
