// The forms that the explorer got through, and how to hand one in again.
import { CONFIRMS, DENIES, SUBMITS } from '../../../language/forms.js';
import { UNDOES } from '../../../language/words.js';
import { targetFor, WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { answersIn } from '../../record/claims.js';
import { isSearch, isUsable } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { once } from '../../record/once.js';
import { arrivalOf, findUsable, moveAt, shortcutTo, waysThrough } from '../../record/routes.js';
import { blockedIn, isData, notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Control, Field, View } from '../../record/view.js';
import { Run, type Lab, type Plan } from '../lab.js';

const LONGEST_WAY = 45;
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

/** One for each form, the biggest forms first. */
export const submissionsIn = once(collect);

function collect({ trails }: Exploration): Submission[] {
  const best = new Map<string, Submission & { cost: number }>();
  for (const trail of trails) {
    for (const [index, step] of trail.steps.entries()) {
      const entries = index > 0 ? entriesOf(step, trail.steps[index - 1] as Step) : [];
      const before = trail.steps[index - 1]?.view;
      if (!before || entries.length === 0 || !(isTaken(entries, before, [step]) || isPending(entries, step))) continue;
      const earlier = trail.steps.slice(0, index);
      if (wasThereFirst(step, entries, earlier)) continue;
      const id = `${prefilledAmong(entries, earlier) !== undefined} ${entries[0]?.key}`;
      const isEmpty = ({ field }: Entry): boolean => !field.value;
      // By its button, with every field filled in, and by the shortest way.
      const cost =
        Number(step.action.kind !== 'click') * 100 +
        Number(!entries.some(({ field }) => markersIn(field.value)[0])) * 10 +
        entries.filter(isEmpty).length * 3 +
        entries.length +
        shortcutTo(earlier, entries.at(-1)?.key).length +
        index / 3;
      if (cost < (best.get(id)?.cost ?? Infinity)) best.set(id, { trail, index, entries, cost });
    }
  }
  return [...best.values()].sort((a, b) => b.entries.length - a.entries.length);
}

/** The fields that a step hands in, if it is a press of their button or of Enter. */
function entriesOf({ action, control, done, view }: Step, previous: Step): Entry[] {
  const isEnter = action.kind === 'press' && action.key === 'Enter' && control?.kind === 'text';
  const isButton =
    action.kind === 'click' && control?.kind === 'button' && !control.picker && !UNDOES.test(control.name);
  if (!done || !control || !(isEnter || isButton)) return [];
  const { controls } = previous.view;
  const fields = controls.filter(
    (one): one is Entry => one.kind === 'text' && !!one.field && isUsable(one) && !isSearch(one),
  );
  const filled = (entries: Entry[]): Entry[] => (entries.some(({ field }) => field.value) ? entries : []);
  if (control.form !== undefined && (isEnter || control.native))
    return filled(fields.filter(({ form }) => form === control.form));
  if (isEnter) return filled(fields.filter(({ key, place }) => key === control.key && place === control.place));

  // With no form to go by, its fields are those before it which it takes away or empties.
  const at = controls.findIndex(({ key, place }) => key === control.key && place === control.place);
  const taken = fields.filter(
    (entry) => controls.indexOf(entry) < at && !isHeld(entry, view) && !fieldIn(view, entry)?.field.value,
  );
  const isNear = previous.view.hasPopup || taken.some((entry) => at - controls.indexOf(entry) <= FARTHEST_BUTTON);
  const areEmptied = taken.every((entry) => fieldIn(view, entry));
  // A button that outlives the fields only closes them, or opens others.
  const isTheirs = areEmptied || !view.controls.some(({ key }) => key === control.key);
  const emptiesWhatWasTyped = areEmptied && previous.action.kind === 'fill' && view.controls.length >= controls.length;
  return isNear && isTheirs && (SUBMITS.test(control.name) || emptiesWhatWasTyped) ? filled(taken) : [];
}

/** A button that was on the screen before its fields came up is not theirs. It may open another form like it. */
function wasThereFirst({ control }: Step, [first]: readonly Entry[], earlier: readonly Step[]): boolean {
  const before = first && earlier[arrivalOf(first, earlier, true) - 1];
  return control?.kind === 'button' && !control.native && !!before && !!findUsable(before.view, control.key);
}

/** The explorer may have typed into a search on its way, which hides what is entered later. */
export function withoutSearches(way: readonly Action[], steps: readonly Step[]): Action[] {
  const searches = steps.flatMap(({ control, action }) => (control && isSearch(control) ? action : []));
  return way.filter((action) => !searches.includes(action));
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
  return steps.flatMap(answersIn).find((text) => CONFIRMS.test(text) && !DENIES.test(text));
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
  const choices = moveAt(steps, index)
    .slice(0, -1)
    .filter(({ kind }) => kind !== 'fill');
  const earlier = steps.slice(0, index);
  const { at = 0 } = prefilledAmong(known, earlier) ?? {};
  // One form may serve for adding and for editing, so the way to its fields is not enough.
  const opening = at
    ? [...shortcutTo(steps.slice(0, at), steps[at]?.control?.key), ...moveAt(steps, at)]
    : shortcutTo(earlier, known[0]?.key);
  const direct = [...withoutSearches(opening, earlier), ...choices];
  const ways = waysThrough(steps, index).map((way) => way.slice(0, -1));
  const others = [...new Set([ways[0], ways.at(-1)])].flatMap((way) => (way && way.length <= LONGEST_WAY ? [way] : []));
  for (const way of [direct, ...others]) {
    const run = await Run.start(lab, { screen, seed, actions: way });
    if (run.isOver || !known.some((entry) => fieldIn(run.last.view, entry))) continue;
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

/** The field into which the page has put a text that the screen had shown: the form edits that thing. `at` is that step. */
export function prefilledAmong(
  entries: readonly Entry[],
  steps: readonly Step[],
): { entry: Entry; text: string; at: number } | undefined {
  for (const entry of entries) {
    const valueAt = (index: number): string | undefined =>
      steps[index] && fieldIn(steps[index].view, entry)?.field.value;
    const set = steps.findLastIndex(
      ({ action }, index) => action.kind !== 'fill' && valueAt(index) !== valueAt(index - 1),
    );
    const value = valueAt(set) ?? '';
    if (!/^(text|textarea|editable)$/.test(entry.field.type) || !/\p{L}{2}/u.test(value) || /@|\/\//.test(value))
      continue;
    const shown = steps.slice(Math.max(0, set - 2), set).flatMap(({ view }) => view.texts);
    // A first name shows along with the last.
    const text =
      shown.find((one) => one === value) ?? shown.find((one) => one.startsWith(`${value} `) && one.length < 40);
    if (text) return { entry, text, at: set };
  }
  return undefined;
}
