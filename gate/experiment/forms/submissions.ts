// The forms that the explorer got through, and how to hand one in again.
import { CONFIRMS, SUBMITS } from '../../../language/forms.js';
import { SEARCHES } from '../../../language/lists.js';
import { UNDOES } from '../../../language/words.js';
import { targetFor, WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { answersIn } from '../../record/claims.js';
import { markersIn } from '../../record/markers.js';
import { startOfEntries, waysThrough } from '../../record/routes.js';
import { blockedIn, isData, notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import { isUsable, type Control, type Field, type View } from '../../record/view.js';
import { Run, type Lab, type Plan } from '../lab.js';

const LONGEST_WAY = 40;
/** A button that is no form's own lies at most so many controls after its last field. */
const FARTHEST_BUTTON = 14;

export type Entry = Control & { field: Field };

/** A step of the exploration at which a form was taken. */
export interface Submission {
  trail: Trail;
  index: number;
  /** The text fields, as they were handed in. */
  entries: Entry[];
}

/** A form on a fresh page, filled in with values that it is known to take. */
export interface Form {
  plan: Plan;
  /** The steps of that plan. */
  steps: Step[];
  entries: Entry[];
  submit: Action;
  /** The run in which it was handed in, which goes on from `steps`. */
  accepted: Trail;
}

const submissions = new WeakMap<Exploration, Submission[]>();

/** One for each form: the one with most typed words, then by a button, then by the shortest way. */
export function submissionsIn(exploration: Exploration): Submission[] {
  let found = submissions.get(exploration);
  if (!found) submissions.set(exploration, (found = collect(exploration)));
  return found;
}

function collect({ trails }: Exploration): Submission[] {
  const best = new Map<string, Submission & { worth: number }>();
  for (const trail of trails) {
    for (const [index, step] of trail.steps.entries()) {
      const before = trail.steps[index - 1]?.view;
      const entries = before ? entriesOf(step, before) : [];
      if (!before || entries.length === 0 || !(isTaken(entries, before, [step]) || isPending(entries, step))) continue;
      const isEdit = prefilledAmong(entries, trail.steps.slice(0, index)) !== undefined;
      const id = `${isEdit} ${entries[0]?.family} ${entries.map(({ field }) => field.hint).join()}`;
      const typed = trail.steps.slice(startOfEntries(trail.steps, index), index);
      const worth =
        Number(entries.some(({ field }) => markersIn(field.value).length > 0)) * 4 +
        Number(entries.every(({ key }) => typed.some(({ control }) => control?.key === key)) !== isEdit) * 2 +
        Number(step.action.kind === 'click') -
        index / 1000;
      if (worth > (best.get(id)?.worth ?? -1)) best.set(id, { trail, index, entries, worth });
    }
  }
  return [...best.values()].sort((a, b) => b.entries.length - a.entries.length);
}

/** The fields that a step hands in, if it is a press of their button or of Enter. */
function entriesOf({ action, control, done, view }: Step, before: View): Entry[] {
  const isEnter = action.kind === 'press' && action.key === 'Enter' && control?.kind === 'text';
  const isButton =
    action.kind === 'click' && control?.kind === 'button' && !control.picker && !UNDOES.test(control.name);
  if (!done || !control || !(isEnter || isButton)) return [];
  const fields = before.controls.filter(
    (one): one is Entry => one.kind === 'text' && !!one.field && isUsable(one) && !isSearch(one),
  );
  const isFormsOwn = control.form !== undefined && (isEnter || control.native);
  let entries = fields.filter(({ form, key }) =>
    isFormsOwn ? form === control.form : !isEnter || key === control.key,
  );
  if (isButton && !isFormsOwn) {
    const at = (one: Control): number => before.controls.findIndex(({ key }) => key === one.key);
    const changed = entries.filter((entry) => at(entry) < at(control) && !isHeld(entry, view));
    const isOwn = changed.some((entry) => at(control) - at(entry) <= FARTHEST_BUTTON);
    const isCleared = changed.some(({ key }) => view.controls.some((one) => one.key === key));
    entries = isOwn && (SUBMITS.test(control.name) || isCleared) ? changed : [];
  }
  return entries.some(({ field }) => field.value) ? entries : [];
}

export function isSearch({ field }: Control): boolean {
  return !!field && (field.type === 'search' || (field.type === 'text' && SEARCHES.test(field.hint)));
}

export function fieldIn({ controls }: View, { key, place }: Control): Entry | undefined {
  const same = controls.filter((one) => one.key === key);
  return (same.find((one) => one.place === place) ?? same[0]) as Entry | undefined;
}

/** The field is still there, with the value that it had. */
export function isHeld(entry: Entry, view: View): boolean {
  const now = fieldIn(view, entry);
  return now?.field.value === entry.field.value && !now.covered;
}

export function confirmationIn(steps: readonly Step[]): string | undefined {
  return steps
    .flatMap(answersIn)
    .find((text) => CONFIRMS.test(text) && !/\b(not|no|fail|error|must)|n['’]t/i.test(text));
}

/** The form closed or emptied itself, or the page showed the entry or said that it has it. `steps` begin with the submit. */
export function isTaken(entries: readonly Entry[], before: View, steps: readonly Step[]): boolean {
  const { view, done } = steps.at(-1) as Step;
  const failed = steps.some(({ errors, hang }) => hang ?? errors.some(({ kind }) => kind === 'uncaught'));
  if (!done || failed || notesOf(steps, 'invalid').length > 0 || blockedIn(steps).some(isData)) return false;
  const shown = (one: View): number => one.texts.filter((text) => markersIn(text).length > 0).length;
  return (
    entries.some((entry) => entry.field.value && !isHeld(entry, view)) ||
    confirmationIn(steps) !== undefined ||
    shown(view) > shown(before)
  );
}

/** Its button has gone or is disabled, while the fields stay as they were. */
function isPending(entries: readonly Entry[], { control, view, changed }: Step): boolean {
  const isLocked = !view.controls.some((one) => one.key === control?.key && isUsable(one));
  return changed && view.timers !== 0 && isLocked && entries.every((entry) => isHeld(entry, view));
}

/** Submits, and waits for a page that takes its time. Returns the new steps. */
export async function handIn(run: Run, entries: readonly Entry[], submit: Action): Promise<Step[]> {
  const steps = await run.do(submit);
  return !run.isOver && isPending(entries, run.last) ? [...steps, ...(await run.do(WAIT_FOR_CALM))] : steps;
}

export function entriesIn(view: View, entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry) => fieldIn(view, entry) ?? []);
}

/** Finds the shortest way on which the form is taken again. `change` may enter something else first. */
export async function fillIn(
  { trail: { screen, seed, steps }, index, entries: known }: Submission,
  lab: Lab,
  change: (entries: Entry[], steps: readonly Step[]) => Action[] = () => [],
): Promise<Form | undefined> {
  const submit = (steps[index] as Step).action;
  const ways = waysThrough(steps, index).filter(({ length }) => length <= LONGEST_WAY);
  for (const way of ways) {
    const run = await Run.start(lab, { screen, seed, actions: way.slice(0, -1) });
    if (run.isOver || !known.some((entry) => fieldIn(run.last.view, entry))) continue;
    // What the explorer had typed in earlier moves is not part of a shortcut.
    const missing = known.filter((entry) => entry.field.value && fieldIn(run.last.view, entry)?.field.value === '');
    await run.do(...missing.map((entry) => fill(entry, entry.field.value)));
    await run.do(...change(entriesIn(run.last.view, known), run.trail.steps));
    const [{ plan, trail }, { view }] = [run, run.last];
    const entries = entriesIn(view, known);
    if (!run.isOver && isTaken(entries, view, await handIn(run, entries, submit)))
      return { plan, steps: trail.steps, entries, submit, accepted: run.trail };
  }
  return undefined;
}

export function fill(control: Control, value: string): Action {
  return { kind: 'fill', target: targetFor(control), value };
}

/** The index of the step that last brought a field up. */
export function openingOf(entry: Entry, steps: readonly Step[]): number {
  return steps.findLastIndex(({ view }) => !view.controls.some((one) => one.key === entry.key && isUsable(one))) + 1;
}

/** The field that came up with a text in it which the screen before had shown: the form edits that thing. */
export function prefilledAmong(
  entries: readonly Entry[],
  steps: readonly Step[],
): { entry: Entry; text: string } | undefined {
  for (const entry of entries) {
    const opened = openingOf(entry, steps);
    const text = steps[opened] && fieldIn(steps[opened].view, entry)?.field.value;
    const wasShown = steps.slice(Math.max(0, opened - 2), opened).some(({ view }) => view.texts.includes(text ?? ''));
    if (text && /^(text|textarea|editable)$/.test(entry.field.type) && /\p{L}{2}/u.test(text) && wasShown)
      return { entry, text };
  }
  return undefined;
}
