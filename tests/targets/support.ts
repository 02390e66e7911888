// Results as the gate gives them, for what is decided after a check.
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { withFingerprints } from '../../targets/fingerprints.js';
import { Scope } from '../../targets/scope.js';

const OPEN = 'Open the page on a phone (375x667)';

export const dead = (name) => ({
  rule: 'dead-control',
  severity: 'error',
  message: `The button "${name}" does nothing.`,
  steps: [OPEN, `Click the button "${name}"`],
});
export const gap = (message, severity = 'warning') => ({ rule: 'not-checked', severity, message, steps: [] });
export const WALL = gap('The page asks for a login.');
export const OUTAGE = { rule: 'resource', severity: 'error', message: 'GET /api fails (503).', steps: [OPEN] };

/** A check that found these, and clicked the buttons in `clicked`. */
export function seen(found, { clicked = [], outOfBudget = false, rules = {}, avoided = [] }: any = {}) {
  const evidence = found.map((one) => ({ isOutage: one === OUTAGE }));
  const findings = withFingerprints(found, evidence);
  const steps = clicked.map((name) => ({
    ...{ done: true, notes: [], action: { kind: 'click' } },
    element: { role: 'button', name },
  }));
  const record = { exploration: { trails: [{ screen: 'phone', steps }] }, replays: [] };
  const settings = gateSettingsSchema.parse({ rules });
  return {
    findings,
    scope: new Scope({ findings, evidence, record, settings, coverage: { outOfBudget, avoided } } as any),
  };
}
