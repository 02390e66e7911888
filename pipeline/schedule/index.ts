import { existsSync } from 'node:fs';
import type { WholeWorkspace } from '../../config/workspace.js';
import { takeLock } from '../../store/lock.js';
import { cron } from './cron.js';
import type { Scheduler } from './entry.js';
import { launchd } from './launchd.js';
import { systemd } from './systemd.js';
import { windows } from './windows.js';

export const SCHEDULERS = new Map<string, Scheduler>(Object.entries({ cron, systemd, launchd, windows }));

export interface Starter {
  name: string;
  state: 'current' | 'stale';
}

/** Whatever on this machine is set to start the workspace's runs. */
export async function findStarters(workspace: WholeWorkspace): Promise<Starter[]> {
  if (!existsSync(workspace.root)) return [];
  const here = [...SCHEDULERS].filter(([, scheduler]) => scheduler.platforms.includes(process.platform));
  const entries = await Promise.all(
    // A scheduler whose tool is not installed starts nothing.
    here.map(async ([name, scheduler]) => ({
      name,
      state: await scheduler.inspect(workspace).catch(() => 'absent' as const),
    })),
  );
  const release = await takeLock(workspace, 'daemon');
  release?.();
  return [...entries, { name: 'daemon', state: release ? 'absent' : 'current' }].filter(
    (entry): entry is Starter => entry.state !== 'absent',
  );
}
