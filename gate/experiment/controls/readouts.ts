// A slider always moves, so its silence proves nothing. But a number that stands for it must follow it.
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import type { Field } from '../../record/view.js';

/** The number that the step's move of a slider left behind, as every other move of it did. */
export function stuckReadoutAt(step: Step, exploration: Exploration): string | undefined {
  const { action, control, view, errors } = step;
  const { readout, value } = control?.field ?? {};
  if (action.kind !== 'fill' || !control || readout === undefined || errors.length > 0) return undefined;
  const fieldAfter = (one: Step): Field | undefined => one.view.controls.find(({ key }) => key === control.key)?.field;
  if (Number(readout) !== Number(value) || (fieldAfter(step)?.value ?? value) === value) return undefined;

  const steps = allSteps(exploration).filter(fieldAfter);
  const values = new Set(steps.map((one) => Number(fieldAfter(one)?.value)));
  const follows = (one: Step): boolean =>
    one.control?.key === control.key && fieldAfter(one)?.readout !== one.control.field?.readout;
  // Another control may bring it up to date. It is no fault if a timer does, or if it counts something else.
  const goesItsOwnWay = (one: Step): boolean => {
    const later = fieldAfter(one)?.readout;
    return later !== readout && (view.timers !== 0 || !values.has(Number(later)));
  };
  return steps.some((one) => follows(one) || goesItsOwnWay(one)) ? undefined : readout;
}
