// cyclegate qa, through the real CLI.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { sandbox } from '../support/fixtures.js';
import { isLinux, jsonLines, LIGHT_PAGE, page, THROWING_PAGE } from '../support/sandbox.js';

test('it prints a line for each target in order, writes JUnit, and exits with the worst', async () => {
  const box = await sandbox();
  box.write('good/index.html', LIGHT_PAGE);
  box.write('bad & 1.html', THROWING_PAGE);
  const { exitCode, stdout, stderr } = await box.cli([
    'qa',
    'bad & 1.html',
    'missing',
    'good',
    '--json',
    '--junit',
    'out/qa.xml',
  ]);

  expect(exitCode).toBe(2);
  expect(stderr).toContain('"missing" does not exist');
  const [bad, good, ...rest] = jsonLines(stdout);
  expect(bad).toMatchObject({ target: 'bad & 1.html', verdict: 'fail', coverage: { states: 1 } });
  expect(bad.findings[0]).toMatchObject({
    rule: 'page-error',
    severity: 'error',
    steps: ['Open the page on a desktop (1280x720)'],
  });
  expect([good.target, good.verdict, rest]).toEqual(['good', 'pass', []]);
  expect(box.read('out/qa.xml')).toMatch(
    /tests="3" failures="1" errors="1"[^]*name="bad &amp; 1.html"[^]*<failure type="page-error"/,
  );
  expect(
    box.filesHolding('missing is not defined').filter((path) => /report\.html$|\.spec\.ts$/.test(path)),
  ).toHaveLength(2);
  if (isLinux) expect(box.processes()).toEqual([]);
});

test('it ends once its output is read, whatever timer a library has left behind', async () => {
  const box = await sandbox();
  box.write('timer.cjs', 'setInterval(() => undefined, 1000);');
  box.write('bad.html', page('<img src="gone.png" alt="">'));
  const targets = Array(1000).fill('bad.html');
  const entry = join(packageRoot, 'scripts/cyclegate.mjs');
  const { exitCode, stdout } = await box.spawn(process.execPath, [
    '-r',
    './timer.cjs',
    entry,
    'lint',
    '--json',
    ...targets,
  ]);

  expect(exitCode).toBe(1);
  // More than a pipe holds.
  expect(stdout.length).toBeGreaterThan(65_536);
  expect(jsonLines(stdout)).toHaveLength(targets.length);
});

test('a shard checks only its own targets, and a secret reaches no output', async () => {
  const box = await sandbox();
  const secret = 'hunter2-0123456789abcdef';
  box.setEnv({ SHOP_TOKEN: secret });
  box.write('a/index.html', LIGHT_PAGE);
  box.write('b/index.html', page(`<p>Shop</p><script>throw Error('${secret}')</script>`));
  const { exitCode, stdout } = await box.cli(['qa', 'a', 'b', '--shard', '2/2']);

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^fail {2}b\n.*Error: \[SHOP_TOKEN\]/);
  expect(stdout).not.toContain('pass');
  expect(box.filesHolding(secret).filter((path) => path.startsWith('logs'))).toEqual([]);
});

test.each([
  [['--shard', '3/2'], {}, '"3/2" is not a shard'],
  [['--max-actions', 'many'], {}, 'is not a budget'],
  [['--allow-host', 'https://cdn.example/'], {}, 'is not a list of hosts'],
  [[], { CYCLEGATE_BROWSER: '/no/such/browser' }, 'not an executable file'],
  [[], { CYCLEGATE_BROWSER: process.execPath }, 'did not start'],
])('%j %j is exit 2, never a pass', async (flags, env, message) => {
  const box = await sandbox();
  box.write('a/index.html', LIGHT_PAGE);
  expect(await box.cli(['qa', 'a', ...flags], { env })).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
