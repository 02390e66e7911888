// Does a control matter? It is used in one state after another.
import { UNDOES } from '../../../language/words.js';
import { clickOn, waitFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { crashesOnMadeUpData } from '../../record/made-up.js';
import { findUsable, pageOf } from '../../record/routes.js';
import { notesOf, writesToServer, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import type { Run } from '../lab.js';
import { canBeMade, hadEffect, knownMovesOf, type KnownMove } from '../known-moves.js';
import { startsLoop } from '../motion.js';
import { closedAnothers, mayHaveClosedAMenu, onlyClosed } from './incidental.js';

const MOVES_ON_A_TRIP = 4;
const MOST_OF_A_SORT = 2;
const PEERS_TRIED_AGAIN = 3;
export const LOOK_ON = waitFor(4000, 10);
/** Longer than a button is made to rest between two uses. */
export const LONG_WAIT = waitFor(31 * 60_000);
/** How far it is looked for a state in which a control that the page hears has work to do. */
export const FULL_REACH = { moves: 8, trips: 2 };
const LAST_WAIT = waitFor(4000, 30);

export interface Trial {
  control: Control;
  /** What using it takes: a click, a long press as well, or filling in its form first. */
  use: () => Action[];
  /** For an item of a popup, the step that opens it. */
  opener?: Step;
  /** A move to make before any other. */
  opening?: Action[];
  /** How many other moves are made on its own screen, and how many trips to other screens. */
  moves: number;
  trips: number;
  /** It is tried after a reload too, as Load has work to do only on a later visit. */
  reloads?: boolean;
  /** Its job is to add something, so it is no effect that a click on it closes the menu of another. */
  adds?: boolean;
  /** The only page of the app on which a use counts. */
  page?: string;
  /** Asked of a use that seemed to have an effect. */
  confirm?: (use: Step) => Promise<boolean>;
}

/** Uses the control after each of a series of other moves. Returns whether one use had a plain effect. */
export async function lookForEffect(run: Run, trial: Trial, exploration: Exploration): Promise<boolean> {
  const { control, opener } = trial;
  const anchor = opener?.control ?? control;
  // Enter in a field is a use of its form's button.
  const isUse = ({ action, control: used }: Step): boolean =>
    used?.key === control.key ||
    (action.kind === 'press' && control.native === true && used?.form !== undefined && used.form === control.form);
  const left = new Set(knownMovesOf(exploration).filter(({ step }) => !isUse(step)));
  const made = new Map<string, number>();
  // The button of a menu may bear the name of the item that is chosen.
  const isAnchor = (one: Control): boolean =>
    one.key === anchor.key || (opener !== undefined && one.family === anchor.family && one.place === anchor.place);
  const isHere = (view = run.last.view): boolean =>
    view.controls.some((one) => isAnchor(one) && isUsable(one)) &&
    (trial.page === undefined || pageOf(view) === trial.page);
  const leaves = ({ from, step }: KnownMove): boolean => isHere(from) && !isHere(step.view);
  const returns = ({ from, step }: KnownMove): boolean => !isHere(from) && isHere(step.view);

  const peers = [...left].filter(({ step }) => step.control?.family === control.family).slice(0, PEERS_TRIED_AGAIN);
  // A pad of buttons is for a game, which is best started before its settings are changed.
  const isDueStart = ({ step }: KnownMove): boolean =>
    peers.length > 1 && run.last.view.hasOpaqueParts && !run.last.view.timers && startsLoop(step);
  const nearness = (move: KnownMove): number => (isDueStart(move) ? 0.5 : distance(move, anchor, run.last.view));

  let beforeMove = run.plan.actions.length;
  const make = async (wanted: (move: KnownMove) => boolean, rank = nearness): Promise<boolean> => {
    const { view } = run.last;
    const [move] = [...left]
      .filter((one) => wanted(one) && canBeMade(one, view) && (made.get(sortOf(one)) ?? 0) < MOST_OF_A_SORT)
      .sort((a, b) => rank(a) - rank(b));
    if (!move || run.isOver) return false;
    if (wanted !== returns && left.delete(move)) made.set(sortOf(move), (made.get(sortOf(move)) ?? 0) + 1);
    beforeMove = run.plan.actions.length;
    await run.do(...move.actions);
    return true;
  };
  const use = async (): Promise<boolean> => {
    if (!isHere() || run.isOver) return false;
    const [{ timers }, earlier] = [run.last.view, run.trail.steps.at(-2)?.view];
    const isRunning = timers !== 0 && earlier !== undefined && (earlier.timers === 0 || hadEffect(run.last));
    const steps = await run.do(...(opener ? [opener.action] : []), ...trial.use());
    const effective = steps.find((step) => step.control?.key === control.key && hadEffect(step));
    const before = run.trail.steps.at(-2) as Step;
    const isIncidental =
      onlyClosed(run.last, before) ||
      crashesOnMadeUpData(run.trail.steps, run.trail.steps.length - 1) ||
      (trial.adds === true && closedAnothers(run.trail.steps)) ||
      (!UNDOES.test(control.name) && mayHaveClosedAMenu(run.last, before) && (await anyClickDoesThat(run)));
    if (isIncidental) {
      // The run without the click would leave that menu open, or would not crash.
      await run.rewind(beforeMove);
      return false;
    }
    if (effective) return trial.confirm?.(effective) ?? true;
    // That it has halted something shows only as time passes, and the next move may halt that too.
    if (isRunning && !run.isOver) await run.do(LOOK_ON);
    return false;
  };

  // The item that is in force has work to do once another has been chosen.
  const isRival = ({ step }: KnownMove): boolean =>
    step.control?.role === control.role &&
    !!opener &&
    !!findUsable(opener.view, step.control.key) &&
    hadEffect(step) &&
    isHere(step.view);
  const rival = [...left].find(isRival);
  const opening = trial.opening ?? (opener && rival && [opener.action, ...rival.actions]);
  if (opening) await run.do(...opening);
  if ((opening ?? trial.use().length > 1) && (await use())) return true;
  const useAfterMove = async (): Promise<boolean> => {
    const hasStarted = startsLoop(run.last);
    if (await use()) return true;
    // Right has work to do only after Up, and only once the game runs.
    for (const peer of hasStarted ? peers.filter((one) => !left.has(one) && canBeMade(one, run.last.view)) : []) {
      beforeMove = run.plan.actions.length;
      await run.do(...peer.actions);
      if (await use()) return true;
    }
    return false;
  };
  for (let count = 0; count < trial.moves && (await make((move) => !leaves(move))); count++) {
    if (!isHere() && !(await make(returns))) break;
    if (await useAfterMove()) return true;
  }
  // Home or Back stands far from the moves that give it work. They are those that change the screen most.
  for (
    let count = 0;
    count < trial.trips &&
    (await make(
      (move) => !leaves(move),
      ({ step }) => -step.texts.length,
    ));
    count++
  )
    if (await useAfterMove()) return true;
  for (let trip = 0; trip < trial.trips && (!isHere() || (await make(leaves))); trip++) {
    for (let count = 0; count < MOVES_ON_A_TRIP && !isHere() && (await make((move) => !returns(move))); count++);
    if (!isHere()) await make(returns);
    if (await use()) return true;
  }
  if (run.last.view.timers && !run.isOver) await run.do(LAST_WAIT);
  if (await use()) return true;
  if (!trial.reloads || run.isOver || notesOf(run.trail.steps, 'store').length === 0) return false;
  await run.do({ kind: 'reload' });
  if (!isHere()) await make(returns);
  return use();
}

/** A click on the bare page, in place of the last step, leads to the same. */
async function anyClickDoesThat(run: Run): Promise<boolean> {
  const page = run.trail.steps.at(-2)?.view.controls.find(({ role }) => role === 'page');
  const other = page && (await run.withLast(clickOn(page))).steps.at(-1);
  return !!other?.done && contentOf(other.view).join() === contentOf(run.last.view).join();
}

function sortOf({ step: { control, action } }: KnownMove): string {
  return `${action.kind} ${control?.sort ?? ('key' in action ? action.key : '')}`;
}

/** What stands near a control is most likely to bear on it. */
function distance({ step }: KnownMove, control: Control, { controls }: View): number {
  const placeOf = (one: Control): number => controls.findIndex(({ key }) => key === one.key);
  if (writesToServer(step)) return 100;
  if (!step.control || step.control.kind === 'surface') return step.action.kind === 'wait' ? 3.5 : 2.5;
  // Away from it, the heart of a screen comes before its navigation.
  if (placeOf(control) < 0) return step.control.kind === 'link' ? 99 : 1;
  const apart = Math.abs(placeOf(step.control) - placeOf(control));
  // A quiet neighbour may set the other mode, so it comes before whatever reads that.
  return apart <= 2 && !hadEffect(step) && !step.changed ? apart / 10 : apart;
}
