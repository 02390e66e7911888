// A clear layer over a button may answer the click. The keyboard goes past it, and shows what the button would have done.
import { targetFor } from '../../record/action.js';
import { without } from '../../record/text.js';
import { allSteps, type Exploration, type Step, type Trail } from '../../record/trail.js';
import { factsOf } from '../compare.js';
import { calm } from '../forms/entering.js';
import { hadEffect } from '../known-moves.js';
import type { Lab } from '../lab.js';
import { branch, substitute, type Sample } from '../sampling.js';

const MOST_BUTTONS = 2;

/** Each trail ends with the click that the layer took. */
export async function* takenClicks(exploration: Exploration, lab: Lab): AsyncIterable<Trail> {
  for (const sample of neverReached(exploration).slice(0, MOST_BUTTONS)) {
    const run = await substitute(lab, sample, sample.step.action, { compared: true });
    if (!run?.last.control || !isTaken(run.last)) continue;
    const [{ plan, trail }, click] = [run, run.last];
    const target = targetFor(run.last.control);
    const { last: press } = await branch(lab, plan, -1, { kind: 'press', key: 'Enter', target });
    const deeds = (step: Step): string[] => factsOf(step).filter((fact) => !/^(paint|drawing)/.test(fact));
    if (!press.done || !hadEffect(press) || without(deeds(press), deeds(click)).length === 0) continue;
    // A layer that closes a menu, or that waits for the first click, has gone by now.
    await calm(run);
    const [second] = await run.do(click.action);
    if (!second?.done || second.obstruction) yield trail;
  }
}

/** For each family of buttons that no click has reached, its earliest click. */
function neverReached(exploration: Exploration): Sample[] {
  const reached = new Set(
    allSteps(exploration).flatMap(({ control, done, obstruction }) => (done && !obstruction ? control?.family : [])),
  );
  return exploration.trails
    .flatMap((trail) => trail.steps.map((step, index) => ({ trail, index, step })))
    .filter(({ step }) => isTaken(step) && !reached.has(step.control?.family))
    .sort((a, b) => a.index - b.index)
    .filter((one, _, all) => all.find(({ step }) => step.control?.family === one.step.control?.family) === one);
}

/** The layer belongs to a card or a label. One that is nothing else may be there for gestures, with the button for keyboards. */
function isTaken({ action, control, obstruction, changed }: Step): boolean {
  if (action.kind !== 'click' || control?.kind !== 'button' || !obstruction || !changed) return false;
  const { element, fallsThrough, holdsControls, tint } = obstruction;
  const isOfAnother = element.name !== '' && /^(element|link)$/.test(element.role);
  return isOfAnother && !fallsThrough && !holdsControls && tint !== 'backdrop';
}
