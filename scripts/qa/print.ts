import { oneLine } from '../../config/text.js';
import { describeBaseline } from '../../report/run/baseline.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import { paint, printVerdict } from '../cli/output.js';
import { describeBrief } from './briefs.js';

const MOST_NAMED = 4;

/** What a caller is told of a check. The evidence is for the report. */
export function answerOf({ target, verdict, findings, coverage, brief, snapshots, baseline }: BriefedResult) {
  return { target, verdict, findings, coverage, brief, snapshots, baseline };
}

/** Returns the exit code. */
export function printResult(result: BriefedResult, report: string, json = false): number {
  const line = { ...answerOf(result), report };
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
