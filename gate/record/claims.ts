// What a page said in answer to an action.
import { ADMISSION, claimOf, type Claim } from '../../language/claims.js';
import { notesOf, type Step } from './trail.js';

/** The texts and alerts that came up. Those on a screen that was only opened, or on other controls, are labels. */
export function answersIn(step: Step): string[] {
  if (step.loaded) return [];
  const alerts = notesOf([step], 'dialog').filter(({ type }) => type === 'alert');
  const isLabel = (text: string): boolean =>
    step.view.controls.some(
      ({ name, key, role }) =>
        name.includes(text) &&
        key !== step.control?.key &&
        role !== 'element' &&
        role !== 'status' &&
        !isSuccessor(step, name),
    );
  return [...step.texts.filter((text) => !isLabel(text)), ...alerts.map(({ text }) => text)];
}

export function claimsIn(step: Step): Claim[] {
  return answersIn(step).flatMap((text) => claimOf(text) ?? []);
}

/** A button that was "Copy" and now says "Copied!" makes a claim. */
function isSuccessor({ control, view }: Step, name: string): boolean {
  return view.controls.some(
    (other) => other.name === name && other.family === control?.family && other.place === control.place,
  );
}

export function admitsFailure(step: Step): boolean {
  return [...step.texts, ...notesOf([step], 'dialog').map(({ text }) => text)].some((text) => ADMISSION.test(text));
}
