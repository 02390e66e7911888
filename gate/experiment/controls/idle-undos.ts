// An Undo that a change has offered may disable itself, or close its toast, and still take nothing back.
import { ONLY_UNDOES } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import { without } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { samplesOf, type Sample } from '../sampling.js';
import { LOOK_ON } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl } from './uses.js';

const MOST_CHANGES = 3;
const LONGEST_WAY = 16;

export const idleUndos = trying(unprovenUndos, tryUndo);

/** No use brought up any text. One that never did anything has been put to the main trial. */
function unprovenUndos(exploration: Exploration): Control[] {
  const isProven = ({ key }: Control): boolean =>
    !!usesByControl(exploration)
      .get(key)
      ?.some(({ step }) => step.texts.length > 0);
  return firstUses(exploration, ({ control }) => control.kind === 'button' && ONLY_UNDOES.test(control.name))
    .map(({ control }) => control)
    .filter((control) => !isProven(control));
}

async function tryUndo(undo: Control, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const offers = samplesOf(
    exploration,
    ({ step }, before) => findUsable(step.view, undo.key) && !findUsable(before.view, undo.key),
  );
  let failure: Failure | undefined;
  for (const offer of offers.slice(0, MOST_CHANGES)) {
    const run = await undoAfter(offer, undo, lab);
    if (!run) continue;
    const [before, change, step, later] = run.trail.steps.slice(-4) as [Step, Step, Step, Step];
    const undone = changedParts(change, later);
    if (undone.length > partsThatOffer(undo, change, later) || step.texts.length + later.texts.length > 0) return;
    if (without(changedParts(before, change), undone).length === 0) continue;
    const [row] = before.view.texts.filter((text) => !later.view.texts.includes(text));
    failure ??= [run, { fault: 'unreverted', step, row }];
  }
  return failure;
}

/** A surveyed run that ends with the change, Undo and a wait. */
async function undoAfter({ trail, index }: Sample, undo: Control, lab: Lab): Promise<Run | undefined> {
  const way = await repeatMove(lab, trail, index, ({ view }) => !!findUsable(view, undo.key), { longest: LONGEST_WAY });
  if (!way || arrivalOf(undo, way.trail.steps, true) !== way.plan.actions.length) return undefined;
  const run = await Run.start(lab, { ...way.plan, surveyed: true });
  const [step] = await run.do(clickOn(undo), LOOK_ON);
  return !run.isOver && step?.done && !step.obstruction && step.changed ? run : undefined;
}

/** Of a part that came or went, only the outermost counts. Of one that has changed, only the innermost. */
function changedParts({ parts: was = {} }: Step, { parts: is = {} }: Step): string[] {
  const places = Object.keys({ ...was, ...is }).filter((place) => was[place] !== is[place]);
  const isInBoth = (place: string): boolean => place in was && place in is;
  const holds = (outer: string, inner: string): boolean => inner.startsWith(`${outer}/`);
  return places.filter((place) =>
    isInBoth(place)
      ? !places.some((inner) => holds(place, inner))
      : !places.some((outer) => !isInBoth(outer) && holds(outer, place)),
  );
}

/** The buttons that were enabled or disabled, as Redo is too, and the toast that went with Undo. */
function partsThatOffer(undo: Control, { view: was }: Step, { view: is }: Step): number {
  const turned = is.controls.filter((one) =>
    was.controls.some(
      ({ key, place, disabled }) => key === one.key && place === one.place && disabled !== one.disabled,
    ),
  );
  return turned.length + Number(!is.controls.some(({ key }) => key === undo.key));
}
