// A button may be disabled once it is used. Starting over must give it back.
import { CLEARS_FILTER } from '../../../language/lists.js';
import { GOES_FORWARD, RENEWS, RESTARTS } from '../../../language/words.js';
import type { Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import { actionsOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { canBeMade, hadEffect, knownMovesOf } from '../known-moves.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import { revisit, withoutMove } from '../sampling.js';
import { LONG_WAIT } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, type Use } from './uses.js';

const MOST_BUTTONS = 3;
const MOST_MOVES = 30;
const LONGEST_ROUND = 40;

export const disabledButtons = trying(
  spentButtons,
  async (...trial) => (await staysDisabled(...trial)) ?? rollsOnlyOnce(...trial),
);

/** The uses that disabled their own button, where nothing was seen to enable it again. */
function spentButtons(exploration: Exploration): Use[] {
  const comesBack = (control: Control, steps: readonly Step[]): boolean =>
    steps.some(({ view, loaded }, at) => !loaded && isEnabled(control, view) && isSpent(control, steps[at - 1]?.view));
  return firstUses(
    exploration,
    ({ control, step, worked }) =>
      worked && isSpent(control, step.view) && !exploration.trails.some(({ steps }) => comesBack(control, steps)),
  ).slice(0, MOST_BUTTONS);
}

/** After starting over, the page is just as it would be without the use, but for the button. */
async function staysDisabled(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { trail, index, control } = use;
  const restart = wayToRestart(use, exploration);
  const run = restart && (await repeatMove(lab, trail, index, ({ view }) => isSpent(control, view)));
  if (!restart || !run) return undefined;
  const [step, first] = [run.last, run.trail.steps.length - 1];
  const shown = (await run.do(...restart, LONG_WAIT)).at(-2);
  const { last } = run;
  if (run.isOver || !shown || !isRestart(shown) || !isSpent(control, last.view)) return undefined;

  const { view } = (await withoutMove(run, first, lab)).at(-1) as Step;
  if (!isEnabled(control, view) || contentOf(view).join() !== contentOf(last.view).join()) return undefined;
  return (await isBackAfterReload(run, control, first)) ? [run, { fault: 'disabled', step, shown }] : undefined;
}

/** Spin or Shuffle promises another go. Its roll has ended, it has brought up nothing to do next, and no move gives it back. */
async function rollsOnlyOnce(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { trail, index, control } = use;
  if (use.step.dice === undefined || !RENEWS.test(control.name) || GOES_FORWARD.test(control.name)) return undefined;
  const run = await repeatMove(lab, trail, index, ({ view }) => isSpent(control, view));
  if (!run) return undefined;
  const [before, step] = run.trail.steps.slice(-2) as [Step, Step];
  const first = run.trail.steps.length - 1;
  const [shown] = await run.do(LONG_WAIT);
  const { controls, timers } = run.last.view;
  // In a game, a roll is followed by a move that only a player would find.
  const mayBeNext = (one: Control): boolean =>
    /box|surface/.test(one.kind) || (isUsable(one) && !findUsable(before.view, one.key));
  if (timers || controls.some(mayBeNext)) return undefined;
  for (const move of knownMovesOf(exploration).slice(0, MOST_MOVES)) {
    if (!run.isOver && isSpent(control, run.last.view) && canBeMade(move, run.last.view)) await run.do(...move.actions);
  }
  const isStuck = !run.isOver && run.trail.steps.slice(first).every(({ view }) => isSpent(control, view));
  return isStuck && (await isBackAfterReload(run, control, first)) ? [run, { fault: 'spent', step, shown }] : undefined;
}

/** What is still used up after a reload is meant to be, as a daily reward is. */
async function isBackAfterReload(run: Run, control: Control, first: number): Promise<boolean> {
  return (await revisit(run, first)).some(({ view }) => isEnabled(control, view));
}

/** A restart that is at hand, or else the one that the search came to. */
function wayToRestart({ trail, index, step }: Use, exploration: Exploration): Action[] | undefined {
  const atHand = knownMovesOf(exploration).find((move) => isRestart(move.step) && canBeMade(move, step.view));
  const later = trail.steps.slice(index + 1, index + 1 + LONGEST_ROUND);
  const end = later.findIndex(isRestart);
  return atHand?.actions.slice(-1) ?? (end < 0 ? undefined : actionsOf(later.slice(0, end + 1)));
}

function isRestart(step: Step): boolean {
  const name = step.control?.kind === 'button' ? step.control.name : '';
  return RESTARTS.test(name) && !CLEARS_FILTER.test(name) && !step.loaded && hadEffect(step);
}

function isEnabled(control: Control, view: View): boolean {
  return view.controls.some((one) => isSame(one, control) && isUsable(one));
}

function isSpent(control: Control, view: View | undefined): boolean {
  return control.kind === 'button' && !!view?.controls.some((one) => isSame(one, control) && one.disabled && !one.busy);
}

function isSame({ key, place }: Control, other: Control): boolean {
  return key === other.key && place === other.place;
}
