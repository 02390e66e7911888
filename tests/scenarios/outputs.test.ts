import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newSpec } from '../../scenarios/codegen/new-spec.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { replaceOutputs } from '../../store/outputs.js';
import { sandbox } from '../support/fixtures.js';
import { LIGHT_PAGE } from '../support/sandbox.js';

const FEATURE = 'Feature: Light\n  Scenario: Look\n    Then I see "Light"\n';

test('an output is replaced only while it is as Cyclegate wrote it', async () => {
  const box = await sandbox();
  const warnings: string[] = [];
  const write = (text) =>
    replaceOutputs(
      [box.path('out/report.html')],
      (warning) => warnings.push(warning.en),
      async () => box.write('out/report.html', text),
    );
  box.write('out/report.html', 'mine');
  await write('first');
  await write('second');
  box.write('out/report.html', 'second, with my notes');
  await write('third');
  const kept = box.list('out').filter((name) => name.startsWith('report'));
  expect(kept.map((name) => box.read(`out/${name}`))).toEqual(['third', 'mine', 'second, with my notes']);
  expect(warnings).toEqual([
    expect.stringContaining('report.html.bak.'),
    expect.stringContaining('report.html.bak-2.'),
  ]);
});

test("scenarios run --report keeps the results of a project's own tests", async () => {
  const box = await sandbox();
  const mine = ['test-results/trace.zip', 'playwright-report/index.html', 'junit.xml'];
  for (const path of mine) box.write(path, 'mine');
  box.write('app/index.html', LIGHT_PAGE);
  box.write('a.feature', FEATURE);
  const { exitCode, stderr } = await box.cli(
    'scenarios run a.feature --target app --report . --reporter html,junit'.split(' '),
  );
  expect(exitCode, stderr).toBe(0);
  expect(mine.map((path) => box.read(path.replace(/\/|$/, '.bak$&')))).toEqual(['mine', 'mine', 'mine']);
  expect([box.read('junit.xml'), stderr]).toEqual([
    expect.stringContaining('Look'),
    expect.stringContaining('junit.xml.bak'),
  ]);
});

test("spec new keeps a project's spec/ folder, and a file that was saved under its name meanwhile", async () => {
  const box = await sandbox();
  box.write('app/index.html', LIGHT_PAGE);
  box.write('spec/notes.txt', 'mine');
  const file = box.path('light.spec.ts');
  const making = newSpec(parseFeature(FEATURE, 'a.feature'), file, {
    ...{ workspace: box.workspace(), target: box.path('app'), reportDir: box.root },
    onProgress: (text) => text === 'Running the spec' && writeFileSync(file, '// mine'),
  });
  await expect(making).rejects.toThrow('was changed while the spec was being made');
  expect([box.read('light.spec.ts'), box.read('spec/notes.txt')]).toEqual(['// mine', 'mine']);
});
