// A carousel, a panel, a spoiler and a drawer each hide something on purpose, and have a control that ends that.
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { gesturesFor } from '../../record/controls.js';
import type { Flaw, Whereabouts } from '../../record/sight.js';
import type { Trail } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';

/** In pixels. What moves sideways by more is a slide. */
const SLIDE = 30;
const MOST_LEVERS = 3;

interface Undoable {
  flaw: Flaw;
  levers: Action[];
}

/** The clicks by which the search changed the classes of what is at fault and left its text, wherever their controls lie. */
export function leversFor({ kind, floater, viewKind, subject }: Flaw, trails: readonly Trail[]): Action[] {
  if (!floater && kind !== 'cut') return [];
  const beginnings = [subject.text, ...(floater?.texts.slice(0, 1) ?? [])].map((text) => text.slice(0, 12));
  const levers = new Map<string, Action>();
  for (const { steps } of trails) {
    for (const [index, { action, view }] of steps.entries()) {
      if (action.kind !== 'click' || !steps[index - 1]?.view.kinds.includes(viewKind) || view.kinds.includes(viewKind))
        continue;
      if (view.texts.some((text) => beginnings.some((one) => text.includes(one))))
        levers.set(action.target.family, action);
    }
  }
  return [...levers.values()].slice(0, MOST_LEVERS);
}

/** Of the thing that would have to change: what floats over the subject, or else the subject. */
export function whereaboutsOf({ floater, place }: Flaw, run: Run): Promise<Whereabouts | undefined> {
  return locate(floater?.place ?? place, run);
}

/** Tries its levers and the controls near it, each on a fresh page, and asks what the last step had to do with it. */
export async function canBeUndone(
  { flaw, levers }: Undoable,
  before: Whereabouts,
  { plan, last }: Run,
  lab: Lab,
): Promise<boolean> {
  const after = async (actions: Action[], isUndone: (subject: Whereabouts) => boolean): Promise<boolean> => {
    const run = await Run.start(lab, { ...plan, actions });
    const subject = !run.isOver && run.last.done && (await locate(flaw.place, run));
    if (!subject) return false;
    return flaw.floater ? hasGone(before, await locate(flaw.floater.place, run)) : isUndone(subject);
  };
  // The last step may have opened what floats, or something that stops the page behind it from scrolling.
  const mayBeItsDoing = plan.actions.length > 0 && (flaw.floater ?? (flaw.kind === 'cut' && !flaw.other));
  const wasInReach = ({ lost, at }: Whereabouts): boolean => lost < 0.001 && Math.abs(at[1] - before.at[1]) < 1;
  if (mayBeItsDoing && (await after(plan.actions.slice(0, -1), wasInReach))) return true;
  const nearby = flaw.nearby.flatMap((index) => last.view.controls[index] ?? []).map(useOf);
  for (const action of [...levers, ...nearby]) {
    if (await after([...plan.actions, action], (subject) => isFreed(flaw, before, subject))) return true;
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
  return after.lost < before.lost / 2 || Math.abs(after.at[0] - before.at[0]) > SLIDE;
}

function useOf(control: Control): Action {
  return gesturesFor(control).includes('drag') && control.kind !== 'button'
    ? { kind: 'drag', target: targetFor(control), from: [0.8, 0.5], to: [0.2, 0.5] }
    : clickOn(control);
}
