// What changes on a page while nobody touches it.
import { waitFor } from '../record/action.js';
import { readableAt } from '../record/shown.js';
import type { Trail } from '../record/trail.js';

/** Long enough for two ticks of a clock, and for what a stop sets off to end. */
export const WATCH = waitFor(2500, 12);

/** What changed during the wait at a step. */
export function movingIn({ steps }: Trail, at = -1): string[] {
  const [before, after] = [steps.at(at - 1), steps.at(at)];
  if (!before || !after) return [];
  const earlier = readableAt(before);
  return [
    ...readableAt(after).flatMap((text, index) => (text === earlier[index] ? [] : `text ${index}`)),
    ...(after.view.look === before.view.look ? [] : ['markup']),
    ...(after.view.drawing === before.view.drawing ? [] : ['drawing']),
  ];
}
