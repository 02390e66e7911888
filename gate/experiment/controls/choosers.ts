// The controls that hold a choice which was never seen to matter, and the ways to choose otherwise.
import { SEARCHES, SORTS } from '../../../language/lists.js';
import { EVERYTHING, THEMES, UNDOES } from '../../../language/words.js';
import { clickOn, targetFor, targetOf, type Action } from '../../record/action.js';
import { isTickable, isUsable, peersOf } from '../../record/controls.js';
import { rowOf } from '../../record/rows.js';
import { without } from '../../record/text.js';
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { hadEffect } from '../known-moves.js';
import { usesByControl, type Use } from './uses.js';

const MOST_CHOOSERS = 4;
const MOST_OPTIONS = 4;

/** For each, its earliest use. */
export function unprovenChoosers(exploration: Exploration): Use[] {
  const uses = [...usesByControl(exploration).values()].flat().filter(isChoice);
  const effective = new Set(uses.filter(didMore));
  // Any change may clear a message. Where a placebo can tell that from an effect, a few such uses prove nothing.
  const isProven = ({ control }: Use): boolean => {
    const own = uses.filter((use) => groupOf(use.control) === groupOf(control));
    return own.filter((use) => effective.has(use)).length > (hasPlacebo(control) ? own.length / 2 : 0);
  };
  return uses
    .filter((use) => !effective.has(use) && !isProven(use) && isMeantToMatter(use, exploration))
    .sort((a, b) => a.index - b.index)
    .filter((use, _, all) => all.find((other) => groupOf(other.control) === groupOf(use.control)) === use)
    .slice(0, MOST_CHOOSERS);
}

/** A form's fields are read when it is handed in. A tick may be all there is to it, as on a checklist. */
function isChoice({ control, step, trail, index, worked }: Use): boolean {
  const handsIn = ({ form, kind, native, name }: Control): boolean =>
    form === control.form && kind === 'button' && !!native && !UNDOES.test(name);
  if (!worked || (control.form !== undefined && step.view.controls.some(handsIn))) return false;
  if (control.field) return /^(select|range)$/.test(control.field.type);
  if (isTickable(control)) return THEMES.test(control.name) || !rowOf(control, step.view, 2);
  const marksIn = (view: View): number[] => peersOf(control, view).flatMap((one) => (one.chosen ? one.place : []));
  const [was, is] = [marksIn((trail.steps[index - 1] as Step).view), marksIn(step.view)];
  const isOption = control.kind === 'button' || control.role === 'radio';
  return isOption && !control.chosen && was.length === 1 && is.join() === String(control.place);
}

/** A choice may be kept for a time that was not reached. */
function isMeantToMatter(use: Use, exploration: Exploration): boolean {
  const { control, step } = use;
  if (isTickable(control) && THEMES.test(control.name)) return true;
  // A page with a clock draws itself in the same way for a later phase, such as a break.
  if (allSteps(exploration).some(({ loops }) => loops?.own) || arrangesRows(control, step.view)) return false;
  // A list can be made to read as 0 or 999. A tick such as "Win by two" may show in no short run, whichever way it is.
  if (isTickable(control)) return redraws(use) && isUnreadSinceOpening(control, exploration);
  return redraws(use) || isUnreadSinceOpening(control, exploration);
}

/** The page drew itself again on it, so it should show at once. */
export function redraws({ control, step, trail, index }: Use): boolean {
  const readouts = control.kind === 'slider' ? step.view.controls.filter(({ kind }) => kind === 'slider').length : 0;
  return (step.rewrites ?? 0) > readouts && !trail.steps[index - 1]?.view.timers;
}

function isUnreadSinceOpening({ key }: Control, exploration: Exploration): boolean {
  const sightings = allSteps(exploration).flatMap(({ view }) => view.controls.filter((one) => one.key === key));
  return !exploration.ranOutOf && sightings.every(({ unread, managed }) => unread && !managed);
}

/** It is one of some buttons or radio buttons, of which one has the mark. */
function isOfRow(control: Control): boolean {
  return !control.field && !isTickable(control);
}

function groupOf(control: Control): string {
  return isOfRow(control) ? control.family : control.key;
}

export function isChoiceOn(chooser: Control, action: Action): boolean {
  return isOfRow(chooser) ? targetOf(action)?.family === chooser.family : targetOf(action)?.key === chooser.key;
}

/** What follows from a field's change may follow from any, as a new deal does. React hears only real ones. */
export function hasPlacebo({ field, managed }: Control): boolean {
  return field !== undefined && !managed;
}

function didMore({ step, trail, index, control }: Use): boolean {
  const [before, after] = [(trail.steps[index - 1] as Step).view, step.view];
  const texts = Math.max(without(after.texts, before.texts).length, without(before.texts, after.texts).length);
  const readouts = Number(control.kind === 'slider');
  const notes = step.notes.filter(({ kind }) => kind !== 'store');
  const hasNews = !before.timers && texts > readouts && !(hasPlacebo(control) && step.rolled);
  return hasNews || hadEffect({ ...step, notes, errors: [], control: undefined, response: 'none' });
}

/** A sort or a filter needs rows that differ, and has trials of its own. */
function arrangesRows(control: Control, view: View): boolean {
  const { field } = control;
  const labels = field ? [field.hint, ...(field.options ?? [])] : peersOf(control, view).map(({ name }) => name);
  return labels.some((label) => [SORTS, SEARCHES, EVERYTHING].some((words) => words.test(label)));
}

export function otherOptions(control: Control, view: View): Action[] {
  const target = targetFor(control);
  const { field } = view.controls.find(({ key }) => key === control.key) ?? {};
  if (!field) {
    const options = isOfRow(control) ? peersOf(control, view).filter((one) => isUsable(one) && !one.chosen) : [control];
    return options.slice(-MOST_OPTIONS).map(clickOn);
  }
  const values = field.type === 'range' ? [field.min ?? '0', field.max ?? '100'] : (field.options ?? []);
  return values
    .filter((value) => value !== field.value)
    .slice(-MOST_OPTIONS)
    .map((value) =>
      field.type === 'range' ? { kind: 'fill', target, value } : { kind: 'choose', target, option: value },
    );
}
