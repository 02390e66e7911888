import { oneLine } from '../../config/text.js';
import { publicResultOf } from '../../library/result.js';
import { describeBaseline } from '../../report/run/baseline.js';
import type { BriefedResult, BriefOutcome } from '../../scenarios/brief/result.js';
import { paint, printVerdict } from '../output.js';

const MOST_NAMED = 4;

/** Returns the exit code. */
export function printResult(result: BriefedResult, report: string, json = false): number {
  const line = { ...publicResultOf(result), report };
  const exitCode = printVerdict(line, json);
  if (json) return exitCode;
  for (const text of describeBaseline(result.baseline)) console.log(`  ${text}`);
  const { actions, states, controls, code, outOfBudget, notReached } = result.coverage;
  const share = code === null ? '' : `, ${Math.round(code * 100)}% of the code`;
  const lines = [
    `${actions} actions, ${states} ${states === 1 ? 'state' : 'states'}, ${controls.tried} of ${controls.found} controls${share}`,
  ];
  if (outOfBudget)
    lines.push(
      `The budget ran out.${notReached.length > 0 ? ` Not reached: ${oneLine(notReached.slice(0, 5).join(', '))}` : ''}`,
    );
  if (result.coverage.writes) lines.push(describeDealings(result.coverage));
  if (result.brief) lines.push(describeBrief(result.brief));
  if (result.snapshots) {
    const { folder, compared, saved } = result.snapshots;
    lines.push(`Snapshots: ${compared} compared, ${saved} saved, in ${folder}`);
  }
  for (const text of [...lines, `Report: ${report}`]) console.log(paint('dim', `  ${text}`));
  return exitCode;
}

function describeDealings({ writes = [], avoided = [] }: BriefedResult['coverage']): string {
  const count = writes.reduce((sum, { times }) => sum + times, 0);
  const named = oneLine(
    avoided
      .slice(0, MOST_NAMED)
      .map(({ what }) => what)
      .join(', '),
  );
  const more = avoided.length > MOST_NAMED ? ` and ${avoided.length - MOST_NAMED} more` : '';
  return `${count} ${count === 1 ? 'write was' : 'writes were'} made.${named && ` Avoided: ${named}${more}`}`;
}

function describeBrief({ feature, written, scenarios }: BriefOutcome): string {
  const counts = ['passed', 'failed', 'not-checked'].map(
    (status) => `${scenarios.filter((one) => one.status === status).length} ${status.replace('-', ' ')}`,
  );
  return `Brief: ${counts.join(', ')}. The scenarios ${written ? 'were written to' : 'are those of'} ${feature}`;
}
