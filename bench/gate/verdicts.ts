// Whether verdicts are right, and the same from run to run. Every second run has each core kept busy beside it.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { repeat, type Figure } from '../measure.js';
import { errorRulesOf, openBuiltGate, pages, pagesFolder } from './pages.js';

export default async function verdicts(): Promise<Figure[]> {
  const expected = JSON.parse(readFileSync(join(pagesFolder, 'expected.json'), 'utf8'));
  const gate = await openBuiltGate();
  const limit = pLimit(2);
  const rulesOf = async (page: string) => errorRulesOf(await gate.check(page));
  const runs = await repeat(Number(process.env.BENCH_RUNS ?? 5), async (round) => {
    const load = Array.from(
      { length: (round % 2) * availableParallelism() },
      () => new Worker('for (;;);', { eval: true }),
    );
    const found = await Promise.all(pages.map((page) => limit(rulesOf, page)));
    await Promise.all(load.map((worker) => worker.terminate()));
    return found;
  });
  await gate.close();

  const rows = pages.map((page, index) => ({
    name: basename(page),
    ...expected[basename(page)],
    found: runs.map((run) => run[index]),
  }));
  const [faulty, healthy] = ['fail', 'pass'].map((verdict) => rows.filter((row) => row.verdict === verdict));
  const count = (what: string, some: typeof rows): Figure => {
    if (some.length > 0) console.log(`  ${what}: ${some.map(({ name }) => name).join(', ')}`);
    return { what, value: some.length, atMost: 0 };
  };
  return [
    count(
      `faults passed, of ${faulty.length}`,
      faulty.filter(({ found }) => found.some((rules) => rules.length === 0)),
    ),
    count(
      'faults blocked under another rule',
      faulty.filter(({ rule, found }) => found.some((rules) => rules.length > 0 && !rules.includes(rule))),
    ),
    count(
      `healthy pages blocked, of ${healthy.length}`,
      healthy.filter(({ found }) => found.some((rules) => rules.length > 0)),
    ),
    count(
      `pages on which ${runs.length} runs disagree`,
      rows.filter(({ found }) => new Set(found.map(String)).size > 1),
    ),
  ];
}
