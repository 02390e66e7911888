// Which entry of a baseline belongs to a target.
import { relative } from 'node:path';
import { isUrl } from '../../config/target-settings.js';
import type { BaselineFile } from './file.js';

type Entry = BaselineFile['targets'][number];

/** The same on every machine: a path starts at `from`, and a URL has no login and no query, which may hold a key. */
export function nameOf(address: string, from: string): string {
  if (isUrl(address))
    return address
      .replace(/^(\w+:\/\/)[^/?#]*@/, '$1')
      .replace(/\?[^#]*/, '')
      .replace(/\/$/, '');
  const path = relative(from, address).replaceAll('\\', '/');
  return path.replace(/(^|\/)index\.html$/, '') || '.';
}

/** A server on this machine takes whatever port is free. */
export function withoutPort(name: string): string {
  return name.replace(/^(https?:\/\/)(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?=[/#]|$)/i, '$1localhost');
}

/**
 * Its own, or else one of another port that is not among `others`. That is the same app if they share a fault.
 * Without that proof a lone one is still compared with, but never replaced.
 */
export function entryFor(
  { targets }: BaselineFile,
  name: string,
  { others, fingerprints, isUpdate }: { others: string[]; fingerprints: string[]; isUpdate: boolean },
): Entry | undefined {
  const own = targets.find(({ target }) => target === name);
  if (own) return own;
  const shared = ({ findings }: Entry) => findings.filter((one) => fingerprints.includes(one.fingerprint)).length;
  const [best, second] = targets
    .filter(({ target }) => withoutPort(target) === withoutPort(name) && !others.includes(target))
    .sort((a, b) => shared(b) - shared(a));
  return best && (shared(best) > 0 || (!second && !isUpdate)) ? best : undefined;
}
