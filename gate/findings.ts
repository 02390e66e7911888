import type { Text } from '../language/text.js';
import { withTranslations, type Translated } from '../language/translations.js';

export type Severity = 'error' | 'warning';

export interface Finding extends Translated<{ message: string; steps: string[] }> {
  rule: string;
  severity: Severity;
  message: string;
  /** What a person does to see it, in order. Empty for a finding of lint. */
  steps: string[];
  /** Relative to the page's folder, with forward slashes. */
  file?: string;
  line?: number;
  /** Path of a PNG that shows the page at the fault. */
  screenshot?: string;
  /** For a finding about layout, the range of screen widths at which it shows. */
  widths?: [number, number];
  /** The same for the same fault in a later check. */
  fingerprint?: string;
  /** With a baseline: an error that it lacks is `new`. One that it holds is `known`, and only a warning. */
  baseline?: 'new' | 'known';
}

export type Verdict = 'pass' | 'fail';

export function verdictOf(findings: readonly Finding[]): Verdict {
  return findings.some((finding) => finding.severity === 'error') ? 'fail' : 'pass';
}

export function notChecked(message: Text): Finding {
  return { rule: 'not-checked', severity: 'warning', ...withTranslations({ message }), steps: [] };
}
