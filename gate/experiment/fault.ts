import type { Text } from '../../language/text.js';
import type { Trail } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Run } from './lab.js';

/** What a check of a list has found, for a rule to put into words. */
export interface Fault<What> {
  what: What;
  /** It ends where the fault shows. */
  trail: Trail;
  /** The control that was used. */
  element?: ElementRef;
  /** The other side of the experiment. */
  other: Trail;
  doubt?: Text;
}

/** The element that a run used last. */
export function lastUsed({ trail }: Run): ElementRef | undefined {
  return trail.steps.findLast(({ element, done }) => done && element)?.element;
}
