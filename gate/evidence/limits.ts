import type { Finding } from '../findings.js';

/** One error blocks a page. More help whoever mends it, up to a point. */
const MOST_ERRORS = 8;
const MOST_OF_A_RULE = 3;

/** Whether a check that found these may have left another error of that rule untold. */
export function isListFull(findings: readonly Finding[], rule: string): boolean {
  const errors = findings.filter(({ severity }) => severity === 'error');
  return errors.length >= MOST_ERRORS || errors.filter((error) => error.rule === rule).length >= MOST_OF_A_RULE;
}
