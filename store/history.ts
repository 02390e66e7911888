import { join } from 'node:path';
import { addDays, today } from '../config/calendar.js';
import { slotsOf } from '../config/cron.js';
import { timeZoneOf } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import { appendLine } from './files.js';
import { parseLines, parseRecord, readText, refuseNewerFormats, serialize } from './records.js';
import { runRecordSchema, withMessageCut, type LeftAlone, type RunRecord } from './run-record.js';
import { scanCache, unreadableLines } from './unreadable.js';

const MAX_STORED_FINDINGS = 20;
const RECENT_ATTEMPTS = 100;
const MAX_MISSED_DAYS = 366;

const historyFile = ({ paths }: Workspace) => join(paths.memory, 'runs.jsonl');

/** Every ending, oldest first. */
export function readHistory(workspace: Workspace): RunRecord[] {
  return parseLines(readText(historyFile(workspace)), runRecordSchema, historyFile(workspace));
}

/** The end of the history, far enough back for any daily question. Its cost hardly grows with the years. */
export function readRecentHistory(workspace: Workspace): RunRecord[] {
  const lines = readText(historyFile(workspace)).split('\n');
  const recent: RunRecord[] = [];
  for (let attempts = 0; attempts < RECENT_ATTEMPTS && lines.length > 0;) {
    const record = parseRecord(lines.pop() ?? '', runRecordSchema, historyFile(workspace));
    if (record) recent.push(record);
    if (record && isAttempt(record)) attempts++;
  }
  refuseNewerFormats(lines, historyFile(workspace));
  return recent.reverse();
}

export function unreadableHistory(workspace: Workspace): LeftAlone[] {
  return unreadableLines(historyFile(workspace), runRecordSchema, scanCache(workspace, 'runs'));
}

export function findInHistory(workspace: Workspace, runId: string): RunRecord | undefined {
  const lines = readText(historyFile(workspace)).split('\n');
  const mentions = lines.filter((line) => line.includes(runId)).join('\n');
  return parseLines(mentions, runRecordSchema, historyFile(workspace)).find((record) => record.runId === runId);
}

/** History is kept for ever, so it takes the first findings only, errors first. The run's log has them all. */
export function appendToHistory(workspace: Workspace, record: RunRecord): void {
  const findings = record.findings
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MAX_STORED_FINDINGS)
    .map((finding) => withMessageCut(finding, 1000));
  appendLine(historyFile(workspace), serialize({ ...record, findings }));
}

/** Whether the run tried to do its day's work. */
export function isAttempt(record: RunRecord): boolean {
  return !record.dryRun && record.outcome !== 'skipped';
}

/** Days on the schedule between the last attempt and `date`. */
export function findMissedDays({ settings }: Workspace<'schedule'>, history: RunRecord[], date: string): string[] {
  const attempted = history
    .filter(isAttempt)
    .map((record) => record.date)
    .sort();
  const last = attempted.findLast((day) => day <= date);
  // A run that fills in an earlier day names none: the run after the gap already has.
  const isBackfill = last !== attempted.at(-1) && date < today(timeZoneOf(settings));
  if (last === undefined || isBackfill) return [];
  const missed: string[] = [];
  for (let day = addDays(date, -1); day > last && missed.length < MAX_MISSED_DAYS; day = addDays(day, -1)) {
    if (slotsOf(settings.schedule.cron).isOn(day)) missed.unshift(day);
  }
  return missed;
}
