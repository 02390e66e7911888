// Whether a page has told its user that a control can be used now. Then a branch that never ran is no excuse.
import { CLEARS_FILTER, EDITS } from '../../../language/lists.js';
import {
  CANCELS,
  CLOSES,
  GOES_FORWARD,
  LEADS_BACK,
  MAY_BE_LOCKED,
  ONLY_CLOSES,
  PAUSES,
  RESUMES,
  UNDOES,
} from '../../../language/words.js';
import { isModal, isSearch, isTickable, isUsable, labelOf, peersOf, saysRemove } from '../../record/controls.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import { TYPED, type Control, type View } from '../../record/view.js';
import { rowUsedFor } from '../changes/row-changes.js';
import { listsEntry } from '../sampling.js';
import { usableOverCover } from './left-covers.js';
import { firstUses, renamingOf, usesOf } from './uses.js';

const FEWEST_OF_A_ROW = 3;

/** `steps` are of a trial whose first use is at `first`. */
export function isOffered(
  control: Control,
  steps: readonly Step[],
  first: number,
  isInPopup: boolean,
  exploration: Exploration,
): boolean {
  const { name, role, collapsed, field } = control;
  const { view } = steps[first] as Step;
  if (isTickable(control) || collapsed || (isInPopup && role === 'option')) return true;
  // A field that holds something may keep it against what is out of range. An empty one has taken neither words nor digits.
  if (field) return TYPED.test(field.type) && field.type !== 'number' && !field.value;
  if (role === 'tab' || isUntakenChoice(control, steps, first))
    return usesOf(control, steps, first).some(hasAllItAsksFor);
  if (isModal(view) && (CLOSES.test(name) || isOnlyAnswer(control, view))) return true;
  if (ONLY_CLOSES.test(name) && !CANCELS.test(name) && cameUpByClick(control, steps.slice(0, first))) return true;
  if (RESUMES.test(name) && !findUsable((steps[0] as Step).view, control.key)) return true;
  if (PAUSES.test(renamingOf(steps, first)?.control?.name ?? '')) return true;
  if (isWayBack(control, steps.slice(0, first)) || worksOnItsRow(control, steps, first, exploration)) return true;
  if (isOfDeadRow(control, view, exploration)) return true;
  if (cameUpWithFilter(control, steps.slice(0, first))) return true;
  if (UNDOES.test(name)) return usesOf(control, steps, first).some((use) => followsItsEnabling(use, steps));
  return wasDisabled(control, steps) || cameUpAlone(control, steps);
}

/** Enter hands its form in, and the form has no other button. */
export function standsForEnter({ key, form, kind }: Control, { controls }: View, exploration: Exploration): boolean {
  const mates = controls.filter((one) => one.form === form && one.key !== key);
  const handsIn = (step: Step): boolean =>
    step.action.kind === 'press' && mates.some((one) => one.key === step.control?.key) && listsEntry(step);
  const isOnlyButton = kind === 'button' && form !== undefined && mates.every((one) => one.kind !== 'button');
  return isOnlyButton && allSteps(exploration).some(handsIn);
}

/** A dialog that asks for nothing else leaves its one button no state to wait for. */
function isOnlyAnswer({ key }: Control, view: View): boolean {
  return !view.hasOpaqueParts && view.timers === 0 && usableOverCover(view).every((one) => one.key === key);
}

/** What came up with a Close is there to be closed. */
function cameUpByClick(control: Control, steps: readonly Step[]): boolean {
  return steps[arrivalOf(control, steps)]?.action.kind === 'click';
}

/** It stands in a row of choices with one mark, which no step has moved. A price or a number may tell of a lock. */
function isUntakenChoice(control: Control, steps: readonly Step[], first: number): boolean {
  const marksIn = ({ view }: Step): string[] => peersOf(control, view).flatMap((one) => (one.chosen ? one.key : []));
  const [mark, second] = marksIn(steps[first] as Step);
  const isPlain = control.kind === 'button' && !control.chosen && !MAY_BE_LOCKED.test(control.name);
  return isPlain && !!mark && !second && steps.slice(first).every((step) => marksIn(step).every((key) => key === mark));
}

