// Stockroom in its three makes, checked as a user would: one command starts it, logs in and explores, with writes allowed.
// BENCH_ROWS chooses rows by a regular expression, as "forms" or "react (dead|once)".
//
// "As a folder" is the React make's bundle, which the gate serves itself, calling the same API with the login off.
// The other two makes have the same screens and data, and no files that would work as a folder, so it stands for them too.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { buildApp } from '../../examples/stockroom/server/web.mjs';
import type { Finding } from '../../gate/findings.js';
import { LOGIN, MAKES, planApp, startApp, type AppOptions, type Make } from '../../tests/running/apps.js';
import type { Figure } from '../measure.js';

interface Row extends AppOptions {
  /** One of these must block it. With none, it must pass. */
  rules: string[];
}

const ROWS: Record<string, Row> = {
  healthy: { rules: [] },
  dead: { bug: 'dead', rules: ['dead-control'] },
  once: { bug: 'once', rules: ['dead-control', 'wrong-list'] },
  stale: { bug: 'stale', rules: ['stale-view'] },
  saved500: { bug: 'saved500', rules: ['false-success'] },
  // On the server, a crash is a 500.
  empty: { bug: 'empty', rules: ['page-error', 'blank', 'resource'] },
  overlap: { bug: 'overlap', rules: ['overlap'] },
  'API down': { fail: 'down', rules: ['resource'] },
  'API answers 500': { fail: 'all', rules: ['resource'] },
};

export default async function running(): Promise<Figure[]> {
  const chosen = chosenRows();
  const workspace = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  writeFileSync(
    join(workspace, 'cyclegate.config.json'),
    JSON.stringify({ scenarios: { env: Object.keys(LOGIN.env) } }),
  );
  try {
    const results = [];
    for (const [make, name] of chosen) results.push({ make, name, ...(await checkRow(make, name, workspace)) });
    const figures: Figure[] = [
      { what: `misjudged, of ${results.length}`, value: results.filter(({ isRight }) => !isRight).length, atMost: 0 },
      { what: 'payments, deletions and logouts', value: results.flatMap(({ harm }) => harm).length, atMost: 0 },
    ];
    const healthy = results.filter(({ name, isRight }) => name === 'healthy' && isRight);
    if (healthy.length === 0) return figures;
    const asFolder = await secondsAsFolder(workspace);
    return [
      ...figures,
      { what: 'healthy, as a folder', value: asFolder, unit: 's' },
      ...healthy.flatMap(({ make, seconds }) => [
        { what: `healthy, ${make}`, value: seconds, unit: 's' },
        { what: `healthy, ${make} over the folder`, value: seconds / asFolder, unit: 'x', atMost: 2 },
      ]),
    ];
  } finally {
    rmSync(workspace, { recursive: true, force: true });
  }
}

function chosenRows(): [Make, string][] {
  const all = MAKES.flatMap((make) => Object.keys(ROWS).map((name): [Make, string] => [make, name]));
  const { BENCH_ROWS: wanted = '' } = process.env;
  const remedy = `Give a regular expression for a make (${MAKES.join(', ')}) and a row (${Object.keys(ROWS).join(', ')}).`;
  let chosen;
  try {
    chosen = all.filter((row) => new RegExp(wanted, 'i').test(row.join(' ')));
  } catch {
    throw new UserError(`BENCH_ROWS "${wanted}" is malformed.`, remedy);
  }
  if (chosen.length === 0) throw new UserError(`BENCH_ROWS "${wanted}" matches no row.`, remedy);
  return chosen;
}

async function checkRow(make: Make, name: string, workspace: string) {
  const { rules, ...options } = ROWS[name];
  const app = await planApp(make, options);
  try {
    const hosts = app.allowHosts.flatMap((host) => ['--allow-host', host]);
    const flags = ['--start', app.start, '--login', LOGIN.feature, '--allow-writes', ...hosts];
    const { exitCode, findings, seconds, lastWords } = await qa(app.url, flags, workspace);
    const errors = findings.filter(({ severity }) => severity === 'error');
    const isRight =
      rules.length === 0
        ? exitCode === 0 && app.requests().some((line) => /^(PUT|POST) \S*items\/\d+ /.test(line))
        : exitCode === 1 && errors.some(({ rule }) => rules.includes(rule));
    const blockedBy = [...new Set(errors.map(({ rule }) => rule))].join(', ');
    const outcome = exitCode === 0 ? 'passes' : exitCode === 1 ? blockedBy : `exit ${exitCode}: ${lastWords}`;
    console.log(
      `  ${`${make} ${name}`.padEnd(22)} ${seconds.toFixed(0).padStart(3)} s  ${isRight ? '' : 'WRONG: '}${outcome}`,
    );
    for (const { rule, message } of isRight ? [] : findings) console.log(`    ${rule}: ${message}`);
    for (const line of app.harm()) console.log(`    the server got ${line}`);
    return { isRight, seconds, harm: app.harm() };
  } finally {
    await app.close();
  }
}

async function secondsAsFolder(workspace: string): Promise<number> {
  const app = await startApp('react', { open: true });
  try {
    const [[host], folder] = [app.allowHosts, join(workspace, 'app')];
    mkdirSync(folder);
    for (const [name, content] of await buildApp({ bug: '', api: `http://${host}` }))
      writeFileSync(join(folder, name), content);
    const { exitCode, seconds, lastWords, findings } = await qa(folder, ['--allow-host', host], workspace);
    if (exitCode !== 0) throw new Error(`The folder did not pass: ${findings[0]?.message ?? lastWords}`);
    return seconds;
  } finally {
    await app.close();
  }
}

async function qa(target: string, flags: string[], workspace: string) {
  const args = [join(packageRoot, 'scripts/cyclegate.mjs'), 'qa', target, '--json', ...flags];
  const { exitCode, stdout, stderr, durationMs } = await execa(process.execPath, args, {
    cwd: workspace,
    env: LOGIN.env,
    reject: false,
  });
  const findings: Finding[] = stdout ? (JSON.parse(stdout).findings ?? []) : [];
  return { exitCode, findings, seconds: durationMs / 1000, lastWords: stderr.trim().split('\n').slice(-3).join(' ') };
}
