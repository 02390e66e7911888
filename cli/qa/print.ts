import { oneLine } from '../../config/text.js';
import { CATALOGS, type Catalog } from '../../language/languages.js';
import { publicResultOf } from '../../library/result.js';
import { describeBaseline } from '../../report/run/baseline.js';
import type { BriefedResult, BriefOutcome } from '../../scenarios/brief/result.js';
import { paint, printVerdict, type Output } from '../output.js';

const MOST_NAMED = 4;

/** Returns the exit code. */
export function printResult(result: BriefedResult, report: string, output: Output): number {
  const line = { ...publicResultOf(result, output.language), report };
  const exitCode = printVerdict(line, output);
  if (output.json) return exitCode;
  const { cycle, terminal: words } = CATALOGS[output.language];
  const { baseline, brief, coverage, snapshots } = line;
  for (const text of describeBaseline(baseline, output.language)) console.log(`  ${text}`);
  const lines = [
    describeReach(coverage, words),
    coverage.outOfBudget && words.outOfBudget(oneLine(coverage.notReached.slice(0, 5).join(', '))),
    coverage.writes && describeWrites(coverage, words),
    brief && describeBrief(brief, words),
    snapshots && words.snapshots(snapshots.compared, snapshots.saved, snapshots.folder),
    cycle.report(report),
  ];
  for (const text of lines) if (text) console.log(paint('dim', `  ${text}`));
  return exitCode;
}

type Coverage = BriefedResult['coverage'];

function describeReach({ actions, states, controls, code }: Coverage, words: Catalog['terminal']): string {
  const reach = words.reach(actions, states, controls.tried, controls.found);
  return code === null ? reach : `${reach}, ${words.codeShare(Math.round(code * 100))}`;
}

function describeWrites({ writes = [], avoided = [] }: Coverage, words: Catalog['terminal']): string {
  const made = words.writes(writes.reduce((sum, { times }) => sum + times, 0));
  const named = avoided.slice(0, MOST_NAMED).map(({ what }) => oneLine(what));
  return named.length > 0 ? `${made} ${words.avoided(named.join(', '), avoided.length - named.length)}` : made;
}

function describeBrief({ feature, written, scenarios }: BriefOutcome, words: Catalog['terminal']): string {
  const count = (wanted: string) => scenarios.filter(({ status }) => status === wanted).length;
  return `${words.brief(count('passed'), count('failed'), count('not-checked'))} ${words.briefFile(feature, written)}`;
}
