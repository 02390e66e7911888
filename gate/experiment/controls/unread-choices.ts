// A list of options, a slider or a row of buttons always shows what was chosen. Does anything else follow from that?
import { SEARCHES, SORTS } from '../../../language/lists.js';
import { EVERYTHING, THEMES, UNDOES } from '../../../language/words.js';
import { clickOn, targetFor, targetOf, type Action } from '../../record/action.js';
import { isTickable, isUsable, peersOf } from '../../record/controls.js';
import { without } from '../../record/text.js';
import { allSteps, notesOf, withoutPress, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { canBeMade, hadEffect, knownMovesOf } from '../known-moves.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { differOnlyInChoice } from './chosen-parts.js';
import { LOOK_ON } from './futures.js';
import { lacksData } from './open-questions.js';
import { trying, type Failure } from './outcome.js';
import { usesByControl, type Use } from './uses.js';

const MOST_CHOOSERS = 4;
const MOST_OPTIONS = 4;
const MOST_MOVES = 24;
const LONGEST_WAY = 12;

export const unreadChoices = trying(unprovenChoosers, tryChooser);

/** For each that was never seen to change more than itself, its earliest use. */
function unprovenChoosers(exploration: Exploration): Use[] {
  const uses = [...usesByControl(exploration).values()].flat().filter(isChoice);
  const proven = new Set(uses.filter(didMore).map(({ control }) => groupOf(control)));
  return uses
    .filter((use) => !proven.has(groupOf(use.control)) && isMeantToShow(use, exploration))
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
  if (isTickable(control)) return THEMES.test(control.name);
  const marksIn = (view: View): number[] => peersOf(control, view).flatMap((one) => (one.chosen ? one.place : []));
  const [was, is] = [marksIn((trail.steps[index - 1] as Step).view), marksIn(step.view)];
  const isOption = control.kind === 'button' || control.role === 'radio';
  return isOption && !control.chosen && was.length === 1 && is.join() === String(control.place);
}

function isOfRow(control: Control): boolean {
  return !control.field && !isTickable(control);
}

function groupOf(control: Control): string {
  return isOfRow(control) ? control.family : control.key;
}

function didMore({ step, trail, index, control }: Use): boolean {
  const [before, after] = [(trail.steps[index - 1] as Step).view, step.view];
  const texts = Math.max(without(after.texts, before.texts).length, without(before.texts, after.texts).length);
  const readouts = Number(control.kind === 'slider');
  const notes = step.notes.filter(({ kind }) => kind !== 'store');
  const isStored = notesOf([step], 'store').some(({ same, background }) => !same && !background);
  return (
    (isStored && !isTickable(control)) ||
    hadEffect({ ...step, notes, control: undefined, response: 'none' }) ||
    (!before.timers && texts > readouts)
  );
}

/** A choice may be kept for a time that was not reached. One on which the page draws itself again should show at once. */
function isMeantToShow({ control, step, trail, index }: Use, exploration: Exploration): boolean {
  if (isTickable(control)) return true;
  const readouts = control.kind === 'slider' ? step.view.controls.filter(({ kind }) => kind === 'slider').length : 0;
  const redraws = (step.rewrites ?? 0) > readouts && !trail.steps[index - 1]?.view.timers;
  // A page with a clock draws itself in the same way for a later phase, such as a break.
  const hasClock = allSteps(exploration).some(({ loops }) => loops?.own);
  return redraws && !hasClock && !arrangesRows(control, step.view);
}

/** A sort or a filter needs rows that differ, and has trials of its own. */
function arrangesRows(control: Control, view: View): boolean {
  const { field } = control;
  const labels = field ? [field.hint, ...(field.options ?? [])] : peersOf(control, view).map(({ name }) => name);
  return labels.some((label) => [SORTS, SEARCHES, EVERYTHING].some((words) => words.test(label)));
}

async function tryChooser(
  { control, trail, index }: Use,
  lab: Lab,
  exploration: Exploration,
): Promise<Failure | undefined> {
  const way = await repeatMove(lab, trail, index, hadEffect, { longest: LONGEST_WAY });
  if (!way || lacksData(way.trail.steps)) return undefined;

  const first = way.plan.actions.length;
  const run = await Run.start(lab, { ...way.plan, actions: way.plan.actions.slice(0, -1), surveyed: true });
  const isOwn = (action: Action): boolean =>
    isOfRow(control) ? targetOf(action)?.family === control.family : targetOf(action)?.key === control.key;
  const isUnread = async (): Promise<boolean> => {
    const { steps } = run.trail;
    const actions = steps.map((step, at) => (at >= first && isOwn(step.action) ? withoutPress(step) : step.action));
    const unused = (await lab.replay({ ...run.plan, actions: actions.slice(1) })).steps;
    return !run.isOver && differOnlyInChoice(steps.slice(first), unused.slice(first), control, isOwn);
  };
  const options = otherOptions(control, run.last.view);
  await run.do(...options, LOOK_ON);
  if (options.length === 0 || !(await isUnread())) return undefined;
  await makeOtherMoves(run, options, isOwn, exploration);
  return (await isUnread()) ? [run, { fault: 'unheeded', step: run.trail.steps[first] }] : undefined;
}

function otherOptions(control: Control, view: View): Action[] {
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

/** One move of each sort, those that stay on this screen first. Any may undo the choice, so each is followed by another. */
async function makeOtherMoves(
  run: Run,
  options: Action[],
  isOwn: (action: Action) => boolean,
  exploration: Exploration,
): Promise<void> {
  const isHere = ({ controls }: View): boolean => controls.some((one) => isUsable(one) && isOwn(clickOn(one)));
  const sortOf = ({ action, control }: Step): string => `${action.kind} ${control?.sort}`;
  let left = knownMovesOf(exploration)
    .filter(({ step }) => !isOwn(step.action))
    .map((move) => ({ ...move, actions: move.actions.filter((action) => !isOwn(action)) }));
  for (let count = 0; count < MOST_MOVES && !run.isOver; count++) {
    const possible = left.filter((one) => canBeMade(one, run.last.view));
    const move = possible.find(({ step }) => isHere(step.view)) ?? possible[0];
    if (!move) break;
    left = left.filter(({ step }) => sortOf(step) !== sortOf(move.step));
    await run.do(...move.actions);
    if (isHere(run.last.view)) await run.do(options[count % options.length] as Action);
  }
  await run.do(LOOK_ON);
}
