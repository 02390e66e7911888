import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { findProgram } from '../../config/programs.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { runScenarios } from '../../scenarios/run.js';
import { sandbox } from '../support/fixtures.js';
import { isWindows, jsonLines } from '../support/sandbox.js';
import { app, feature, QUICK, scenario, serve, withJson } from './support.js';

const actionlint = findProgram('actionlint', process.env.PATH);

test("the example passes in two shards, which merge into one of Playwright's reports, and one alone is no verdict", async () => {
  const box = await sandbox();
  cpSync(join(packageRoot, 'examples/shop'), box.root, { recursive: true });
  const shard = (part) =>
    withJson(box, [
      'scenarios',
      'run',
      'features',
      '--target',
      'app',
      '--shard',
      `${part}/2`,
      '--report',
      `shards/${part}`,
    ]);
  const merge = (folder) =>
    withJson(box, ['scenarios', 'merge', folder, '--reporter', 'html,junit', '--report', 'report']);
  expect((await Promise.all([1, 2].map(shard))).map(({ coverage }) => coverage.passed)).toEqual([4, 3]);
  expect(await merge('shards/1')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Shard 2 of 2 is missing'),
  });
  expect(await merge('shards')).toMatchObject({ exitCode: 0, verdict: 'pass', coverage: { scenarios: 7, passed: 7 } });
  expect(box.read('report/junit.xml')).toMatch(/tests="7" failures="0"[^]*주문 › 식빵 담기/);
  expect([existsSync(box.path('report/playwright-report/index.html')), box.agentCalls(), box.processes()]).toEqual([
    true,
    [],
    [],
  ]);
});

test.skipIf(!actionlint)("the example's workflow passes actionlint", async () => {
  const box = await sandbox();
  const workflow = join(packageRoot, 'examples/shop/.github/workflows/scenarios.yml');
  expect(await box.spawn(actionlint, [workflow])).toMatchObject({ exitCode: 0, stdout: '' });
});

test("--bail stops at the first failure, which Playwright's reporter shows at the feature's line, with a trace", async () => {
  const box = await sandbox({ settings: QUICK });
  box.write('app/go.html', app('Go'));
  box.write(
    'a.feature',
    feature(scenario('First', 'Given I open "/go.html"', 'Then I see "Gone"'), scenario('Second', 'Then I see "App"')),
  );
  const flags = '--bail --workers 1 --reporter list --trace --report out'.split(' ');
  const run = await withJson(box, [...'scenarios run a.feature --target app'.split(' '), ...flags]);
  expect(run).toMatchObject({
    exitCode: 1,
    coverage: { passed: 0, failed: 1, skipped: 1 },
    findings: [
      {
        rule: 'scenario',
        severity: 'error',
        file: 'a.feature',
        line: 4,
        steps: ['Given I open "/go.html"', 'Then I see "Gone"'],
      },
    ],
  });
  expect(run.stderr).toMatch(/a\.feature:2:\d+ › Test › First[^]*> 4 \| +Then I see "Gone"[^]*trace\.zip/);
  expect(existsSync(run.findings[0].screenshot)).toBe(true);
});

test('what cannot be checked is exit 2, with the cause', async () => {
  const box = await sandbox();
  const down = await serve(() => '');
  down.close();
  box.write('app/index.html', app());
  box.write(
    'a.feature',
    feature(scenario('A', 'Then I see "App"'), `@in\n${scenario('B', 'Given I am logged in as "ada"')}`),
  );
  const run = ['scenarios', 'run', 'a.feature'];
  const cases: any = [
    [[...run, '--target', down.url], 'cannot be reached'],
    [[...run, '--target', 'app', '--tags', '@none'], 'No scenario matched'],
    [[...run, '--target', 'app'], 'no saved login "ada"'],
    [[...run, '--target', 'app', '--name', 'A'], 'browser did not start', { CYCLEGATE_BROWSER: process.execPath }],
    [run, 'no --target'],
  ];
  for (const [args, cause, env] of cases)
    expect(await withJson(box, args, { env })).toEqual({ exitCode: 2, stderr: expect.stringContaining(cause) });
});

