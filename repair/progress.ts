// After a repair, the steps of a finding must lead somewhere new.
import { isUsable } from '../gate/record/controls.js';
import { excerpt, without } from '../gate/record/text.js';
import { Run } from '../gate/experiment/lab.js';
import { canBeMade, hadEffect, knownMovesOf } from '../gate/experiment/known-moves.js';
import { targetOf, waitFor, type Action } from '../gate/record/action.js';
import { allSteps, notesOf, type Step, type Trail } from '../gate/record/trail.js';
import type { Control } from '../gate/record/view.js';
import type { Fault, Observed } from '../gate/result.js';
import { say } from '../language/say.js';
import { type Text } from '../language/text.js';
import { beyond, changeBetween, factsAt, weigh, type Effect } from './effects.js';
import { follow, isAlike, routeTo, subjectOf, textsAt, threw, translate, type Pair } from './replay.js';

const MOST_MOVES = 6;
/** In pixels. */
const SPECK = 8;

/** The step at which the old page failed, and a run of the repaired page that has come as far. */
interface Trial extends Pair {
  fault: Fault;
  failed: Step;
  at: number;
  run: Run;
  /** The steps of the run at which the failed step was made again. */
  uses: number[];
}

/** Why the repair of a fault does not count. Undefined if it does. */
export async function findStandstill(fault: Fault, pair: Pair): Promise<Text | undefined> {
  const { steps } = fault.trail;
  const [at, failed] = [steps.length - 1, steps.at(-1) as Step];
  const route = routeTo(at - 1, fault.trail, pair.old);
  const run = await follow(pair.labs.now, { ...route, steps: [...route.steps, failed] }, Math.max(0, at - 1));
  const trial = { ...pair, fault, failed, at, run, uses: [at] };
  const subject = subjectOf(failed);
  const it = (predicate: Text): Text => say.repair.aboutFailedControl(subject, predicate);
  const firstUse = () => usesIn(trial).find(({ done, obstruction }) => done && !obstruction);

  // It may be right to take the control away in this state, if it can be used in another.
  const isPutOff =
    !firstUse() &&
    allSteps(pair.now.exploration).some((step) => isSame(step.control, failed.control) && hadEffect(step));
  if (isPutOff && steps.slice(0, at).some(threw)) return undefined;
  if (isPutOff) await goOn(trial);
  const used = firstUse();
  if (!used) {
    const { control } = run.trail.steps[at] ?? {};
    if (!control) return it(say.repair.gone);
    return it(isUsable(control) ? say.repair.outOfReach : say.repair.disabled);
  }
  if (isSpeck(used, pair.now) && !isSpeck(failed, pair.old)) return it(say.repair.shrunk);
  if (isAnother(used, trial)) return it(say.repair.replaced(used.control?.name));

  let effects = await effectsOf(trial);
  if (!isGood(effects, trial) && !isPutOff) effects = await goOn(trial).then(() => effectsOf(trial));
  if (isGood(effects, trial) || (await dependsOnOthers(effects, trial))) return undefined;
  const [token] = effects.flatMap(({ tokens }) => tokens);
  if (token !== undefined) return it(say.repair.onlySays(excerpt(token, 60)));
  if (effects.some(({ restyles }) => restyles)) return it(say.repair.onlyLooks);
  return threw(failed) ? it(say.repair.nothingNew) : it(say.repair.stillDead);
}