/** It is one of a row or a board of plain buttons, and a search that came to its end saw none of them do anything. */
function isOfDeadRow(control: Control, view: View, exploration: Exploration): boolean {
  const peers = peersOf(control, view);
  const isPlain = (one: Control): boolean =>
    one.kind === 'button' && isUsable(one) && /\p{L}/u.test(one.name) && !MAY_BE_LOCKED.test(one.name);
  // Each of those may wait for what the gate cannot give or see.
  const mayWait = exploration.ranOutOf !== undefined || view.hasOpaqueParts || view.takesFiles;
  const isRow = peers.length >= FEWEST_OF_A_ROW && control.wiring === 'delegated' && peers.every(isPlain);
  if (!isRow || mayWait || UNDOES.test(control.name)) return false;
  return firstUses(exploration, (use) => use.worked && use.control.family === control.family).length === 0;
}

/** A row that shows Edit or Remove has all that they need. One with no name may be an empty slot, unless it was added. */
function worksOnItsRow(control: Control, steps: readonly Step[], first: number, { trails }: Exploration): boolean {
  if (!saysRemove(control) && !EDITS.test(labelOf(control))) return false;
  const countAt = (step?: Step): number => step?.view.controls.filter(({ sort }) => sort === control.sort).length ?? 0;
  const addsRow = (step: Step, at: number, all: Step[]): boolean =>
    countAt(step) > 1 && countAt(step) === countAt(all[at - 1]) + 1 && listsEntry(step);
  return !!rowUsedFor(steps, first) || trails.some((trail) => trail.steps.some(addsRow));
}

/** "Clear filters" came up with the choice that it is to take back. */
function cameUpWithFilter(control: Control, steps: readonly Step[]): boolean {
  const { kind, role } = steps[arrivalOf(control, steps)]?.control ?? {};
  return CLEARS_FILTER.test(control.name) && (role === 'option' || /^(text|choice|toggle|slider)$/.test(kind ?? ''));
}

/** A click led to its screen, so there is one to go back to. Beside Next, it may stand on the first of several. */
function isWayBack(control: Control, steps: readonly Step[]): boolean {
  const at = arrivalOf(control, steps);
  const [before, arrival] = [steps[at - 1], steps[at]];
  if (!LEADS_BACK.test(control.name) || !before || arrival?.action.kind !== 'click') return false;
  const hasLeft = !findUsable(arrival.view, arrival.control?.key);
  return hasLeft && !arrival.view.controls.some(({ name }) => GOES_FORWARD.test(name));
}

/** A wizard's next tab may wait for its fields. */
function hasAllItAsksFor({ view }: Step): boolean {
  const isOpen = (one: Control): boolean => one.kind === 'text' && !one.covered && !one.field?.value && !isSearch(one);
  return !view.takesFiles && !view.controls.some(isOpen);
}

/** It may have had another name then, such as "Choose a seat". */
function wasDisabled({ key, family, place }: Control, steps: readonly Step[]): boolean {
  const isIt = (other: Control): boolean => other.key === key || (other.family === family && other.place === place);
  return steps.some(({ view }) => view.controls.some((other) => other.disabled && isIt(other)));
}

/** The step before changed the text and enabled it, so Undo, Clear and their like have that very change to work on. */
function followsItsEnabling(use: Step, steps: readonly Step[]): boolean {
  const at = steps.indexOf(use);
  const [before, enabling] = [steps[at - 2]?.view, steps[at - 1]];
  const wasOff = before?.controls.some(({ key, disabled }) => key === use.control?.key && disabled);
  return !!wasOff && enabling?.action.kind === 'click' && enabling.texts.length > 0 && !enabling.view.timers;
}

/** The page answered a choice by offering this control, and nothing else. */
function cameUpAlone({ key, name }: Control, steps: readonly Step[]): boolean {
  const at = steps.findIndex(({ view }) => findUsable(view, key));
  const [before, step] = [steps[at - 1], steps[at]];
  if (!before || step?.action.kind !== 'click') return false;
  const isOnlyNewcomer = step.view.controls.length === before.view.controls.length + 1;
  return isOnlyNewcomer && step.texts.length === 1 && step.texts[0] === name;
}
