import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { sandbox } from '../support/fixtures.js';
import { runSpecs } from '../support/generated-tests.js';
import { jsonLines, QUICK_GATE, says } from '../support/sandbox.js';
import { cite } from './support.js';

const EXAMPLE = join(packageRoot, 'examples/expenses');
const at = (file, quote, what) => cite(what, file, readFileSync(join(EXAMPLE, file), 'utf8'), quote);

const OLD_ENDPOINT = at('public/app.js', "await fetch('/api/export')", 'Export CSV calls an endpoint that is gone');
const DEAD_ENDS = [
  OLD_ENDPOINT,
  at('public/app.js', 'switch (answer.result) {', 'The result "needs-approval" has no handler'),
  at('public/app.js', "textContent = 'Claim sent!'", 'A success toast shows although the server answers 500'),
  at('public/style.css', 'overflow: hidden;', 'The summary is cut off before its total'),
];
const MISTAKEN = [
  at('public/app.js', 'expenses.sort((a, b)', 'Sorting does nothing'),
  at('server.mjs', "'GET /api/summary'", 'The summary route fails with a 500'),
];
const INVENTED = [
  { ...OLD_ENDPOINT, what: 'Invented file', file: 'public/export.js' },
  { ...OLD_ENDPOINT, what: 'Invented quote', quote: "fetch('/api/v0/download')" },
  { ...OLD_ENDPOINT, what: 'Invented line', line: 3 },
  cite('Outside', '../shop/app/app.js', readFileSync(join(EXAMPLE, '../shop/app/app.js'), 'utf8'), 'const WORDS'),
];

test('on the example, whose unit tests are green, the browser confirms the four dead ends and nothing else', async () => {
  const server = execa(process.execPath, ['server.mjs'], { cwd: EXAMPLE, env: { PORT: '0' }, reject: false });
  onTestFinished(() => void server.kill());
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  expect((await execa(process.execPath, ['--test'], { cwd: EXAMPLE })).stdout).toContain('pass 4');
  const box = await sandbox({
    settings: { gate: QUICK_GATE },
    script: {
      persona: [says({ action: 'I click Export CSV.', giveUp: false }), says({ action: 'I send the claim.' })],
      app: [
        says({ sees: "Nothing happens: await fetch('/api/export') in public/app.js:39.", leads: [OLD_ENDPOINT] }),
        says({
          sees: 'It says "Claim sent!"',
          leads: [{ ...OLD_ENDPOINT, what: 'Again', line: 40 }, ...DEAD_ENDS.slice(1), ...INVENTED, ...MISTAKEN],
        }),
      ],
    },
  });

  const flags = ['--goal', 'Get paid back', '--rounds', '2', '--target', url, '--throwaway', '--json'];
  const { exitCode, stdout, stderr } = await box.cli(['walkthrough', EXAMPLE, ...flags]);
  const { leads, dropped, merged, report } = jsonLines(stdout).at(-1);
  expect(leads, stderr).toMatchObject([
    ...['resource', 'no-answer', 'false-success', 'cut-off'].map((rule, index) => ({
      ...DEAD_ENDS[index],
      status: 'confirmed',
      rule,
    })),
    ...MISTAKEN.map((lead) => ({ ...lead, status: 'not-reproduced' })),
  ]);
  expect({ exitCode, dropped, merged }).toEqual({ exitCode: 1, dropped: 4, merged: 1 });
  expect(leads[0].steps).toEqual([expect.stringMatching(/^Open the page/), 'Click the button "Export CSV"']);
  expect(stderr).toMatch(/Round 1\n +persona +I click Export CSV[^]*Round 2/);
  expect(readFileSync(report, 'utf8')).toMatch(/4 confirmed, 2 not reproduced[^]*lead-4\.spec\.ts[^]*## Round 2/);
  expect(box.prompts('persona')[1]).toContain('Nothing happens');
  expect(box.prompts('persona')[1]).not.toMatch(/fetch|api\/export|app\.js/);
  expect([box.processes(), readdirSync(box.temp)]).toEqual([[], []]);

  const specs = leads.flatMap(({ spec }) => (spec ? { spec: readFileSync(spec, 'utf8'), shouldFail: true } : []));
  expect(Object.values(await runSpecs(join(box.top, 'project'), { ...specs }, 1500))).toEqual(
    ['/api/export', 'Checking…', 'claims what it has not done', 'cut off'].map((part) => expect.stringContaining(part)),
  );
});
