// The squares of a board take a click, and later take none on a screen that looks just the same.
import { BOARD, peersOf } from '../../record/controls.js';
import { actionsOf, type Exploration, type Step } from '../../record/trail.js';
import { hadEffect } from '../known-moves.js';
import { Run, type Lab } from '../lab.js';
import { FULL_REACH, lookForEffect } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, useAgain, type Use } from './uses.js';
import { compareWithout } from './without.js';

export const frozenBoards = trying(frozenUses, staysFrozen);

function frozenUses(exploration: Exploration): Use[] {
  const isOfBoard = ({ control, step }: Use): boolean =>
    control.kind === 'box' || peersOf(control, step.view).length >= BOARD;
  return firstUses(exploration, (use) => isOfBoard(use) && isFrozenAt(use.trail.steps, use.index));
}

/** A click that did nothing, on the very screen on which it had worked earlier in the visit. */
function isFrozenAt(steps: readonly Step[], index: number): boolean {
  const [before, step] = [steps[index - 1], steps[index]];
  if (!before || step?.action.kind !== 'click' || !step.done || step.changed || hadEffect(step)) return false;
  const { look, timers, hasOpaqueParts } = before.view;
  const visit = steps.slice(
    steps.slice(0, index).findLastIndex(({ loaded }) => loaded),
    index,
  );
  const isSame = ({ control, action }: Step): boolean =>
    action.kind === 'click' && control?.key === step.control?.key && control?.place === step.control?.place;
  const worked = visit.some((one, at) => isSame(one) && one.changed && visit[at - 1]?.view.look === look);
  return worked && !timers && !hasOpaqueParts;
}

/** A board may rest until a new round is begun. This one takes no click whatever else is done. */
async function staysFrozen(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { trail, index, control } = use;
  const actions = actionsOf(trail.steps.slice(0, index + 1));
  const run = await Run.start(lab, {
    screen: trail.screen,
    seed: trail.seed,
    actions,
    compareFrom: actions.length - 1,
  });
  const [step, first] = [run.last, run.trail.steps.length - 1];
  if (!isFrozenAt(run.trail.steps, first)) return;
  if (await lookForEffect(run, { control, use: useAgain(use), ...FULL_REACH }, exploration)) return;
  return (await compareWithout(run, control, first, lab)).differs ? undefined : [run, { fault: 'frozen', step }];
}
