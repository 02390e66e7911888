// A carousel, a panel, a spoiler and a drawer each hide something on purpose, and have a control that ends that.
import { clickOn, targetFor, type Action } from '../../record/action.js';
import type { Flaw, Whereabouts } from '../../record/sight.js';
import { gesturesFor, type Control } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';

/** In pixels. What moves sideways by more is a slide. */
const SLIDE = 30;

/** Of the thing that would have to change: what floats over the subject, or else the subject. */
export async function whereaboutsOf({ floater, place, nearby }: Flaw, run: Run): Promise<Whereabouts | undefined> {
  return floater || nearby.length > 0 ? locate(floater?.place ?? place, run) : undefined;
}

/** Tries the controls near a flaw, each on a fresh page. For something that floats, it also leaves out the last step. */
export async function canBeUndone(flaw: Flaw, before: Whereabouts, { plan, last }: Run, lab: Lab): Promise<boolean> {
  const ways = [
    ...(flaw.floater && plan.actions.length > 0 ? [plan.actions.slice(0, -1)] : []),
    ...flaw.nearby.flatMap((index) => last.view.controls[index] ?? []).map((one) => [...plan.actions, useOf(one)]),
  ];
  for (const actions of ways) {
    const run = await Run.start(lab, { ...plan, actions });
    const subject = !run.isOver && run.last.done && (await locate(flaw.place, run));
    if (!subject) continue;
    if (flaw.floater ? hasGone(before, await locate(flaw.floater.place, run)) : isFreed(flaw, before, subject))
      return true;
  }
  return false;
}

async function locate(place: string, run: Run): Promise<Whereabouts | undefined> {
  const { display } = run.plan;
  return display && run.look({ ask: 'whereabouts', display, place });
}

function hasGone(before: Whereabouts, after: Whereabouts | undefined): boolean {
  const shown = ({ area, lost }: Whereabouts): number => area * (1 - lost);
  return !after || shown(after) < shown(before) / 2;
}

function isFreed({ kind }: Flaw, before: Whereabouts, after: Whereabouts): boolean {
  if (kind === 'faint') return after.contrast > before.contrast * 2;
  return after.lost < before.lost / 2 || Math.abs(after.x - before.x) > SLIDE;
}

function useOf(control: Control): Action {
  return gesturesFor(control).includes('drag') && control.kind !== 'button'
    ? { kind: 'drag', target: targetFor(control), from: [0.8, 0.5], to: [0.2, 0.5] }
    : clickOn(control);
}
