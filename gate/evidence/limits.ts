// How many errors a check tells.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Finding } from '../findings.js';
import { RULES } from '../rules/shared/registry.js';
import type { Rule } from '../rules/shared/rule.js';

/** One error blocks a page. More help whoever mends it, up to a point. */
const MOST_ERRORS = 8;
const MOST_OF_A_RULE = 3;
/** Known errors must not crowd out a new one. */
const MOST_WITH_A_BASELINE = 50;

export function limitsOf({ baseline }: GateSettings): { errors: number; of: (rule: Rule) => number } {
  const errors = baseline ? MOST_WITH_A_BASELINE : MOST_ERRORS;
  // An experiment has been paid for already, so all that it proved is told.
  return { errors, of: (rule) => (baseline || rule.investigate ? errors : MOST_OF_A_RULE) };
}

/** Whether a check that found these may have left another error of that rule untold. */
export function isListFull(findings: readonly Finding[], name: string, settings: GateSettings): boolean {
  const judged = RULES.filter(({ inspect, investigate }) => inspect ?? investigate);
  const rule = judged.find((one) => one.name === name);
  if (!rule) return false;
  const errors = findings.filter((one) => one.severity === 'error' && judged.some(({ name }) => name === one.rule));
  const own = errors.filter((error) => error.rule === name);
  const most = limitsOf(settings);
  // The rules on looks stop early by themselves.
  const mostOwn = own.some(({ widths }) => widths) ? MOST_OF_A_RULE : most.of(rule);
  return errors.length >= most.errors || own.length >= mostOwn;
}
