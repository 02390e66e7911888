import type { RuleSettings } from '../../../config/gate-settings.js';
import type { Severity } from '../../findings.js';
import type { Exploration, Trail } from '../../record/trail.js';
import allRules from './all-rules.js';
import type { Rule, Sighting } from './rule.js';

export const RULES = allRules.toSorted((a, b) => a.rank - b.rank);

export function rulesOn(settings: RuleSettings): Rule[] {
  return RULES.filter(({ name }) => settings.rules[name] !== 'off');
}

/** All that the rules see in a trail, less what the settings turn off or ignore. */
export function sightingsIn(
  trail: Trail,
  exploration: Exploration,
  settings: RuleSettings,
  rules = rulesOn(settings),
): Sighting[] {
  return rules
    .flatMap((rule) => (rule.inspect?.(trail, exploration) ?? []).map((suspicion) => ({ rule, suspicion, trail })))
    .filter((sighting) => !isIgnored(sighting, settings));
}

/** A doubt keeps a suspicion a warning, even under a rule that is set to `error`. */
export function severityOf({ rule, suspicion }: Sighting, settings: RuleSettings): Severity {
  return (settings.rules[rule.name] ?? rule.level) === 'error' && !suspicion.doubt ? 'error' : 'warning';
}

export function isIgnored({ rule, suspicion: { message, element } }: Sighting, { ignore }: RuleSettings): boolean {
  return ignore.some(
    (entry) =>
      (entry.rule === undefined || entry.rule === rule.name) &&
      (entry.message === undefined || message.en.includes(entry.message)) &&
      (entry.selector === undefined || element?.within.includes(entry.selector)),
  );
}
