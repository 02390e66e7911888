import { join } from 'node:path';
import { z } from 'zod';
import { TranslatedError } from '../config/errors.js';
import { deadlinesOf } from '../config/settings.js';
import { type WholeWorkspace, type Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { removeFile } from '../store/file-moves.js';
import { takeLock, type Release } from '../store/lock.js';
import { signal } from '../store/processes.js';
import { readRecord, writeRecord } from '../store/records.js';
import { rescueIfUnreadable, unreadableFolder } from '../store/unreadable.js';

/** Time for a run that is past its deadline to record that itself. */
const WIND_DOWN_SECONDS = 3;
const SECOND_LOOK_MS = 2000;

const holderSchema = z.object({ runId: z.string(), pid: z.int().min(2), deadline: z.string() });
type Holder = z.infer<typeof holderSchema>;

export interface RunLock {
  release: Release;
  /** The run that held the lock past its deadline, and was killed for it. */
  evicted?: string;
}

const holderFile = ({ paths }: Workspace) => join(paths.memory, 'lock.json');

/** Undefined while another run holds the lock by right. */
export async function takeRunLock(workspace: WholeWorkspace, runId: string): Promise<RunLock | undefined> {
  const inTime = (holder?: Holder) => holder !== undefined && Date.parse(holder.deadline) > Date.now();
  const readHolder = () => readRecord(holderFile(workspace), holderSchema);

  let release = await takeLock(workspace, 'run');
  if (!release && inTime(readHolder())) return undefined;
  // The file may still be that of a dead run, with a new holder just about to replace it.
  release ??= await takeLock(workspace, 'run', SECOND_LOOK_MS);
  const holder = readHolder();
  if (release) return hold(workspace, runId, release);
  if (inTime(holder)) return undefined;

  if (holder) signal(holder.pid, 'SIGKILL');
  release = await takeLock(workspace, 'run', SECOND_LOOK_MS);
  if (release) return { ...hold(workspace, runId, release), evicted: holder?.runId };
  if (inTime(readHolder())) return undefined;
  throw new TranslatedError(say.cycle.lockStuck(holder?.pid));
}

function hold(workspace: WholeWorkspace, runId: string, unlock: Release): RunLock {
  const forget = () => removeFile(holderFile(workspace));
  const seconds = deadlinesOf(workspace.settings).run + WIND_DOWN_SECONDS;
  try {
    rescueIfUnreadable(holderFile(workspace), holderSchema, unreadableFolder(workspace));
    // First, because removing works on a full disk, and a dead run's pid must never be taken for the holder's.
    forget();
    writeRecord(holderFile(workspace), {
      runId,
      pid: process.pid,
      deadline: new Date(Date.now() + seconds * 1000).toISOString(),
    });
  } catch (error) {
    unlock();
    throw error;
  }
  return {
    release() {
      forget();
      unlock();
    },
  };
}
