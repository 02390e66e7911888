// A control that has worked: does it ever work again?
import { BEGINS } from '../../../language/words.js';
import { clickOn, WAIT_FOR_SAVE } from '../../record/action.js';
import { isTickable, peersOf } from '../../record/controls.js';
import { arrivalOf, findUsable, moveAt } from '../../record/routes.js';
import { withoutPress, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { maskNumbers, without } from '../../record/text.js';
import { contentOf, screenOf } from '../compare.js';
import { persists } from '../saving/reload.js';
import { FULL_REACH, lookForEffect } from './futures.js';
import type { Lab, Run } from '../lab.js';
import { lacksDevice } from './open-questions.js';
import type { Outcome } from './outcome.js';
import { hadEffect } from '../known-moves.js';
import { exportsSomething, isLatched, isTwoWay, mayDrawOnlyOnce, unfoldsSection } from './second-uses.js';
import { useAgain, usesOf, type Use } from './uses.js';
import { compareWithout } from './without.js';

const MORE_ROLLS = 2;

/** That a later use does nothing is a fault only where a first use, made then, would have changed something. */
export async function worksOnce(
  use: Use,
  run: Run,
  lab: Lab,
  exploration: Exploration,
  page?: string,
): Promise<Outcome | undefined> {
  const { control } = use;
  const first = run.trail.steps.length - 1;
  // What gave it work to do the first time may do so again. If it has gone with its form, that is what brought it up.
  const cause = findUsable(run.last.view, control.key)
    ? first - 1
    : arrivalOf(control, run.trail.steps.slice(0, first));
  const opening = cause > 0 ? moveAt(run.trail.steps, cause) : undefined;
  const [start, outcome] = [first - 1, first].map((at) => (run.trail.steps[at] as Step).view) as [View, View];
  const adds = outcome.controls.length > start.controls.length;
  // A tick needs nothing to be done before it is used again.
  const trial = { control, page, adds, use: useAgain(use), opening: isTickable(control) ? [] : opening, ...FULL_REACH };
  if (await lookForEffect(run, trial, exploration)) return;
  const { steps } = run.trail;
  const goesBothWays = isTwoWay(steps[first]?.control ?? control) || isLatched(use, exploration) || unfoldsSection(use);
  const later = usesOf(control, steps, first + 1).filter((step) => goesBothWays || !step.control?.chosen);
  const last = later.at(-1);
  if (!last) return;

  const viewBefore = (step: Step): View => (steps[steps.indexOf(step) - 1] as Step).view;
  const layoutOf = ({ controls }: View): string => controls.map(({ family }) => family).join();
  // If it added a row, a list that is as short again is as good as the same screen.
  const describe = adds ? layoutOf : (view: View) => screenOf(view).join();
  const again = later.find((step) => goesBothWays || describe(viewBefore(step)) === describe(start));
  // A round that is under way differs from a new one, and so does a question that is answered. Both are right.
  const isLivePeer = (step: Step): boolean =>
    step.control?.family === control.family && step.control.name !== control.name && hadEffect(step);
  const isAnswered = peersOf(control, last.view).length > 2 && !steps.slice(first).some(isLivePeer);
  if (!again && BEGINS.test(control.name)) return;
  if (!again && isAnswered)
    return (await isRevivedByReload(run, control, first)) ? { fault: 'once', step: later[0] } : undefined;
  // The page has brought it up anew for this use, as it does Undo after each removal.
  const offered = later.find((step) => arrivalOf(control, steps.slice(0, steps.indexOf(step))) > first);
  let shown = again;
  for (const step of new Set([last, offered ?? last]))
    if (!shown && (await leavesWorkUndone(run, control, first, step, lab))) shown = step;
  // A new roll may fall as the first did.
  for (let roll = 0; roll < MORE_ROLLS && !shown && steps[first]?.dice !== undefined; roll++) {
    await run.do(last.action);
    const isIdle = run.last.done && !hadEffect(run.last);
    if (isIdle && (await leavesWorkUndone(run, control, first, run.last, lab))) shown = last;
  }
  if (!shown) return;
  if ((await compareWithout(run, control, first + 1, lab)).differs) return;
  // What the first use began may wait for a microphone or a camera, also after a countdown.
  if (lacksDevice(steps.slice(first))) return { fault: 'once', step: shown, doubt: 'device' };
  // A clock that ran all along may earn another use. A toast that some later move set off cannot.
  const mayWait = !again && steps[first]?.stretches === 1 && steps[first].view.timers && last.view.timers;
  const isDrawnOnce = !again && !opening?.some(({ kind }) => kind === 'fill') && mayDrawOnlyOnce(steps[first] as Step);
  const doubt = mayWait ? 'state' : isDrawnOnce ? 'drawn' : undefined;
  return { fault: 'once', step: shown, doubt: doubt && (await runsCode(run, shown, lab)) ? doubt : undefined };
}

/** A reload leaves the page as it looks, and the control works again. So nothing that the user could see held it back. */
async function isRevivedByReload(run: Run, control: Control, first: number): Promise<boolean> {
  if (!persists(run.trail.steps[first] as Step) || run.isOver) return false;
  await run.do(WAIT_FOR_SAVE);
  const stuck = run.last.view;
  if (stuck.timers) return false;
  const [reload, use] = await run.do({ kind: 'reload' }, clickOn(control));
  if (!reload || use?.control?.key !== control.key || use.response !== 'shown') return false;
  const dressOf = ({ controls }: View): string => controls.map(({ key, dress }) => `${key} ${dress}`).join();
  // A message may have gone with the reload, unless it is the very thing that the control is there to show.
  const gone = without(stuck.texts, reload.view.texts);
  const isSame =
    dressOf(reload.view) === dressOf(stuck) && without(reload.view.texts, stuck.texts).length <= gone.length;
  return isSame && gone.length <= 1 && !gone.some((text) => use.texts.map(maskNumbers).includes(maskNumbers(text)));
}

/** One that has lost its listener waits for nothing. */
export async function runsCode({ plan, trail }: Run, step: Step, lab: Lab): Promise<boolean> {
  const at = trail.steps.indexOf(step);
  const { steps } = await lab.replay({ ...plan, actions: plan.actions.slice(0, at), traced: true });
  const { done, ran } = steps[at] ?? {};
  return !done || !ran || ran.length > 0;
}

/** Takes the steps again with `last` as the first use. */
async function leavesWorkUndone(run: Run, { key }: Control, first: number, last: Step, lab: Lab): Promise<boolean> {
  const end = run.trail.steps.indexOf(last);
  const actions = run.trail.steps
    .slice(0, end + 1)
    .map((step, at) => (step.control?.key === key && at >= first && at < end ? withoutPress(step) : step.action))
    .slice(1);
  const { steps } = await lab.replay({ ...run.plan, actions, traced: false, compareFrom: end - 1 });
  const [before, fresh] = steps.slice(end - 1);
  if (fresh?.done && exportsSomething(fresh)) return true;
  if (!before || !fresh?.done || fresh.response !== 'shown') return false;
  const [was, would, is] = [before, fresh, last].map(({ view }) => contentOf(view)) as [string[], string[], string[]];
  return (
    without(without(would, was), is).length > 0 ||
    without(was, would).some((fact) => is.includes(fact) && !would.includes(fact))
  );
}
