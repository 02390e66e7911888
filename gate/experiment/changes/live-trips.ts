// On a page that answers as one types, a value is changed and changed back. That should end on the screen where it began.
import { areSteppers } from '../../../language/opposites.js';
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { isSearch, isTickable, isUsable, labelOf } from '../../record/controls.js';
import type { Exploration } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { usesByControl } from '../controls/uses.js';
import { fill } from '../forms/submissions.js';
import { changesTextAt } from './quiet-uses.js';

const MOST_TRIPS = 2;

/** Each goes by a control other than `except` that the page was seen to answer. Typed fields come first. */
export function liveTripsFrom(view: View, except: Control, exploration: Exploration): Action[][] {
  return view.controls
    .filter((one) => isUsable(one) && one.key !== except.key && !isSearch(one))
    .sort((a, b) => Number(b.kind === 'text') - Number(a.kind === 'text'))
    .map((one) => thereAndBack(one, view, exploration))
    .filter((trip) => trip !== undefined)
    .slice(0, MOST_TRIPS);
}

function thereAndBack(control: Control, { controls }: View, exploration: Exploration): Action[] | undefined {
  const held = control.field?.value;
  const changesValue = (action: Action): boolean =>
    action.kind === 'click'
      ? !control.field
      : 'value' in action
        ? action.value !== held
        : 'option' in action && action.option !== held;
  const there = usesByControl(exploration)
    .get(control.key)
    ?.find(({ step, trail, index }) => changesValue(step.action) && !step.rolled && changesTextAt(trail.steps, index))
    ?.step.action;
  if (!there) return undefined;
  if (there.kind === 'choose')
    return held ? [there, { kind: 'choose', target: targetFor(control), option: held }] : undefined;
  if (control.field) return held ? [there, fill(control, held)] : undefined;
  if (isTickable(control)) return [clickOn(control), clickOn(control)];
  // Next and Previous lead to another thing, for which a setting may have been meant.
  const inverse = controls.find((one) => one.kind === 'button' && areSteppers(labelOf(control), labelOf(one)));
  return inverse && [clickOn(control), clickOn(inverse)];
}
