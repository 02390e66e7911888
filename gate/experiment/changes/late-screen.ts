// A control that shows nothing may have changed what the page holds, and left the screen behind.
// Then a round trip, which by itself ends where it began, brings the change out.
import { EVERYTHING } from '../../../language/words.js';
import { clickOn, WAIT_FOR_SAVE } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { listsIn, rowOf } from '../../record/rows.js';
import { without } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { differences, screenOf } from '../compare.js';
import type { Fault } from '../fault.js';
import { readersOf } from '../controls/filters.js';
import { calm } from '../forms/entering.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { storesIn } from '../saving/reload.js';
import { withOtherWords, type Use } from '../controls/uses.js';
import { liveTripsFrom } from './live-trips.js';
import { isChoice, isQuietAt, isQuietOverRows, isQuietPress, isUnansweredAt } from './quiet-uses.js';
import { roundTripsFrom, tripOf, type RoundTrip } from './round-trips.js';
import type { Staleness } from './staleness.js';

const LONGEST_WAY = 16;
const MOST_BUTTONS = 6;

export async function checkScreenFollows(
  use: Use,
  exploration: Exploration,
  lab: Lab,
): Promise<Fault<Staleness> | undefined> {
  const goesAsBefore = (step: Step): boolean => (isChoice(step) ? step.response === 'shown' : isQuietPress(step));
  const run = await repeatMove(lab, use.trail, use.index, goesAsBefore, { longest: LONGEST_WAY });
  const at = run?.plan.actions.length ?? 0;
  if (!run || !isQuietAt(run.trail.steps, at)) return undefined;
  const start = /^(option|menuitem)$/.test(use.control.role) ? at - 1 : at;
  const [opening, step, way] = [run.trail.steps[start] as Step, run.last, run.plan.actions.slice(0, start - 1)];
  if (without((await calm(run)).texts, step.view.texts).length > 0) return undefined;

  const [{ plan, trail }, stale] = [run, run.last];
  for (const trip of tripsAfter(trail.steps, at, opening, exploration)) {
    const isBack = await trip.take(run);
    if (isBack && isSame(stale, run.last, trip)) continue;
    const [other, late] = [run.trail, run.last.view];
    const isOfChoice = trip.isLive ? !onlyQuotes(step, stale.view, late) : isRearranged(stale.view, late, opening);
    const isDue = !isChoice(step) || (holdsChoice(late, stale.view, step) && isOfChoice);
    const isNews = isBack && isDue && (trip.redraw !== 'reload' || (await lagsAgain(run, step, trip)));
    const unused = { ...plan, actions: way, compareFrom: way.length };
    const isLate = isNews && (await isRound(trip, await Run.start(lab, unused)));
    await run.rewind(plan.actions.length);
    if (!isLate) continue;
    // What it has set going may show by itself, given time.
    await run.do(WAIT_FOR_SAVE);
    const what = { kind: 'late-screen', stale: stale.view, late, redraw: trip.redraw } as const;
    if (!isSame(stale, run.last, trip)) return undefined;
    if (
      isChoice(step) &&
      (await (trip.isLive ? isAppliedByAnyButton(run, late) : isAppliedByButton(run, opening, late)))
    )
      return undefined;
    return { what, trail, other, element: opening.element };
  }
  return undefined;
}

/** For the quiet step at `at`, from the screen on which `steps` end. */
function tripsAfter(steps: readonly Step[], at: number, opening: Step, exploration: Exploration): RoundTrip[] {
  const [step, { view }] = [steps[at] as Step, steps.at(-1) as Step];
  const live = step.control && isUnansweredAt(steps, at) ? liveTripsFrom(view, step.control, exploration) : [];
  const goesRound = !isChoice(step) || isQuietOverRows(steps, at);
  return [
    ...(goesRound ? roundTripsFrom(view, opening, storesIn([step]).length > 0, exploration) : []),
    ...live.map((actions) => ({ ...tripOf('action', actions), isLive: true })),
  ];
}

/** A screen that is left may forget what was chosen on it. A setting may be for what is typed next, and change that. */
function holdsChoice(late: View, stale: View, { control }: Step): boolean {
  const isLabelled =
    control?.role !== 'option' || late.controls.some(({ picker, name }) => picker && name === control.name);
  return isLabelled && late.values.join() === stale.values.join();
}

/** The page has only noted the choice along with the other change, as who made it. */
function onlyQuotes({ action }: Step, stale: View, late: View): boolean {
  return action.kind === 'choose' && without(late.texts, stale.texts).join() === action.option;
}

/** The same rows in another order, or fewer than "All" showed. Any other choice may be for what is done next. */
function isRearranged(stale: View, late: View, { control }: Step): boolean {
  const titlesIn = (view: View): string[] => listsIn(view).flatMap(({ rows }) => rows.map(({ title }) => title));
  const [were, are] = [titlesIn(stale), titlesIn(late)];
  const showedAll = EVERYTHING.test(control?.field?.value ?? control?.name ?? '');
  return were.join() !== are.join() && (showedAll || were.toSorted().join() === are.toSorted().join());
}

/** A choice may wait for one of the buttons after it. */
async function isAppliedByButton(run: Run, { control }: Step, late: View): Promise<boolean> {
  const { view } = run.last;
  const owner = view.controls.find(({ family, place }) => family === control?.family && place === control.place);
  const buttons = owner
    ? readersOf(owner, { ...view, controls: view.controls.filter((one) => !rowOf(one, view, 2)) })
    : [];
  return (await run.do(...buttons)).some((step) => step.view.texts.join() === late.texts.join());
}

/** On a screen with too many buttons to try, any of them may be the one. */
async function isAppliedByAnyButton(run: Run, late: View): Promise<boolean> {
  const { length } = run.plan.actions;
  const buttons = run.last.view.controls.filter((one) => one.kind === 'button' && isUsable(one));
  if (buttons.length > MOST_BUTTONS) return true;
  for (const button of buttons) {
    await run.rewind(length);
    await run.do(clickOn(button));
    if ((await calm(run)).texts.join() === late.texts.join()) return true;
  }
  return false;
}

/** Without the use, the trip ends on the screen on which it began. */
async function isRound(trip: RoundTrip, run: Run): Promise<boolean> {
  await calm(run);
  const before = run.last;
  return (await trip.take(run)) && isSame(before, run.last, trip);
}

/** A page that finds anything stored may greet its user in another way. That happens only once. */
async function lagsAgain(run: Run, { action }: Step, trip: RoundTrip): Promise<boolean> {
  await run.do(withOtherWords(action, 1));
  if (!run.last.done || !isQuietAt(run.trail.steps, run.trail.steps.length - 1)) return false;
  const stale = run.last;
  return (await trip.take(run)) && !isSame(stale, run.last, trip);
}

/** Styles count only across a reload, which leaves no hover and no focus behind. */
function isSame(one: Step, other: Step, { redraw }: RoundTrip): boolean {
  const restyled = differences([one], [other], ({ view }) => screenOf(view).filter((fact) => fact.startsWith('paint')));
  return one.view.texts.join() === other.view.texts.join() && !(redraw === 'reload' && restyled.length > 0);
}
