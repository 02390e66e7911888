import { availableParallelism } from 'node:os';
import { UserError } from '../../config/errors.js';
import { gateSettingsSchema, type GateSettings } from '../../config/gate-settings.js';
import type { CommonOptions } from '../cli/command.js';

export interface QaOptions extends CommonOptions {
  brief?: string;
  shard?: string;
  jobs?: string;
  junit?: string;
  report?: string;
  basePath?: string;
  allowHost?: string;
  allowWrites?: boolean;
  maxActions?: string;
  snapshots?: string;
  updateSnapshots?: boolean;
}

/** Each page under test holds a browser process, so more than this would cost more memory than it saves time. */
const MOST_JOBS = 4;

/** Every nth target, so that the shards of one list are apart and together hold it all. */
export function shardOf<Item>(items: readonly Item[], shard = '1/1'): Item[] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(shard.trim())?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count)
    throw new UserError(`"${shard}" is not a shard.`, 'Write --shard 2/4 for the second of four.');
  return items.filter((_, place) => place % count === index - 1);
}

export function jobsOf({ jobs }: QaOptions): number {
  if (jobs === undefined) return Math.min(MOST_JOBS, availableParallelism());
  if (/^[1-9]\d?$/.test(jobs)) return Number(jobs);
  throw new UserError(`--jobs ${jobs} is not a number of pages.`, 'Give a whole number from 1 to 99.');
}

/** The workspace's settings, with the flags on top. */
export function settingsOf({ allowHost, allowWrites, maxActions }: QaOptions, settings: GateSettings): GateSettings {
  const parsed = gateSettingsSchema.safeParse({
    ...settings,
    allowHosts: [...settings.allowHosts, ...(allowHost?.split(',').map((host) => host.trim()) ?? [])],
    allowWrites: allowWrites ?? settings.allowWrites,
    maxActions: maxActions === undefined ? settings.maxActions : Number(maxActions),
  });
  if (parsed.success) return parsed.data;
  throw parsed.error.issues[0]?.path[0] === 'maxActions'
    ? new UserError(`--max-actions ${maxActions} is not a budget.`, 'Give a whole number from 1 to 20000.')
    : new UserError(`--allow-host ${allowHost} is not a list of hosts.`, 'Write it as cdn.jsdelivr.net,*.example.com.');
}
