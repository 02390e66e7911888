import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import type { Env } from '../config/env.js';
import { couldNot, type Warn } from '../config/errors.js';
import { packageRoot } from '../config/package-root.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { removeTree } from './file-moves.js';
import { killFamily } from './processes.js';

const SCRATCH_NAME = /^cyclegate-[0-9a-f]{12}$/;

/** A private folder outside the site, the workspace and the checkout, so that an agent finds none of them above it. */
export function makeScratch({ root, paths }: Workspace): string {
  const system =
    process.platform === 'win32' ? [join(process.env.SystemRoot ?? 'C:\\Windows', 'Temp')] : ['/tmp', '/var/tmp'];
  const real = (folders: string[]) =>
    folders.filter((folder) => existsSync(folder)).map((folder) => realpathSync.native(folder));
  const avoided = real([root, paths.site, packageRoot]);
  const parent =
    real([tmpdir(), ...system]).find((place) => !avoided.some((folder) => isInside(place, folder))) ?? tmpdir();
  const scratch = join(parent, `cyclegate-${randomBytes(6).toString('hex')}`);
  mkdirSync(scratch, { mode: 0o700 });
  mkdirSync(tempFolder(scratch));
  return scratch;
}

/** Every process of a run inherits these. So its temporary files go with the run, and it can be found afterwards. */
export function scratchEnv(scratch: string): Env {
  const folder = tempFolder(scratch);
  return process.platform === 'win32' ? { TEMP: folder, TMP: folder } : { TMPDIR: folder };
}

// Tidying up never throws: on Windows a listing can fail and a folder can be held, and neither may cost a result.
export async function killRunProcesses(
  scratch: string,
  since: Date,
  { leaders, warn }: { leaders?: number[]; warn?: Warn } = {},
): Promise<void> {
  if (!SCRATCH_NAME.test(basename(scratch))) return;
  await killFamily({ mark: tempFolder(scratch), since, leaders }).catch((error: unknown) =>
    warn?.(couldNot(say.store.lookForLeftovers, error)),
  );
}

export function removeScratch(scratch: string, warn?: Warn): void {
  try {
    // The path may come from a stored record.
    if (SCRATCH_NAME.test(basename(scratch))) removeTree(scratch);
  } catch (error) {
    warn?.(couldNot(say.store.remove(scratch), error));
  }
}

/** A process that has this path in its environment or its command line is the run's. Windows shows only the latter. */
export function tempFolder(scratch: string): string {
  return join(scratch, 'tmp');
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
