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
