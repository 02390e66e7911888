import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../config/calendar.js';
import type { Workspace } from '../config/workspace.js';
import { ifPresent } from './records.js';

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

/** Takes only folders that are named after a run: the user may keep other things in logs/. */
export function pruneLogs({ paths, settings }: Workspace): void {
  const oldest = Date.now() - settings.logs.keepDays * DAY_MS;
  for (const name of ifPresent(() => readdirSync(paths.logs)) ?? []) {
    const folder = join(paths.logs, name);
    if (/\d{8}-\d{6}-[0-9a-f]{4}/.test(name) && lstatSync(folder).mtimeMs < oldest)
      rmSync(folder, { recursive: true, force: true });
  }
}
