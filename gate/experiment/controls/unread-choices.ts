// A list of options, a slider, a tick or a row of buttons always shows what was chosen. Does anything else follow from that?
import { isDeepStrictEqual } from 'node:util';
import { clickOn, type Action } from '../../record/action.js';
import { isTickable, isUsable } from '../../record/controls.js';
import { notesOf, withoutPress, writesToServer, type Exploration, type Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { canBeMade, hadEffect, knownMovesOf } from '../known-moves.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { replayChanged } from '../sampling.js';
import { hasPlacebo, isChoiceOn, otherOptions, redraws, unprovenChoosers } from './choosers.js';
import { differOnlyInChoice } from './chosen-parts.js';
import { LOOK_ON } from './futures.js';
import { lacksData } from './open-questions.js';
import { trying, type Failure } from './outcome.js';
import type { Use } from './uses.js';

const MOST_MOVES = 24;
const LONGEST_WAY = 12;
/** A limit or a chance may not tell the real options apart in a short run. One of these tips it. */
const ABSURD_VALUES = ['0', '999'];

export const unreadChoices = trying(unprovenChoosers, tryChooser);

async function tryChooser(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { control, trail, index } = use;
  const way = await repeatMove(lab, trail, index, hadEffect, { longest: LONGEST_WAY });
  if (!way || lacksData(way.trail.steps)) return undefined;

  const first = way.plan.actions.length;
  const run = await Run.start(lab, { ...way.plan, actions: way.plan.actions.slice(0, -1), surveyed: true });
  const isOwn = (action: Action): boolean => isChoiceOn(control, action);
  const replayWith = async (other: (step: Step) => Action): Promise<Step[]> => {
    const actionFor = (step: Step, at: number): Action =>
      at >= first && isOwn(step.action) ? other(step) : step.action;
    return (await replayChanged(run, lab, actionFor)).slice(first);
  };
  const isUnread = async (used = run.trail.steps.slice(first)): Promise<boolean> =>
    !run.isOver && differOnlyInChoice(used, await replayWith(leftAlone), control, isOwn);

  const options = otherOptions(control, run.last.view);
  await run.do(...options, LOOK_ON);
  if (options.length === 0 || !(await isUnread())) return undefined;
  await makeOtherMoves(run, options, isOwn, exploration);
  if (actsUnseen(run.trail.steps) || !(await isUnread())) return undefined;
  for (const misreports of control.field || control.role === 'radio' ? ABSURD_VALUES : [])
    if (!(await isUnread(await replayWith(({ action }) => ({ ...action, misreports }))))) return undefined;

  const { steps } = run.trail;
  // What is kept, and there again on the next visit, may be there only for the record.
  if (notesOf(steps, 'store').length > 0 && !isTickable(control)) {
    const [reloaded] = await run.do({ kind: 'reload' });
    if (!isDeepStrictEqual(reloaded?.parts, (await replayWith(leftAlone)).at(-1)?.parts)) return undefined;
    if (!run.last.view.controls.some((one) => isOwn(clickOn(one)))) return undefined;
  }
  const shown = redraws(use) || isTickable(control) ? undefined : steps.at(-1);
  return [{ trail: { ...run.trail, steps } }, { fault: 'unheeded', step: steps[first], shown }];
}

/** All of a choice but its new value. */
function leftAlone(step: Step): Action {
  const { action, control, view } = step;
  const isChange = view.controls.find(({ key }) => key === control?.key)?.field?.value !== control?.field?.value;
  return control && hasPlacebo(control) && isChange ? { ...action, placebo: true } : withoutPress(step);
}

/** The page did something whose particulars are not compared, such as the pitch of a sound. */
function actsUnseen(steps: readonly Step[]): boolean {
  const isUnseen = notesOf(steps, 'effect').some(({ what }) => !/^(copy|download|focus|scroll)$/.test(what));
  return isUnseen || steps.some(writesToServer);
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
