// Close and Cancel have one job, whatever else they do: what they came up with must go.
import { ONLY_CLOSES } from '../../../language/words.js';
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { isModal, isUsable, peersOf } from '../../record/controls.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import { rowOf } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { calm } from '../forms/entering.js';
import { fill } from '../forms/submissions.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab } from '../lab.js';
import { trying, type Failure } from './outcome.js';
import type { Sample } from '../sampling.js';

const MOST_CLOSERS = 6;
const MOST_EDITS = 6;
const LONGEST_WAY = 16;

/** A Close or a Cancel, and the step of the search that brought it up. */
interface Closer extends Sample {
  control: Control;
}

export const idleClosers = trying(unprovenClosers, staysOpen);

/** One that works in one dialog may be wired wrongly in the next. These were never seen to close their own. */
function unprovenClosers({ trails }: Exploration): Closer[] {
  const closers = new Map<string, Closer & { rank: number }>();
  const proven = new Set<string>();
  const idOf = ({ key }: Control, opening: Step | undefined): string => `${key} ${opening?.control?.sort}`;
  for (const trail of trails) {
    const { steps } = trail;
    for (const [index, step] of steps.entries()) {
      const [before, { control: used }] = [steps[index - 1]?.view, step];
      if (!before) continue;
      if (used && isCloser(used) && step.done && !isStillThere(used, before, step.view))
        proven.add(idOf(used, steps[arrivalOf(used, steps.slice(0, index), true)]));
      const arrivals = step.view.controls.filter((one) => isCloser(one) && cameUpOnTop(one, step, before));
      for (const [place, control] of arrivals.entries()) {
        // A dialog's second closer is mostly its library's own.
        const [id, rank] = [idOf(control, step), index + place * 1000];
        if (rank < (closers.get(id)?.rank ?? Infinity)) closers.set(id, { trail, index, step, control, rank });
      }
    }
  }
  return [...closers]
    .flatMap(([id, closer]) => (proven.has(id) ? [] : closer))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CLOSERS);
}

async function staysOpen(closer: Closer, lab: Lab): Promise<Failure | undefined> {
  const { trail, index, control } = closer;
  const run = await repeatMove(lab, trail, index, ({ view }) => !!findUsable(view, control.key), {
    longest: LONGEST_WAY,
  });
  // What an autosave says meanwhile is not its doing.
  const before = run && (await calm(run));
  const [step] = (await run?.do(clickOn(control))) ?? [];
  // A dialog that is too wide for a phone may have its Close out of reach there.
  if (step && !step.done && trail.screen === 'phone')
    return staysOpen({ ...closer, trail: { ...trail, screen: 'desktop' } }, lab);
  if (!run || !before || !step?.done || step.obstruction || step.control?.key !== control.key) return undefined;
  const staysSilent = async (): Promise<boolean> => {
    const { last } = run;
    // Close gives the focus back, whether or not anything closes.
    const notes = last.notes.filter((note) => note.kind !== 'effect' || note.what !== 'focus');
    const hasAnswered =
      last.texts.some((text) => !before.texts.includes(text)) || hadEffect({ ...last, notes, response: 'none' });
    return !hasAnswered && isStillThere(control, before, last.view) && isStillThere(control, before, await calm(run));
  };
  if (!(await staysSilent()) || !showsTheSame(before, run.last.view)) return undefined;
  // Cancel beside the page may be there to take an edit back, and × anywhere to empty a field.
  const mayUndo = !isModal(before) || !/\p{L}{2}/u.test(control.name);
  const fields = before.controls.filter((one) => isUsable(one) && one.form === control.form);
  await run.do(...fields.flatMap(editOf).slice(0, MOST_EDITS));
  const edited = run.last.view;
  await run.do(step.action);
  const stays = !run.isOver && (await staysSilent()) && (!mayUndo || showsTheSame(edited, run.last.view));
  return stays ? [run, { fault: 'open', step }] : undefined;
}

function isCloser(control: Control): boolean {
  return control.kind === 'button' && isUsable(control) && ONLY_CLOSES.test(control.name);
}

/** It says Cancel in words, and came up along with a field that stands just before it. */
function cameWithField(control: Control, { controls }: View, before: View): boolean {
  const at = controls.findIndex(({ key }) => key === control.key);
  const isNewField = ({ kind, key }: Control): boolean => kind === 'text' && !findUsable(before, key);
  return /\p{L}{2}/u.test(control.name) && controls.slice(Math.max(0, at - 3), at).some(isNewField);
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
function cameUpOnTop(control: Control, { action, view, control: opener }: Step, before: View): boolean {
  if (action.kind !== 'click' || view.url !== before.url || peersOf(control, before).some(isCloser)) return false;
  const keepsTheRest = before.controls.every(({ family }) => view.controls.some((one) => one.family === family));
  // A row that is added to a dialog may have an × of its own.
  return (
    (isModal(view) && !isModal(before)) ||
    view.controls.some(({ key, covered }) => covered && key === opener?.key) ||
    ((control.form !== undefined || cameWithField(control, view, before)) && keepsTheRest && !rowOf(control, view))
  );
}
