// Back and Next may work on most steps of a form or a quiz, and be dead on one. Each is tried where it must work.
import { GOES_BACK, GOES_FORWARD } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { maskNumbers } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { hadEffect } from '../known-moves.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import type { Failure } from './outcome.js';
import { samplesOf } from '../sampling.js';
import { usesByControl } from './uses.js';
import { compareWithout } from './without.js';

const MOST_OF_A_KIND = 2;

export async function* deadSteppers(exploration: Exploration, lab: Lab): AsyncGenerator<Failure> {
  const advances = samplesOf(exploration, ({ step }, before) => backAfter(step, before));
  for (const { trail, index } of advances.slice(0, MOST_OF_A_KIND)) {
    const run = await repeatMove(lab, trail, index, hadEffect);
    const back = run && backAfter(run.last, run.trail.steps.at(-2) as Step);
    if (!run || !back) continue;
    await calm(run);
    await run.do(clickOn(back));
    yield* ifDead(run, lab);
  }
  // One that never worked has a trial of its own.
  const uses = usesByControl(exploration);
  const works = ({ key }: Control): boolean => uses.get(key)?.some(({ worked }) => worked) ?? false;
  const refusals = samplesOf(
    exploration,
    ({ trail, index, step }) => refusesAt(trail.steps, index) && works(step.control as Control),
  );
  for (const { trail, index } of refusals.slice(0, MOST_OF_A_KIND)) {
    const run = await repeatMove(lab, trail, index, (step) => !hadEffect(step));
    if (run && refusesAt(run.trail.steps, run.trail.steps.length - 1)) yield* ifDead(run, lab);
  }
}

/** Next has led to another step, which has a Back. */
function backAfter(step: Step, before: Step): Control | undefined {
  const { control, view } = step;
  const backIn = ({ controls }: View): Control | undefined =>
    controls.find((one) => one.kind === 'button' && isUsable(one) && GOES_BACK.test(one.name));
  if (!control || !goesOn(control) || view.url !== before.view.url) return undefined;
  // The first question may come after a welcome, which has another button.
  const wordOf = ({ name }: Control): string | undefined => /\p{L}+/u.exec(name)?.[0];
  const isSameSeries = view.controls.some((one) => goesOn(one) && wordOf(one) === wordOf(control));
  return isSameSeries && (!backIn(before.view) || hasAdvanced(step, before)) ? backIn(view) : undefined;
}

/** A refusal or a revealed answer also changes the text. A new step counts on, or takes the last one's controls away. */
function hasAdvanced({ view, texts }: Step, before: Step): boolean {
  const numberIn = (text: string): number => Number(/\d+/.exec(text)?.[0]);
  const countsOn = (text: string): boolean =>
    before.view.texts.some((old) => maskNumbers(old) === maskNumbers(text) && numberIn(old) + 1 === numberIn(text));
  const isGone = ({ key }: Control): boolean => !view.controls.some((one) => one.key === key);
  return texts.some(countsOn) || before.view.controls.filter(isGone).length > 1;
}

/** The page enabled Next for the last choice, and Next did nothing. */
function refusesAt(steps: readonly Step[], index: number): boolean {
  const step = steps[index] as Step;
  const { control, action, notes } = step;
  if (!control || !goesOn(control) || action.kind !== 'click' || hadEffect(step)) return false;
  const at = steps.slice(0, index).findLastIndex(({ changed }) => changed);
  const wasDisabled = steps[at - 1]?.view.controls.some(({ key, disabled }) => key === control.key && disabled);
  // It may only repeat a refusal that is still shown.
  const wasRefused = steps
    .slice(0, index)
    .some(
      (one, earlier) =>
        one.control?.key === control.key && hadEffect(one) && !hasAdvanced(one, steps[earlier - 1] as Step),
    );
  // What was typed may not suit, and a refusal without a word is another rule's.
  return (
    wasDisabled === true &&
    !wasRefused &&
    steps[at]?.action.kind !== 'fill' &&
    !notes.some(({ kind }) => kind === 'invalid')
  );
}

function goesOn({ kind, name }: Control): boolean {
  return kind === 'button' && GOES_FORWARD.test(name);
}

/** `run` ends with a use. It may take a moment, and the page may still be busy with the step before. */
async function* ifDead(run: Run, lab: Lab): AsyncGenerator<Failure> {
  const [step, first] = [run.last, run.trail.steps.length - 1];
  if (run.isOver || !step.done || !step.control || step.obstruction || hadEffect(step)) return;
  await calm(run);
  if ((await run.do(step.action)).some(hadEffect)) return;
  if (!(await compareWithout(run, step.control, first, lab)).differs) yield [run, { fault: 'here', step }];
}
