// A trail, cut into the things that a user did.
import { maskNumbers } from '../../gate/record/text.js';
import type { Step, Trail } from '../../gate/record/trail.js';

/** One thing that a user did, with the waits and reloads that followed it. */
export interface Use {
  trail: Trail;
  /** Of its first step. */
  index: number;
  step: Step;
  steps: Step[];
  /** Equal for uses of one control, or of one key. Empty for opening the page. */
  who: string;
}

export function usesIn(trail: Trail): Use[] {
  const uses: Use[] = [];
  for (const [index, step] of trail.steps.entries()) {
    const { action, control, done } = step;
    const last = uses.at(-1);
    const who = control ? maskNumbers(control.key) : action.kind + (action.kind === 'press' ? action.key : '');
    if (last && (!done || action.kind === 'wait' || action.kind === 'reload')) last.steps.push(step);
    else uses.push({ trail, index, step, steps: [step], who: action.kind === 'open' ? '' : who });
  }
  return uses;
}
