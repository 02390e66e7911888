// A form that has turned an entry down must still take the next. An early return may leave its busy flag set.
import { startOfEntries } from '../../record/routes.js';
import { withoutPress, type Exploration } from '../../record/trail.js';
import { calm } from '../forms/entering.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab } from '../lab.js';
import { branch, handsInEntry, listsEntry } from '../sampling.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';

const MOST_FORMS = 2;
const LONGEST_WAY = 16;

export const formsAfterRefusal = trying(formsThatFellSilent, tryAfterRefusal);

/** The uses that handed an entry in, of buttons that at another time answered an entry with nothing. */
function formsThatFellSilent(exploration: Exploration): Use[] {
  const handsIn = ({ trail, index }: Use): boolean => handsInEntry(trail.steps, index);
  const fellSilent = ({ control }: Use): boolean =>
    (usesByControl(exploration).get(control.key) ?? []).some((use) => use.isLater && !use.worked && handsIn(use));
  return firstUses(
    exploration,
    (use) => use.control.kind === 'button' && handsIn(use) && listsEntry(use.step) && fellSilent(use),
  ).slice(0, MOST_FORMS);
}

/** Takes the steps of an accepted entry again, with a press on the empty form before them. */
async function tryAfterRefusal({ trail, index, control }: Use, lab: Lab): Promise<Failure | undefined> {
  const accepted = await repeatMove(lab, trail, index, listsEntry, { longest: LONGEST_WAY });
  // The entry may have shown in answer to an earlier step.
  if (!accepted || (await accepted.withLast(withoutPress(accepted.last))).steps.slice(-1).some(listsEntry))
    return undefined;
  const { plan, last } = accepted;
  const start = startOfEntries(accepted.trail.steps, plan.actions.length) - 1;
  const run = await branch(lab, plan, start, last.action);
  if (!run.last.done || run.last.texts.length === 0 || run.last.view.url !== last.view.url) return undefined;
  await calm(run);
  const entry = await run.do(...plan.actions.slice(start));
  const step = run.last;
  const isIgnored = step.control?.key === control.key && entry.every(({ done }) => done) && !hadEffect(step);
  if (run.isOver || !isIgnored || step.texts.length > 0 || step.notes.some(({ kind }) => kind === 'invalid')) return;
  await calm(run);
  return listsEntry(run.last) ? undefined : [run, { fault: 'refused', step }];
}
