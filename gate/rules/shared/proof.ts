import type { Step, Trail } from '../../record/trail.js';
import { doubtAbout } from './doubts.js';
import type { Proof, Suspicion } from './rule.js';

/** A fault that shows at the end of a trail. `culprit` is the step whose element is to blame. */
export function proofOf(
  trail: Trail,
  culprit: Pick<Step, 'element'> | undefined,
  found: Omit<Suspicion, 'step' | 'element'>,
): Proof {
  const doubt = found.doubt ?? doubtAbout(trail.steps);
  return { trail, suspicion: { ...found, step: trail.steps.length - 1, element: culprit?.element, doubt } };
}
