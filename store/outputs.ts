// Reports have fixed names, and --report may name a folder in which a person keeps things under the same ones.
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Warn } from '../config/errors.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { move } from './file-moves.js';
import { unusedPath, writeAtomically } from './files.js';
import { ifPresent, readText } from './records.js';

/** One file for each output, since the shards of a run may share the folder. */
const digestFileOf = (path: string) => join(dirname(path), '.cyclegate-outputs', `${basename(path)}.sha256`);

/**
 * Lets `write` replace these files and folders. What lies there and is not exactly what an earlier call wrote
 * is first renamed to <name>.bak, and `warn` is told.
 */
export async function replaceOutputs<T>(paths: string[], warn: Warn, write: () => Promise<T>): Promise<T> {
  for (const path of paths) {
    const digest = digestOf(path);
    if (digest === undefined || digest === readText(digestFileOf(path))) continue;
    const backup = unusedPath(`${path}.bak`);
    ifPresent(() => move(path, backup));
    warn(describeBackup(path, backup));
  }
  try {
    return await write();
  } finally {
    for (const path of paths) {
      const digest = digestOf(path);
      if (digest) writeAtomically(digestFileOf(path), digest);
    }
  }
}

export function describeBackup(path: string, backup: string): Text {
  return say.store.keptAsBackup(path, basename(backup));
}

/** Undefined where nothing is. Links are not followed. */
function digestOf(path: string): string | undefined {
  return ifPresent(() => {
    const [stats, hash] = [lstatSync(path), createHash('sha256')];
    if (stats.isDirectory())
      hash.update(
        JSON.stringify(
          readdirSync(path)
            .sort()
            .map((name) => [name, digestOf(join(path, name))]),
        ),
      );
    else if (stats.isFile()) hash.update(readFileSync(path));
    else if (stats.isSymbolicLink()) hash.update(`link to ${readlinkSync(path)}`);
    return hash.digest('hex');
  });
}
