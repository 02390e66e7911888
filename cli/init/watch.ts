// The answers of someone who only guards an app, as an entry of `targets`.
import { isAbsolute, relative } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl, placeOf } from '../../config/target-settings.js';
import { flagsOf, type QaOptions } from '../qa/options.js';

export interface WatchAnswers extends Pick<
  QaOptions,
  'start' | 'login' | 'storageState' | 'baseline' | 'allowHost' | 'allowWrites'
> {
  watch?: string;
}

/** The list with that target added, or with its entry changed. Paths are given from here, and kept from `root`. */
export function withWatched(targets: unknown, answers: WatchAnswers, root: string): unknown {
  const { watch, ...rest } = answers;
  const given = Object.entries(flagsOf(rest)).filter(([, value]) => value !== undefined);
  if (watch === undefined) {
    if (given.length === 0) return targets;
    throw new UserError('Those flags are settings of one target, and none is named.', 'Name it with --watch TARGET.');
  }
  const fromRoot = (path: string) => (isAbsolute(path) ? path : relative(root, path).replaceAll('\\', '/') || '.');
  const address = requireTarget(watch.trim());
  const own = Object.fromEntries(
    given.map(([key, value]) => [key, /^(login|storageState|baseline)$/.test(key) ? fromRoot(value as string) : value]),
  );
  // The settings' own check says what is wrong with anything but a list.
  if (targets !== undefined && !Array.isArray(targets)) return targets;
  const list: unknown[] = targets ?? [];
  const entries = list.map((one) => (typeof one === 'string' ? { target: one } : (one as { target?: unknown } | null)));
  const at = entries.findIndex(
    (one) => typeof one?.target === 'string' && placeOf(one.target, root) === placeOf(address, '.'),
  );
  // There is one way in.
  const noLogin = ('login' in own || 'storageState' in own) && { login: undefined, storageState: undefined };
  const entry = { target: isUrl(address) ? address : fromRoot(address), ...entries[at], ...noLogin, ...own };
  if (at < 0) return [...list, entry];
  return given.length > 0 ? list.with(at, entry) : list;
}

/** A folder need not exist yet, since a build may make it. */
function requireTarget(target: string): string {
  const lacksScheme = /^(localhost|[\w.-]+:\d+)(\/|$)/i.test(target);
  if (target && !lacksScheme && (!isUrl(target) || URL.canParse(target))) return target;
  throw new UserError('That is no folder and no URL.', 'Write it as dist, or as http://localhost:3000.');
}
