import { ERROR_RULES, type GateSettings } from '../../config/gate-settings.js';
import type { Severity } from '../findings.js';
import type { Exploration, Trail } from '../record/trail.js';
import { accessibility } from './accessibility.js';
import { blank } from './blank.js';
import { blockedControl } from './blocked-control.js';
import { brokenText } from './broken-text.js';
import type { Check, Suspicion } from './check.js';
import { deadControl } from './dead-control.js';
import { deadSlider } from './dead-slider.js';
import { errors } from './errors.js';
import { falseSuccess } from './false-success.js';
import { font } from './font.js';
import { hang } from './hang.js';
import { legibility } from './legibility.js';
import { lostState } from './lost-state.js';
import { overflow } from './overflow.js';
import { resource } from './resource.js';

const CHECKS: Check[] = [
  hang,
  errors,
  resource,
  blank,
  deadControl,
  deadSlider,
  blockedControl,
  falseSuccess,
  lostState,
  brokenText,
  overflow,
  font,
  legibility,
  accessibility,
];

/** All that the checks find in a trail, less what the settings turn off or ignore. */
export function suspicionsIn(trail: Trail, exploration: Exploration, settings: GateSettings): Suspicion[] {
  return CHECKS.flatMap((check) => check(trail, exploration)).filter(
    (suspicion) => settings.rules[suspicion.rule] !== 'off' && !isIgnored(suspicion, settings),
  );
}

/** A doubt keeps a suspicion a warning, even under a rule that is set to `error`. */
export function severityOf({ rule, doubt }: Suspicion, settings: GateSettings): Severity {
  const level = settings.rules[rule] ?? ((ERROR_RULES as readonly string[]).includes(rule) ? 'error' : 'warning');
  return level === 'error' && doubt === undefined ? 'error' : 'warning';
}

function isIgnored({ rule, message, element }: Suspicion, { ignore }: GateSettings): boolean {
  return ignore.some(
    (entry) =>
      (entry.rule === undefined || entry.rule === rule) &&
      (entry.message === undefined || message.includes(entry.message)) &&
      (entry.selector === undefined || element?.within.includes(entry.selector)),
  );
}
