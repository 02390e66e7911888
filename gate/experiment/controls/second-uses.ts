// The controls that promise something of a second use.
import { areOpposites } from '../../../language/opposites.js';
import { RENEWS, TOGGLES } from '../../../language/words.js';
import { BOARD, isModal, isTickable, peersOf } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import { without } from '../../record/text.js';
import { notesOf, writesToServer, type Exploration, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { handsInEntry, listsEntry } from '../sampling.js';
import type { Use } from './uses.js';

/** As it stands before its first use, it says that a second one will undo that. */
export function isTwoWay(control: Control): boolean {
  const [one = '', other = ''] = control.name.split('/');
  return isTickable(control) || control.collapsed === true || TOGGLES.test(control.name) || areOpposites(one, other);
}

/** It gave the user something outside the page. That leaves no trace which could make a second use needless. */
export function exportsSomething(step: Step): boolean {
  return notesOf([step], 'effect').some(({ what, background }) => !background && /download|copy|print/.test(what));
}

/** It drew by chance, and its name promises no other outcome. It may be meant to keep that one, as a fortune of the day does. */
export function mayDrawOnlyOnce({ dice, control }: Step): boolean {
  return dice !== undefined && !RENEWS.test(control?.name ?? '');
}

/** It opened a dialog, handed something over, rolled, or handed in a form that is still there. Each may leave a flag set. */
export function shouldWorkAgain({ control, trail: { steps }, index, step }: Use): boolean {
  const before = steps[index - 1] as Step;
  if (control.kind !== 'button' || control.picker || step.view.url !== before.view.url || writesToServer(step))
    return false;
  const isRoll = step.dice !== undefined && !before.view.timers && peersOf(control, step.view).length < BOARD;
  if ((exportsSomething(step) || isRoll) && findUsable(step.view, control.key)) return true;
  const opens = !isModal(before.view) && step.view.controls.some(({ key, covered }) => covered && key === control.key);
  return opens
    ? !step.view.controls.some(({ role }) => /^menuitem/.test(role))
    : handsInEntry(steps, index) && listsEntry(step) && step.view.controls.some(({ key }) => key === control.key);
}

/** The use pressed a toggle button down, and no move was seen to release one of its family. */
export function isLatched({ control, trail, index }: Use, { trails }: Exploration): boolean {
  const pressedIn = ({ view }: Step): string[] => peersOf(control, view).flatMap((one) => (one.chosen ? one.key : []));
  const releases = (step: Step, before: Step | undefined): boolean =>
    !!before &&
    !step.loaded &&
    peersOf(control, step.view).some(({ key, released }) => released && pressedIn(before).includes(key));
  return (
    control.released === true &&
    pressedIn(trail.steps[index] as Step).includes(control.key) &&
    !trails.some(({ steps }) => steps.some((step, at) => releases(step, steps[at - 1])))
  );
}

/** It is one of several headings with an arrow, and its use only brought up more text. So a second should fold that away. */
export function unfoldsSection({ control, trail, index, step: { view } }: Use): boolean {
  const before = (trail.steps[index - 1] as Step).view;
  const hasGrown = view.texts.length > before.texts.length && without(before.texts, view.texts).length === 0;
  const headings = new Set(peersOf(control, before).flatMap(({ name, chevron }) => (chevron ? name : [])));
  return control.chevron === true && headings.size > 1 && hasGrown && view.url === before.url && !isModal(view);
}
