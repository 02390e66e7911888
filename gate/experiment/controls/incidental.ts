// What may happen at a click without being the doing of the control that was clicked.
import { isUnheard, isUsable } from '../../record/controls.js';
import { findUsable } from '../../record/routes.js';
import type { Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { hadEffect } from '../known-moves.js';

/** What the step did may not be its control's doing. Only a run without the press can tell. */
export function isUnproven(step: Step, before: Step): boolean {
  return onlyRestyled(step, before) || mayBeCoincidence(step) || endsAnEdit(step, before);
}

/** No timer runs and nothing loads as it scrolls, so the page does not change by itself. */
export function isStill({ timers, listensForScroll }: View): boolean {
  return timers === 0 && !listensForScroll;
}

/** It changed how something looks and nothing else, as a hover or a focus ring does too. */
function onlyRestyled(step: Step, before: Step): boolean {
  const [was, is] = [before, step].map(({ view }) => [view.url, view.drawing, ...contentOf(view)].join());
  return was === is && step.texts.length === 0 && !hadEffect({ ...step, response: 'none' });
}

/** Nothing hears the button and nothing new came up, so whatever moved meanwhile may have moved without it. */
export function mayBeCoincidence({ control, loaded, texts }: Step): boolean {
  return control?.kind === 'button' && isUnheard(control) && !loaded && texts.length === 0;
}

/** A click anywhere ends an edit in place. This one took a field away, and its button is still there. */
export function endsAnEdit({ control, view, loaded }: Step, before: Step): boolean {
  const field = before.view.controls.find(({ key, kind }) => kind === 'text' && !findUsable(view, key));
  const wasEditing = before.control?.key === field?.key || !findUsable(before.view, before.control?.key);
  return (
    !!field &&
    isUsable(field) &&
    wasEditing &&
    !loaded &&
    view.url === before.view.url &&
    !!findUsable(view, control?.key)
  );
}

/** A click anywhere closes an open menu. That says nothing of a control which only the whole page hears. */
export function onlyClosed(step: Step, before: Step): boolean {
  return step.control?.wiring === 'ambient' && !step.control.native && onlyTookAway(step, before);
}

/** It only took something away, on a page that hears every click. So a click on anything might have done that. */
export function mayHaveClosedAMenu(step: Step, before: Step): boolean {
  return onlyTookAway(step, before) && before.view.controls.some(({ role }) => role === 'page');
}

/** The last step took away just what another control had brought up in the step before. */
export function closedAnothers(steps: readonly Step[]): boolean {
  const [earlier, opening, step] = steps.slice(-3);
  if (!earlier || !opening || !step || opening.control?.key === step.control?.key) return false;
  return onlyTookAway(step, opening) && contentOf(earlier.view).join() === contentOf(step.view).join();
}

function onlyTookAway(step: Step, before: Step): boolean {
  const { control, texts, view } = step;
  const hasShrunk = texts.length === 0 && view.controls.length < before.view.controls.length;
  const hasStayed = !!findUsable(view, control?.key);
  return hasShrunk && hasStayed && !hadEffect({ ...step, response: 'none' });
}
