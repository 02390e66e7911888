// Which runs are at work. It never tries the run lock: a run that came in that moment would be skipped.
import { uptime } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../../config/workspace.js';
import { readRecord } from '../../store/records.js';
import { openRuns, type OpenRun } from '../../store/unfinished.js';
import { orElse } from './tolerance.js';

const BOOT_MARGIN_MS = 60_000;

const holderSchema = z.object({ runId: z.string(), pid: z.int().min(1), deadline: z.string() });

export type Unfinished = Omit<OpenRun, 'scratch'> & { state: 'running' | 'cut-off' };

/** The wrapper that holds the run lock by right. It holds it until its message is sent, which is after its record. */
export function lockHolder(workspace: Workspace): z.infer<typeof holderSchema> | undefined {
  const holder = orElse(undefined, () => readRecord(join(workspace.paths.memory, 'lock.json'), holderSchema));
  if (!holder || !(Date.parse(holder.deadline) > Date.now())) return undefined;
  const startedAt = orElse(undefined, () => openRuns(workspace).read(holder.runId))?.startedAt;
  return isStillRunning(holder.pid, startedAt) ? holder : undefined;
}

/** Runs that began and have no record yet. */
export function unfinishedRuns(workspace: Workspace): Unfinished[] {
  const open = openRuns(workspace);
  const runs = orElse([], () => open.ids()).flatMap((runId) => orElse(undefined, () => open.read(runId)) ?? []);
  const holder = lockHolder(workspace);
  return runs.map(({ scratch, ...run }) => ({ ...run, state: run.runId === holder?.runId ? 'running' : 'cut-off' }));
}

/** After a restart of the machine, the pid is another program's. */
export function isStillRunning(pid: number, startedAt = ''): boolean {
  if (Date.parse(startedAt) < Date.now() - uptime() * 1000 - BOOT_MARGIN_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
