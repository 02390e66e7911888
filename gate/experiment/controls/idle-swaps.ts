// Swap takes itself back. So if one press changes the page, the next must too.
// A first press proves little, since it may only clear a message or tidy a field, as any redrawing does.
import { ONLY_SWAPS } from '../../../language/words.js';
import type { Exploration } from '../../record/trail.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab } from '../lab.js';
import { untakenBranches } from './branches.js';
import { LOOK_ON } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';
import { compareWithout } from './without.js';

const MOST_USES = 3;
const LONGEST_WAY = 16;

export const idleSwaps = trying(unprovenSwaps, trySwap);

/** For each that also did nothing at times, some uses. A quiet one may seem to work on a fresh page. */
function unprovenSwaps(exploration: Exploration): Use[][] {
  return firstUses(exploration, ({ control, worked }) => !worked && ONLY_SWAPS.test(control.name)).map(({ control }) =>
    (usesByControl(exploration).get(control.key) ?? [])
      .toSorted((a, b) => Number(b.worked) - Number(a.worked))
      .slice(0, MOST_USES),
  );
}

async function trySwap(uses: Use[], lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  let failure: Failure | undefined;
  for (const { trail, index, control } of uses) {
    const run = await repeatMove(lab, trail, index, hadEffect, { longest: LONGEST_WAY });
    if (!run) continue;
    const first = run.plan.actions.length;
    const [step] = await run.do(run.last.action, LOOK_ON);
    if (run.isOver || !step?.done || (await compareWithout(run, control, first + 1, lab)).differs) return undefined;
    // A guard may let it through only once two things are picked.
    const { steps } = await lab.replay({ ...run.plan, traced: true });
    if (untakenBranches(steps, control, first + 1, exploration).flat().length > 0) return undefined;
    failure ??= [run, { fault: 'unswapped', step }];
  }
  return failure;
}
