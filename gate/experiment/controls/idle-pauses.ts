// A canvas may well move behind a pause. But it must not go on just as it does without one.
import { starts } from '../../../language/opposites.js';
import { ONLY_PAUSES } from '../../../language/words.js';
import { clickOn, WAIT_FOR_SAVE, waitFor } from '../../record/action.js';
import { isUsable, labelOf } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import { maskNumbers } from '../../record/text.js';
import { notesOf, withoutPress, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';
import { movingIn, textsMoveAlike, WATCH } from '../motion.js';
import { replayChanged, samplesOf, substitute, withoutMove } from '../sampling.js';
import { lacksData } from './open-questions.js';
import type { Failure } from './outcome.js';

/** Shorter than a game lasts that nobody plays. */
const GLANCE = waitFor(700, 20);
/** Enough to outlast a countdown. */
const MOST_PRESSES = 7;

export async function* idlePauses(exploration: Exploration, lab: Lab): AsyncIterable<Failure> {
  const run = (await runningFromLoad(exploration, lab)) ?? (await runningFromStart(exploration, lab));
  const failure = run && (await tryPause(run, lab));
  if (failure) yield failure;
}

async function runningFromLoad({ trails: [trail] }: Exploration, lab: Lab): Promise<Run | undefined> {
  const view = trail?.steps[0]?.view;
  if (!trail || !view?.timers || !pauseIn(view) || view.controls.some(isStart)) return undefined;
  const run = await Run.start(lab, { screen: trail.screen, seed: trail.seed, actions: [], compareFrom: 0 });
  // A game may wait for a key or a tap, behind a picture that always moves.
  const mayWait = view.listensForKeys || view.controls.some(({ kind }) => kind === 'surface');
  const isRunning = (await watchForMotion(run)) && (!mayWait || movingIn(run.trail).some((part) => /^text/.test(part)));
  return isRunning ? run : undefined;
}

async function runningFromStart(exploration: Exploration, lab: Lab): Promise<Run | undefined> {
  const [start] = samplesOf(exploration, ({ step }) => isStart(step.control) && pauseIn(step.view));
  const run = start && (await substitute(lab, start, start.step.action, { compared: true }));
  const at = run?.plan.actions.length ?? 0;
  if (!run || !(await watchForMotion(run))) return undefined;
  // A Start that was turned down leaves nothing to pause.
  return movesAlike(run.trail.steps, (await withoutMove(run, at, lab)).at(-1)) ? undefined : run;
}

/** Ends the run with the shortest wait during which something moves, if there is one. */
async function watchForMotion(run: Run): Promise<boolean> {
  for (const wait of [GLANCE, WATCH]) {
    await run.do(wait);
    if (!run.isOver && isMoving(run)) return true;
  }
  return false;
}

async function tryPause(run: Run, lab: Lab): Promise<Failure | undefined> {
  const [pause, first] = [pauseIn(run.last.view), run.trail.steps.length];
  if (!pause) return undefined;
  let isAnswered = false;
  for (let count = 0; count < MOST_PRESSES && !isAnswered && findUsable(run.last.view, pause.key); count++) {
    const before = run.last.view;
    const [press] = await run.do(clickOn(pause));
    if (!press?.done || press.obstruction || !(await watchForMotion(run))) return undefined;
    if (press.notes.some(({ kind, background }) => /effect|dialog/.test(kind) && !background)) return undefined;
    isAnswered =
      (press.changed && press.view.look !== before.look) || wordsDrawnIn(press.view) !== wordsDrawnIn(before);
  }
  await run.do(WAIT_FOR_SAVE);

  const { steps } = run.trail;
  if (run.isOver || lacksData(steps) || notesOf(steps, 'missing-device').length > 0) return undefined;
  const isPress = (step: Step, at: number): boolean => at >= first && step.action.kind === 'click';
  const unpaused = await replayChanged(run, lab, (step, at) => (isPress(step, at) ? withoutPress(step) : step.action));
  const isAlike = (step: Step, at: number): boolean =>
    at < first || isPress(step, at) || movesAlike(steps.slice(0, at + 1), unpaused[at]);
  // A press may only shift the beat, and the game still plays itself to its end.
  const hasEnded = !isAnswered && !pauseIn(run.last.view) && run.last.view.look === unpaused.at(-1)?.view.look;
  const [step, shown] = [steps[first], steps.find((_, at) => at > first && isMoving(run, at))];
  if (!step || saysMore(step, unpaused[first])) return undefined;
  return hasEnded || steps.every(isAlike) ? [run, { fault: 'unpaused', step, shown }] : undefined;
}

function isStart(control: Control | undefined): boolean {
  return control?.kind === 'button' && starts(labelOf(control));
}

function pauseIn({ controls }: View): Control | undefined {
  const [pause, second] = controls.filter((one) => one.kind === 'button' && ONLY_PAUSES.test(labelOf(one)));
  return pause && !second && isUsable(pause) && !pause.chosen ? pause : undefined;
}

function isMoving({ trail }: Run, at = -1): boolean {
  return movingIn(trail, at).some((part) => part !== 'markup');
}

function wordsDrawnIn({ marks }: View): string {
  return maskNumbers(
    Object.values(marks)
      .flatMap((all) => all.flatMap(({ text }) => text ?? []))
      .join(),
  );
}

/** At the end of a wait, the twin has drawn the same, and says the same wherever the words have moved. */
function movesAlike(steps: readonly Step[], twin: Step | undefined): boolean {
  const [before, step] = steps.slice(-2) as [Step, Step];
  return twin?.view.drawing === step.view.drawing && textsMoveAlike(before, step, twin);
}

/** It may say why there is nothing to pause. */
function saysMore({ view }: Step, twin: Step | undefined): boolean {
  const known = [...(twin?.view.texts ?? []), ...view.controls.map(({ name }) => name)].map(maskNumbers);
  return view.texts.some((text) => !known.includes(maskNumbers(text)));
}
