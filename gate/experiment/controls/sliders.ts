// A slider of the page's own making must move, by the arrow keys or by a drag.
import { targetFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { shortcutTo } from '../../record/routes.js';
import type { Exploration, Trail } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { hadEffect } from '../known-moves.js';
import { Run, type Lab } from '../lab.js';
import type { Failure } from './outcome.js';

const MOST = { screens: 3, sliders: 6 };
const LONGEST_WAY = 12;
/** How far a thumb is dragged, in its own widths. */
const REACH = 3;

export async function* stuckSliders(exploration: Exploration, lab: Lab): AsyncGenerator<Failure> {
  for (const [key, { screen, seed, steps }] of firstSights(exploration).slice(0, MOST.screens)) {
    const actions = shortcutTo(steps, key);
    if (actions.length > LONGEST_WAY) continue;
    const run = await Run.start(lab, { screen, seed, actions });
    // Sliders that look alike each have their own wiring.
    for (const slider of run.last.view.controls.filter(isSlider).slice(0, MOST.sliders)) {
      const first = run.trail.steps.length;
      if (await mayMove(run, slider)) continue;
      const doubt = slider.wiring === 'none' && !slider.gestures.includes('keys') ? 'exhibit' : undefined;
      yield [run, { fault: 'stuck', step: run.trail.steps[first], doubt }];
      break;
    }
  }
}

function isSlider(control: Control): boolean {
  return control.role === 'slider' && !control.field && isUsable(control);
}

/** For each family of sliders, one's key and the visit that came to it soonest. */
function firstSights({ trails }: Exploration): [string, Trail][] {
  const sights = new Map<string, [string, Trail]>();
  for (const trail of trails) {
    for (const [index, { view }] of trail.steps.entries()) {
      const slider = view.controls.find(isSlider);
      if (slider && index + 1 < (sights.get(slider.family)?.[1].steps.length ?? Infinity))
        sights.set(slider.family, [slider.key, { ...trail, steps: trail.steps.slice(0, index + 1) }]);
    }
  }
  return [...sights.values()];
}

/** It may stand at one end, and may be upright. */
async function mayMove(run: Run, slider: Control): Promise<boolean> {
  const target = targetFor(slider);
  const presses = ['ArrowRight', 'ArrowLeft', 'PageUp', 'PageDown'].map((key): Action => ({
    kind: 'press',
    key,
    target,
  }));
  const drags = [REACH, -REACH].map((far): Action => ({
    kind: 'drag',
    target,
    from: [0.5, 0.5],
    to: [0.5 + far, 0.5 + far / 4],
  }));
  for (const action of [...presses, ...drags]) {
    const [step] = await run.do(action);
    if (!step?.done || step.control?.key !== slider.key || (hadEffect(step) && !step.ownLooksOnly)) return true;
  }
  return false;
}
