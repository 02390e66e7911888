import type { Finding } from '../findings.js';
import { RULES } from '../rules/shared/registry.js';

/** As many as the judge tells. */
const MOST_ERRORS = 8;
const MOST_OF_A_RULE = 3;

/** Whether a check that found these may have left another error of that rule untold. */
export function isListFull(findings: readonly Finding[], name: string): boolean {
  const judged = RULES.filter(({ inspect, investigate }) => inspect ?? investigate);
  const rule = judged.find((one) => one.name === name);
  const errors = findings.filter((one) => one.severity === 'error' && judged.some(({ name }) => name === one.rule));
  const own = errors.filter((error) => error.rule === name);
  // The rules on looks stop early by themselves.
  const isShort = !rule?.investigate || own.some(({ widths }) => widths);
  return rule !== undefined && (errors.length >= MOST_ERRORS || (isShort && own.length >= MOST_OF_A_RULE));
}
