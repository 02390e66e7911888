// The only files that the dashboard gives out: those of a published page, and those of a run in logs/.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../../config/workspace.js';
import { orElse } from './tolerance.js';

/** A path by its names. The first is "site" or "logs". */
export type Place = string[];

/** Not hidden, not a way up, and nothing that some system reads as a separator, a drive or a stream. */
const PLAIN_NAME = /^[^./\\:\0][^/\\:\0]*$/;

/** Undefined unless it is there, and reached through no link. */
export function locate({ paths }: Workspace, [area, ...names]: Place): string | undefined {
  const top = area === 'site' ? paths.site : area === 'logs' ? paths.logs : undefined;
  if (top === undefined || names.length === 0 || !names.every((name) => PLAIN_NAME.test(name))) return undefined;
  return orElse(undefined, () => {
    const path = join(realpathSync.native(top), ...names);
    return realpathSync.native(path) === path ? path : undefined;
  });
}

export function locateFile(workspace: Workspace, place: Place): { path: string; size: number } | undefined {
  const path = locate(workspace, place);
  const stats = path === undefined ? undefined : orElse(undefined, () => statSync(path));
  return path !== undefined && stats?.isFile() ? { path, size: stats.size } : undefined;
}

export function namesIn(workspace: Workspace, place: Place): string[] {
  const path = locate(workspace, place);
  return path === undefined ? [] : orElse([], () => readdirSync(path));
}
