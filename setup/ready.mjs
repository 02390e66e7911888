import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCheckout, root } from './checkout.mjs';
import { compile, isCompiled } from './compile.mjs';
import { install, isInstalled } from './dependencies.mjs';
import { removeFile } from './file-moves.mjs';

const lockFile = join(root, '.setup.lock');
const LONGEST_SETUP_MS = 20 * 60_000;

/** Installs and compiles whatever a checkout lacks. A warm start only compares versions and file times. */
export async function makeReady() {
  if (!isCheckout || (isInstalled(root) && isCompiled())) return;
  await takeLock();
  try {
    if (!isInstalled(root)) install(root);
    if (!isCompiled()) await compile();
  } finally {
    await removeFile(lockFile);
  }
}

/** Two first starts must not install over each other. */
async function takeLock() {
  for (;;) {
    try {
      return writeFileSync(lockFile, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    await sleep(200);
    if (!isLockInUse()) await removeFile(lockFile);
  }
}

function isLockInUse() {
  try {
    const pid = Number(readFileSync(lockFile, 'utf8'));
    return pid > 0 && process.kill(pid, 0) && Date.now() - statSync(lockFile).mtimeMs < LONGEST_SETUP_MS;
  } catch {
    return false;
  }
}
