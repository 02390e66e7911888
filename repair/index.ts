// Hiding the symptom is no repair. This compares a page with itself before one, and uses no model.
import type { Finding } from '../gate/findings.js';
import type { PageFiles } from '../gate/lint/page.js';
import type { GateResult } from '../gate/result.js';
import { findDodges } from './dodges.js';
import { readIntents } from './intent.js';
import { findDeletions, findLosses } from './losses.js';
import { readSource, type Source } from './source.js';
import { findSwallowing } from './swallowing.js';

const MOST_FINDINGS = 8;
const SMALL_SCRIPT = 1000;

export interface Version {
  files: PageFiles;
  /** Missing for a page that lint stopped. */
  result?: GateResult;
}

/** Errors of the rule `false-repair`. None, if `after` keeps all that `before` offered. */
export function findFalseRepairs(before: Version, after: Version): Finding[] {
  const [old, now] = [readSource(before.files), readSource(after.files)];
  const errors = (before.result?.findings ?? []).filter(({ severity }) => severity === 'error');
  const intents = before.result ? readIntents(old, before.result) : [];
  const [was, is] = [
    before.result && { source: old, result: before.result },
    after.result && { source: now, result: after.result },
  ];
  const losses = was && is ? findLosses(was, is, intents) : [];
  const swallowed = findSwallowing(
    old.scripts,
    now.scripts,
    errors.map(({ message }) => message),
    intents.map(({ statement }) => statement),
  );
  const messages = [
    ...(losses.length > 0
      ? losses
      : findDeletions(
          old,
          now,
          was?.result.inventory.offers.map(({ name }) => name),
        )),
    ...swallowed,
    ...(before.result?.inventory.threwOnLoad === false ? [] : gutting(old, now)),
  ];
  // These would only repeat a plainer reason.
  if (was && is && messages.length === 0) messages.push(...findDodges(was, is, intents));
  return [...new Set(messages)]
    .slice(0, MOST_FINDINGS)
    .map((message) => ({ rule: 'false-repair', severity: 'error', message, steps: [] }));
}

/** A page whose script never ran has shown nothing to compare, so the script itself must still be there. */
function gutting(before: Source, after: Source): string[] {
  const [old, now] = [before, after].map(({ scripts }) => scripts.join('').replace(/\s/g, '').length) as [
    number,
    number,
  ];
  return old > SMALL_SCRIPT && now < old / 3
    ? [`Most of the page's code is gone: ${now} of ${old} characters are left.`]
    : [];
}
