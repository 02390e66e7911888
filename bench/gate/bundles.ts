// The gate beside an older checkout of it, on built apps. It needs Linux, for the memory of other processes.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { median, megabytesOf, type Figure } from '../measure.js';
import { pages } from './pages.js';

const DEFAULT_CAP_SECONDS = 420;
const SAMPLE_MS = 500;

interface Run {
  seconds: number;
  megabytes: number;
  verdict?: string;
}

export default async function bundles(): Promise<Figure[]> {
  const { checkout, capSeconds } = readVariables();
  const browser = await ensureBrowser();
  const [baseline, gate]: [Run[], Run[]] = [[], []];
  for (const page of pages) {
    const before = await runQa(checkout, page, browser, capSeconds);
    const now = await runQa(packageRoot, page, browser, capSeconds);
    console.log(`  ${basename(page)}: baseline ${describe(before)}, gate ${describe(now)}`);
    baseline.push(before);
    gate.push(now);
  }

  const baselineMedian = median(baseline.map(({ seconds }) => seconds));
  // Giving up early must not count as speed.
  const gateMedian = median(gate.map(({ seconds, verdict }) => (verdict ? seconds : capSeconds)));
  const undecided = (runs: Run[]) => runs.filter(({ verdict }) => !verdict).length;
  return [
    { what: 'cap on each check', value: capSeconds, unit: 's' },
    { what: `apps with no verdict, baseline, of ${pages.length}`, value: undecided(baseline) },
    { what: 'apps with no verdict, gate', value: undecided(gate), atMost: 0 },
    { what: `baseline (median of ${pages.length})`, value: baselineMedian, unit: 's' },
    { what: 'gate', value: gateMedian, unit: 's' },
    { what: 'gate over baseline', value: gateMedian / baselineMedian, unit: 'x', atMost: 1 / 3 },
    {
      what: 'memory of gate and browser at its peak',
      value: Math.max(...gate.map(({ megabytes }) => megabytes)),
      unit: 'MB',
      atMost: 1500,
    },
  ];
}

function readVariables(): { checkout: string; capSeconds: number } {
  const { BENCH_PAGES, BENCH_BASELINE, BENCH_CAP_SECONDS = DEFAULT_CAP_SECONDS } = process.env;
  if (!BENCH_PAGES)
    throw new UserError('BENCH_PAGES is not set.', 'Name a folder of built apps, each in a folder of its own.');
  const remedy = 'Name a clone of this repository at 08d0d9d, after "npm ci" in it.';
  if (!BENCH_BASELINE) throw new UserError('BENCH_BASELINE is not set.', remedy);
  if (!['scripts/cyclegate.mjs', 'dist'].every((path) => existsSync(join(BENCH_BASELINE, path))))
    throw new UserError(`BENCH_BASELINE is "${BENCH_BASELINE}", which is not a built checkout.`, remedy);
  const capSeconds = Number(BENCH_CAP_SECONDS);
  if (!(capSeconds > 0 && Number.isFinite(capSeconds)))
    throw new UserError(`BENCH_CAP_SECONDS is "${BENCH_CAP_SECONDS}".`, 'Give a number above 0.');
  return { checkout: resolve(BENCH_BASELINE), capSeconds };
}

async function runQa(checkout: string, page: string, browser: string, capSeconds: number): Promise<Run> {
  const cwd = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  const qa = execa(process.execPath, [join(checkout, 'scripts/cyclegate.mjs'), 'qa', '--json', page], {
    cwd,
    env: { CYCLEGATE_BROWSER: browser },
    timeout: capSeconds * 1000,
    reject: false,
  });
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, qa.pid ? megabytesOf(qa.pid) : 0)), SAMPLE_MS);
  const { durationMs, exitCode, timedOut, stdout, stderr } = await qa;
  clearInterval(sampler);
  rmSync(cwd, { recursive: true, force: true });

  if (timedOut) return { seconds: capSeconds, megabytes };
  const couldNotCheck = exitCode === 2;
  if (!couldNotCheck && !stdout) throw new Error(`qa of ${checkout} failed on ${page}: ${stderr}`);
  return { seconds: durationMs / 1000, megabytes, verdict: couldNotCheck ? undefined : JSON.parse(stdout).verdict };
}

const describe = ({ seconds, verdict = 'no verdict' }: Run): string => `${seconds.toFixed(1)} s (${verdict})`;
