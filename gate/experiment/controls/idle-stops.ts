// A button that sets a page going comes with a way to halt it: its own other side, or a Stop that stands near.
import { halts, onlyHalts, starts } from '../../../language/opposites.js';
import { CANCELS } from '../../../language/words.js';
import { clickOn, WAIT_FOR_SAVE } from '../../record/action.js';
import { boxOf, isUsable, labelOf } from '../../record/controls.js';
import { maskNumbers, without } from '../../record/text.js';
import { allSteps, notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import type { Lab, Run } from '../lab.js';
import { changedTexts, movingIn, startsLoop, textsMoveAlike, WATCH } from '../motion.js';
import { branch, samplesOf, substitute, withoutMove, type Sample } from '../sampling.js';
import { lacksData } from './open-questions.js';
import { trying, type Failure } from './outcome.js';

const MOST_STARTS = 2;

export const idleStops = trying((exploration) => samplesOf(exploration, startsWithStop).slice(0, MOST_STARTS), tryStop);

function startsWithStop({ step }: Sample, before: Step): boolean {
  return startsLoop(step) && !!stopAfter(step, before);
}

/** Of several Stops, or of one that stands elsewhere, none need be for what was started. */
function stopAfter({ control, view }: Step, before: Step): Control | undefined {
  if (!control || halts(labelOf(control))) return undefined;
  const at = before.view.controls.findIndex(({ key, place }) => key === control.key && place === control.place);
  const heir = view.controls.length === before.view.controls.length ? view.controls[at] : undefined;
  // "Stop after this turn" sets its own time.
  const isPlain = heir?.kind === 'button' && (heir.name.match(/\p{L}+/gu) ?? []).length <= 2;
  if (isPlain && (halts(labelOf(heir)) || (CANCELS.test(heir.name) && heir.id === control.id))) return heir;
  const [stop, second] = view.controls.filter((one) => one.kind === 'button' && onlyHalts(labelOf(one)));
  const between = stop ? view.controls.slice(at + 1, view.controls.indexOf(stop)) : [];
  const isItsOwn = stop && boxOf(stop) === boxOf(control) && !between.some((one) => starts(labelOf(one)));
  return isItsOwn && !second ? stop : undefined;
}

async function tryStop(sample: Sample, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const run = await substitute(lab, sample, sample.step.action);
  if (!run?.last.loops?.own) return undefined;
  const [start, at] = [run.last, run.plan.actions.length];
  const named = stopAfter(start, run.trail.steps[at - 1] as Step);
  await run.do(WATCH, WATCH, WATCH);
  const stop = run.last.view.controls.find(({ key }) => key === named?.key);
  // A canvas may well move behind a pause.
  const moving = movingIn(run.trail).filter((part) => part !== 'drawing');
  if (!stop || run.isOver || lacksData(run.trail.steps) || notesOf(run.trail.steps, 'missing-device')[0]) return;
  if (stop.disabled) {
    const isLocked = moving.length > 0 && isStuckToo(start, run.last.view) && !isEverUsable(stop, exploration);
    return isLocked ? [run, { fault: 'locked', step: start, inverse: stop.name }] : undefined;
  }
  if (!isUsable(stop) || moving.length === 0) return undefined;

  // A wheel may take its time to run out.
  const running = run.last;
  const [step] = await run.do(clickOn(stop), WAIT_FOR_SAVE, WATCH);
  const still = movingIn(run.trail);
  if (run.isOver || !step?.done || step.obstruction || step.loops?.own || notesOf([step], 'dialog')[0]) return;
  if (!moving.every((part) => still.includes(part)) || (sounds(running) && !sounds(run.last))) return undefined;
  if (movingIn((await branch(lab, run.plan, at - 1, WATCH, WATCH)).trail).length > 0) return undefined;
  const { offersStart, saysMore } = answerTo(step, running);
  // A Stop that keeps its name may say why it cannot, or wait for word from a player.
  if (!offersStart && (saysMore || sounds(step))) return undefined;
  // Other words may tell of a new phase on the same clock, such as a break.
  const isIdle = (offersStart && !saysMore) || (await movesAsWithout(run, step, lab));
  return isIdle ? [run, { fault: 'unhalted', step, shown: run.last }] : undefined;
}

/** What has started can be neither halted nor started again. */
function isStuckToo({ control }: Step, { controls }: View): boolean {
  return controls.some(({ key, disabled }) => key === control?.key && disabled);
}

function isEverUsable(stop: Control, exploration: Exploration): boolean {
  return allSteps(exploration).some(({ view }) => view.controls.some((one) => one.key === stop.key && !one.disabled));
}

function sounds(step: Step): boolean {
  return notesOf([step], 'effect').some(({ what }) => what === 'sound');
}

function answerTo({ control, view }: Step, running: Step): { offersStart: boolean; saysMore: boolean } {
  const heir = view.controls[running.view.controls.findIndex(({ key }) => key === control?.key)];
  const news = without(view.texts.map(maskNumbers), running.view.texts.map(maskNumbers));
  return {
    offersStart: !!heir && starts(labelOf(heir)),
    saysMore: news.some((text) => !maskNumbers(heir?.name ?? '').includes(text)),
  };
}

/** The texts that move say just what they would have said with no press. */
async function movesAsWithout(run: Run, press: Step, lab: Lab): Promise<boolean> {
  const twin = (await withoutMove(run, run.trail.steps.indexOf(press), lab)).at(-1) as Step;
  const before = run.trail.steps.at(-2) as Step;
  return changedTexts(before, run.last).length > 0 && textsMoveAlike(before, run.last, twin);
}
