// A control's key holds its name and its class, so it changes with its state. Some keys stand for a state of rest.
import { BOARD, boxOf, peersOf } from '../../record/controls.js';
import { maskNumbers } from '../../record/text.js';
import { allSteps, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { usesByControl } from './uses.js';

/** So many like controls are a board, if they show no words. */
const FEWEST_DICE = 3;

/** The item of a popup that is in force may carry a mark, which moves to another once that is chosen. */
export function isMarked({ family, place, name }: Control, exploration: Exploration): boolean {
  return allSteps(exploration).some(({ view }) => {
    const items = view.controls.filter((item) => item.family === family);
    const unmarked = items.find((item) => item.place === place && name.includes(item.name));
    const mark = unmarked && name.replace(unmarked.name, '').trim();
    return mark && items.some((item) => item.name.includes(mark));
  });
}

/** The chosen one of a row may differ from the others by a tick alone, so that its key goes wherever the tick goes. */
export function followsTheChoice({ key, family }: Control, { trails }: Exploration): boolean {
  const placesIn = ({ view }: Step): string =>
    view.controls.flatMap((one) => (one.key === key ? one.place : [])).join();
  return trails.some(({ steps }) =>
    steps.some((step, index) => {
      if (!step.done || step.control?.family !== family) return false;
      const [was, is] = [placesIn(steps[index - 1] as Step), placesIn(step)];
      const isSameRow =
        peersOf(step.control, step.view).length === peersOf(step.control, (steps[index - 1] as Step).view).length;
      return isSameRow && /^\d+$/.test(was) && was !== is && is === String(step.control.place);
    }),
  );
}

/**
 * Time or another move turns it into a control that has worked, as "Spinning…" becomes "Spin", and a blank die a rolled one.
 * Or its neighbour is used and both change their class, as the open tab and a closed one do.
 */
export function restsInOneState(control: Control, trails: readonly Trail[], exploration: Exploration): boolean {
  const hasWorked = ({ key }: Control): boolean =>
    !!usesByControl(exploration)
      .get(key)
      ?.some(({ worked }) => worked);
  return trails.some(({ steps }) =>
    steps.some(({ action, control: used, view, loaded, texts, lateTexts }, index) => {
      const before = steps[index - 1]?.view;
      if (!before || loaded || used?.key === control.key || view.url !== before.url) return false;
      const successors = successorsOf(control, before, view, action.kind === 'wait' ? texts : lateTexts);
      if (successors.length === 0) return false;
      const isNeighbour = !!used && boxOf(used) === boxOf(control) && successorsOf(used, before, view).length > 0;
      return successors.some((one) => hasWorked(one) || (isNeighbour && one.family !== control.family));
    }),
  );
}

/** What stands in its place, if it has gone. It may have another name only on a board, or among `lateTexts`. */
function successorsOf({ key }: Control, before: View, after: View, lateTexts: string[] = []): Control[] {
  if (after.controls.some((one) => one.key === key)) return [];
  return before.controls.flatMap((was, at) => {
    if (was.key !== key) return [];
    const isOfBoard = peersOf(was, before).length >= (/\p{L}{2}/u.test(was.name) ? BOARD : FEWEST_DICE);
    return after.controls.filter((is, place) => {
      const isAlike = is.kind === was.kind && is.icon === was.icon && boxOf(is) === boxOf(was);
      if (!isAlike || before.controls.some((one) => one.key === is.key)) return false;
      if ((isOfBoard || lateTexts.includes(is.name)) && is.family === was.family) return is.place === was.place;
      const isNamesake = maskNumbers(is.name) === maskNumbers(was.name) && is.family !== was.family;
      return isNamesake && (is.name !== '' || place === at);
    });
  });
}
