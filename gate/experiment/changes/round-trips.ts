// Ways to make a page draw itself anew, which should end on the screen on which they began.
import { DESTROYS, UNDOES } from '../../../language/words.js';
import { clickOn, type Action } from '../../record/action.js';
import { BOARD, isSearch, isTickable, isUsable, peersOf } from '../../record/controls.js';
import { rowOf } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { fill } from '../forms/submissions.js';
import { knownMovesOf } from '../known-moves.js';
import type { Run } from '../lab.js';
import { storesIn } from '../saving/reload.js';
import type { Redraw } from './staleness.js';
import { leaveAndReturn } from './tour.js';

const MOST_TRIPS = 3;

export interface RoundTrip {
  redraw: Redraw;
  /** It changes a value that the page answers at once, and changes it back. */
  isLive?: boolean;
  /** Returns whether it could be made. */
  take: (run: Run) => Promise<boolean>;
}

/** None of them goes by the control that `use` was made with. */
export function roundTripsFrom(view: View, use: Step, isStored: boolean, exploration: Exploration): RoundTrip[] {
  const others = view.controls.filter((one) => isUsable(one) && one.key !== use.control?.key && one.form === undefined);
  const search = others.find(isSearch);
  const toggle =
    others.find(isTickable) ?? others.find(({ collapsed, chevron, picker }) => (collapsed ?? chevron) && !picker);
  const byActions = [
    search && [fill(search, 'q'), fill(search, search.field?.value ?? '')],
    otherTabAndBack(others, view, exploration),
    toggle && [clickOn(toggle), clickOn(toggle)],
  ];
  const trips: RoundTrip[] = [
    ...(isStored ? [tripOf('reload', [{ kind: 'reload' }])] : []),
    ...byActions.flatMap((actions) => (actions ? tripOf('action', actions) : [])),
    { redraw: 'action', take: (run) => leaveAndReturn(run, exploration) },
  ];
  return trips.slice(0, MOST_TRIPS);
}

export function tripOf(redraw: Redraw, actions: Action[]): RoundTrip {
  const take = async (run: Run): Promise<boolean> => {
    const steps = await run.do(...actions);
    await calm(run);
    return !run.isOver && steps.every(({ done }) => done);
  };
  return { redraw, take };
}

/** Of a row of buttons with no mark, the first is taken for the open one. */
function otherTabAndBack(controls: Control[], view: View, exploration: Exploration): Action[] | undefined {
  const switches = knownMovesOf(exploration).filter(
    ({ step, from }) =>
      step.view.url === from.url && step.view.texts.join() !== from.texts.join() && storesIn([step]).length === 0,
  );
  for (const control of controls) {
    const { kind, name, key } = control;
    if (kind !== 'button' || !name || UNDOES.test(name) || DESTROYS.test(name) || rowOf(control, view, BOARD)) continue;
    const tabs = peersOf(control, view);
    const open = tabs.find(({ chosen }) => chosen) ?? tabs[0];
    if (open && open.name !== name && !open.picker && switches.some(({ step }) => step.control?.key === key))
      return [clickOn(control), clickOn(open)];
  }
  return undefined;
}
