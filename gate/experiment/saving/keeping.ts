// The moves after which a page should keep something, and what that is.
import { OFFERS } from '../../../language/claims.js';
import { claimsIn } from '../../record/claims.js';
import { markersIn } from '../../record/markers.js';
import { startOfEntries } from '../../record/routes.js';
import { maskNumbers, without } from '../../record/text.js';
import { notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Note } from '../../record/view.js';
import { contentOf, differences, screenOf } from '../compare.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { handsInEntry, withoutMove } from '../sampling.js';
import { storesByItself, storesIn, unreadIn } from './reload.js';

export interface Move {
  trail: Trail;
  index: number;
  step: Step;
}

/** What a move put on the screen, and so what is looked for after the reload. */
export interface Kept {
  text?: string;
  isChoice?: boolean;
  /** The text was handed in and stored, and is on no screen that the move led to. */
  isUnseen?: boolean;
  isBack: (step: Step) => boolean;
}

export const claimIn = (step: Step): string | undefined => claimsIn(step).find(({ deed }) => deed === 'save')?.text;
export const markersOn = ({ view }: Step): string[] => contentOf(view).flatMap(markersIn);
const isChoice = ({ control }: Step): boolean =>
  /^(toggle|choice|slider)$/.test(control?.kind ?? '') && control?.role !== 'radio';

export function isKeeping(step: Step): boolean {
  const isStored = storesByItself(step) || storesOfRow(step).length > 0;
  const isWritten = isStored || garbledKeyIn([step]) !== undefined;
  return claimIn(step) !== undefined || (step.response !== 'none' && isWritten) || savesQuietly(step);
}

/** A button that offers to save stores the very text of a field, and says nothing. */
export function savesQuietly(step: Step): boolean {
  const isTyped = (value: string | null): boolean =>
    markersIn(value ?? '').length > 0 && step.view.controls.some(({ field }) => field?.value === value);
  return (
    step.control?.kind === 'button' &&
    OFFERS.save.test(step.control.name) &&
    storesIn([step]).some(({ value }) => isTyped(value))
  );
}

/** The key under which objects were stored as they print. */
export function garbledKeyIn(steps: readonly Step[]): string | undefined {
  return notesOf(steps, 'store').find(({ value }) => value?.startsWith('[object Object]'))?.key;
}

/** A tick that makes the page write its row, even as it was, is meant to be kept. */
export function storesOfRow({ control, element, notes }: Step): Note[] {
  const row = control?.kind === 'toggle' && (element?.name || element?.beside);
  return row ? notes.filter((note) => note.kind === 'store' && note.value?.includes(`"${row}"`)) : [];
}

export function changesARow(step: Step, before: Step): boolean {
  const removes =
    without(markersIn(before.view.texts.join()), markersIn(step.view.texts.join())).length > 0 &&
    step.texts.length <= 2;
  const isRow =
    step.control?.kind === 'toggle' ? step.control.form === undefined : step.control?.kind === 'button' && removes;
  return isRow && step.response === 'shown' && notesOf([step], 'store').length === 0;
}

/**
 * One for each sort of control and key of storage, and every key once before any has a second.
 * A key that is never read comes first, then typed text, claims and choices.
 */
export function movesIn({ trails }: Exploration, wanted: (step: Step, before: Step) => boolean): Move[] {
  const isUnread = unreadIn(trails.flatMap(({ steps }) => steps));
  const weightOf = ({ step, trail, index }: Move): number => {
    const stored = markersIn(
      storesIn([step])
        .map(({ value }) => value)
        .join(),
    );
    const isHandedIn = handsInEntry(trail.steps, index);
    const isListed = stored.some((marker) => step.texts.join().includes(marker));
    const isNeverRead = storesIn([step]).some(({ key }) => isUnread(key));
    // A page that has lost all that it stored seems to keep a removal.
    const removes = storesIn([step]).some(({ key, value }) => {
      const earlier = notesOf(trail.steps.slice(0, index), 'store').findLast((note) => note.key === key)?.value;
      return (value?.length ?? 0) < (earlier?.length ?? 0);
    });
    return (
      Number(isNeverRead) * 3 -
      Number(removes) +
      [isListed, isHandedIn, isHandedIn && stored.length > 0, claimIn(step), isChoice(step)].filter(Boolean).length
    );
  };
  const moves = trails
    .flatMap((trail) => trail.steps.map((step, index) => ({ trail, step, index })))
    .filter(({ trail, step, index }) => step.done && !step.loaded && wanted(step, trail.steps[index - 1] as Step))
    .map((move) => ({ ...move, weight: weightOf(move) }))
    .sort((a, b) => b.weight - a.weight || a.index - b.index);
  const keyOf = ({ step }: Move): string => maskNumbers(storesIn([step])[0]?.key ?? '');
  const sortOf = (move: Move): string => `${move.step.control?.family ?? move.step.action.kind} ${keyOf(move)}`;
  const sorts = moves.filter((move) => moves.find((other) => sortOf(other) === sortOf(move)) === move);
  const isFirstOfKey = (move: Move): boolean => sorts.find((other) => keyOf(other) === keyOf(move)) === move;
  return [...sorts.filter(isFirstOfKey), ...sorts.filter((move) => !isFirstOfKey(move))];
}

