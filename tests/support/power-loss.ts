import { setTimeout as sleep } from 'node:timers/promises';
import { signal } from '../../store/processes.js';

/** Stops the processes that `find` lists. One can fork between the look and the stop, so it looks until none is new. */
export async function freeze(find: () => { pid: number }[]) {
  const frozen = new Set<number>();
  for (;;) {
    const running = find().filter(({ pid }) => !frozen.has(pid));
    if (running.length === 0) return [...frozen];
    for (const { pid } of running) {
      signal(pid, 'SIGSTOP');
      frozen.add(pid);
    }
    // A fork or an exec that is under way ends first, and until then its process cannot be recognised.
    await sleep(100);
  }
}

/** Kills them as a power loss would: none lives to see another die. Returns their pids. */
export async function killAtOnce(find: () => { pid: number }[]) {
  const pids = await freeze(find);
  for (const pid of pids) signal(pid, 'SIGKILL');
  return pids;
}
