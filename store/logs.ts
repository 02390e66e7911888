import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../config/calendar.js';
import type { Workspace } from '../config/workspace.js';
import { removeTree } from './file-moves.js';
import { ifPresent } from './records.js';
import { isRunId, newRunId } from './run-record.js';

const REPORT_KINDS = ['qa', 'scenarios', 'spec', 'walkthrough'] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

const isOwnName = (name: string) => isRunId(name.replace(new RegExp(`^(${REPORT_KINDS.join('|')})-`), ''));

/** Named like a run, so that it is pruned with old logs. */
export function newReportFolder(workspace: Workspace, kind: ReportKind): string {
  return logFolderOf(workspace, `${kind}-${newRunId()}`);
}

export function logFolderOf({ paths }: Workspace, runId: string): string {
  return join(paths.logs, runId);
}

export function logFileOf(workspace: Workspace, runId: string): string {
  return join(logFolderOf(workspace, runId), 'run.log');
}

/** The page as lint read it. */
export function keptPageOf(workspace: Workspace, runId: string): string {
  return join(logFolderOf(workspace, runId), 'page');
}

/** Takes only folders with a name that Cyclegate gives. The user may keep other things in logs/, such as a renamed run. */
export function pruneLogs({ paths, settings }: Workspace<'logs'>): void {
  const oldest = Date.now() - settings.logs.keepDays * DAY_MS;
  for (const entry of ifPresent(() => readdirSync(paths.logs, { withFileTypes: true })) ?? []) {
    const folder = join(paths.logs, entry.name);
    if (entry.isDirectory() && isOwnName(entry.name) && lstatSync(folder).mtimeMs < oldest) removeTree(folder);
  }
}