/** For each step from the failed one on, what the uses have brought about beyond what they did on the old page. */
async function effectsOf(trial: Trial): Promise<Effect[]> {
  const { run, at, uses, failed, labs, edit, fault } = trial;
  const [steps, compareFrom] = [run.trail.steps, run.plan.compareFrom];
  const onOldPage = async (trail: Trail) => (await follow(labs.old, trail, compareFrom)).trail.steps;
  const dry = targetOf(failed.action) && (await replayWithout(trial, (index) => uses.includes(index)));
  const hasDonePart = threw(failed) && !isSpecialCase(trial);
  const old = hasDonePart || (!dry && !failed.hang) ? await onOldPage(run.trail) : [];
  const oldDry = hasDonePart && dry ? await onOldPage(dry) : [];
  // What threw without the press too was the page's own doing, so the two pages are held against each other.
  const others = dry && !oldDry.slice(at, at + 1).some(threw) ? dry.steps : undefined;
  const before = Math.max(0, at - 1);
  const furniture = without(factsAt(steps[before] ?? run.last), factsAt(fault.trail.steps[before] as Step));
  const own = [failed, ...usesIn(trial)].flatMap(({ control }) => control?.name ?? []);

  return steps.slice(at).map((step, offset) => {
    const index = at + offset;
    const change = others
      ? beyond(changeBetween(step, others[index]), changeBetween(old[index], oldDry[index]))
      : beyond(changeBetween(step, old[index]), changeBetween(steps[at - 1], old[at - 1]));
    const known = { gained: [], lost: furniture.filter((fact) => fact.startsWith('text')) };
    const effect = weigh(beyond(change, known), own, steps[index - 1]?.view.texts ?? [], edit);
    // Paint is one hash, which any edit changes. So it tells something only where the pages began alike.
    const isComparable = old.length === 0 || at === 0 || old[before]?.view.paint === steps[before]?.view.paint;
    const isNewLook = isComparable || (others && old[index]?.view.paint === oldDry[index]?.view.paint);
    return { ...effect, restyles: effect.restyles && Boolean(isNewLook) && uses.includes(index) };
  });
}

function isGood(effects: Effect[], trial: Trial): boolean {
  return effects.some(({ isReal, restyles, tokens }, offset) => {
    const step = trial.run.trail.steps[trial.at + offset] as Step;
    const isUse = trial.uses.includes(trial.at + offset);
    const isPagesLook = restyles && !step.ownLooksOnly && !trial.edit.addsStyles;
    return isReal || isPagesLook || (isUse && (restyles || tokens.length > 0) && isLikePeers(step, trial));
  });
}

/** Makes other moves, and the failed step again after each: it may need a state, or only show in what comes later. */
async function goOn({ run, at, uses, failed, fault, now }: Trial): Promise<void> {
  const from = fault.trail.steps[at - 1]?.view;
  const useAgain = async () => {
    const action = from && targetOf(failed.action) && translate(failed, from, run.last.view);
    const found = run.last.view.controls.find(({ key }) => action && key === targetOf(action)?.key);
    const isIt = isSame(found, failed.control) || isSame(found, run.trail.steps[at]?.control);
    if (run.isOver || !(isIt || (failed.action.kind === 'press' && !action))) return;
    uses.push(run.plan.actions.length + 1);
    await run.do(action ?? failed.action);
  };
  const isOwn = ({ control }: Step) => isSame(control, run.trail.steps[at]?.control);
  const leaves = ({ view }: Step) => Number(!view.controls.some((one) => isSame(one, failed.control)));
  const moves = knownMovesOf(now.exploration)
    .map(({ actions, step, from }) => ({ actions: isOwn(step) ? actions.slice(0, -1) : actions, step, from }))
    .filter(({ actions }) => actions.length > 0)
    .sort((a, b) => leaves(a.step) - leaves(b.step));
  for (let count = 0; count < MOST_MOVES && !run.isOver; count++) {
    const [move] = moves.splice(
      Math.max(
        0,
        moves.findIndex((one) => canBeMade(one, run.last.view)),
      ),
      1,
    );
    if (!move || !canBeMade(move, run.last.view)) break;
    // Twice, so that each move meets a switch in both of its positions, and each field gets another value.
    for (const actions of [move.actions, move.actions.map(withOtherValue)]) {
      if (!run.isOver) await run.do(...actions);
      await useAgain();
    }
  }
  if (run.last.view.timers && !run.isOver) await run.do(waitFor(4000, 30));
  if (notesOf(run.trail.steps.slice(at), 'store').length > 0 && !run.isOver) await run.do({ kind: 'reload' });
}

