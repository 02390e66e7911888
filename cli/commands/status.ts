import { readOutbox } from '../../alerts/outbox.js';
import { describeLeftAlone } from '../../alerts/wording.js';
import { wallTime } from '../../config/calendar.js';
import { slotsOf } from '../../config/cron.js';
import { timeZoneOf } from '../../config/settings.js';
import { cut, oneLine } from '../../config/text.js';
import { openWorkspace, type Workspace } from '../../config/workspace.js';
import { findStarters } from '../../pipeline/schedule/index.js';
import { findUnreadable } from '../../pipeline/unreadable.js';
import { findMissedDays, readRecentHistory } from '../../store/history.js';
import { untoldChanges } from '../../store/left-alone.js';
import type { RunRecord } from '../../store/run-record.js';
import { openPauses } from '../../store/continuations.js';
import { openRuns, waitingPages } from '../../store/unfinished.js';
import { describeAmount } from '../../store/usage.js';
import { paint, paintOutcome, printJson } from '../output.js';
import type { CommonOptions } from '../command.js';

const RECENT_RUNS = 10;

export default async function status(options: CommonOptions): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const state = await gather(workspace);
  if (options.json) printJson(state);
  else
    console.log(
      [...describe(state), ...state.leftAlone.map((one) => oneLine(describeLeftAlone(one, workspace.settings)))].join(
        '\n',
      ),
    );
  return 0;
}

async function gather(workspace: Workspace) {
  const starters = findStarters(workspace);
  const timezone = timeZoneOf(workspace.settings);
  const now = wallTime(new Date(), timezone);
  const history = readRecentHistory(workspace);
  const { alerts, unreadable } = readOutbox(workspace);
  return {
    runs: history.slice(-RECENT_RUNS).reverse(),
    open: openRuns(workspace)
      .all()
      .map(({ runId, stage }) => ({ runId, stage })),
    paused: openPauses(history).map(({ runId, date, idea }) => ({ runId, date, title: idea?.title })),
    missedDays: findMissedDays(workspace, history, now.slice(0, 10)),
    waitingPages: waitingPages(workspace)
      .all()
      .map(({ page }) => page.folder),
    leftAlone: [...untoldChanges(workspace).all(), ...findUnreadable(workspace)],
    next: { at: slotsOf(workspace.settings.schedule.cron).firstAfter(now), timezone, startedBy: await starters },
    unsent: [
      ...alerts.map(({ runId, message, problem }) => ({ runId, headline: message.headline, problem })),
      ...unreadable.map((problem) => ({ runId: null, headline: 'An alert that cannot be read', problem })),
    ],
  };
}

function describe({
  runs,
  open,
  paused,
  missedDays,
  waitingPages,
  next,
  unsent,
}: Awaited<ReturnType<typeof gather>>): string[] {
  const starters = next.startedBy.map(({ name, state }) =>
    state === 'stale' ? `${name} (out of date: see "cyclegate doctor")` : name,
  );
  const by =
    starters.length > 0
      ? `by ${starters.join(' and ')}`
      : 'but no scheduler was found to start it (see "cyclegate schedule --help")';
  return [
    runs.length > 0 ? 'Recent runs' : 'No runs yet. "cyclegate run" makes the first.',
    ...runs.map(
      (run) =>
        `  ${run.date}  ${paintOutcome(run.outcome, 9)}  ${paint('dim', run.runId)}  ${cut(oneLine(summaryOf(run)), 70)}${run.usage ? paint('dim', `  ${describeAmount(run.usage)}`) : ''}`,
    ),
    '',
    ...open.map(({ runId, stage }) => `Running, or cut off: ${runId}${stage ? `, at ${stage}` : ''}`),
    ...paused
      .slice(-3)
      .map(({ runId, title = '' }) => `Paused: ${oneLine(title)}. "cyclegate resume ${runId}" builds it.`),
    ...(missedDays.length > 0 ? [`Days missed since the last run: ${missedDays.length}, from ${missedDays[0]}`] : []),
    ...waitingPages.map((folder) => `Waiting for the next run to finish publishing: ${folder}`),
    `Next run: ${next.at?.replace('T', ' ').replace(/:00$/, '')} ${next.timezone}, ${by}`,
    `Unsent alerts: ${unsent.length || 'none'}`,
    ...unsent.flatMap(({ headline, problem }) => [
      `  ${oneLine(headline)}`,
      ...(problem ? [paint('dim', `    ${oneLine(problem)}`)] : []),
    ]),
  ];
}

function summaryOf({ outcome, dryRun, stage, page, idea, findings, reason, exit, watch }: RunRecord): string {
  const cause = reason ?? findings.find(({ severity }) => severity === 'error')?.message;
  const prefix = watch
    ? `${countsOf(watch)}${cause ? ': ' : ''}`
    : outcome === 'aborted'
      ? `at ${stage}: `
      : outcome === 'crashed'
        ? `exit ${exit}: `
        : '';
  return `${dryRun ? '(dry run) ' : ''}${prefix}${cause ?? page?.title ?? idea?.title ?? ''}`;
}

function countsOf({ targets, new: added, still, fixed, known = [] }: NonNullable<RunRecord['watch']>): string {
  const counts = Object.entries({ new: added, 'still failing': still, fixed, known }).flatMap(([label, { length }]) =>
    length > 0 ? `${length} ${label}` : [],
  );
  return counts.join(', ') || (targets.length === 1 ? (targets[0] ?? '') : `${targets.length} targets`);
}
