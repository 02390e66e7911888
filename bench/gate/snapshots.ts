// Whether snapshots hold still, and still see a small change. Every second run has each core kept busy beside it.
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { GateResult } from '../../gate/result.js';
import type { Text } from '../../language/text.js';
import { restlessApp, SEARCH_ONLY, servedParts } from '../../tests/support/restless-app.js';
import { median, repeat, type Figure } from '../measure.js';
import { openBuiltGate } from './pages.js';

const RUNS = Number(process.env.BENCH_RUNS ?? 20);

export default async function snapshots(): Promise<Figure[]> {
  let colour: string | undefined;
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(restlessApp({ colour, served: servedParts() })),
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const dir = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  const gate = await openBuiltGate(SEARCH_ONLY, { maxActions: 20 });

  async function check(update = false) {
    let began = 0;
    const onProgress = ({ en }: Text) => en.includes('snapshots') && (began = performance.now());
    const snapshots = { dir, name: 'app', update, masks: [], secrets: [] };
    const result: GateResult = await gate.check(url, { snapshots, onProgress });
    return { ...result, seconds: (performance.now() - began) / 1000 };
  }

  const saved = await check(true);
  const runs = await repeat(RUNS, async (round) => {
    const load = Array.from(
      { length: (round % 2) * availableParallelism() },
      () => new Worker('for (;;);', { eval: true }),
    );
    colour = undefined;
    const same = await check();
    colour = '#2563d8';
    const changed = await check();
    await Promise.all(load.map((worker) => worker.terminate()));
    for (const { message } of same.findings) console.log(`  run ${round + 1}: ${message}`);
    return { same, changed };
  });
  await gate.close();
  server.close();
  rmSync(dir, { recursive: true });

  const isExact = ({ findings }: GateResult) =>
    findings.length === 2 && findings.every(({ message }) => message.startsWith('The button "Back" looks different'));
  const idle = runs.filter((_, round) => round % 2 === 0);
  return [
    {
      what: `runs of ${RUNS} that report anything`,
      value: runs.filter(({ same }) => same.findings.length > 0).length,
      atMost: 0,
    },
    {
      what: 'runs that miss the colour, or report more',
      value: runs.filter(({ changed }) => !isExact(changed)).length,
      atMost: 0,
    },
    { what: `saving ${saved.snapshots?.saved} snapshots`, value: saved.seconds, unit: 's' },
    { what: 'comparing them (median)', value: median(idle.map(({ same }) => same.seconds)), unit: 's' },
    { what: 'when two have changed', value: median(idle.map(({ changed }) => changed.seconds)), unit: 's' },
  ];
}
