// The controls whose tries leave it open whether they work.
import { BOARD, isTickable, labelOf, peersOf } from '../../record/controls.js';
import { shortUrl, type Exploration, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { followsTheChoice, isMarked, restsInOneState } from './in-force.js';
import { isUnproven, mayHaveClosedAMenu } from './incidental.js';
import { isLatched, isTwoWay, shouldWorkAgain, unfoldsSection } from './second-uses.js';
import { itemsOf, navigates, usesByControl, type Use } from './uses.js';

const MOST_SUSPECTS = 20;
const MOST_OF_A_FAMILY = 2;

/** For each, its first use: one that did nothing if none ever did, or else the only one that worked. */
export function suspectsIn(exploration: Exploration): Use[] {
  const groups = [...usesByControl(exploration).values()].flatMap(byPage);
  const worked = groups.flat().filter((use) => use.worked);
  const turnedBack = new Set(worked.flatMap(({ control, isLater }) => (isLater ? control.sort : [])));
  // A refusal, and then an entry that is taken, are not yet two entries.
  const follows = (later: Use, earlier: Use): boolean =>
    earlier.trail === later.trail && earlier.index < later.index && earlier.control.key === later.control.key;
  const firsts = worked.filter(shouldWorkAgain);
  const repeats = worked.filter((use) => use.isRepeat && firsts.some((first) => follows(use, first)));
  const repeated = new Set(repeats.map(({ control }) => control.sort));
  const othersThatWorked = ({ key }: Control): Use[] => worked.filter(({ control }) => control.key !== key);
  const wiredLate = new Set(worked.flatMap(({ control }) => (control.wiredLate && labelOf(control)) || []));
  const suspects = groups.flatMap((uses): Use[] => {
    const isFaint = ({ worked: did, step, trail, index }: Use): boolean =>
      !did || [isUnproven, mayHaveClosedAMenu].some((test) => test(step, trail.steps[index - 1] as Step));
    // Where some uses did nothing, the mouse or the focus may account for what the others did.
    const quiets = uses.every(isFaint) ? uses.filter((one) => !one.worked && !one.control.chosen && !one.isLater) : [];
    const quiet = quiets.find((one) => !handsInNothing(one)) ?? quiets[0];
    const use = quiet ?? uses.find((one) => firsts.includes(one)) ?? uses.find((one) => one.worked) ?? uses[0];
    if (!use || !promisesAnEffect(use)) return [];
    const { control, step } = use;
    if (step.response === 'dismissed' && isMarked(control, exploration)) return [];
    if (use.worked) {
      const later = uses.filter(({ isLater }) => isLater);
      const isLatch = isLatched(use, exploration) || unfoldsSection(use);
      const goesBothWays = isTwoWay(control) || isLatch;
      const isSpent = later.some((one) => goesBothWays || !one.control.chosen) && !later.some((one) => one.worked);
      const isUntested =
        (isTickable(control) || isLatch) &&
        later.length === 0 &&
        (hasTurned(use) || unfoldsSection(use)) &&
        !turnedBack.has(control.sort);
      const isOfToolbar = control.id !== undefined && /\p{L}{2}/u.test(control.name) && !/\d/.test(control.id);
      const shouldRepeat =
        goesBothWays || (control.kind === 'button' && (isOfToolbar || peersOf(control, step.view).length < BOARD));
      if (!repeated.has(control.sort) && shouldWorkAgain(use)) return [use];
      return (isSpent || isUntested) && step.response === 'shown' && shouldRepeat ? [use] : [];
    }
    if (followsTheChoice(control, exploration) || restsInOneState(control, exploration.trails, exploration)) return [];
    const others = othersThatWorked(control);
    // One row or square stands for the rest. A listener may be given late, and taken away on purpose.
    const isLikeOne = others.some(
      (one) => one.control.sort === control.sort && (one.page === use.page || navigates(one)),
    );
    // "Approve step 2", alone on its screen, has only taken the place of one that worked.
    const isSuccessor = /\d/.test(control.name) && peersOf(control, step.view).length === 1;
    const isExplained = isLikeOne && control.wiring !== 'none' && step.view.controls.length > 1 && !isSuccessor;
    if (step.response === 'unseen' && others.some((one) => one.control.family === control.family && isFaint(one)))
      return [];
    const isRetired = control.retired && use.isLater && step.view.controls.length > 1;
    const isNotWiredYet = control.wiring !== 'own' && wiredLate.has(labelOf(control));
    return isExplained || isNotWiredYet || isRetired ? [] : [use];
  });
  const counts = new Map<string, number>();
  // The same button may be drawn in several places of one screen.
  const captionOf = ({ control, step }: Use): string =>
    `${control.role} ${control.name || control.key} ${shortUrl(step.view.url)}`;
  const isWithinShare = ({ control, step, worked: once }: Use): boolean => {
    const { kind, wiring, family, sort } = control;
    // A link or a card that nothing listens to is a warning at most, so a few stand for all.
    const isPlaceholder = /box|link/.test(kind) && /none|ambient/.test(wiring) && !/btn|button/i.test(family);
    const isOneOfMany =
      sort === family ||
      (once && isTickable(control)) ||
      (wiring !== 'none' && peersOf(control, step.view).length >= BOARD);
    const group = isPlaceholder ? 'placeholder' : isOneOfMany ? `${family} ${once}` : sort;
    counts.set(group, (counts.get(group) ?? 0) + 1);
    return (counts.get(group) ?? 0) <= (isPlaceholder || isOneOfMany ? MOST_OF_A_FAMILY : 1);
  };
  const rankOf = ({ control, worked: once }: Use): number =>
    Number(control.wiring !== 'none') + Number(once) + (/box|link/.test(control.kind) ? 3 : 0);
  return suspects
    .sort((a, b) => rankOf(a) - rankOf(b))
    .filter((use, _, all) => all.find((other) => captionOf(other) === captionOf(use)) === use)
    .filter(isWithinShare)
    .slice(0, MOST_SUSPECTS);
}

function handsInNothing({ trail, index }: Use): boolean {
  const { action } = trail.steps[index - 1] as Step;
  return action.kind === 'fill' && !action.value;
}

/** It is still there, and stands the other way. */
function hasTurned({ control, step }: Use): boolean {
  return step.view.controls.some(
    (one) => one.key === control.key && one.place === control.place && one.chosen !== control.chosen,
  );
}

/** Each page of an app wires a shared component anew. But Home is right to do nothing on the page to which it leads. */
function byPage(uses: Use[]): Use[][] {
  if (uses.some(navigates)) return [uses];
  return [...new Set(uses.map(({ page }) => page))].map((one) => uses.filter(({ page }) => page === one));
}

function promisesAnEffect({ control, step, trail, index }: Use): boolean {
  const { kind, role, native, form, gestures, pointer } = control;
  if (
    kind === 'surface' ||
    (role === 'slider' && !control.field) ||
    gestures.some((gesture) => /drag|carry|drop|wheel/.test(gesture))
  )
    return false;
  if (!/^(click|fill|choose)$/.test(step.action.kind)) return false;
  // Of the answers to a question, the last stands for both.
  if (step.response === 'dismissed' && role === 'button') {
    const answers = itemsOf((trail.steps[index - 1] as Step).view, step);
    if (answers.length < 2 || answers.at(-1)?.key !== control.key) return false;
  }
  // What follows from a write that the gate blocked is never a finding.
  if (trail.steps.slice(0, index + 1).some(({ requests }) => requests.some(({ blocked }) => blocked === 'write')))
    return false;
  // A link to the page that is open has nowhere to go.
  return kind === 'box'
    ? pointer === true
    : !native || kind === 'toggle' || control.field !== undefined || form !== undefined;
}
