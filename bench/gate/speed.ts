// The gate beside the plain four steps, on the same pages in the same run.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { median, type Figure } from '../measure.js';
import { pages as allPages } from './pages.js';

const COLD_PAGES = 9;

export default async function speed(): Promise<Figure[]> {
  // The baseline never comes back from a page that hangs.
  const pages = allPages.filter((page) => !page.endsWith('hang'));
  const browser = await ensureBrowser();
  const cwd = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  const timed = async (script: string, args: string[]) => {
    const { durationMs, stdout, exitCode, stderr } = await execa(
      process.execPath,
      [join(packageRoot, script), ...args],
      { cwd, reject: false },
    );
    if (exitCode !== 0 && !(args[0] === 'qa' && exitCode === 1)) throw new Error(`${script} failed: ${stderr}`);
    return { seconds: durationMs / 1000, stdout };
  };
  const baseline = (some: string[]) => timed('bench/gate/baseline.mjs', [browser, ...some]);
  const gate = (some: string[]) => timed('scripts/cyclegate.mjs', ['qa', '--json', '--junit', 'qa.xml', ...some]);

  const cold = { baseline: [] as number[], gate: [] as number[] };
  for (const page of pages.filter((_, index) => index % Math.ceil(pages.length / COLD_PAGES) === 0)) {
    cold.baseline.push((await baseline([page])).seconds);
    cold.gate.push((await gate([page])).seconds);
  }
  const [baselineBatch, gateBatch] = [await baseline(pages), await gate(pages)];
  const junit = readFileSync(join(cwd, 'qa.xml'), 'utf8');
  rmSync(cwd, { recursive: true, force: true });

  // Pages are checked side by side, so each costs its own time divided by their number.
  const jobs = Math.min(4, availableParallelism());
  const gateMedian =
    median([...junit.matchAll(/<testcase .*? time="([\d.]+)"/g)].map(([, time]) => Number(time))) / jobs;
  const baselineMedian = median(baselineBatch.stdout.split('\n').map(Number));
  return [
    { what: `cold start, baseline (median of ${cold.gate.length})`, value: median(cold.baseline), unit: 's' },
    { what: 'cold start, gate', value: median(cold.gate), unit: 's' },
    { what: 'cold start, gate over baseline', value: median(cold.gate) / median(cold.baseline), unit: 'x', atMost: 1 },
    { what: `batch, baseline (median of ${pages.length})`, value: baselineMedian, unit: 's' },
    { what: `batch, gate, ${jobs} at a time`, value: gateMedian, unit: 's' },
    { what: 'batch, gate over baseline', value: gateMedian / baselineMedian, unit: 'x', atMost: 2 },
    { what: 'whole batch, gate over baseline', value: gateBatch.seconds / baselineBatch.seconds, unit: 'x' },
  ];
}