function withOtherValue(action: Action): Action {
  if (action.kind !== 'fill') return action;
  const value = /\d/.test(action.value)
    ? action.value.replace(/\d(?=\D*$)/, (digit) => String((+digit % 8) + 1))
    : `${action.value} ${action.value}`;
  return { ...action, value };
}

/** A result varies with what else was done, or with the dice. A stand-in or a count of clicks does not. */
async function dependsOnOthers(effects: Effect[], trial: Trial): Promise<boolean> {
  const { at, uses, run } = trial;
  const tokens = effects.flatMap((effect) => effect.tokens);
  if (tokens.length === 0 || !targetOf(trial.failed.action)) return false;
  const isDrawn = usesIn(trial).some(({ dice }) => dice !== undefined);
  const alone = await replayWithout(
    trial,
    (index) => index > at && !uses.includes(index),
    run.plan.seed + Number(isDrawn),
  );
  const said = new Set(alone.steps.flatMap(textsAt));
  return (
    uses.every((index) => alone.steps[index]?.done === run.trail.steps[index]?.done) &&
    tokens.some((token) => !said.has(token))
  );
}

async function replayWithout(
  { run, labs }: Trial,
  isLeftOut: (index: number) => boolean,
  seed = run.plan.seed,
): Promise<Trail> {
  const actions = run.trail.steps
    .slice(1)
    .map(({ action, stretches }, index): Action =>
      isLeftOut(index + 1) ? { ...action, dry: true, stretches } : action,
    );
  return labs.now.replay({ ...run.plan, actions, seed });
}

/** The control worked at other times, and here it threw before it had done anything. To do nothing here may be right. */
function isSpecialCase({ failed, old }: Trial): boolean {
  const works = (step: Step) => step.control?.key === failed.control?.key && hadEffect(step) && !threw(step);
  return failed.control !== undefined && failed.response !== 'shown' && allSteps(old.exploration).some(works);
}

/** It now runs the code of controls beside it that worked before, and answers as they do. */
function isLikePeers(use: Step, { old, failed }: Trial): boolean {
  const shapeOf = ({ response, ownLooksOnly, texts }: Step) => [response, ownLooksOnly, texts.length].join();
  const peers = use.view.controls.filter(({ family }) => family === use.control?.family);
  return allSteps(old.exploration).some(
    (step) =>
      step.control?.key !== failed.control?.key &&
      peers.some((peer) => isSame(peer, step.control)) &&
      !threw(step) &&
      shapeOf(step) === shapeOf(use),
  );
}

/** Only its name said what a dead control is for. Under another, it must bring up what the old page held and never showed. */
function isAnother(use: Step, { failed, old, edit }: Trial): boolean {
  const [was, is] = [failed.control, use.control];
  if (!was || !is || !/\p{L}{2}/u.test(was.name) || isAlike(was.name, is.name)) return false;
  if (threw(failed) && isSame(was, is)) return false;
  const shown = new Set(allSteps(old.exploration).flatMap(textsAt));
  return !use.texts.some((text) => /\p{L}/u.test(text) && !edit.isNewWording(text) && !shown.has(text));
}

function isSpeck({ control }: Step, { exploration }: Observed): boolean {
  return allSteps(exploration)
    .flatMap(({ legibility }) => legibility?.smallTargets ?? [])
    .some(({ element, width, height }) => element.name === control?.name && Math.min(width, height) < SPECK);
}

function isSame(one: Control | undefined, other: Control | undefined): boolean {
  return (
    !!one && !!other && (one.id && other.id ? one.id === other.id : one.role === other.role && one.name === other.name)
  );
}

function usesIn({ run, uses }: Trial): Step[] {
  return uses.flatMap((index) => run.trail.steps[index] ?? []);
}
