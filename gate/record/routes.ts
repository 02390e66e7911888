// Short ways to a place that a long trail came by.
import type { Action } from './action.js';
import { isUsable } from './controls.js';
import { routePattern } from './text.js';
import { actionsOf, routeOf, type Step } from './trail.js';
import type { Control, View } from './view.js';

export function findUsable({ controls }: View, key: string | undefined): Control | undefined {
  return controls.find((control) => control.key === key && isUsable(control));
}

/** The index of the step that last brought a control up, or 0 if it was always there. With `isUsed`, also from under a cover. */
export function arrivalOf({ key }: Pick<Control, 'key'>, steps: readonly Step[], isUsed = false): number {
  const isThere = (one: Control): boolean => one.key === key && (!isUsed || isUsable(one));
  return steps.findLastIndex(({ view }) => !view.controls.some(isThere)) + 1;
}

/** The page of the app that a view shows. A query or an anchor leads to no other. */
export function pageOf({ url }: View): string {
  const { pathname, hash } = new URL(url);
  return routePattern((hash.startsWith('#/') ? hash : pathname).replace(/\?.*/, ''));
}

/** The index at which the filling-in begins that a step hands in. */
export function startOfEntries(steps: readonly Step[], index: number): number {
  const { control: submitter, action } = steps[index] ?? {};
  if (submitter?.kind !== 'button' && action?.kind !== 'press') return index;
  const isEntry = ({ action: { kind }, control, done }: Step): boolean =>
    kind === 'fill' ||
    kind === 'choose' ||
    (kind === 'click' && (!done || control?.kind === 'toggle' || control?.picker !== undefined));
  const isPicked = ({ action: picked }: Step): boolean => picked.kind === 'click' && picked.target.key === '';
  // Such as the button that adds a tag, or shows the password.
  const isAid = ({ control }: Step): boolean =>
    submitter?.native === true &&
    control?.kind === 'button' &&
    !control.native &&
    control.form !== undefined &&
    control.form === submitter.form;
  return steps.slice(0, index).findLastIndex((step) => !isEntry(step) && !isPicked(step) && !isAid(step)) + 1;
}

/** A step's action, after the entries that it hands in. */
export function moveAt(steps: readonly Step[], index: number): Action[] {
  return actionsOf(steps.slice(startOfEntries(steps, index), index + 1));
}

/**
 * Only the moves that first brought up a control, and those that brought up their controls in turn.
 * It is a guess: the page may need more than that.
 */
export function shortcutTo(steps: readonly Step[], key: string | undefined): Action[] {
  const at = steps.findIndex(({ view }) => findUsable(view, key));
  if (at <= 0) return at < 0 ? routeOf(steps) : [];
  const passed = steps.slice(0, at).findLastIndex((_, index) => isCheckpoint(steps, index));
  const first = passed < 0 ? at : passed;
  const rest: Step[] = [{ ...(steps[first] as Step), action: { kind: 'open' } }, ...steps.slice(first + 1)];
  return [...shortcutBefore(steps, first), ...moveAt(steps, first), ...shortcutTo(rest, key)];
}

/** A form that was handed in and led to another page, as a sign-up does, may be what later pages depend on. */
function isCheckpoint(steps: readonly Step[], index: number): boolean {
  const [before, step] = [steps[index - 1], steps[index] as Step];
  return (
    !!before &&
    pageOf(before.view) !== pageOf(step.view) &&
    steps.slice(startOfEntries(steps, index), index).some(({ action }) => action.kind === 'fill')
  );
}

/** Ways to make the move that ends at a step: by a shortcut, after the move before it too, and after all the trail's. */
export function waysThrough(steps: readonly Step[], index: number): Action[][] {
  const start = startOfEntries(steps, index);
  const [move, whole] = [moveAt(steps, index), routeOf(steps.slice(0, start))];
  const withLast = start > 1 ? [[...shortcutBefore(steps, start - 1), ...moveAt(steps, start - 1)]] : [];
  const shorter = [shortcutBefore(steps, index), ...withLast].filter(({ length }) => length < whole.length);
  return [...shorter, whole].map((way) => [...way, ...move]);
}

function shortcutBefore(steps: readonly Step[], index: number): Action[] {
  const start = startOfEntries(steps, index);
  const earlier = steps.slice(0, start);
  const keys = steps.slice(start, index + 1).map(({ control }) => control?.key);
  // Of its controls, the one that was there before it and came up last.
  const [key] = keys
    .map((one) => ({ one, at: earlier.findIndex(({ view }) => findUsable(view, one)) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => b.at - a.at)
    .map(({ one }) => one);
  return shortcutTo(earlier, key);
}
