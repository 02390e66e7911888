// The controls whose tries leave it open whether they work.
import { TOGGLES } from '../../language/words.js';
import { targetFor, type Action } from '../record/action.js';
import { KOREAN_MARKERS, LATIN_MARKERS, markersIn } from '../record/markers.js';
import { findUsable, moveAt, pageOf } from '../record/routes.js';
import { allSteps, shortUrl, type Exploration, type Step, type Trail } from '../record/trail.js';
import { BOARD, gesturesFor, isTickable, isUsable, peersOf, type Control, type View } from '../record/view.js';
import { hadEffect } from './repertoire.js';

export interface Use {
  trail: Trail;
  index: number;
  step: Step;
  control: Control;
  worked: boolean;
  /** The page of the app on which it was used. */
  page: string;
  /** An earlier use of the control had worked, with no load of the page since. */
  isLater: boolean;
}

const OTHER_PRESSES = ['hold', 'double-click', 'right-click'] as const;

const MOST_SUSPECTS = 20;
const MOST_OF_A_FAMILY = 2;

/** For each, its first use: one that did nothing if none ever did, or else the only one that worked. */
export function suspectsIn(exploration: Exploration): Use[] {
  const groups = [...usesByControl(exploration).values()].flatMap(byPage);
  const worked = groups.flat().filter((use) => use.worked);
  const workingSorts = new Set(worked.map((use) => `${use.control.sort} ${navigates(use) ? '' : use.page}`));
  const restyled = new Set(worked.map(({ control }) => control.family));
  const wiredLate = new Set(worked.flatMap(({ control }) => (control.wiredLate ? control.name : [])));
  const suspects = groups.flatMap((uses): Use[] => {
    const [use = uses[0]] = uses.filter((one) => one.worked);
    if (!use || !promisesAnEffect(use)) return [];
    const { control, step } = use;
    if (step.response === 'dismissed' && isMarked(control, exploration)) return [];
    if (!use.worked && followsTheChoice(control, exploration)) return [];
    if (use.worked) {
      const later = uses.filter(({ isLater }) => isLater);
      const goesBothWays = isTwoWay(control);
      const isSpent = later.some((one) => goesBothWays || !one.control.chosen) && !later.some((one) => one.worked);
      const shouldRepeat = goesBothWays || (control.kind === 'button' && peersOf(control, step.view).length < BOARD);
      return isSpent && step.response === 'shown' && shouldRepeat ? [use] : [];
    }
    // One row or square stands for the rest. A listener may be given late, and taken away on purpose.
    const isLikeOne = ['', use.page].some((page) => workingSorts.has(`${control.sort} ${page}`));
    const isExplained = isLikeOne && control.wiring !== 'none' && step.view.controls.length > 1;
    if (step.response === 'unseen' && restyled.has(control.family)) return [];
    const isRetired = control.retired && use.isLater && step.view.controls.length > 1;
    return isExplained || wiredLate.has(control.name) || isRetired ? [] : [use];
  });
  const counts = new Map<string, number>();
  // The same button may be drawn in several places of one screen.
  const labelOf = ({ control, step }: Use): string =>
    `${control.role} ${control.name || control.key} ${shortUrl(step.view.url)}`;
  const isWithinShare = ({ control, step }: Use): boolean => {
    const { kind, wiring, family, sort } = control;
    // A link or a card that nothing listens to is a warning at most, so a few stand for all.
    const isPlaceholder = /box|link/.test(kind) && /none|ambient/.test(wiring) && !/btn|button/i.test(family);
    const isOneOfMany = sort === family || (wiring !== 'none' && peersOf(control, step.view).length >= BOARD);
    const group = isPlaceholder ? 'placeholder' : isOneOfMany ? family : sort;
    counts.set(group, (counts.get(group) ?? 0) + 1);
    return (counts.get(group) ?? 0) <= (isPlaceholder || isOneOfMany ? MOST_OF_A_FAMILY : 1);
  };
  const rankOf = ({ control, worked: once }: Use): number =>
    Number(control.wiring !== 'none') + Number(once) + (/box|link/.test(control.kind) ? 3 : 0);
  return suspects
    .sort((a, b) => rankOf(a) - rankOf(b))
    .filter((use, _, all) => all.find((other) => labelOf(other) === labelOf(use)) === use)
    .filter(isWithinShare)
    .slice(0, MOST_SUSPECTS);
}

/** As it stands before its first use, it says that a second one will undo that. */
export function isTwoWay(control: Control): boolean {
  // The last of a set of ticks may refuse to go, so only a tick that was set by the user counts.
  return isTickable(control) ? !control.chosen : control.collapsed === true || TOGGLES.test(control.name);
}

/** Each page of an app wires a shared component anew. But Home is right to do nothing on the page to which it leads. */
function byPage(uses: Use[]): Use[][] {
  if (uses.some(navigates)) return [uses];
  return [...new Set(uses.map(({ page }) => page))].map((one) => uses.filter(({ page }) => page === one));
}

function navigates({ step, trail, index }: Use): boolean {
  return step.view.url !== trail.steps[index - 1]?.view.url;
}

/** The page to which its trial is confined, if it has worked on another and stayed there. */
export function pageOfTrial({ control, page }: Use, exploration: Exploration): string | undefined {
  const uses = usesByControl(exploration).get(control.key) ?? [];
  return !uses.some(navigates) && uses.some((use) => use.worked && use.page !== page) ? page : undefined;
}

/** For each sort of control, its first use that is wanted. */
export function firstUses(exploration: Exploration, wanted: (use: Use) => unknown): Use[] {
  const uses = [...usesByControl(exploration).values()].flat().filter(wanted);
  return uses.filter((use) => uses.find(({ control }) => control.sort === use.control.sort) === use);
}

