import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { sandbox } from '../support/fixtures.js';
import { installPacked } from '../support/installed.js';
import { DAY, PAID, QUICK_GATE, THROWING_PAGE } from '../support/sandbox.js';

const CONSUMER = `
import * as all from 'cyclegate';
import { lint, qa, runCycle, type Finding } from 'cyclegate';

const checked = await qa('page', { baseline: 'known.json', updateBaseline: true });
const [first]: Finding[] = checked.findings;
const lines: string[] = [];
const { outcome, stage } = await runCycle({ date: '${DAY}', onProgress: (line) => lines.push(line) });
// @ts-expect-error There is no such verdict.
checked.verdict === 'maybe';
console.log(JSON.stringify({
  exported: Object.keys(all),
  qa: [checked.verdict, first.rule, first.baseline, checked.coverage.states],
  lint: (await lint('page')).verdict,
  missing: await lint('nowhere').catch((error: Error) => error.message),
  refused: await qa('page', { maxActions: 0 }).catch((error: Error) => error.message),
  aborted: await qa('page', { signal: AbortSignal.abort('enough') }).catch((reason) => reason),
  cycle: [outcome, stage, lines.includes('pick: started')],
}));`;

test('a program that has installed the packed files compiles against them, and checks pages and runs a cycle', async () => {
  const box = await sandbox({ settings: { gate: QUICK_GATE }, script: { pick: [PAID] } });
  await installPacked(box.root);
  box.write('page/index.html', THROWING_PAGE);
  box.write('consumer.mts', CONSUMER);

  const tsc = [join(packageRoot, 'node_modules/typescript/bin/tsc'), '--strict', '--skipDefaultLibCheck'];
  const compiled = await box.spawn(process.execPath, [...tsc, '--module', 'nodenext', 'consumer.mts']);
  expect([compiled.stdout, compiled.exitCode]).toEqual(['', 0]);
  const { stdout, stderr } = await box.spawn(process.execPath, ['consumer.mjs']);
  expect(JSON.parse(stdout || '{}'), stderr).toEqual({
    exported: ['lint', 'qa', 'runCycle'],
    qa: ['pass', 'page-error', 'known', 1],
    lint: 'pass',
    missing: expect.stringMatching(/^nowhere does not exist\. Name a folder/),
    refused: expect.stringMatching(/^The option "maxActions"/),
    aborted: 'enough',
    cycle: ['paused', 'pick', true],
  });
  expect(box.telegram.messages).toHaveLength(1);
});
