// The presses and choices after which the screen was as before.
import { SAVES } from '../../../language/forms.js';
import { BOARD, peersOf } from '../../record/controls.js';
import { listsIn, rowOf } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Note, View } from '../../record/view.js';
import { hadEffect } from '../known-moves.js';
import { FEWEST_ROWS } from '../lists/tools.js';
import { usesByControl, type Use } from '../controls/uses.js';
import { isUncovered, offersToSave } from './staleness.js';

const MOST = { buttons: 3, choices: 2, settings: 3 };

/** For each sort of control, a use that left the screen as it was. Those that never showed anything come first. */
export function quietUsesIn(exploration: Exploration): Use[] {
  const quiet = [...usesByControl(exploration).values()]
    .map((all) => ({ all, quiet: all.filter(({ trail, index }) => isQuietAt(trail.steps, index)) }))
    .filter(({ all, quiet: some }) => some[0] && (some.length === all.length || !isOneOfARow(some[0])))
    .sort((a, b) => b.quiet.length / b.all.length - a.quiet.length / a.all.length)
    .flatMap((uses) => uses.quiet.slice(0, 1));
  const firstOf = (wanted: (use: Use) => boolean): Use[] =>
    quiet
      .filter(wanted)
      .filter((use, _, all) => all.find(({ control }) => control.family === use.control.family) === use);
  const isNeverAnswered = ({ control }: Use): boolean =>
    !!usesByControl(exploration)
      .get(control.key)
      ?.every(({ trail, index }) => isUnansweredAt(trail.steps, index));
  return [
    ...new Set([
      ...firstOf(({ step }) => !isChoice(step)).slice(0, MOST.buttons),
      ...firstOf(({ trail, index }) => isQuietOverRows(trail.steps, index)).slice(0, MOST.choices),
      ...quiet.filter(isNeverAnswered).slice(0, MOST.settings),
    ]),
  ];
}

/** A tab does nothing while it is open, and a square while it is taken. */
function isOneOfARow({ control, step }: Use): boolean {
  const { length } = peersOf(control, step.view);
  const isTab = length > 1 && control.name !== '' && !rowOf(control, step.view);
  return !isChoice(step) && (isTab || length >= BOARD * 2);
}

export function isChoice({ action, control }: Step): boolean {
  return action.kind === 'choose' || control?.role === 'option' || /^(toggle|slider)$/.test(control?.kind ?? '');
}

export function isQuietAt(steps: readonly Step[], index: number): boolean {
  const step = steps[index] as Step;
  // What a running canvas shows is never the same twice.
  if (step.view.hasOpaqueParts && step.view.timers) return false;
  if (isUnansweredAt(steps, index)) return true;
  return !step.control?.chosen && (isChoice(step) ? isQuietOverRows(steps, index) : isQuietPress(step));
}

/** A list, a slider or a tick took its new value, and the page drew nothing. A framework draws for every change of state. */
export function isUnansweredAt(steps: readonly Step[], index: number): boolean {
  const step = steps[index] as Step;
  const { control, view, rewrites, errors } = step;
  if (!control || control.managed || control.role === 'option' || !isChoice(step) || !hadEffect(step)) return false;
  const isLoose = !rowOf(control, view, 2)?.row.controls.some(({ kind }) => kind === 'button');
  const isQuiet = !rewrites && errors.length === 0 && !changesTextAt(steps, index);
  return isQuiet && isLoose && !offersToSave(view, control);
}

export function changesTextAt(steps: readonly Step[], index: number): boolean {
  return steps[index]?.view.texts.join() !== steps[index - 1]?.view.texts.join();
}

/** It may have asked for a new name and stored something, unless that is all that it offers to do. */
export function isQuietPress(step: Step): boolean {
  const { control, action, notes, response } = step;
  if (action.kind !== 'click' || control?.kind !== 'button' || control.native) return false;
  const isEdit = (note: Note): boolean => note.kind === 'dialog' && note.edited !== undefined;
  if (SAVES.test(control.name) && !notes.some(isEdit)) return false;
  const unstored = { ...step, notes: notes.filter((note) => note.kind !== 'store' && !isEdit(note)) };
  const isAnswer = response === 'dismissed' && control.role !== 'menuitem';
  return /own|delegated/.test(control.wiring) && !isAnswer && !hadEffect(unstored);
}

/** A list of options above some rows shows what was chosen, and nothing else has changed. */
export function isQuietOverRows(steps: readonly Step[], index: number): boolean {
  const { action, control, view } = steps[index] as Step;
  if (action.kind !== 'choose' && control?.role !== 'option') return false;
  const opening = control?.field ? index : index - 1;
  const [owner, before] = [steps[opening]?.control, steps[opening - 1]?.view];
  if (!owner || !before || owner.form !== undefined || rowOf(owner, before, 2) || !isUncovered(view)) return false;
  const others = ({ texts }: View): string =>
    texts.filter((text) => text !== owner.name && text !== control?.name).join();
  return others(before) === others(view) && listsIn(view).some(({ rows }) => rows.length >= FEWEST_ROWS);
}