test('a heal is reported, is remembered only if its scenario passed, and is all that --frozen allows', async () => {
  const box = await sandbox({ settings: { ...QUICK, agent: { type: 'sample' } } });
  const popup =
    '<div style="position:fixed;inset:0">Sale <button onclick="parentNode.remove()">No thanks</button></div>';
  box.write('app/index.html', app('확인하기', 'Save changes') + popup);
  const [known, failing] = [
    scenario('Known', 'When I click "확인"', 'Then I see "Did 확인하기"'),
    scenario('Failing', 'When I click "Save"', 'Then I see "Saved"'),
  ];
  const run = (...flags) => withJson(box, ['scenarios', 'run', 'a.feature', '--target', 'app', ...flags]);

  box.write('a.feature', feature(failing, known));
  const first = await run();
  expect(first).toMatchObject({ exitCode: 1, coverage: { passed: 1, failed: 1, heals: 4 } });
  expect(first.findings.map(({ rule }) => rule)).toEqual(['scenario', 'heal', 'heal', 'heal', 'heal']);
  const remembered = box.read('memory/heals.jsonl');
  expect(jsonLines(remembered)).toMatchObject([
    { how: 'dismissed', to: '"No thanks"' },
    { format: 1, screen: '/ App', step: 'I click "확인"', from: '확인', to: '확인하기' },
  ]);

  expect((await run('--frozen')).scenarios).toMatchObject([
    { status: 'failed', heals: [], failure: { message: expect.stringContaining('--frozen') } },
    { status: 'passed', heals: [{ isNew: false }, { isNew: false }] },
  ]);
  expect(box.read('memory/heals.jsonl')).toBe(remembered);
});

test('the agent is asked before a person, is shown no opposite, and is never asked for a Then', async () => {
  const numbers = [1, null].map((number) => ({ stdout: JSON.stringify({ number }) }));
  const box = await sandbox({ settings: QUICK, script: { 'find-element': numbers } });
  box.write('app/index.html', app('Unfollow', 'Watch'));
  const text = feature(
    ...['When I click "Follow"', 'When I click "Track"', 'Then I click "Keep"'].map((step) =>
      scenario(step, step, 'Then I see "Did Watch"'),
    ),
  );
  const [questions, events] = [[] as any[], [] as any[]];
  const { scenarios, agentCalls } = await runScenarios([parseFeature(text, 'a.feature')], {
    ...{ workspace: box.workspace(), target: box.path('app'), reportDir: box.path('out'), workers: 1 },
    askPerson: async (question) => (
      questions.push(question.wanted),
      question.candidates.findIndex(({ name }) => name === 'Watch')
    ),
    onEvent: (event) => events.push(event),
  });
  expect(scenarios.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
  expect(jsonLines(box.read('memory/heals.jsonl'))).toMatchObject([
    { how: 'agent', to: 'Watch' },
    { how: 'person', to: 'Watch' },
  ]);
  expect([agentCalls, questions, box.agentCalls()[0].prompt.includes('Unfollow')]).toEqual([2, ['Track'], false]);
  expect(events.slice(0, 6).map(({ type, status, line }) => [type, status, line].join(' ').trim())).toEqual([
    'began', 'step running 3', 'step passed 3', 'step running 4', 'step passed 4', 'scenario',
  ]); // prettier-ignore
});

test.skipIf(isWindows)('a run that is stopped has no verdict, and leaves no process', async () => {
  const box = await sandbox();
  const server = await serve(() => app());
  onTestFinished(server.close);
  box.write('a.feature', feature(scenario('Slow', 'Given I open "/slow"', 'When I wait 99 seconds')));
  const running = box.cli(['scenarios', 'run', 'a.feature', '--target', server.url]);
  await expect.poll(() => server.requests, { timeout: 60_000 }).toContain('/slow');
  running.kill('SIGTERM');
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('was stopped') });
  expect([box.processes(), box.list('../t')]).toEqual([[], []]);
});
