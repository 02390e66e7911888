// All that is known of one cycle or one check.
import type { Workspace } from '../../config/workspace.js';
import { readCritiques } from '../../store/critiques.js';
import type { RunFinding, RunRecord } from '../../store/run-record.js';
import { reviewsOf, type SnapshotReview } from './approvals.js';
import { type BuildKeys, type CheckKind } from './builds.js';
import { readCheck } from './checks.js';
import { exhibitsOf, ifKept, readLog, screenshotAt, type Exhibit } from './evidence.js';
import type { Place } from './folders.js';
import { lockHolder } from './live.js';
import { freshStartOf, nextOrdersOf, type Order } from './orders.js';
import { lineOf, readRuns, type State } from './runs.js';
import { timelineOf, timelineOfRecord, type Phase } from './timeline.js';
import { orElse } from './tolerance.js';

const CRITIQUES_SEARCHED = 400;

interface Summary {
  kind: 'cycle' | CheckKind;
  state: State;
  title?: string;
  startedAt: string;
  endedAt?: string;
  findings: RunFinding[];
  /** For a check. */
  target?: string;
  /** For a cycle. */
  cycle?: Pick<RunRecord, 'date' | 'agent' | 'dryRun' | 'origin' | 'stage'> & Partial<RunRecord>;
  critique?: string;
  /** The runs that took this one up. */
  takenUpBy: string[];
  orders: Order[];
}

export interface RunDetail extends Summary {
  runId: string;
  findings: (RunFinding & { picture?: Place })[];
  phases: Phase[];
  exhibits: Exhibit[];
  reviews: SnapshotReview[];
  log?: Place;
}

export function readRun(workspace: Workspace<BuildKeys>, runId: string): RunDetail | undefined {
  const summary = summaryOfCheck(workspace, runId) ?? summaryOfCycle(workspace, runId);
  if (!summary) return undefined;
  const logged = orElse([], () =>
    timelineOf(readLog(workspace, runId), summary.state !== 'running', workspace.secrets),
  );
  const { cycle } = summary;
  return {
    ...summary,
    runId,
    findings: summary.findings
      .toSorted((a, b) => a.severity.localeCompare(b.severity))
      .map((finding) => ({ ...finding, picture: screenshotAt(workspace, runId, finding.screenshot) })),
    phases: logged.length === 0 && cycle ? timelineOfRecord(cycle) : logged,
    exhibits: exhibitsOf(workspace, runId),
    reviews: reviewsOf(workspace, runId),
    log: ifKept(workspace, ['logs', runId, 'run.log']),
  };
}

function summaryOfCheck(workspace: Workspace, runId: string): Summary | undefined {
  const check = readCheck(workspace, runId);
  if (!check) return undefined;
  const { kind, state, build, target, startedAt, endedAt, findings } = check;
  const again: Order = { command: 'check', build, scenarios: kind === 'scenarios' };
  const orders = state === 'running' ? [] : [again];
  return { kind, state, title: build, target, startedAt, endedAt, findings, takenUpBy: [], orders };
}

function summaryOfCycle(workspace: Workspace<BuildKeys>, runId: string): Summary | undefined {
  const { history, unfinished } = readRuns(workspace);
  const record = history.findLast((one) => one.runId === runId);
  const cycle = record ?? unfinished.find((one) => one.runId === runId);
  if (!cycle) return undefined;
  const { state, title, startedAt } = lineOf(cycle);
  const summary = { kind: 'cycle' as const, state, title, startedAt, cycle, findings: [], takenUpBy: [], orders: [] };
  if (!record) return state === 'cut-off' ? { ...summary, orders: freshStartOf(workspace, cycle, history) } : summary;
  // A run has its record before it has sent its message.
  if (lockHolder(workspace)?.runId === runId) return { ...summary, state: 'running' };
  const critiques = orElse([], () => readCritiques(workspace, CRITIQUES_SEARCHED));
  return {
    ...summary,
    endedAt: record.endedAt,
    findings: record.findings,
    critique: critiques.findLast((one) => one.runId === runId)?.critique,
    takenUpBy: [...history, ...unfinished].filter(({ origin }) => origin === runId).map((one) => one.runId),
    orders: nextOrdersOf(workspace, record, history),
  };
}
