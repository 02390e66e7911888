import { spawnSync, type ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses, type ProcessInfo } from './process-list.js';
import { systemProgram } from './windows-tools.js';

interface Family {
  /** Processes that were started with a group of their own. They may be dead already. */
  leaders?: number[];
  /** Text that only this family has in its command lines or environments. */
  mark?: string;
  since: Date;
}

const MAX_ROUNDS = 20;
const TASKKILL_MS = 30_000;

/** Kills the family and all that it started, also what has left its group or lost its parent. */
export async function killFamily({ leaders = [], mark, since }: Family): Promise<void> {
  const elders = new Set(leaders);
  // A process can fork between the look and the kill, so look again until none is left.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const others = listProcesses(since).filter(({ pid }) => pid !== process.pid);
    const marked = others.filter(({ text }) => mark !== undefined && text.includes(mark));
    // Windows hands a dead leader's pid on at once. Elsewhere it is not reused while its group lives.
    const unclaimed = [...elders].filter((elder) => !others.some(({ pid, group }) => pid === elder && group !== elder));
    const members = withOffspring(marked, unclaimed, others);
    if (members.length === 0) return;
    for (const { pid } of members) {
      signal(pid, 'SIGKILL');
      // On Windows, the pid of its dead parent is all that tells whose a process is.
      elders.add(pid);
    }
    await sleep(25);
  }
}

/**
 * Signals a child. Windows has neither signals nor groups, and a process whose parent and grandparent are dead cannot
 * be traced. So there the whole tree is ended at once, while it still hangs together.
 */
export function stopChild(child: ChildProcess, name: NodeJS.Signals): void {
  const isRunning = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
  if (process.platform === 'win32' && isRunning) killTreeOnWindows(Number(child.pid));
  child.kill(name);
}

export function killTreeOnWindows(pid: number): void {
  const options = { stdio: 'ignore', timeout: TASKKILL_MS, windowsHide: true } as const;
  spawnSync(systemProgram('taskkill.exe'), ['/pid', String(pid), '/T', '/F'], options);
}

/** A process that is already gone is no fault. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // Gone, or not ours to end.
  }
}

function withOffspring(found: ProcessInfo[], leaders: number[], all: ProcessInfo[]): ProcessInfo[] {
  const pids = new Set([...leaders, ...found.map(({ pid }) => pid)]);
  const more = all.filter(
    (other) => !found.includes(other) && (pids.has(other.parent) || (other.group && pids.has(other.group))),
  );
  return more.length === 0 ? found : withOffspring([...found, ...more], leaders, all);
}
