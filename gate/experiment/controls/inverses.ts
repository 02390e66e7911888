// Previous and Next, − and +, Undo and Redo stand side by side. Once one has changed the page, the other has work to do.
import { areInverses } from '../../../language/opposites.js';
import { clickOn } from '../../record/action.js';
import { isUsable, labelOf } from '../../record/controls.js';
import { listsIn, rowOf } from '../../record/rows.js';
import { without } from '../../record/text.js';
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { calm } from '../forms/entering.js';
import { repeatMove, type Lab } from '../lab.js';
import { LOOK_ON } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';
import { compareWithout } from './without.js';

const MOST_PAIRS = 3;
const LONGEST_WAY = 16;
/** A field or "Today" may stand between the two. */
const FARTHEST = 2;
const ONLY_CONTENT = { ignores: (fact: string) => /^(paint|store|effect)/.test(fact) };
const ONLY_SCREEN = { ignores: (fact: string) => /^(store|effect)/.test(fact) };

export const idleInverses = trying(usesWithUnprovenInverse, tryInverse);

function usesWithUnprovenInverse(exploration: Exploration): Use[] {
  const isProven = ({ key }: Control): boolean =>
    !!usesByControl(exploration)
      .get(key)
      ?.some(({ trail, index, step }) => !step.view.timers && replacesContent(trail.steps, index));
  return firstUses(exploration, ({ trail, index }) => {
    const inverse = inverseAfter(trail.steps, index);
    return inverse && !isProven(inverse);
  }).slice(0, MOST_PAIRS);
}

/** Whatever else it does, such as turning a card face up or scrolling to the top. */
async function tryInverse(
  { trail, index, control }: Use,
  lab: Lab,
  exploration: Exploration,
): Promise<Failure | undefined> {
  const run = await repeatMove(lab, trail, index, ({ changed }) => changed, { longest: LONGEST_WAY });
  const first = run?.plan.actions.length ?? 0;
  const inverse = run && inverseAfter(run.trail.steps, first);
  if (!run || !inverse || !(await compareWithout(run, control, first, lab, ONLY_CONTENT)).differs) return undefined;
  const { controls } = await calm(run);
  if (controls.some(({ key, place, disabled }) => key === inverse.key && place === inverse.place && disabled)) {
    const isEverUsable = allSteps(exploration).some(({ view }) =>
      view.controls.some((one) => labelOf(one) === labelOf(inverse) && !one.disabled),
    );
    return isEverUsable || !inverse.name
      ? undefined
      : [run, { fault: 'locked', step: run.trail.steps[first], inverse: inverse.name }];
  }
  const [step] = await run.do(clickOn(inverse), LOOK_ON);
  if (
    run.isOver ||
    !step?.done ||
    step.obstruction ||
    step.control?.key !== inverse.key ||
    step.notes.some(({ kind }) => kind === 'dialog')
  )
    return undefined;
  const { differs } = await compareWithout(run, inverse, run.trail.steps.indexOf(step), lab, ONLY_SCREEN);
  return differs ? undefined : [run, { fault: 'oneWay', step }];
}

/** If a step moved something on, the button beside its own that should move it back. */
function inverseAfter(steps: readonly Step[], index: number): Control | undefined {
  const [before, { control, action, view, loaded }] = [steps[index - 1]?.view, steps[index] as Step];
  if (!before || control?.kind !== 'button' || action.kind !== 'click' || loaded || !replacesContent(steps, index))
    return;
  const controls = controlsAround(control, before, view);
  const at = controls.findIndex(
    (one) => one.key === control.key && (controls !== view.controls || one.place === control.place),
  );
  const near = at < 0 ? [] : controls.slice(Math.max(0, at - FARTHEST), at + FARTHEST + 1);
  const inverses = near.filter(
    (one) => one.kind === 'button' && !one.covered && areInverses(labelOf(control), labelOf(one)),
  );
  // In − + − +, only the order tells which two belong together.
  const inverse = inverses.length > 1 ? inverses.find(({ place }) => place === control.place) : inverses[0];
  return inverse && (isUsable(inverse) || !inverse.busy) ? inverse : undefined;
}

/** A row may have moved, with its buttons. */
function controlsAround(control: Control, before: View, after: View): Control[] {
  const { title } = rowOf(control, before, 2)?.row ?? {};
  return (
    listsIn(after)
      .flatMap(({ rows }) => rows)
      .find((row) => row.title === title)?.controls ?? after.controls
  );
}

/** One thing took the place of another. A refusal, or a row that is added, only brings something up. */
export function replacesContent(steps: readonly Step[], index: number): boolean {
  const [was = [], is = []] = [index - 1, index].map((at) => contentOf((steps[at] as Step).view));
  return without(was, is).length > 0 && without(is, was).length > 0;
}
