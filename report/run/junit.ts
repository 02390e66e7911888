import { escapeHtml } from '../../config/text.js';
import type { Finding } from '../../gate/findings.js';
import { describeBaseline } from './baseline.js';
import type { CheckedTarget } from './checked.js';

/** One test case for each target. Errors are its failure, and warnings its output. */
export function renderJunit(cases: readonly CheckedTarget[]): string {
  const errorsOf = ({ findings }: CheckedTarget): Finding[] => findings.filter(({ severity }) => severity === 'error');
  const rows = cases.map((one) => {
    const errors = errorsOf(one);
    const warnings = one.findings.filter((finding) => !errors.includes(finding));
    const [first] = errors;
    const output = [...warnings.map(describe), ...describeBaseline(one.baseline)].join('\n\n');
    const parts = [
      one.trouble && `<error message="${xml(one.trouble)}"/>`,
      first &&
        `<failure type="${xml(first.rule)}" message="${xml(first.message)}">${xml(errors.map(describe).join('\n\n'))}</failure>`,
      output && `<system-out>${xml(output)}</system-out>`,
    ];
    return `    <testcase classname="cyclegate.qa" name="${xml(one.target)}" time="${one.seconds.toFixed(3)}">${parts.filter(Boolean).join('')}</testcase>\n`;
  });
  const failures = cases.filter((one) => errorsOf(one).length > 0).length;
  const counts = `tests="${cases.length}" failures="${failures}" errors="${cases.filter(({ trouble }) => trouble).length}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="cyclegate qa" ${counts}>
${rows.join('')}  </testsuite>
</testsuites>
`;
}

function describe({ rule, message, file, line, steps, baseline }: Finding): string {
  return [
    `${baseline ? `[${baseline}] ` : ''}${rule}: ${message}${file ? ` (${file}:${line})` : ''}`,
    ...steps.map((step, index) => `  ${index + 1}. ${step}`),
  ].join('\n');
}

/** XML has no way to write most control characters. */
function xml(text: string): string {
  return escapeHtml(text).replace(/(?![\n\t])[\p{Cc}\p{Surrogate}\ufffe\uffff]/gu, '\ufffd');
}
