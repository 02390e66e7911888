import type { Finding } from '../../gate/findings.js';
import type { BaselineOutcome } from '../../gate/result.js';

/** One target of a command, as the files for CI tell of it. Secrets are masked in it. */
export interface CheckedTarget {
  target: string;
  seconds: number;
  findings: Finding[];
  baseline?: BaselineOutcome;
  /** Why the target could not be checked. */
  trouble?: string;
}
