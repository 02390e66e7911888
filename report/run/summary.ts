// A short account in Markdown, for a CI job's page.
import { cut, oneLine } from '../../config/text.js';
import { verdictOf, type Finding } from '../../gate/findings.js';
import { describeBaseline } from './baseline.js';
import type { CheckedTarget } from './checked.js';

/** GitHub drops a summary of more than 1 MiB. */
const MOST = { findings: 30, steps: 20, letters: 300, inAll: 300_000 };

export function renderSummary(checked: readonly CheckedTarget[]): string {
  const sections = checked.map(sectionOf);
  let room = MOST.inAll;
  const fitting = sections.filter(({ length }) => (room -= length) >= 0);
  const left = sections.length - fitting.length;
  return `${[...fitting, ...(left > 0 ? [`${left} more targets are in the report.`] : [])].join('\n\n')}\n\n`;
}

function sectionOf({ target, findings, baseline, trouble }: CheckedTarget): string {
  if (trouble) return `### ⚠️ Could not check ${code(target)}\n\n${code(trouble, 1000)}`;
  const left = findings.length - MOST.findings;
  return [
    `### ${verdictOf(findings) === 'pass' ? '✅ Pass' : '❌ Fail'}: ${code(target)}`,
    '',
    ...findings.slice(0, MOST.findings).flatMap(linesOf),
    ...(left > 0 ? [`- and ${left} more`] : []),
    ...describeBaseline(baseline).map((line) => `- ${code(line)}`),
  ].join('\n');
}

function linesOf({ rule, severity, baseline, message, steps }: Finding): string[] {
  const shown = severity === 'error' ? steps.slice(0, MOST.steps) : [];
  return [
    `- **${baseline ?? severity}** ${rule}: ${code(message)}`,
    ...shown.map((step, index) => `  ${index + 1}. ${code(step)}`),
  ];
}

/** Within a code span nothing from a page becomes a link, a picture, a mention or markup. */
function code(text: string, most = MOST.letters): string {
  return `\`${cut(oneLine(text), most).replaceAll('`', "'")}\``;
}
