// What a run has left in logs/, for as long as it is kept.
import { closeSync, openSync, readSync } from 'node:fs';
import type { Workspace } from '../../config/workspace.js';
import { locateFile, namesIn, type Place } from './folders.js';
import { orElse } from './tolerance.js';

const MOST_LOG_BYTES = 8_000_000;

/** What the gate left of one page: the first, a repaired one or a watched target. */
export interface Exhibit {
  /** Such as "repair-1". Undefined for the run's first page. */
  part?: string;
  phone?: Place;
  desktop?: Place;
  report?: Place;
  page?: Place;
}

export function exhibitsOf(workspace: Workspace, runId: string): Exhibit[] {
  const parts = namesIn(workspace, ['logs', runId])
    .filter((name) => /^(repair|target)-\d+$/.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return [undefined, ...parts].flatMap((part) => {
    const find = (...names: string[]) => ifKept(workspace, ['logs', runId, ...(part ? [part] : []), ...names]);
    const files = {
      phone: find('phone.png'),
      desktop: find('desktop.png'),
      report: find('report.html'),
      page: find('page', 'index.html'),
    };
    return Object.values(files).some(Boolean) ? { part, ...files } : [];
  });
}

/** A record holds the full path, and the workspace may have moved since. */
export function screenshotAt(workspace: Workspace, runId: string, path = ''): Place | undefined {
  const names = path.split(/[\\/]/);
  return names.includes(runId) ? ifKept(workspace, ['logs', ...names.slice(names.lastIndexOf(runId))]) : undefined;
}

export function ifKept(workspace: Workspace, place: Place): Place | undefined {
  return locateFile(workspace, place) && place;
}

/** Of a log that has run wild, only the end. */
export function readLog(workspace: Workspace, runId: string): string {
  const log = locateFile(workspace, ['logs', runId, 'run.log']);
  if (!log) return '';
  return orElse('', () => {
    const bytes = Buffer.alloc(Math.min(log.size, MOST_LOG_BYTES));
    const file = openSync(log.path, 'r');
    try {
      return bytes.toString('utf8', 0, readSync(file, bytes, 0, bytes.length, log.size - bytes.length));
    } finally {
      closeSync(file);
    }
  });
}
