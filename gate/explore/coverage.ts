// How much of the page the exploration reached.
import { describeElement, describeStep } from '../record/describe.js';
import { excerpt, maskNumbers } from '../record/text.js';
import type { Trail } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { stateOf } from './novelty.js';
import type { Search } from './search.js';
import type { Driver } from '../driver/driver.js';

const MOST_NAMED = 20;

export interface Coverage {
  actions: number;
  states: number;
  controls: { found: number; tried: number };
  /** The share of the page's script text that ran, from 0 to 1. Null for a page without scripts. */
  code: number | null;
  /** The budget ended while there were still things to try. */
  outOfBudget: boolean;
  /** Controls that were seen but never used, the first 20. */
  notReached: string[];
}

export function summarise({ trails, novelty }: Search, driver: Driver, finished: boolean): Coverage {
  const steps = trails.flatMap((trail) => trail.steps);
  const sortOf = ({ key }: Control): string => maskNumbers(key);
  const found = new Map(
    steps.flatMap(({ view }) => view.controls.map((control) => [sortOf(control), control] as const)),
  );
  const tried = new Set(steps.flatMap(({ control, done }) => (control && done ? [sortOf(control)] : [])));
  const untried = [...found].filter(([sort]) => !tried.has(sort)).map(([, control]) => describeElement(control));
  const { share } = driver.options.code;
  return {
    actions: driver.actions,
    states: novelty.states.size,
    controls: { found: found.size, tried: tried.size },
    code: share === undefined ? null : Math.round(share * 100) / 100,
    outOfBudget: !finished,
    notReached: [...new Set(untried)].slice(0, MOST_NAMED),
  };
}

/** Each state by the step that first led to it, and the text that came up. */
export function describeStates(trails: readonly Trail[]): string[] {
  const states = new Map<number, string>();
  for (const { screen, steps } of trails) {
    for (const step of steps) {
      if (states.has(stateOf(step.view))) continue;
      const text = excerpt(step.texts.join(' · '), 90);
      states.set(stateOf(step.view), describeStep(screen, step) + (text && ` → ${text}`));
    }
  }
  return [...states.values()];
}