/** Makes a move again. What merely stood in fields beside it is left out, or it would blur how the page looks. */
export async function repeatKeeping({ trail, index }: Move, lab: Lab): Promise<Run | undefined> {
  const run = await repeatMove(lab, trail, index, isKeeping);
  if (!run || run.last.texts.length > 0) return run;
  const valuesIn = ({ last }: Run): string => JSON.stringify(storesIn([last]));
  const way = run.plan.actions.slice(0, startOfEntries(run.trail.steps, run.plan.actions.length) - 1);
  if (markersIn(valuesIn(run)).length > 0) return run;
  const bare = await Run.start(lab, { ...run.plan, actions: [...way, run.last.action], compareFrom: way.length });
  return !bare.isOver && isKeeping(bare.last) && valuesIn(bare) === valuesIn(run) ? bare : run;
}

export function keptBy(steps: readonly Step[], start: number, at: number, before: Step): Kept | undefined {
  const [earlier, step] = [steps[start - 1] as Step, steps[at] as Step];
  const stored = markersIn(
    storesIn([step, before])
      .map(({ value }) => value)
      .join(),
  );
  // Text left in a field may belong to another button, unless this one saved nothing else or submits it.
  const isHandedIn =
    claimIn(step) !== undefined && (step.control?.form !== undefined || notesOf([step, before], 'store').length === 0);
  const isGarbled = garbledKeyIn([step, before]) !== undefined;
  const typed = without(markersOn(before), markersOn(earlier));
  const text = typed.find(
    (marker) =>
      stored.includes(marker) ||
      (isGarbled && step.texts.join().includes(marker)) ||
      (claimIn(step) && (isHandedIn || step.texts.join().includes(marker))),
  );
  if (text) return { text, isBack: (later) => markersOn(later).includes(text) };
  const entered = without(markersOn(steps[at - 1] as Step), markersOn(earlier));
  const handedIn = entered.find((marker) => stored.includes(marker));
  // The form is gone, the page says that it has saved, and what it has written holds nothing of the form.
  const [unstored] = !handedIn && claimIn(step) && step.control?.form !== undefined ? entered : [];
  if (unstored) return { text: unstored, isBack: (later) => markersOn(later).includes(unstored) };
  const shown = shownBy(steps, at, before);
  if (!handedIn || !storesIn([step]).every(({ key }) => unreadIn(steps)(key))) return shown;
  const isBack = (later: Step): boolean => markersOn(later).includes(handedIn) || !!shown?.isBack(later);
  return { text: handedIn, isUnseen: true, isBack };
}

/** The choice, count or look that a move has left on the screen. */
function shownBy(steps: readonly Step[], at: number, before: Step): Kept | undefined {
  const step = steps[at] as Step;
  const made = without(contentOf(step.view), contentOf((steps[at - 1] as Step).view));
  // A message is not meant to come back. A button that stays "Saved" shows a state.
  const message = before.view.controls.some(({ name }) => name === claimIn(step)) ? undefined : claimIn(step);
  const lasting = without(made, without(made, contentOf(before.view))).filter((fact) => fact !== `text ${message}`);
  const chosen = isChoice(step) ? lasting.filter((fact) => fact.startsWith('value')) : [];
  const facts = chosen.length > 0 ? chosen : lasting;
  const countIn = ({ view }: Step, fact: string): number => contentOf(view).filter((one) => one === fact).length;
  if (facts.length > 0)
    return {
      isChoice: chosen.length > 0,
      isBack: (later) => facts.some((fact) => countIn(later, fact) >= countIn(before, fact)),
    };
  const isRestyled = before.view.paint !== steps[at - 1]?.view.paint && before.view.paint === step.view.paint;
  return isRestyled ? { isBack: ({ view }) => view.paint === before.view.paint } : undefined;
}

/** Whether the page differs, after the reload, from one on which the move was never made. */
export async function leavesATrace(run: Run, at: number, lab: Lab): Promise<boolean> {
  const steps = await withoutMove(run, at, lab);
  return differences(run.trail.steps.slice(at + 2), steps.slice(at + 2), ({ view }) => screenOf(view)).length > 0;
}
