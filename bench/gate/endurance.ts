// 200 pages through one browser. It needs Linux, for the memory of other processes.
import pLimit from 'p-limit';
import { median, megabytesOf, type Figure } from '../measure.js';
import { openBuiltGate, pages } from './pages.js';

const [PAGES_A_ROUND, ROUNDS] = [25, 8];

export default async function endurance(): Promise<Figure[]> {
  const round = pages.filter((page) => !page.endsWith('hang')).slice(0, PAGES_A_ROUND);
  const gate = await openBuiltGate();
  const limit = pLimit(2);
  const rounds: { seconds: number; megabytes: number[] }[] = [];
  while (rounds.length < ROUNDS) {
    const megabytes: number[] = [];
    const sampler = setInterval(() => megabytes.push(megabytesOf(process.pid)), 1000);
    const began = performance.now();
    await Promise.all(round.map((page) => limit(() => gate.check(page))));
    clearInterval(sampler);
    rounds.push({ seconds: (performance.now() - began) / 1000 / round.length, megabytes });
  }
  await gate.close();
  const [first, last] = [rounds[0], rounds[ROUNDS - 1]];
  return [
    { what: `time a page, first ${round.length}`, value: first.seconds, unit: 's' },
    { what: `time a page, last ${round.length} of ${round.length * ROUNDS}`, value: last.seconds, unit: 's' },
    { what: 'memory, first round (median)', value: median(first.megabytes), unit: 'MB' },
    { what: 'memory, last round (median)', value: median(last.megabytes), unit: 'MB' },
    {
      what: 'memory at its peak',
      value: Math.max(...rounds.flatMap(({ megabytes }) => megabytes)),
      unit: 'MB',
      atMost: 1500,
    },
  ];
}
