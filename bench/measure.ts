import { readdirSync, readFileSync } from 'node:fs';

export interface Figure {
  what: string;
  value: number;
  unit?: string;
  /** The target, if it has one. */
  atMost?: number;
}

/** Times one command. A run that fails is not a figure. */
export async function secondsOf(command: () => Promise<{ exitCode?: number; stderr: string }>): Promise<number> {
  const began = performance.now();
  const { exitCode, stderr } = await command();
  if (exitCode !== 0) throw new Error(`The command failed: ${stderr}`);
  return (performance.now() - began) / 1000;
}

export async function repeat<T>(times: number, measure: (round: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await measure(round));
  return results;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** A process with all below it, counting shared pages once. It needs Linux. */
export function megabytesOf(pid: number | string): number {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
    const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8'),
    );
    return lists
      .join(' ')
      .split(' ')
      .filter(Boolean)
      .reduce((sum, child) => sum + megabytesOf(child), own);
  } catch {
    // It has ended in the meantime.
    return 0;
  }
}
