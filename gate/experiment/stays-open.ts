// Close and Cancel have one job, whatever else they do: what they came up with must go.
import { ONLY_CLOSES } from '../../language/words.js';
import { clickOn, targetFor, type Action } from '../record/action.js';
import { isUsable, peersOf } from '../record/controls.js';
import { findUsable } from '../record/routes.js';
import type { Exploration, Step } from '../record/trail.js';
import type { Control, View } from '../record/view.js';
import { contentOf } from './compare.js';
import { calm } from './forms/entering.js';
import { fill } from './forms/submissions.js';
import { hadEffect } from './known-moves.js';
import { repeatMove, type Lab, type Run } from './lab.js';
import type { Outcome } from './never-works.js';
import { usesByControl, type Use } from './uses.js';

const MOST_CLOSERS = 3;
const MOST_EDITS = 6;

/** The buttons of a dialog or of a form that had some effect, and were still there after every use. */
export function lingeringClosers(exploration: Exploration): Use[] {
  const lingers = ({ control, step, trail, index }: Use): boolean => {
    const before = (trail.steps[index - 1] as Step).view;
    // In a dialog, Cancel may stop some work that is shown there. In a form it has no such job.
    const isAside = control.form !== undefined || showsTheSame(before, step.view);
    return (
      ONLY_CLOSES.test(control.name) &&
      isAside &&
      isStillThere(control, before, step.view) &&
      cameUpOnTop(trail.steps, index)
    );
  };
  return [...usesByControl(exploration).values()]
    .filter((uses) => uses.every(lingers) && uses.some(({ worked, step }) => worked && !step.ownLooksOnly))
    .flatMap((uses) => uses.slice(0, 1))
    .slice(0, MOST_CLOSERS);
}

export async function staysOpen({ trail, index, control }: Use, lab: Lab): Promise<[Run, Outcome] | undefined> {
  const run = await repeatMove(lab, trail, index, () => true);
  if (!run) return undefined;
  const [step, before] = [run.last, (run.trail.steps.at(-2) as Step).view];
  const saysNothing = async (from: View): Promise<boolean> => {
    const { last } = run;
    const hasAnswered = last.texts.length > 0 || hadEffect({ ...last, response: 'none' });
    return !hasAnswered && showsTheSame(from, await calm(run)) && isStillThere(control, from, run.last.view);
  };
  if (!(await saysNothing(before))) return undefined;
  // Cancel may be there to take an edit back, and × to empty a field.
  const fields = before.controls.filter((one) => isUsable(one) && one.form === control.form);
  await run.do(...fields.flatMap(editOf).slice(0, MOST_EDITS));
  const edited = run.last.view;
  await run.do(step.action);
  return !run.isOver && (await saysNothing(edited)) ? [run, { fault: 'open', step }] : undefined;
}

function editOf(control: Control): Action[] {
  const { kind, field } = control;
  const [target, option] = [targetFor(control), field?.options?.find((one) => one !== field.value)];
  if (kind === 'choice') return option ? [{ kind: 'choose', target, option }] : [];
  if (kind === 'toggle') return [clickOn(control)];
  return kind === 'text' ? [fill(control, '12')] : [];
}

function showsTheSame(one: View, other: View): boolean {
  return one.url === other.url && contentOf(one).join() === contentOf(other).join();
}

function isStillThere(control: Control, before: View, after: View): boolean {
  return !!findUsable(after, control.key) && peersOf(control, after).length === peersOf(control, before).length;
}

/** A click brought it up over the page, or beside all that was there. A new screen may have a Cancel that stays. */
function cameUpOnTop(steps: readonly Step[], index: number): boolean {
  const { key, form } = (steps[index] as Step).control ?? {};
  const at = steps.slice(0, index).findLastIndex(({ view }) => !view.controls.some((one) => one.key === key));
  const [before, opening] = [steps[at]?.view, steps[at + 1]];
  if (!before || opening?.action.kind !== 'click' || opening.view.url !== before.url) return false;
  const { controls } = opening.view;
  const keepsTheRest = before.controls.every(({ family }) => controls.some((one) => one.family === family));
  return controls.some(({ covered }) => covered) || (form !== undefined && keepsTheRest);
}
