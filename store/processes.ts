import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses, type ProcessInfo } from './process-list.js';

interface Family {
  /** Processes that were started with a group of their own. They may be dead already. */
  leaders?: number[];
  /** Text that only this family has in its command lines or environments. */
  mark?: string;
  since: Date;
}

const MAX_ROUNDS = 20;

/** Kills the family and all that it started, also what has left its group or lost its parent. */
export async function killFamily({ leaders = [], mark, since }: Family): Promise<void> {
  // A process can fork between the look and the kill, so look again until none is left.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const others = listProcesses(since).filter(({ pid }) => pid !== process.pid);
    const marked = others.filter(
      ({ pid, text }) => leaders.includes(pid) || (mark !== undefined && text.includes(mark)),
    );
    const members = withOffspring(marked, leaders, others);
    if (members.length === 0) return;
    for (const { pid } of members) signal(pid, 'SIGKILL');
    await sleep(25);
  }
}

/** A negative pid names a group. A process that is already gone is no fault. */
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
    ({ pid, parent, group }) => !pids.has(pid) && (pids.has(parent) || (group && pids.has(group))),
  );
  return more.length === 0 ? found : withOffspring([...found, ...more], leaders, all);
}
