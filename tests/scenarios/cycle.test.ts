// Scenarios in the daily cycle, and on watched targets.
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.js';
import { answer, idea, QUICK_GATE, writes } from '../support/sandbox.js';
import { app, feature, QUICK, scenario } from './support.js';

const gate = { ...QUICK_GATE, maxActions: 3 };
const WINNING = feature(scenario('Main', 'When I click "Go"', 'Then I see "You won"'));
const finding = (severity) =>
  expect.objectContaining({
    rule: 'scenario',
    severity,
    message: expect.stringContaining('"You won" is not on the page'),
  });

const cycle = (settings, script = {}) =>
  sandbox({
    settings: { ...QUICK, gate, ...settings },
    script: { pick: [answer(idea('Maze', { scenario: WINNING }))], generate: [writes(app('Go'))], ...script },
  });

test("the idea's scenario is shown to the generator, is run with no agent, and only warns", async () => {
  const box = await cycle({});
  expect(await box.run()).toMatchObject({
    outcome: 'published',
    findings: expect.arrayContaining([finding('warning')]),
  });
  expect(box.prompts('generate')[0]).toContain('Then I see "You won"');
  expect(box.tasks()).toEqual(['pick', 'generate', 'critique']);
});

test('the settings can raise it to an error, and a repair cannot change it', async () => {
  const easier = {
    'index.html': app('Go').replace('App', 'Maze'),
    'idea.feature': WINNING.replace('You won', 'Did Go'),
  };
  const settings = { gate: { ...gate, rules: { ...gate.rules, scenario: 'error' } }, repair: { attempts: 1 } };
  const box = await cycle(settings, { repair: [{ files: easier }] });
  expect(await box.run()).toMatchObject({ outcome: 'aborted', findings: expect.arrayContaining([finding('error')]) });
  expect(box.prompts('repair')).toEqual([expect.stringContaining('is not on the page')]);
});

test("the user's features run on the watched target that they name, and fail under the rule scenario", async () => {
  const scenarios = { ...QUICK.scenarios, features: [{ path: 'features', target: 'app' }] };
  const box = await sandbox({ settings: { targets: ['app', 'other'], gate, scenarios } });
  box.write('app/index.html', app('Stop'));
  box.write('other/index.html', app());
  box.write('features/a.feature', feature(scenario('Going', 'When I click "Go"')));
  const { outcome, findings } = await box.run();
  expect([outcome, box.tasks()]).toEqual(['aborted', []]);
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule: 'scenario', target: 'app', file: 'features/a.feature', line: 3 },
  ]);
  expect(box.telegram.messages.at(-1).text).toMatch(
    /• scenario \(.*app.*\): Going: When I click "Go": "Go" was not found/,
  );
});
