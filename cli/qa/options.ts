import { availableParallelism } from 'node:os';
import { UserError } from '../../config/errors.js';
import { gateOptions, type GateOptions } from '../../config/gate-settings.js';
import type { CommonOptions } from '../command.js';
import type { CiOptions } from './ci-files.js';

export interface QaOptions extends CommonOptions, CiOptions {
  brief?: string;
  shard?: string;
  jobs?: string;
  report?: string;
  basePath?: string;
  allowHost?: string;
  allowWrites?: boolean;
  allowControl?: string;
  throwaway?: boolean;
  start?: string;
  reset?: string;
  storageState?: string;
  login?: string;
  upload?: string;
  baseline?: string;
  updateBaseline?: boolean;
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

const REMEDIES: Partial<Record<keyof GateOptions, [fault: string, remedy: string]>> = {
  maxActions: ['is not a budget', 'Give a whole number from 1 to 20000.'],
  allowHosts: ['is not a list of hosts', 'Write it as cdn.jsdelivr.net,*.example.com.'],
};

/** The flags that stand for settings, under the names of those. */
export function flagsOf(options: QaOptions): GateOptions {
  const { allowHost, allowControl, upload, maxActions } = options;
  const listOf = (text?: string) => text?.split(',').map((one) => one.trim());
  const parsed = gateOptions.strip().safeParse({
    ...options,
    allowHosts: listOf(allowHost),
    allowControls: listOf(allowControl),
    uploads: listOf(upload),
    maxActions: maxActions === undefined ? undefined : Number(maxActions),
  });
  if (parsed.success) return parsed.data;
  const key = parsed.error.issues[0]?.path[0] as keyof GateOptions;
  const name = key.replace(/(Host|Control|upload)s$/, '$1') as keyof QaOptions;
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const [fault, remedy] = REMEDIES[key] ?? ['is empty or too long', 'Give it a value, or leave it out.'];
  throw new UserError(`${flag} ${String(options[name]).trim() || '""'} ${fault}.`, remedy);
}
