// Generated scenarios beside the same tests as plain Playwright specs. It needs Linux, for the memory of other processes.
// BENCH_SCENARIOS sets another number of them.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { openSite } from '../../gate/target/site.js';
import { browserOptions, PLAYWRIGHT_FOLDER, writeConfig } from '../../scenarios/playwright/launch.js';
import { createSandbox } from '../../tests/support/sandbox.js';
import { median, megabytesOf, type Figure } from '../measure.js';
import { suiteOf } from './suite.js';

const SIZE = Number(process.env.BENCH_SCENARIOS ?? 1375);
const WORKERS = 2;

export default async function scenarios(): Promise<Figure[]> {
  // It has an agent, which notes each call.
  const box = await createSandbox();
  const site = await openSite(join(packageRoot, 'examples/shop/app'), []);
  try {
    for (const [path, text] of suiteOf(SIZE)) box.write(path, text);
    symlinkSync(join(packageRoot, 'node_modules'), box.path('node_modules'));
    const use = browserOptions(await ensureBrowser(), site);
    const config = writeConfig(box.root, {
      testDir: 'specs',
      fullyParallel: true,
      workers: WORKERS,
      reporter: 'list',
      use,
    });
    const run = (...flags: string[]) =>
      box.cli(['scenarios', 'run', 'features', '--target', site.url, '--json', ...flags]);

    const plain = await watch(
      box.spawn(process.execPath, [join(PLAYWRIGHT_FOLDER, 'cli.js'), 'test', '--config', config]),
    );
    const own = await watch(run('--workers', String(WORKERS)));
    if (!plain.stdout.includes(`${SIZE} passed`) || JSON.parse(own.stdout).coverage.passed !== SIZE)
      throw new Error('Not every test ran.');

    await Promise.all(
      [1, 2].map((part) => watch(run('--workers', '1', '--shard', `${part}/2`, '--report', `shards/${part}`))),
    );
    const merge = await watch(
      box.cli(['scenarios', 'merge', 'shards', '--reporter', 'html,junit', '--report', 'report']),
    );
    const merged = new Set(box.read('report/junit.xml').match(/(?<=<testcase name=")[^"]*/g));

    return [
      { what: `${SIZE} plain specs, ${WORKERS} workers`, value: plain.seconds, unit: 's' },
      { what: 'the same as scenarios', value: own.seconds, unit: 's' },
      { what: 'scenarios over plain specs', value: own.seconds / plain.seconds, unit: 'x', atMost: 1.2 },
      { what: 'calls of the agent', value: box.agentCalls().length, atMost: 0 },
      { what: 'memory of plain specs, second fifth of the run', value: plain.early, unit: 'MB' },
      { what: 'memory of plain specs, last fifth', value: plain.late, unit: 'MB' },
      { what: 'memory of scenarios, second fifth of the run', value: own.early, unit: 'MB' },
      { what: 'memory of scenarios, last fifth', value: own.late, unit: 'MB' },
      { what: 'memory of scenarios, last over second fifth', value: own.late / own.early, unit: 'x', atMost: 1.2 },
      { what: 'merging two shards', value: merge.seconds, unit: 's' },
      { what: 'scenarios missing from the merged report', value: Math.abs(SIZE - merged.size), atMost: 0 },
    ];
  } finally {
    await Promise.all([site.close(), box.dispose()]);
  }
}

/** The time of a command, and the median memory of all its processes. The first fifth of a run is its start. */
async function watch(command) {
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(megabytesOf(command.pid)), 2000);
  const { exitCode, stdout, stderr, durationMs } = await command.finally(() => clearInterval(sampler));
  if (exitCode !== 0) throw new Error(`The command failed: ${(stderr || stdout).slice(-2000)}`);
  const fifth = (index: number) =>
    median(samples.slice((index * samples.length) / 5, ((index + 1) * samples.length) / 5));
  return { stdout, seconds: durationMs / 1000, early: fifth(1), late: fifth(4) };
}