export function usesOf({ key }: Control, steps: readonly Step[], from: number): Step[] {
  return steps.slice(from).filter(({ control, done, veil }) => done && !veil && control?.key === key);
}

/** For a step that only closed a popup, the step that had opened it. */
export function openerOf(steps: readonly Step[], index: number): Step | undefined {
  const { response, control } = steps[index] as Step;
  if (response !== 'dismissed') return undefined;
  return steps[steps.slice(0, index).findLastIndex(({ view }) => !findUsable(view, control?.key)) + 1];
}

/** The controls of a popup, from a view in which it is open and a step that closed it. */
export function itemsOf(open: View, closing: Step): Control[] {
  return open.controls.filter((one) => isUsable(one) && !findUsable(closing.view, one.key));
}

/** The item of a popup that is in force may carry a mark, which moves to another once that is chosen. */
function isMarked({ family, place, name }: Control, exploration: Exploration): boolean {
  return allSteps(exploration).some(({ view }) => {
    const items = view.controls.filter((item) => item.family === family);
    const unmarked = items.find((item) => item.place === place && name.includes(item.name));
    const mark = unmarked && name.replace(unmarked.name, '').trim();
    return mark && items.some((item) => item.name.includes(mark));
  });
}

/** The chosen one of a row may differ from the others by a tick alone, so that its key goes wherever the tick goes. */
function followsTheChoice({ key, family }: Control, { trails }: Exploration): boolean {
  const placesIn = ({ view }: Step): string =>
    view.controls.flatMap((one) => (one.key === key ? one.place : [])).join();
  return trails.some(({ steps }) =>
    steps.some((step, index) => {
      if (!step.done || step.control?.family !== family) return false;
      const [was, is] = [placesIn(steps[index - 1] as Step), placesIn(step)];
      const isSameRow =
        peersOf(step.control, step.view).length === peersOf(step.control, (steps[index - 1] as Step).view).length;
      return isSameRow && /^\d+$/.test(was) && was !== is && is === String(step.control.place);
    }),
  );
}

function promisesAnEffect({ control, step, trail, index }: Use): boolean {
  const { kind, role, native, form, gestures, pointer } = control;
  if (
    kind === 'surface' ||
    (role === 'slider' && !control.field) ||
    gestures.some((gesture) => /drag|carry|drop|wheel/.test(gesture))
  )
    return false;
  if (!/^(click|fill|choose)$/.test(step.action.kind)) return false;
  // Of the answers to a question, the last stands for both.
  if (step.response === 'dismissed' && role === 'button') {
    const answers = itemsOf((trail.steps[index - 1] as Step).view, step);
    if (answers.length < 2 || answers.at(-1)?.key !== control.key) return false;
  }
  // What follows from a write that the gate blocked is never a finding.
  if (trail.steps.slice(0, index + 1).some(({ requests }) => requests.some(({ blocked }) => blocked === 'write')))
    return false;
  // A link to the page that is open has nowhere to go.
  return kind === 'box'
    ? pointer === true
    : !native || kind === 'toggle' || control.field !== undefined || form !== undefined;
}

/** By the control's key, the shortest way first. */
function usesByControl({ trails }: Exploration): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const trail of trails) {
    const worked = new Set<string>();
    for (const [index, step] of trail.steps.entries()) {
      const { control } = step;
      if (step.loaded) worked.clear();
      if (!control || !isUse(step)) continue;
      const page = pageOf((trail.steps[index - 1] as Step).view);
      const use = { trail, index, step, control, page, worked: hadEffect(step), isLater: worked.has(identityOf(step)) };
      if (use.worked) worked.add(identityOf(step));
      uses.set(control.key, [...(uses.get(control.key) ?? []), use]);
    }
  }
  for (const some of uses.values()) some.sort((a, b) => a.index - b.index);
  return uses;
}

/** Unlike its key, this outlasts the loss of its listener. */
function identityOf({ element }: Step): string {
  return `${element?.name} ${element?.path.join()}`;
}

function isUse({ action, control, done, veil, notes, response }: Step): boolean {
  if (control?.chosen && (response === 'dismissed' || control.role === 'tab')) return false;
  if (!done || veil || notes.some(({ kind }) => kind === 'invalid')) return false;
  if (action.kind === 'fill' || action.kind === 'choose')
    return control?.field?.value !== (action.kind === 'fill' ? action.value : action.option);
  return action.kind !== 'hover' && !(action.kind === 'click' && action.answer === false);
}

/** Gives the actions of one more use at each call: by every press that the control hears, and with new words to hand in. */
export function useAgain({ trail, index, control, step, worked }: Use): () => Action[] {
  const target = targetFor(control);
  const presses = OTHER_PRESSES.filter((kind) => gesturesFor(control).includes(kind)).map((kind) => ({ kind, target }));
  // A use that did nothing has left its fields filled.
  const entries = moveAt(trail.steps, index)
    .filter(({ kind }) => kind === 'fill')
    .slice(worked ? 0 : -1);
  // A field that takes only digits turns words away.
  const digits: Action[] = control.field?.type === 'text' ? [{ kind: 'fill', target, value: '12' }] : [];
  let round = 0;
  return () => [
    ...(control.field ? [] : entries.map((entry) => withOtherWords(entry, ++round))),
    step.action,
    ...(control.field ? digits : presses),
  ];
}

export function withOtherWords(action: Action, shift: number): Action {
  if (action.kind !== 'fill') return action;
  const markers = [...LATIN_MARKERS, ...KOREAN_MARKERS];
  const [marker] = markersIn(action.value);
  const other = marker && LATIN_MARKERS[(markers.indexOf(marker) + shift) % LATIN_MARKERS.length];
  return marker && other ? { ...action, value: action.value.replace(marker, other) } : action;
}
