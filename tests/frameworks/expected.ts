// What the gate must say of each bug, in whichever framework.
import type { Finding } from '../../gate/findings.js';
import type { Bug } from './build.js';

/** `control` is the name or the role of the control that is at fault, or that brings the fault on. */
export const EXPECTED: Record<Bug, { rule: string; control: string }> = {
  'no-handler': { rule: 'dead-control', control: 'Copy' },
  'wrong-variable': { rule: 'dead-control', control: 'Help' },
  busy: { rule: 'dead-control', control: 'Add' },
  untickable: { rule: 'dead-control', control: 'checkbox' },
  throws: { rule: 'page-error', control: 'Copy' },
  nan: { rule: 'broken-text', control: 'checkbox' },
  'lost-ticks': { rule: 'lost-state', control: 'checkbox' },
};

/** How the errors differ from those expected. Empty if they do not. */
export function mismatches(bug: Bug | undefined, findings: readonly Finding[]): string[] {
  const errors = findings.filter(({ severity }) => severity === 'error');
  const expected = bug && EXPECTED[bug];
  const unexpected = errors.filter(
    (error) => !expected || error.rule !== expected.rule || !names(error, expected.control),
  );
  const isMissed = expected && unexpected.length === errors.length;
  return [
    ...(isMissed ? [`no ${expected.rule} names "${expected.control}"`] : []),
    ...unexpected.map(({ rule, message }) => `unexpected ${rule}: ${message}`),
  ];
}

/** Steps may pass through healthy controls, so a dead one has to be in the message itself. */
function names({ rule, message, steps }: Finding, control: string): boolean {
  return [message, ...(rule === 'dead-control' ? [] : steps)].some((text) => text.includes(control));
}
