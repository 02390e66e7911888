// A board takes the first move or two and then no other, and the page does not say that anything has ended.
import { RESTARTS } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { BOARD, isUsable, peersOf } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import { maskNumbers, without } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import { branch } from '../sampling.js';
import { LONG_WAIT } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';

const MOST = { moves: 2, squares: 49, buttons: 6, steps: 6 };

export const deadEnds = trying(firstMoves, playOn);

/** On a board of like squares, where some click did nothing. Squares that differ may be the answers to a question. */
function firstMoves(exploration: Exploration): Use[] {
  const uses = [...usesByControl(exploration).values()].flat();
  const quiet = new Set(uses.flatMap(({ worked, control }) => (worked ? [] : control.family)));
  return firstUses(exploration, ({ control, step, trail, index, worked }) => {
    const { view } = trail.steps[index - 1] as Step;
    const squares = peersOf(control, view);
    const isBoard = squares.length >= BOARD && squares.length <= MOST.squares;
    const areAlike = new Set(squares.map(({ name }) => maskNumbers(name))).size === 1;
    const isClicked = step.action.kind === 'click' && /button|box/.test(control.kind) && control.gestures.length === 0;
    const wasQuiet = quiet.has(control.family);
    return worked && isBoard && areAlike && isClicked && wasQuiet && !view.hasOpaqueParts && !view.listensForKeys;
  }).slice(0, 1);
}

async function playOn({ trail, index, control }: Use, lab: Lab): Promise<Failure | undefined> {
  const run = await repeatMove(lab, trail, index, hadEffect, { longest: MOST.steps });
  if (!run) return undefined;
  const { view: fresh } = run.trail.steps.at(-2) as Step;
  const hasMoved = async (): Promise<boolean> => {
    const [{ length }, view] = [run.trail.steps, await calm(run)];
    for (const square of squaresIn(view, control, fresh)) {
      const [step] = await run.do(clickOn(square));
      if (run.isOver || !step?.done || step.changed || hadEffect(step)) return true;
    }
    return run.trail.steps.length <= length + 1;
  };
  let moves = 1;
  while (await hasMoved()) if (run.isOver || ++moves > MOST.moves) return undefined;

  const { plan } = run;
  await run.do(LONG_WAIT);
  if (tellsWhy(run.last.view, control, fresh) || (await hasMoved())) return undefined;
  if (await hasWayOn(run, control, fresh, lab)) return undefined;
  await run.rewind(plan.actions.length);
  return [run, { fault: 'deadEnd', step: run.last }];
}

/** A square that has been played may be restyled out of its family. */
function squaresIn(view: View, square: Control, fresh: View): Control[] {
  const others = new Set(fresh.controls.flatMap(({ family }) => (family === square.family ? [] : family)));
  return view.controls.filter((one) => isUsable(one) && !others.has(one.family));
}

/** Something new stands beside the board. */
function tellsWhy(view: View, square: Control, fresh: View): boolean {
  const squares = squaresIn(view, square, fresh);
  const news = without(view.texts.map(maskNumbers), fresh.texts.map(maskNumbers));
  const isOnBoard = (text: string): boolean =>
    !/\p{L}{2}/u.test(text) && view.controls.some(({ name }) => name.includes(text));
  const isNewControl = (one: Control): boolean =>
    one.kind !== 'box' && isUsable(one) && !squares.includes(one) && !findUsable(fresh, one.key);
  // A square that is played may be disabled.
  const played = view.controls.filter((one) => one.disabled && !fresh.controls.some(({ key }) => key === one.key));
  const hasShrunk = squares.length + Math.min(played.length, 2 * MOST.moves) < peersOf(square, fresh).length;
  return hasShrunk || !news.every(isOnBoard) || view.controls.some(isNewControl);
}

/** A button such as Check or Roll takes the game on. To start over does not. */
async function hasWayOn({ plan, last: { view } }: Run, square: Control, fresh: View, lab: Lab): Promise<boolean> {
  const squares = squaresIn(view, square, fresh);
  const buttons = view.controls.filter(
    (one) => one.kind === 'button' && isUsable(one) && !squares.includes(one) && !RESTARTS.test(one.name),
  );
  if (buttons.length > MOST.buttons) return true;
  for (const button of buttons) if (hadEffect((await branch(lab, plan, Infinity, clickOn(button))).last)) return true;
  return false;
}
