// What a page stores at a second move tells whether it has read back the first, wherever that may show.
import { isDeepStrictEqual } from 'node:util';
import { WAIT_FOR_SAVE, type Action } from '../../record/action.js';
import { markersIn } from '../../record/markers.js';
import { allSteps, notesOf, withoutPress, type Exploration, type Step } from '../../record/trail.js';
import { withOtherWords } from '../controls/uses.js';
import type { Lab, Run } from '../lab.js';
import { storesByItself, storesIn } from './reload.js';

/** Within a visit, a second move adds to what the first has stored. After a reload, it stores what a first move does. */
export async function startsOver(
  key: string,
  { plan, trail }: Run,
  at: number,
  lab: Lab,
  exploration: Exploration,
): Promise<boolean> {
  const made = plan.actions.slice(0, at);
  const step = trail.steps[at] as Step;
  const storedBy = async (actions: Action[]): Promise<string | null | undefined> => {
    const { steps } = await lab.replay({ ...plan, actions, compareFrom: undefined });
    return notesOf(steps.slice(actions.length), 'store').findLast((note) => note.key === key)?.value;
  };
  const bearsOn = async (...later: Action[]): Promise<boolean | undefined> => {
    const stored = await storedBy([...made, ...later]);
    const otherwise = await storedBy([...made.with(-1, withoutPress(step)), ...later]);
    return stored && otherwise ? stored !== otherwise : undefined;
  };
  // The same stroke again adds nothing to a drawing.
  const isOther = (one: Step): boolean =>
    one.control?.key === step.control?.key && !isDeepStrictEqual(one.action, step.action) && storesByItself(one);
  const other = step.control?.kind === 'surface' ? allSteps(exploration).find(isOther) : undefined;
  const second = (other ?? step).action;
  if (!step.control || (await bearsOn(WAIT_FOR_SAVE, { kind: 'reload' }, ...made.with(-1, second))) !== false)
    return false;
  return (await bearsOn(second)) === true;
}

/** Two entries of one visit are both stored. With a reload between them, the second wipes out the first. */
export async function isDroppedByNextEntry(
  text: string,
  key: string,
  { plan, trail }: Run,
  at: number,
  lab: Lab,
): Promise<boolean> {
  // Step `at` is the move's last, and so is the last of so many actions.
  const entry = [...plan.actions.slice(0, at), WAIT_FOR_SAVE];
  const next = entry.map((action) => withOtherWords(action, 3));
  const storedAfter = async (...between: Action[]): Promise<string[]> => {
    const { steps } = await lab.replay({ ...plan, actions: [...entry, ...between, ...next], compareFrom: undefined });
    // The way may lead elsewhere the second time.
    const made = steps.at(-2);
    if (!made?.done || made.control?.name !== trail.steps[at]?.control?.name) return [];
    return markersIn(storesIn(steps).findLast((note) => note.key === key)?.value ?? '');
  };
  const afterReload = await storedAfter({ kind: 'reload' });
  if (afterReload.length === 0 || afterReload.includes(text)) return false;
  const inOneVisit = await storedAfter();
  return [text, ...afterReload].every((marker) => inOneVisit.includes(marker));
}
