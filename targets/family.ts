// Ends a shell command with all that it started, however this process itself ends.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../config/package-root.js';
import { listProcesses } from '../store/process-list.js';
import { killFamily, killTreeOnWindows, signal } from '../store/processes.js';

/** Time to stop containers and close databases. */
const GRACE_MS = 5000;
const REAPER = join(packageRoot, 'dist/targets/reaper.js');

export interface Family {
  /** The shell. */
  leader?: number;
  /** Text that is in the environment of each member. */
  mark: string;
  since: number;
}

export async function endFamily({ leader, mark, since }: Family): Promise<void> {
  // Windows has no gentler way, and shows no environment.
  if (process.platform !== 'win32') {
    const living = () =>
      listProcesses(new Date(since)).filter(({ group, text }) => group === leader || text.includes(mark));
    for (const { pid } of living()) signal(pid, 'SIGTERM');
    const limit = performance.now() + GRACE_MS;
    while (living().length > 0 && performance.now() < limit) await sleep(50);
  } else if (leader !== undefined && listProcesses(new Date(since)).some(isShell(leader))) {
    killTreeOnWindows(leader);
  }
  await killFamily({ leaders: leader === undefined ? [] : [leader], mark, since: new Date(since) });
}

/** Windows hands a dead shell's pid on at once. */
function isShell(leader: number) {
  return ({ pid, text }: { pid: number; text: string }) => pid === leader && text.includes('/d /s /c');
}

export function newFamily(): Family {
  return { mark: randomBytes(12).toString('hex'), since: Date.now() };
}

/**
 * Until `untie` is called, the family that `start` begins does not outlive this process, even if that is killed.
 * The reaper is there first, so that no moment is left in which a kill would leave the family running.
 */
export function startTied<Started extends { family: Family }>(
  start: (family: Family) => Started,
): { started: Started; untie: () => void } {
  const reaper = spawn(process.execPath, [REAPER], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  reaper.on('error', () => undefined).unref();
  (reaper.stdin.on('error', () => undefined) as Socket).unref();
  const family = newFamily();
  reaper.stdin.write(`${JSON.stringify(family)}\n`);
  const started = start(family);
  const input = JSON.stringify(started.family);
  reaper.stdin.write(input);
  // Playwright answers Ctrl-C with process.exit(). The port must be free by the time the prompt is back.
  const onExit = (): void => {
    spawnSync(process.execPath, [REAPER], { input, windowsHide: true });
    reaper.kill('SIGKILL');
  };
  process.once('exit', onExit);
  function untie(): void {
    process.off('exit', onExit);
    reaper.kill('SIGKILL');
  }
  return { started, untie };
}
