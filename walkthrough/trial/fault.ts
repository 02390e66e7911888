import type { PageRequest, Trail } from '../../gate/record/trail.js';
import type { Suspicion } from '../../gate/rules/shared/rule.js';
import { usesIn, type Use } from './uses.js';

/** A rule's suspicion, with what ties it to a lead. */
export interface Fault extends Suspicion {
  rule: string;
  /** It counts only for a lead that complains of just this. */
  isWeak?: boolean;
  /** It stays on the screen, so it belongs to the step that brought it up. */
  lingers?: boolean;
  /** An experiment on a fresh page showed it, so it needs no replay. */
  isProven?: boolean;
  /** The request that failed behind it. */
  request?: PageRequest;
  /** Those of the cited selectors that match where it shows. */
  matches?: string[];
  /** How many characters are left of a text that was shortened. */
  kept?: number;
}

export interface Sighting {
  fault: Fault;
  use: Use;
}

/** Each fault of a trail, with the use that brought it about. */
export function withUses(trail: Trail, faults: Fault[]): Sighting[] {
  const uses = usesIn(trail);
  const isOld = ({ rule, id, step }: Fault): boolean =>
    faults.some((other) => other.rule === rule && other.id === id && other.step === step - 1);
  return faults.flatMap((fault) => {
    const use = uses.findLast(({ index }) => index <= fault.step);
    return use && !(fault.lingers && isOld(fault)) ? [{ fault, use }] : [];
  });
}
