import { createHash } from 'node:crypto';
import { closeSync, constants, mkdirSync, openSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Workspace } from '../config/workspace.js';

export type Release = () => void;

/**
 * The kernel holds these locks and drops them when their process dies. So none is ever stale,
 * a reused pid means nothing, and taking one needs no room on the disk.
 */
export async function takeLock(
  workspace: Workspace,
  name: 'run' | 'outbox' | 'daemon',
  waitMs = 0,
): Promise<Release | undefined> {
  const giveUpAt = performance.now() + waitMs;
  for (;;) {
    const release = process.platform === 'darwin' ? lockFile(workspace, name) : await listen(workspace, name);
    if (release || performance.now() >= giveUpAt) return release;
    await sleep(100);
  }
}

/** Only one process can listen on a name: an abstract socket on Linux, a named pipe on Windows. */
function listen({ root }: Workspace, name: string): Promise<Release | undefined> {
  mkdirSync(root, { recursive: true });
  const id = `cyclegate-${name}-${createHash('sha256').update(realpathSync.native(root)).digest('hex').slice(0, 32)}`;
  // Some versions of Node pad an abstract name to this length and some do not.
  const address = process.platform === 'win32' ? `\\\\.\\pipe\\${id}` : `\0${id}`.padEnd(108, '-');
  const server = createServer((socket) => socket.destroy()).unref();
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(undefined) : reject(error),
    );
    server.listen(address, () => resolve(() => void server.close()));
  });
}

function lockFile({ paths }: Workspace, name: string): Release | undefined {
  const O_EXLOCK = 0x20;
  mkdirSync(paths.memory, { recursive: true });
  try {
    const file = openSync(join(paths.memory, `.${name}.lock`), constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
    return () => closeSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return undefined;
    throw error;
  }
}
