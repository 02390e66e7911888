// A field may be read later, so its silence proves nothing. But a number that stands for a slider must follow it.
import { describeElement } from '../record/describe.js';
import type { Control } from '../record/view.js';
import { allSteps, eachStep, type Check } from './check.js';
import { earlierExcuse, missingParts } from './excuses.js';

export const deadSlider: Check = (trail, exploration) =>
  eachStep(trail, ({ action, control, element, view, errors }, soFar) => {
    const { readout, value } = control?.field ?? {};
    if (action.kind !== 'fill' || !element || readout === undefined || errors.length > 0) return [];
    const same = (controls: Control[]): Control[] => controls.filter(({ key }) => key === control?.key);
    const isMoved =
      Number(readout) === Number(value) && same(view.controls).some(({ field }) => field?.value !== value);
    const hasFollowed = (): boolean =>
      allSteps(exploration).some((step) => same(step.view.controls).some(({ field }) => field?.readout !== readout));
    if (!isMoved || hasFollowed()) return [];
    return [
      {
        rule: 'dead-control',
        id: control?.key ?? '',
        message: `${describeElement(element).replace(/^t/, 'T')} moves, but the number beside it stays at ${readout}.`,
        doubt: missingParts(soFar) ?? earlierExcuse(soFar)?.reason,
        element,
        symptom: { kind: 'no-change' },
      },
    ];
  });
