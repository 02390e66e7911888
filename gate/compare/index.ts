// Hiding the symptom is no repair. This compares a page with itself before one, and uses no model.
import type { Finding } from '../findings.js';
import type { PageFiles } from '../lint/page.js';
import type { GateResult } from '../result.js';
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
  const losses =
    before.result && after.result
      ? findLosses({ source: old, result: before.result }, { source: now, result: after.result })
      : [];
  const swallowed = findSwallowing(
    old.scripts,
    now.scripts,
    errors.map(({ message }) => message),
  );
  const messages = [
    ...(losses.length > 0 ? losses : findDeletions(old, now)),
    ...swallowed,
    ...(before.result?.inventory.threwOnLoad === false ? [] : gutting(old, now)),
    ...clipping(before.result, after.result),
  ];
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

function clipping(before?: GateResult, after?: GateResult): string[] {
  const of = (result: GateResult | undefined, rule: string) =>
    result?.findings.filter((finding) => finding.rule === rule) ?? [];
  if (of(before, 'overflow').length === 0 || of(before, 'cut-off').length > 0) return [];
  return of(after, 'cut-off').map(({ message }) => `What was too wide is now only clipped. ${message}`);
}
