// Close takes its dialog away. If the backdrop stays, the page behind it can never be used again.
import { ONLY_CLOSES } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { isModal, isUsable } from '../../record/controls.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { repeatMove, type Lab } from '../lab.js';
import { samplesOf } from '../sampling.js';

export interface LeftCover {
  trail: Trail;
  /** The use of Close, and the step that had brought it up. */
  closing: Step;
  opening: Step;
}

export async function* leftCovers(exploration: Exploration, lab: Lab): AsyncIterable<LeftCover> {
  for (const { trail, index } of samplesOf(exploration, ({ step }) => leavesOnlyACover(step))) {
    const run = await repeatMove(lab, trail, index, leavesOnlyACover);
    const { control } = run?.last ?? {};
    if (!run || !control) continue;
    const [closing, { steps }] = [run.last, run.trail];
    const opening = steps[arrivalOf(control, steps.slice(0, -1), true)];
    // The backdrop may fade out, or answer a click of its own.
    const { controls } = await calm(run);
    await run.do(...controls.filter(isUsable).map((one) => clickOn(one)));
    if (run.isOver || !isDeadEnd(await calm(run))) continue;
    if (opening?.control && run.last.view.controls.some(({ key, covered }) => covered && key === opening.control?.key))
      yield { trail: run.trail, closing, opening };
  }
}

function leavesOnlyACover({ control, view }: Step): boolean {
  return !!control && ONLY_CLOSES.test(control.name) && !findUsable(view, control.key) && isDeadEnd(view);
}

function isDeadEnd(view: View): boolean {
  return isModal(view) && usableOverCover(view).length === 0;
}

/** What can be used while something covers the page, apart from the cover itself. */
export function usableOverCover({ controls }: View): Control[] {
  return controls.filter((one) => isUsable(one) && (one.name !== '' || !/surface|box/.test(one.kind)));
}
