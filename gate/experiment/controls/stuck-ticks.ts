// A checkbox or a toggle button may do other things, or be cleared, and still never take a tick.
import { MAY_BE_LOCKED } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { answersIn } from '../../record/claims.js';
import { boxOf, isTickable, peersOf } from '../../record/controls.js';
import { once } from '../../record/once.js';
import { rowOf } from '../../record/rows.js';
import { maskNumbers, without } from '../../record/text.js';
import { allSteps, notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { lookForEffect } from './futures.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab } from '../lab.js';
import type { Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';

const MOST_TICKS = 3;
const REACH = { moves: 6, trips: 1 };

/** A box may refuse and say why. That is no excuse where none of so many like it ever takes a tick. */
const FEWEST_OF_A_LIST = 3;

const tickedFamilies = once(
  (exploration: Exploration) =>
    new Set(
      allSteps(exploration).flatMap(({ view }) => view.controls.flatMap((one) => (one.chosen ? one.family : []))),
    ),
);

/** The empty boxes that stayed empty at every click. One that was never seen ticked may show that in some other way. */
export function unheededTicks(exploration: Exploration): Use[] {
  const isRefused = ({ trail, index }: Use): boolean => refusesTick(trail.steps, index, exploration);
  return firstUses(exploration, (use) => {
    const uses = usesByControl(exploration).get(use.control.key) ?? [];
    const isReadable =
      tickedFamilies(exploration).has(use.control.family) || use.control.native || use.step.response === 'none';
    return isReadable && isRefused(use) && uses.every((one) => one.control.chosen ?? isRefused(one));
  }).slice(0, MOST_TICKS);
}

export async function staysUnticked(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { trail, index, control } = use;
  const run = await repeatMove(lab, trail, index, (step) => !step.control?.chosen);
  if (!run || !refusesTick(run.trail.steps, run.trail.steps.length - 1, exploration)) return undefined;
  const step = run.last;
  await calm(run);
  // A task that comes round again is never ticked either, but each click moves it on.
  const [second] = await run.do(clickOn(control));
  const isTask = !control.native || rowOf(control, step.view) !== undefined;
  if (!second?.done || second.control?.key !== control.key || (isTask && movesOn(second, step))) return undefined;
  const confirm = (later: Step): Promise<boolean> =>
    Promise.resolve(
      !later.control?.chosen && !refusesTick(run.trail.steps, run.trail.steps.indexOf(later), exploration),
    );
  const isTaken = await lookForEffect(run, { control, confirm, use: () => [step.action], ...REACH }, exploration);
  return isTaken ? undefined : [run, { fault: control.released ? 'unpressed' : 'unticked', step }];
}

/** To store, or to draw on a canvas again, is not to move on. */
function movesOn(step: Step, before: Step): boolean {
  const looksTheSame = step.view.look === before.view.look;
  const notes = step.notes.filter(({ kind }) => kind !== 'store');
  return hadEffect({ ...step, notes, ...(looksTheSame && { response: 'none' }) });
}

/** The click left the box empty, and the page did not say why. */
function refusesTick(steps: readonly Step[], index: number, exploration: Exploration): boolean {
  const [before, step] = [steps[index - 1]?.view, steps[index] as Step];
  const { action, control, view, loaded } = step;
  // A button may be locked. One that stores the page's state has let the press through, as has one that a press released.
  const isFree =
    control?.released &&
    (notesOf([step], 'store').length > 0 ||
      releasedItself(control, steps.slice(0, index)) ||
      isOfStuckRow(control, view, exploration));
  const shouldTurn = control && (isTickable(control) || isFree);
  if (!before || !shouldTurn || control.chosen || action.kind !== 'click' || loaded) return false;
  const isNews = (text: string): boolean =>
    !before.texts.some((known) => maskNumbers(known).includes(maskNumbers(text)));
  const mayRefuse = tickedFamilies(exploration).has(control.family) || peersOf(control, view).length < FEWEST_OF_A_LIST;
  // A reason takes the place of one message at most. More than that is the page drawing itself anew.
  const mayExplain = mayRefuse && without(before.texts, view.texts).length <= 1;
  const hasAnswered = (mayExplain && answersIn(step).some(isNews)) || notesOf([step], 'dialog').length > 0;
  return !hasAnswered && ticksIn(control, view) === ticksIn(control, before);
}

/** One button of its row has the mark, and no other was ever seen with it. A price or a number may tell of a lock. */
function isOfStuckRow(control: Control, view: View, exploration: Exploration): boolean {
  const peers = peersOf(control, view);
  const [mark, second] = peers.filter(({ chosen }) => chosen);
  const isOpen = ({ name, disabled }: Control): boolean => !disabled && !MAY_BE_LOCKED.test(name);
  const keepsMark = (step: Step): boolean =>
    step.view.controls.every((one) => !one.chosen || boxOf(one) !== boxOf(control) || one.key === mark?.key);
  return (
    !!mark &&
    !second &&
    peers.length >= FEWEST_OF_A_LIST &&
    peers.every(isOpen) &&
    allSteps(exploration).every(keepsMark)
  );
}

function releasedItself({ key }: Control, steps: readonly Step[]): boolean {
  return steps.some(
    ({ control, view }) =>
      control?.key === key && control.chosen && view.controls.some((one) => one.key === key && one.released),
  );
}

function ticksIn(control: Control, view: View): string {
  return peersOf(control, view)
    .map(({ key, chosen, disabled, covered }) => [key, chosen, disabled, covered].join())
    .join();
}
