import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../config/package-root.js';
import { removeFile } from '../store/file-moves.js';
import { readText } from '../store/records.js';

/**
 * Runs one cycle in a process of its own, so that it reads the settings and the code as they are now, and leaks nothing into the daemon.
 * `hasStarted` is false if it died before it could take charge of its own ending.
 */
export async function launchRun(
  root: string,
  flags: string[],
  stop: AbortSignal,
): Promise<{ exit: string; hasStarted: boolean }> {
  const receipt = join(tmpdir(), `cyclegate-receipt-${randomUUID()}`);
  const wrapper = spawn(
    process.execPath,
    [join(packageRoot, 'scripts/cyclegate.mjs'), 'run', '--workspace', root, ...flags],
    {
      env: { ...process.env, CYCLEGATE_RECEIPT: receipt },
      stdio: ['ignore', 'inherit', 'inherit'],
    },
  );
  const passOn = () => wrapper.kill('SIGTERM');
  stop.addEventListener('abort', passOn);
  const exit = await new Promise<string>((resolve) => {
    wrapper.once('exit', (code, signal) => resolve(String(signal ?? code)));
    wrapper.once('error', () => resolve('127'));
  });
  stop.removeEventListener('abort', passOn);
  const hasStarted = readText(receipt) !== '';
  removeFile(receipt);
  return { exit, hasStarted };
}
