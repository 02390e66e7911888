import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { runScenarios } from '../../scenarios/run.js';
import { sandbox } from '../support/fixtures.js';
import { answer, idea, jsonLines, page } from '../support/sandbox.js';
import { feature, scenario, serve, withJson } from './support.js';

const QUICK = { scenarios: { timeoutSeconds: 0.4 } };
const app = (...names) => page(`<main><h1>App</h1>${names.map((name) => `<button onclick="out.textContent = 'Did ${name}'">${name}</button>`).join('')}<p id="out"></p></main>`);

test("the example passes in two shards, which merge into one of Playwright's reports, and one alone is no verdict", async () => {
  const box = await sandbox();
  cpSync(join(packageRoot, 'examples/shop'), box.root, { recursive: true });
  const shard = (part) => withJson(box, ['scenarios', 'run', 'features', '--target', 'app', '--shard', `${part}/2`, '--report', `shards/${part}`]);
  const merge = (folder) => withJson(box, ['scenarios', 'merge', folder, '--reporter', 'html,junit', '--report', 'report']);
  expect((await Promise.all([1, 2].map(shard))).map(({ coverage }) => coverage.passed)).toEqual([4, 3]);
  expect(await merge('shards/1')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Shard 2 of 2 is missing') });
  expect(await merge('shards')).toMatchObject({ exitCode: 0, verdict: 'pass', coverage: { scenarios: 7, passed: 7 } });
  expect(box.read('report/junit.xml')).toMatch(/tests="7" failures="0"[^]*주문 › 식빵 담기/);
  expect([existsSync(box.path('report/playwright-report/index.html')), box.agentCalls(), box.processes()]).toEqual([true, [], []]);
});

test("--bail stops at the first failure, which Playwright's reporter shows at the feature's line, with a trace", async () => {
  const box = await sandbox({ settings: QUICK });
  box.write('app/index.html', app('Go'));
  box.write('a.feature', feature(scenario('First', 'When I click "Go"', 'Then I see "Gone"'), scenario('Second', 'Then I see "App"')));
  const run = await withJson(box, ['scenarios', 'run', 'a.feature', '--target', 'app', '--bail', '--workers', '1', '--reporter', 'list', '--trace', '--report', 'out']);
  expect(run).toMatchObject({
    exitCode: 1,
    coverage: { passed: 0, failed: 1, skipped: 1 },
    findings: [{ rule: 'scenario', severity: 'error', file: 'a.feature', line: 4, steps: ['When I click "Go"', 'Then I see "Gone"'] }],
  });
  expect(run.stderr).toMatch(/a\.feature:2:\d+ › Test › First[^]*> 4 \| +Then I see "Gone"[^]*trace\.zip/);
  expect(existsSync(run.findings[0].screenshot)).toBe(true);
});

test('what cannot be checked is exit 2, with the cause', async () => {
  const box = await sandbox();
  const down = await serve(() => '');
  down.close();
  box.write('app/index.html', app());
  box.write('a.feature', feature(scenario('A', 'Then I see "App"'), `@in\n${scenario('B', 'Given I am logged in as "ada"')}`));
  const run = ['scenarios', 'run', 'a.feature'];
  const cases: any = [
    [[...run, '--target', down.url], 'cannot be reached'],
    [[...run, '--target', 'app', '--tags', '@none'], 'No scenario matched'],
    [[...run, '--target', 'app'], 'no saved login "ada"'],
    [[...run, '--target', 'app', '--name', 'A'], 'browser did not start', { CYCLEGATE_BROWSER: process.execPath }],
    [run, 'no --target'],
  ];
  for (const [args, cause, env] of cases) expect(await withJson(box, args, { env })).toEqual({ exitCode: 2, stderr: expect.stringContaining(cause) });
});

test('the agent is asked before a person, is shown no opposite, and is never asked for a Then', async () => {
  const numbers = [1, null].map((number) => ({ stdout: JSON.stringify({ number }) }));
  const box = await sandbox({ settings: QUICK, script: { 'find-element': numbers } });
  box.write('app/index.html', app('Unfollow', 'Watch'));
  const text = feature(...['When I click "Follow"', 'When I click "Track"', 'Then I click "Keep"'].map((step) => scenario(step, step, 'Then I see "Did Watch"')));
  const [questions, events] = [[] as any[], [] as any[]];
  const { scenarios, agentCalls } = await runScenarios([parseFeature(text, 'a.feature')], {
    ...{ workspace: box.workspace(), target: box.path('app'), reportDir: box.path('out'), workers: 1 },
    askPerson: async (question) => (questions.push(question.wanted), question.candidates.findIndex(({ name }) => name === 'Watch')),
    onEvent: (event) => events.push(event),
  });
  expect(scenarios.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
  expect(jsonLines(box.read('memory/heals.jsonl'))).toMatchObject([{ how: 'agent', to: 'Watch' }, { how: 'person', to: 'Watch' }]);
  expect([agentCalls, questions, box.agentCalls()[0].prompt.includes('Unfollow')]).toEqual([2, ['Track'], false]);
  expect(events.slice(0, 6).map(({ type, status, line }) => [type, status, line].join(' ').trim())).toEqual([
    'began', 'step running 3', 'step passed 3', 'step running 4', 'step passed 4', 'scenario',
  ]); // prettier-ignore
});

test('a run that is stopped has no verdict, and leaves no process', async () => {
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

test("in the cycle, the idea's scenario warns, or stops the page if the settings raise it", async () => {
  const text = feature(scenario('Main', 'When I click "Go"', 'Then I see "You won"'));
  const settings = { ...QUICK, repair: { attempts: 0 }, gate: { maxActions: 3 } };
  const box = await sandbox({ settings, script: { pick: [answer(idea('Maze', { scenario: text }))], generate: [{ files: { 'index.html': app('Go') } }] } });
  const finding = (severity) => expect.objectContaining({ rule: 'scenario', severity, message: expect.stringContaining('"You won" is not on the page') });

  box.configure({ ...settings, gate: { maxActions: 3, rules: { scenario: 'error' } } });
  expect(await box.run()).toMatchObject({ outcome: 'aborted', stage: 'qa', findings: expect.arrayContaining([finding('error')]) });
  box.configure(settings);
  expect(await box.run()).toMatchObject({ outcome: 'published', findings: expect.arrayContaining([finding('warning')]) });
  expect(box.agentCalls().find(({ task }) => task === 'generate').prompt).toContain('Then I see "You won"');
  expect(box.agentCalls().map(({ task }) => task)).not.toContain('find-element');
});

test("the user's features run on a watched target, and fail under the rule scenario", async () => {
  const box = await sandbox({ settings: { targets: ['app'], gate: { maxActions: 3 }, scenarios: { ...QUICK.scenarios, features: ['features'] } } });
  box.write('app/index.html', app('Stop'));
  box.write('features/a.feature', feature(scenario('Going', 'When I click "Go"')));
  expect(await box.run()).toMatchObject({ outcome: 'aborted', stage: 'qa' });
  expect(box.telegram.messages.at(-1).text).toMatch(/• scenario \(.*app.*\): Going: When I click "Go": "Go" was not found/);
  expect(box.agentCalls()).toEqual([]);
});
