// Makes the browser refuse a save or a copy, and sees whether the page says what it says when that works.
import { claimOf } from '../../../language/claims.js';
import { WAIT_FOR_SAVE } from '../../record/action.js';
import { admitsFailure, answerAt, answersIn, isOnlyOutcome } from '../../record/claims.js';
import { notesOf, type Trail } from '../../record/trail.js';
import { contentOf } from '../compare.js';
import { saysTheSame } from './failed-writes.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import { branch } from '../sampling.js';

export interface HiddenRefusal {
  answer: string;
  failing: Trail;
  /** The index of the step that saves or copies. */
  at: number;
  doubt?: 'other' | 'rare';
}

/** Of the move that ends at a step. */
export async function findHiddenRefusal(
  trail: Trail,
  index: number,
  deed: 'store' | 'copy',
  lab: Lab,
): Promise<HiddenRefusal | undefined> {
  const working = await repeatMove(lab, trail, index, (step) => answersIn(step).length > 0);
  const action = working?.plan.actions.at(-1);
  if (!working || !action) return undefined;
  const { plan, last: honest } = working;
  const at = plan.actions.length;
  const answer = answerAt(working.trail.steps, at);
  if (!answer) return undefined;
  const isClaim = claimOf(answer) !== undefined;
  // It may yet take its answer back.
  await working.do(WAIT_FOR_SAVE);
  // A new name that the button keeps, such as Unstar, tells how things stand. It is no message.
  if (!isClaim && working.last.view.controls.some(({ name }) => name.includes(answer))) return undefined;

  const refused = await branch(lab, plan, -1, { ...action, sabotage: `${deed}-fails` }, WAIT_FOR_SAVE);
  const { trail: failing } = refused;
  const after = failing.steps.slice(at);
  const didCopy = notesOf(after, 'effect').some(({ what }) => what === 'copy');
  if (!saysTheSame(working.trail.steps.slice(at), after) || after.some(admitsFailure)) return undefined;
  if (notesOf(after, 'failed').length === 0 || didCopy) return undefined;
  // What a page says to a made-up file may be that it does not suit.
  const isOnlyMessage = isOnlyOutcome(failing.steps, at) && !honest.files;
  if (deed === 'store' && !isClaim && (await reloadAlike(working, refused))) return undefined;
  const isOpen = after.some(({ errors }) => errors.length > 0);
  return { answer, failing, at, doubt: !isClaim && !isOnlyMessage ? 'other' : isOpen ? 'rare' : undefined };
}

/** A page that stores at every press may say "Nothing to tidy". Then the refusal has cost its user nothing. */
async function reloadAlike(one: Run, other: Run): Promise<boolean> {
  for (const run of [one, other]) await run.do({ kind: 'reload' });
  return contentOf(one.last.view).join() === contentOf(other.last.view).join();
}
