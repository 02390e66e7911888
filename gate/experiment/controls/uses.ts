// The uses of each control in an exploration, and how to make one more.
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { gesturesFor, isUsable } from '../../record/controls.js';
import { crashesOnMadeUpData } from '../../record/made-up.js';
import { KOREAN_MARKERS, LATIN_MARKERS, markersIn } from '../../record/markers.js';
import { once } from '../../record/once.js';
import { arrivalOf, findUsable, moveAt, pageOf } from '../../record/routes.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { endsAnEdit, mayBeCoincidence, onlyClosed } from './incidental.js';
import { withoutRoutine } from './routine.js';
import { hadEffect } from '../known-moves.js';

const OTHER_PRESSES = ['hold', 'double-click', 'right-click'] as const;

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
  /** Nor was its page left meanwhile, which would have made it anew. */
  isRepeat: boolean;
}

/** By the control's key, the shortest way first. */
export const usesByControl = once(collect);

function collect(exploration: Exploration): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const trail of exploration.trails) {
    const [worked, workedHere] = [new Set<string>(), new Set<string>()];
    for (const [index, step] of trail.steps.entries()) {
      const { control } = step;
      if (step.loaded) worked.clear();
      const before = trail.steps[index - 1] as Step;
      const isRepeat = workedHere.has(identityOf(step));
      if (step.loaded || !isOnSamePage(step, before)) workedHere.clear();
      if (!control || !isUse(step) || onlyClosed(step, before) || crashesOnMadeUpData(trail.steps, index)) continue;
      const hasWorked = hadEffect(withoutRoutine(step, exploration)) && !mayBeCoincidence(step);
      const [page, isLater] = [pageOf(before.view), worked.has(identityOf(step))];
      const use = { trail, index, step, control, page, worked: hasWorked, isLater, isRepeat };
      uses.set(control.key, [...(uses.get(control.key) ?? []), use]);
      if (!use.worked || endsAnEdit(step, before)) continue;
      worked.add(identityOf(step));
      if (isOnSamePage(step, before)) workedHere.add(identityOf(step));
    }
  }
  for (const some of uses.values()) some.sort((a, b) => a.index - b.index);
  return uses;
}

function isOnSamePage(step: Step, before: Step | undefined): boolean {
  return !!before && !!step.view.url && !!before.view.url && pageOf(step.view) === pageOf(before.view);
}

/** Unlike its key, this outlasts the loss of its listener. */
function identityOf({ element }: Step): string {
  return `${element?.name} ${element?.path.join()}`;
}

function isUse({ action, control, done, obstruction, notes, response }: Step): boolean {
  if (control?.chosen && (response === 'dismissed' || control.role === 'tab')) return false;
  if (!done || obstruction || notes.some(({ kind }) => kind === 'invalid')) return false;
  if (action.kind === 'fill' || action.kind === 'choose')
    return control?.field?.value !== (action.kind === 'fill' ? action.value : action.option);
  // Enter in a field uses its form.
  if (control?.field && action.kind === 'press') return false;
  const isDeclined = action.kind === 'click' && action.answer === false && notes.some(({ kind }) => kind === 'dialog');
  return action.kind !== 'hover' && !isDeclined;
}

/** For each sort of control, its first use that is wanted. */
export function firstUses(exploration: Exploration, wanted: (use: Use) => unknown): Use[] {
  const uses = [...usesByControl(exploration).values()].flat().filter(wanted);
  return uses.filter((use) => uses.find(({ control }) => control.sort === use.control.sort) === use);
}

export function usesOf({ key }: Control, steps: readonly Step[], from: number): Step[] {
  return steps.slice(from).filter(({ control, done, obstruction }) => done && !obstruction && control?.key === key);
}

export function navigates({ step, trail, index }: Use): boolean {
  return step.view.url !== trail.steps[index - 1]?.view.url;
}

/** The page to which its trial is confined, if it has worked on another and stayed there. */
export function pageOfTrial({ control, page }: Use, exploration: Exploration): string | undefined {
  const uses = usesByControl(exploration).get(control.key) ?? [];
  return !uses.some(navigates) && uses.some((use) => use.worked && use.page !== page) ? page : undefined;
}

/** The earlier use of a step's own element that gave it its present name, as Pause becomes Resume. */
export function renamingOf(steps: readonly Step[], index: number): Step | undefined {
  const { element, control } = steps[index] as Step;
  // A new class gives it another path, but leaves it in its place among the controls.
  const placeOf = (key: string | undefined, { view }: Step): string =>
    `${view.controls.findIndex((one) => one.key === key)} of ${view.controls.length}`;
  const isIt = (one: Step, at: number): boolean =>
    (!!element && one.element?.path.join() === element.path.join()) ||
    (!!one.control &&
      placeOf(one.control.key, steps[at - 1] as Step) === placeOf(control?.key, one) &&
      one.texts.length === 1);
  const earlier = steps.slice(0, index).findLast(isIt);
  return earlier && earlier.element?.name !== element?.name && hadEffect(earlier) ? earlier : undefined;
}

/** For a step that only closed a popup, the step that had opened it. */
export function openerOf(steps: readonly Step[], index: number): Step | undefined {
  const { response, control } = steps[index] as Step;
  return response === 'dismissed' && control ? steps[arrivalOf(control, steps.slice(0, index), true)] : undefined;
}

/** The controls of a popup, from a view in which it is open and a step that closed it. */
export function itemsOf(open: View, closing: Step): Control[] {
  return open.controls.filter((one) => isUsable(one) && !findUsable(closing.view, one.key));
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
  // Of swatches that only their colour tells apart, it may be the one in force.
  const twin = step.view.controls.find(
    (one) => one.key === control.key && one.place !== control.place && isUsable(one),
  );
  const other = twin && !worked && !control.field ? [clickOn(twin)] : [];
  let round = 0;
  return () => [
    ...(control.field ? [] : entries.map((entry) => withOtherWords(entry, ++round))),
    step.action,
    ...(control.field ? digits : presses),
    ...other,
  ];
}

export function withOtherWords(action: Action, shift: number): Action {
  const markers = [...LATIN_MARKERS, ...KOREAN_MARKERS];
  const reworded = (text: string): string => {
    const [marker] = markersIn(text);
    const other = marker && LATIN_MARKERS[(markers.indexOf(marker) + shift) % LATIN_MARKERS.length];
    return marker && other ? text.replace(marker, other) : text;
  };
  if (action.kind === 'click' && action.answer) return { ...action, answer: reworded(action.answer) };
  return action.kind === 'fill' ? { ...action, value: reworded(action.value) } : action;
}
