// What a page said in answer to an action, and whether it did what it said.
import { ADMISSION, claimOf, type Claim } from '../../language/claims.js';
import { markersIn } from './markers.js';
import { maskNumbers, without } from './text.js';
import { isData, notesOf, type Step } from './trail.js';

const LONGEST_ANSWER = 120;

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

/** The new wording that an action brought up, apart from what was typed. */
function answersAt(steps: readonly Step[], index: number): string[] {
  const [before, step] = [steps[index - 1], steps[index]];
  const standing = new Set(before?.view.texts.map(maskNumbers));
  const isWording = (text: string): boolean =>
    /\p{L}{2}/u.test(text) && text.length <= LONGEST_ANSWER && !standing.has(maskNumbers(text));
  return step?.done
    ? answersIn(step).filter((text) => isWording(text) && (claimOf(text) ?? markersIn(text).length === 0))
    : [];
}

export function answerAt(steps: readonly Step[], index: number): string | undefined {
  const answers = answersAt(steps, index);
  return answers.find(claimOf) ?? answers[0];
}

/** A message that is all that an action brings up can only be about what it did out of sight. */
export function isOnlyOutcome(steps: readonly Step[], index: number): boolean {
  const [before, step] = [steps[index - 1], steps[index]];
  const [answer, second] = answersAt(steps, index);
  if (!before || !step || !answer || second || step.control?.kind !== 'button') return false;
  const lost = without(before.view.texts, step.view.texts).filter((text) => text !== step.control?.name);
  return (
    lost.length === 0 &&
    step.texts.every((text) => text === answer) &&
    step.view.controls.length === before.view.controls.length
  );
}

/** `since` holds the step at `start` and the waits after it. */
export function isDone(deed: Claim['deed'], steps: Step[], start: number, since: Step[]): boolean {
  const [cause, before] = [steps[start] as Step, steps[start - 1]];
  const effects = notesOf(since, 'effect').map(({ what }) => what);
  if (notesOf(since, 'missing-device').length > 0) return true;
  // An editor that can paste has a clipboard of its own.
  if (deed === 'copy')
    return effects.includes('copy') || cause.view.controls.some(({ name }) => /\bpaste\b|붙여/i.test(name));
  if (
    effects.some((what) => /download|leave|window|device|print|message/.test(what)) ||
    since.some(({ requests }) => requests.some(isData))
  )
    return true;
  // An export may also go to the clipboard, or onto the page.
  if (deed === 'export')
    return (
      effects.includes('copy') || cause.texts.length > 2 || cause.view.values.join() !== before?.view.values.join()
    );
  // An autosave may have done the work already, and storing something is how a page without a server "submits".
  const stores = notesOf(
    [...steps.slice(0, start), ...since].filter(({ loaded }) => !loaded),
    'store',
  );
  const atFirst = new Set(notesOf(steps.slice(0, 1), 'store').map(({ key, value }) => key + value));
  const isSavedOnLeaving = notesOf(since, 'found').some(({ key, value }) => !atFirst.has(key + value));
  return stores.length > 0 || isSavedOnLeaving || cause.view.url !== before?.view.url;
}
