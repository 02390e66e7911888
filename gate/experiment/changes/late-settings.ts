// On a page that answers as one types, a list of options or a tick must be answered at once too.
// It was forgotten, if typing something else into a field and then the old value again brings the answer out.
import { clickOn, type Action } from '../../record/action.js';
import { isSearch, isUsable } from '../../record/controls.js';
import { rowOf } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { firstUses, usesByControl, type Use } from '../controls/uses.js';
import type { Fault } from '../fault.js';
import { calm } from '../forms/entering.js';
import { fill } from '../forms/submissions.js';
import { repeatMove, type Lab } from '../lab.js';
import { branch } from '../sampling.js';
import { offersToSave, type Staleness } from './staleness.js';

const MOST = { settings: 3, buttons: 6, steps: 8 };

export async function* lateSettings(exploration: Exploration, lab: Lab): AsyncGenerator<Fault<Staleness> | undefined> {
  const isAlwaysQuiet = ({ control }: Use): boolean =>
    !!usesByControl(exploration)
      .get(control.key)
      ?.every(({ trail, index }) => isQuietAt(trail.steps, index));
  const uses = firstUses(exploration, (use) => isSetting(use) && isAlwaysQuiet(use));
  for (const use of uses.slice(0, MOST.settings)) yield trySetting(use, exploration, lab);
}

/** A framework draws the page anew for every change of state. */
function isSetting({ control, step, worked }: Use): boolean {
  const holdsChoice = control.kind === 'toggle' || /^(select|range)$/.test(control.field?.type ?? '');
  const isLoose = !rowOf(control, step.view, 2)?.row.controls.some(({ kind }) => kind === 'button');
  return holdsChoice && worked && !control.managed && isLoose && !offersToSave(step.view, control);
}

function isQuietAt(steps: readonly Step[], index: number): boolean {
  const { view, rewrites, errors } = steps[index] as Step;
  return !rewrites && errors.length === 0 && textsOf(view) === textsOf((steps[index - 1] as Step).view);
}

async function trySetting(use: Use, exploration: Exploration, lab: Lab): Promise<Fault<Staleness> | undefined> {
  if (!retyping(use.step, exploration)) return undefined;
  const run = await repeatMove(lab, use.trail, use.index, ({ changed }) => changed, { longest: MOST.steps });
  const at = run?.plan.actions.length ?? 0;
  const trip = run && retyping(run.last, exploration);
  if (!run || !trip || !isQuietAt(run.trail.steps, at)) return undefined;
  const step = run.last;
  const [stale, { plan, trail }] = [await calm(run), run];
  await run.do(...trip);
  const late = await calm(run);
  if (run.isOver || textsOf(stale) !== textsOf(step.view) || textsOf(late) === textsOf(stale)) return undefined;

  const unused = await branch(lab, plan, at - 1, ...trip);
  if (textsOf(await calm(unused)) !== textsOf(stale)) return undefined;
  const buttons = stale.controls.filter((one) => one.kind === 'button' && isUsable(one));
  if (buttons.length > MOST.buttons) return undefined;
  // It may wait for a button.
  for (const button of buttons)
    if (textsOf(await calm(await branch(lab, plan, Infinity, clickOn(button)))) === textsOf(late)) return undefined;
  const what = { kind: 'late-screen', stale, late, redraw: 'action' } as const;
  return { what, trail, other: run.trail, element: step.element };
}

/** Another value in a field that the page has answered, and then the one that it holds now. */
function retyping({ control, view }: Step, exploration: Exploration): Action[] | undefined {
  for (const live of view.controls) {
    const held = live.field?.value;
    if (!held || live.key === control?.key || !isUsable(live) || isSearch(live)) continue;
    const isAnswered = ({ step: { action, view }, trail, index }: Use): boolean =>
      action.kind === 'fill' &&
      action.value !== held &&
      textsOf(view) !== textsOf((trail.steps[index - 1] as Step).view);
    const use = usesByControl(exploration).get(live.key)?.find(isAnswered);
    if (use) return [use.step.action, fill(live, held)];
  }
  return undefined;
}

function textsOf({ texts }: View): string {
  return texts.join();
}
