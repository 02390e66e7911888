// Reloads the page and goes looking for something, as a user who comes back would.
import { PAGES } from '../../../language/lists.js';
import { DESTROYS, OPENS } from '../../../language/words.js';
import { clickOn, WAIT_FOR_SAVE, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { notesOf, type PageRequest, type Step } from '../../record/trail.js';
import type { Control, Note } from '../../record/view.js';
import type { Run } from '../lab.js';

const MOST_LOOKS = 14;

export interface Return {
  /** The last step before the reload, and the reload with all that followed it. */
  before: Step;
  after: Step[];
  isFound: boolean;
  /** The place where it was made was reached again, and so was every other place at which it might show. */
  hasLookedEverywhere: boolean;
}

export function storesIn(steps: readonly Step[]): (Note & { kind: 'store' })[] {
  return notesOf(steps, 'store').filter(({ same }) => !same);
}

/** The action itself put something into storage. What a timer saves meanwhile says nothing of it. */
export function storesByItself(step: Step): boolean {
  return storesIn([step]).some(({ value, background }) => value !== null && !background);
}

export function writesIn({ requests }: Step): PageRequest[] {
  return requests.filter((request) => /fetch|xhr/.test(request.type) && request.method !== 'GET');
}

/** The step changed what is stored, here or on a server. */
export function persists(step: Step): boolean {
  return storesIn([step]).length > 0 || writesIn(step).length > 0;
}

/** Gives a test of whether a key of web storage was read in none of these steps, by name or along with all the others. */
export function unreadIn(steps: readonly Step[]): (key: string) => boolean {
  const read = new Set(notesOf(steps, 'read').map(({ key }) => key));
  return (key) => /^(local|session)Storage:/.test(key) && !read.has(key) && !read.has(key.replace(/:.*/s, ':*'));
}

/** `wanted` is given the page as it is left, and returns a test of whether a later step shows the thing again. */
export async function comeBack(run: Run, wanted: (before: Step) => (step: Step) => boolean): Promise<Return> {
  // The way there leads back there, as far as it changed nothing that is kept.
  const way = run.trail.steps
    .slice(0, -1)
    .filter((step) => isPassage(step))
    .flatMap(({ control }) => control?.key ?? []);
  const maker = run.last.control?.family;
  await run.do(WAIT_FOR_SAVE);
  const before = run.last;
  const shows = wanted(before);
  const after = await run.do({ kind: 'reload' });
  // A splash screen may come first.
  if (!after.some(shows) && run.last.view.timers) after.push(...(await run.do(WAIT_FOR_SAVE)));
  const isPlaceReached = (): boolean => after.some(({ view }) => view.controls.some(({ family }) => family === maker));
  // A list shows its entries where they are made. A page of thanks leads away from there.
  const staysInPlace = before.view.controls.some(({ family, key }) => family === maker || key === way.at(-1));
  const tried = new Set<string>();
  while (!after.some(shows) && !run.isOver && tried.size < MOST_LOOKS) {
    const doors = run.last.view.controls.filter(
      (control) =>
        (isDoor(control) || (isUsable(control) && way.includes(control.key))) &&
        (control.family !== maker || OPENS.test(control.name) || PAGES.test(control.name)) &&
        !tried.has(control.key),
    );
    const named = (words: RegExp): Control | undefined => doors.find(({ name }) => words.test(name));
    // Another tab may have no way back to the list's later pages.
    const pager = isPlaceReached() ? named(PAGES) : undefined;
    const door = pager ?? doors.find(({ key }) => way.includes(key)) ?? named(OPENS) ?? doors[0];
    if (!door) return { before, after, isFound: false, hasLookedEverywhere: isPlaceReached() };
    tried.add(door.key);
    after.push(...(await lookBehind(run, clickOn(door))));
  }
  return { before, after, isFound: after.some(shows), hasLookedEverywhere: staysInPlace && isPlaceReached() };
}

/** Takes a step only to look. One that reads a file in, or wipes typed text from storage, is taken back. */
export async function lookBehind(run: Run, action: Action): Promise<Step[]> {
  const { plan, trail } = run;
  const steps = await run.do(action);
  const wipes = ({ key, value }: Note & { kind: 'store' }): boolean => {
    const held = notesOf(trail.steps, 'store').findLast((one) => one.key === key)?.value;
    return markersIn(held ?? '').some((marker) => !markersIn(value ?? '').includes(marker));
  };
  if (!steps.some(({ files }) => files) && !storesIn(steps).some(wipes)) return steps;
  await run.rewind(plan.actions.length);
  return [];
}

function isPassage(step: Step): boolean {
  return step.action.kind === 'click' && step.done && storesIn([step]).length === 0;
}

function isDoor(control: Control): boolean {
  const { kind, name } = control;
  return isUsable(control) && /button|link|box/.test(kind) && (OPENS.test(name) || !DESTROYS.test(name));
}
