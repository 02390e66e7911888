// What an experiment on a control comes to.
import type { Exploration, Step } from '../../record/trail.js';
import type { Lab, Run } from '../lab.js';
import type { Doubt } from './open-questions.js';

/** Finds its own suspects, and gives each that fails with the run which shows that. */
export type ControlExperiment = (exploration: Exploration, lab: Lab) => AsyncIterable<Failure>;

export type Failure = [Pick<Run, 'trail'>, Outcome];

export interface Outcome {
  fault:
    | 'quiet'
    | 'unheard'
    | 'idle'
    | 'onlyWay'
    | 'reloads'
    | 'stuck'
    | 'unticked'
    | 'unpressed'
    | 'dismisses'
    | 'once'
    | 'side'
    | 'unhalted'
    | 'unpaused'
    | 'oneWay'
    | 'unreverted'
    | 'unswapped'
    | 'locked'
    | 'frozen'
    | 'deadEnd'
    | 'busy'
    | 'open'
    | 'here'
    | 'unread'
    | 'unheeded'
    | 'refused'
    | 'spent'
    | 'disabled';
  /** The step of the run that shows it. */
  step?: Step;
  /** A later step, if the fault shows only then. */
  shown?: Step;
  /** What a button that stays busy is then called. */
  busyName?: string;
  /** A row that a search should have hidden, or a text that Undo should have brought back. */
  row?: string;
  /** The name of a button that `step` should have enabled. */
  inverse?: string;
  doubt?: Doubt;
  /** A selector for which every use looked in vain. */
  missed?: string;
}

/** The experiment that puts each of some suspects to one trial. */
export function trying<Suspect>(
  suspectsIn: (exploration: Exploration) => Suspect[],
  trial: (suspect: Suspect, lab: Lab, exploration: Exploration) => Promise<Failure | undefined>,
): ControlExperiment {
  return async function* (exploration, lab) {
    for (const suspect of suspectsIn(exploration)) {
      const failure = await trial(suspect, lab, exploration);
      if (failure) yield failure;
    }
  };
}
