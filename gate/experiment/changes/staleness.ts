// The ways in which a page may fail to follow a change, and how its screens are compared for that.
import { CONFIRMS, SAVES } from '../../../language/forms.js';
import { isModal, isUsable } from '../../record/controls.js';
import { without } from '../../record/text.js';
import type { Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';

/** What made a page draw itself anew. */
export type Redraw = 'reload' | 'action';

export type Staleness =
  /** An entry shows nowhere. */
  | { kind: 'unlisted'; text: string }
  | { kind: 'unedited'; text: string; old: string }
  /** `text` is what should have gone from the row. It stands on the screen so many times. */
  | { kind: 'unchanged'; title?: string; answer: string; text: string; times: number }
  /** A change shows only after something else. */
  | { kind: 'late-entry'; text: string; redraw: Redraw }
  /** A text of a row, or a count, that should have gone. It stands on the screen so many times. */
  | { kind: 'late-row' | 'count'; text: string; times: number; redraw: Redraw }
  /** A use left the screen `stale`, and a round trip then made it `late`. */
  | { kind: 'late-screen'; stale: View; late: View; redraw: Redraw }
  /** A change showed, and is gone once the screen was left. `text` is what had come, or else `old` is what had gone. */
  | { kind: 'undone'; text?: string; old?: string; answer?: string };

/** The same texts, but for a message that says it went well. */
export function isSameScreen(one: View, other: View): boolean {
  const differing = [...without(one.texts, other.texts), ...without(other.texts, one.texts)];
  return (
    isAtSameAddress(one, other) &&
    one.drawing === other.drawing &&
    differing.every((text) => CONFIRMS.test(text) && !/\d/.test(text))
  );
}

function isAtSameAddress(one: View, other: View): boolean {
  return one.url.replace(/#\/?$/, '') === other.url.replace(/#\/?$/, '');
}

export function isUncovered(view: View): boolean {
  return !view.hasPopup && !isModal(view);
}

/** Whether a screen is just as it was at one of some earlier steps. */
export function isAsBefore(view: View, steps: readonly Step[]): boolean {
  return steps.some((step) => isSameScreen(step.view, view));
}

/** What is changed beside a Save button may be a draft. */
export function offersToSave({ controls }: View, except?: Control): boolean {
  return controls.some(
    (one) =>
      one.kind === 'button' &&
      one.key !== except?.key &&
      !one.covered &&
      (SAVES.test(one.name) || (one.native && !except?.native && one.form !== undefined && one.form === except?.form)),
  );
}

export function isClickable(control: Control): boolean {
  return isUsable(control) && /button|link|box/.test(control.kind) && !control.picker;
}
