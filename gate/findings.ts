export type Severity = 'error' | 'warning';

export interface Finding {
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
}

export type Verdict = 'pass' | 'fail';

export function verdictOf(findings: readonly Finding[]): Verdict {
  return findings.some((finding) => finding.severity === 'error') ? 'fail' : 'pass';
}
