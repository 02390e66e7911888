import type { BrowserRule } from '../../config/gate-settings.js';
import type { Action } from '../record/action.js';
import type { Exploration, SourcePlace, Step, Trail } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';

/** What a test asserts, so that it fails on the fault and passes once that is mended. */
export type Symptom =
  | { kind: 'error' | 'blank' | 'hang' | 'no-change' | 'unreachable' | 'overflow' | 'font' }
  /** `part` is the host or the path of the address. */
  | { kind: 'failed-request'; part: string }
  | { kind: 'text'; word: string }
  | { kind: 'empty-claim'; claim: string; deed: string }
  | { kind: 'lost'; text?: string; key?: string };

export interface Suspicion {
  rule: BrowserRule;
  /** The same fault has the same id, in whatever trail it shows. */
  id: string;
  message: string;
  /** The index of the step at which it shows. */
  step: number;
  /** Why it falls short of proof. With a doubt it is a warning. */
  doubt?: string;
  element?: ElementRef;
  place?: SourcePlace;
  symptom?: Symptom;
  /** The actions to replay, where they are not simply those up to `step`. */
  route?: Action[];
  /** More actions, after which it must still hold. */
  followUp?: Action[];
  /** It must show at the last step of a replay, not only on the way. */
  lasting?: boolean;
}

/** A check reads one trail, in the light of all that was explored. It never touches the browser. */
export type Check = (trail: Trail, exploration: Exploration) => Suspicion[];

/** For a check that looks at each step with those that led to it. */
export function eachStep(trail: Trail, inspect: (step: Step, soFar: Step[]) => Omit<Suspicion, 'step'>[]): Suspicion[] {
  return trail.steps.flatMap((step, index) =>
    step.done ? inspect(step, trail.steps.slice(0, index + 1)).map((found) => ({ ...found, step: index })) : [],
  );
}

const stepsByExploration = new WeakMap<Exploration, Step[]>();

export function allSteps(exploration: Exploration): Step[] {
  const steps = stepsByExploration.get(exploration) ?? exploration.trails.flatMap((trail) => trail.steps);
  stepsByExploration.set(exploration, steps);
  return steps;
}

/** An address as its page would write it. The gate's own port differs from run to run. */
export function shortUrl(url: string): string {
  return url.replace(/^http:\/\/127\.0\.0\.1:\d+/, '');
}
