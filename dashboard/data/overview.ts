import { asText } from '../../alerts/message.js';
import { readOutbox } from '../../alerts/outbox.js';
import { isTelegramSet } from '../../alerts/telegram.js';
import { wallTime } from '../../config/calendar.js';
import { slotsOf } from '../../config/cron.js';
import { isWatching } from '../../config/device-settings.js';
import { maskAll } from '../../config/secrets.js';
import { timeZoneOf } from '../../config/settings.js';
import type { Workspace } from '../../config/workspace.js';
import { findMissedDays, isAttempt } from '../../store/history.js';
import { isFailure } from '../../store/run-record.js';
import { openPauses } from '../../store/continuations.js';
import type { BuildKeys } from './builds.js';
import { Calendar } from './calendar.js';
import { runningChecks } from './checks.js';
import { lockHolder } from './live.js';
import { freshStartOf, nextOrdersOf } from './orders.js';
import { readRun } from './run.js';
import { lineOf, linesOf, readRuns, type Runs } from './runs.js';

const RECENT_RUNS = 10;
/** An older pause or abort no longer asks for an answer. Its own page still has the buttons. */
const OPEN_FOR_RUNS = 7;
const MOST_ALERTS = 20;

export type Overview = ReturnType<typeof readOverview>;
export type DayDetail = ReturnType<typeof readDay>;

export function readOverview(workspace: Workspace<BuildKeys | 'schedule'>, wantedMonth?: string) {
  const { settings } = workspace;
  const runs = readRuns(workspace);
  const calendar = new Calendar(settings, runs);
  const month = wantedMonth ?? calendar.today.slice(0, 7);
  const months = Array.from({ length: 12 }, (_, index) => `${month.slice(0, 5)}${String(index + 1).padStart(2, '0')}`);
  const live = [lockHolder(workspace), ...runningChecks(workspace)].flatMap(
    (one) => (one && readRun(workspace, one.runId)) ?? [],
  );
  // Days that were missed before it are that run's to announce.
  const hasOpenRun = runs.unfinished.some(({ dryRun }) => !dryRun);
  return {
    today: calendar.day(calendar.today),
    nextSlot: slotsOf(settings.schedule.cron).firstAfter(wallTime(new Date(), timeZoneOf(settings))),
    isWatching: isWatching(settings),
    hasTelegram: isTelegramSet(workspace.env),
    live,
    waiting: waitingRuns(workspace, runs),
    cutOff: runs.unfinished
      .filter(({ state }) => state === 'cut-off')
      .map((run) => ({ ...lineOf(run), orders: freshStartOf(workspace, run, runs.history) })),
    missedDays: hasOpenRun ? [] : findMissedDays(workspace, runs.history, calendar.today),
    unsent: unsentAlerts(workspace),
    calendar: {
      month,
      today: calendar.today,
      first: calendar.first.slice(0, 7),
      last: calendar.last.slice(0, 7),
      days: calendar.month(month),
      usage: calendar.usageIn(month),
      year: months.map((one) => ({ month: one, states: calendar.month(one).map(({ state }) => state ?? null) })),
    },
    recent: linesOf(runs, RECENT_RUNS),
    problems: runs.problems,
  };
}

export function readDay(workspace: Workspace<'scenarios' | 'schedule' | 'targets'>, date: string) {
  const runs = readRuns(workspace);
  const calendar = new Calendar(workspace.settings, runs);
  return {
    day: calendar.day(date),
    canRun: date <= calendar.today && !isWatching(workspace.settings),
    runs: linesOf(runs, 200, date),
    problems: runs.problems,
  };
}

/** The latest pause and the latest failure, if their days still have no page and no watch has passed since. */
function waitingRuns(workspace: Workspace<BuildKeys>, { history, unfinished }: Runs) {
  const attempts = history.filter(isAttempt).slice(-OPEN_FOR_RUNS);
  const recent = attempts.slice(attempts.findLastIndex(({ outcome }) => outcome === 'passed') + 1);
  const isOpen = ({ runId, date }: { runId: string; date: string }) =>
    !recent.some((other) => other.date === date && other.outcome === 'published') &&
    ![...recent, ...unfinished].some(({ origin }) => origin === runId);
  const latest = [openPauses(recent), recent.filter(isFailure)];
  return latest
    .flatMap((records) => records.findLast(isOpen) ?? [])
    .map((record) => ({
      ...lineOf(record),
      paidTech: record.idea?.paidTech ?? [],
      freeIdea: record.freeIdeas?.[0]?.title,
      orders: nextOrdersOf(workspace, record, history),
    }))
    .filter(({ orders }) => orders.length > 0);
}

function unsentAlerts(workspace: Workspace) {
  const { alerts, unreadable } = readOutbox(workspace);
  const shown = maskAll(alerts.slice(-MOST_ALERTS).reverse(), workspace.secrets);
  return {
    count: alerts.length + unreadable.length,
    alerts: shown.map(({ message, problem, translations }) => ({
      // The dashboard has its own icons, and a server's browser may have no emoji.
      headline: message.headline.replace(/^\p{Extended_Pictographic}\S* /u, ''),
      text: asText({ ...message, headline: '' }),
      problem,
      translations,
    })),
    unreadable: unreadable.slice(0, MOST_ALERTS),
  };
}
