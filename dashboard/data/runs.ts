// Every cycle, ended or not, as lists and the calendar show it.
import { join } from 'node:path';
import { isDay } from '../../config/calendar.js';
import type { Workspace } from '../../config/workspace.js';
import type { Text } from '../../language/text.js';
import { textIn, withTranslations, type Translated } from '../../language/translations.js';
import { readHistory } from '../../store/history.js';
import { errorsIn, type Outcome, type RunRecord } from '../../store/run-record.js';
import type { Check } from './checks.js';
import { unfinishedRuns, type Unfinished } from './live.js';
import { orProblem, stampOf } from './tolerance.js';

export type State = Outcome | Check['state'] | 'missed';

export interface RunLine extends Translated<{ cause?: string }> {
  runId: string;
  date: string;
  startedAt: string;
  state: State;
  dryRun: boolean;
  stage: string | null;
  title?: string;
  /** Why it did not end well. */
  cause?: string;
  usd?: number;
}

export interface Runs {
  /** Oldest first. */
  history: RunRecord[];
  unfinished: Unfinished[];
  problems: Text[];
}

let parsed: { stamp: string; history: RunRecord[] } | undefined;

export function readRuns(workspace: Workspace): Runs {
  // In this order: a run is recorded before it leaves the open list, so none falls between the two.
  const open = unfinishedRuns(workspace);
  const problems: Text[] = [];
  const history = orProblem([], problems, () => historyOf(workspace));
  const unfinished = open.filter(({ runId, date }) => isDay(date) && !history.some((run) => run.runId === runId));
  return { history, unfinished, problems };
}

/** Years of history are parsed once for each change, not for each look. */
function historyOf(workspace: Workspace): RunRecord[] {
  const stamp = workspace.root + stampOf(join(workspace.paths.memory, 'runs.jsonl'));
  if (parsed?.stamp !== stamp) parsed = { stamp, history: readHistory(workspace).filter(({ date }) => isDay(date)) };
  return parsed.history;
}

export function lineOf(run: RunRecord | Unfinished): RunLine {
  const { runId, date, startedAt, dryRun, stage } = run;
  const line = { runId, date, startedAt, dryRun, stage };
  if ('state' in run) return { ...line, state: run.state };
  const { outcome, page, idea, watch, reason, findings, usage } = run;
  const title = page?.title ?? idea?.title ?? watch?.targets.join(', ');
  const [error] = errorsIn(findings);
  const cause = reason === undefined ? error && textIn(error, 'message') : textIn(run, 'reason');
  return { ...line, state: outcome, title, ...withTranslations({ cause }), usd: usage?.usd };
}

/** Newest first. */
export function linesOf({ history, unfinished }: Runs, count: number, date?: string): RunLine[] {
  return [...history, ...unfinished]
    .filter((run) => date === undefined || run.date === date)
    .slice(-count)
    .reverse()
    .map(lineOf);
}
