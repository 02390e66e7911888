// What set-up needs of store/file-moves.ts, which is not compiled yet. That file says why Node's own calls do not do.
import { rename, unlink } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const MOST_TRIES = 100;

/**
 * @param {string} from
 * @param {string} to
 */
export function move(from, to) {
  return outlastingHolds(() => rename(from, to));
}

/** @param {string} path */
export async function removeFile(path) {
  await outlastingHolds(() => unlink(path)).catch((/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code !== 'ENOENT') throw error;
  });
}

/** @param {() => Promise<void>} change */
async function outlastingHolds(change) {
  for (let tries = 1; ; tries++) {
    try {
      return await change();
    } catch (error) {
      const isHeld = /^(EPERM|EBUSY|EACCES)$/.test(/** @type {NodeJS.ErrnoException} */ (error).code ?? '');
      if (process.platform !== 'win32' || !isHeld || tries === MOST_TRIES) throw error;
      await sleep(100);
    }
  }
}
