import { WAIT_FOR_CALM } from '../record/action.js';
import type { Exploration, Step } from '../record/trail.js';
import { allSteps, eachStep, type Check } from './check.js';
import { earlierExcuse, missingParts } from './excuses.js';

export function isNeverShown(exploration: Exploration): boolean {
  return !allSteps(exploration).some((step) => isShowing(step) || step.hang);
}

export const blank: Check = (trail, exploration) => {
  const never = isNeverShown(exploration);
  return eachStep(trail, (step, soFar) => {
    // A screen with nothing on it and nothing to do is the end, whatever came before.
    const isEnd =
      soFar.some(isShowing) &&
      soFar[soFar.findLastIndex(isShowing) + 1]?.changed &&
      step.view.controls.length === 0 &&
      !step.view.listensForKeys;
    if (isShowing(step) || step.hang || !(never || isEnd) || !step.view.url.startsWith('http')) return [];
    const lacksDevice = soFar.some(({ notes }) => notes.some(({ kind }) => kind === 'missing-device'));
    return [
      {
        rule: 'blank',
        id: never ? 'never' : 'later',
        message: never ? 'The page never shows anything.' : 'The page goes blank and stays so.',
        doubt:
          missingParts(soFar) ??
          earlierExcuse(soFar)?.reason ??
          (lacksDevice ? 'this browser lacks a device that it asks for' : undefined),
        followUp: [WAIT_FOR_CALM],
        lasting: true,
        symptom: { kind: 'blank' },
      },
    ];
  });
};

function isShowing({ view, notes }: Step): boolean {
  return view.shown || notes.some(({ kind }) => kind === 'dialog');
}
