// What changes on a page while nobody touches it.
import { waitFor } from '../record/action.js';
import { readableAt } from '../record/shown.js';
import type { Step, Trail } from '../record/trail.js';

/** Long enough for two ticks of a clock, and for what a stop sets off to end. */
export const WATCH = waitFor(2500, 12);

/** What changed during the wait at a step. */
export function movingIn({ steps }: Trail, at = -1): string[] {
  const [before, after] = [steps.at(at - 1), steps.at(at)];
  if (!before || !after) return [];
  return [
    ...changedTexts(before, after).map((index) => `text ${index}`),
    ...(after.view.look === before.view.look ? [] : ['markup']),
    ...(after.view.drawing === before.view.drawing ? [] : ['drawing']),
  ];
}

/** The places of the texts that read differently at two steps. */
export function changedTexts(before: Step, after: Step): number[] {
  const earlier = readableAt(before);
  return readableAt(after).flatMap((text, index) => (text === earlier[index] ? [] : index));
}

/** Wherever a text changed from `before` to `step`, it reads the same in the twin. */
export function textsMoveAlike(before: Step, step: Step, twin: Step): boolean {
  const moving = changedTexts(before, step);
  return !changedTexts(twin, step).some((place) => moving.includes(place));
}

/** A click on a button that set a loop going. */
export function startsLoop({ action, control, loaded, loops }: Step): boolean {
  return action.kind === 'click' && control?.kind === 'button' && !loaded && Boolean(loops?.own);
}
