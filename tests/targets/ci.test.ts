import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { renderSarif } from '../../report/run/sarif.js';
import { renderSummary } from '../../report/run/summary.js';
import { withFingerprints } from '../../targets/fingerprints.js';
import { sandbox } from '../support/fixtures.js';
import { isWindows, page, QUICK_GATE, THROWING_PAGE } from '../support/sandbox.js';
import { dead } from './support.js';

// The package's matcher needs Jest, so only its schema and its validator are taken.
const fromPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const ajv = new (fromPackage('ajv'))({ schemaId: 'auto', validateSchema: false, format: 'full' });
const isSarif = ajv.compile(fromPackage('./schemas/sarif-2.1.0-rtm.5.json'));

function runOf(text) {
  const log = JSON.parse(text);
  expect(isSarif(log), JSON.stringify(isSarif.errors)).toBe(true);
  return log.runs[0];
}
const placeOf = ({ locations: [{ physicalLocation }] }) =>
  `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`;

const HOSTILE: any = { ...dead('x'), message: 'The page shows "`<img src=x> [go](http://a.example) {0}\n# @me".' };

test('the schema refuses what is not SARIF', () => {
  expect(isSarif({ version: '2.1.0', runs: [{ tool: { driver: { name: 'a' } }, results: [{ level: 'bad' }] }] })).toBe(
    false,
  );
});

test('each result of a URL has a file of the repository, a fingerprint and a state, and its text stays text', () => {
  const findings = withFingerprints([
    { ...dead('Save'), file: 'http://localhost:5173/gate/index.ts', line: 7, baseline: 'new' },
    { ...dead('Undo'), file: 'http://localhost:5173/gone.js', line: 9, severity: 'warning', baseline: 'known' },
    HOSTILE,
  ]);
  const checked: any = [
    { target: 'http://localhost:5173', findings, baseline: {} },
    { target: 'http://localhost:1', findings: [], trouble: 'It is down.' },
  ];
  const { results, invocations } = runOf(renderSarif(checked, { name: 'a', version: '1', nameOf: String }));
  const anchor = expect.stringMatching(/^(package|cyclegate\.config)\.json:1$/);
  expect(results.map(placeOf)).toEqual(['gate/index.ts:7', anchor, anchor]);
  expect(results.map(({ baselineState }) => baselineState)).toEqual(['new', 'unchanged', 'new']);
  expect(new Set(results.map((one) => one.partialFingerprints.primaryLocationLineHash)).size).toBe(3);
  expect(results[2].message.text).toContain('[go] (http://a.example) {{0}}');
  expect(invocations).toMatchObject([{ executionSuccessful: false }]);
  expect(renderSummary([{ target: 'app', seconds: 1, findings: [HOSTILE] }]).replace(/`[^`\n]*`/g, '')).not.toMatch(
    /img|go|@me|`/,
  );
});

test('lint writes paths from the current folder, and a fingerprint that outlasts a move of the line', async () => {
  const box = await sandbox();
  const results = [];
  for (const above of ['', '\n\n']) {
    box.write('내 앱/index.html', page(`${above}<script>let (</script>`));
    expect((await box.cli(['lint', box.path('내 앱'), '--sarif', 'out/lint.sarif'])).exitCode).toBe(1);
    results.push(runOf(box.read('out/lint.sarif')).results[0]);
  }
  expect(results.map(placeOf)).toEqual([6, 8].map((line) => `${encodeURIComponent('내 앱')}/index.html:${line}`));
  expect(results[1].partialFingerprints).toEqual(results[0].partialFingerprints);
});

test.skipIf(isWindows)("the action's step takes its inputs as data, and leaves a summary and SARIF", async () => {
  const box = await sandbox({ settings: { gate: QUICK_GATE } });
  const { inputs, runs } = load(readFileSync(join(packageRoot, 'action.yml'), 'utf8')) as any;
  const [step] = runs.steps;
  expect(step.run).not.toContain('${{');
  async function act(given) {
    const valueOf = (expression) => {
      const [, name] = /^\$\{\{ inputs\.([\w-]+) }}$/.exec(expression);
      return given[name] ?? inputs[name].default ?? '';
    };
    for (const file of ['output', 'summary']) box.write(file, '');
    const env = {
      ...Object.fromEntries(Object.entries(step.env).map(([name, expression]) => [name, valueOf(expression)])),
      ...{ GITHUB_ACTION_PATH: packageRoot, RUNNER_TEMP: box.temp },
      ...{ GITHUB_OUTPUT: box.path('output'), GITHUB_STEP_SUMMARY: box.path('summary') },
    };
    const { exitCode, stdout } = await box.spawn('bash', ['-eo', 'pipefail', '-c', step.run], { env });
    const outputs = [...box.read('output').matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1));
    return { exitCode, stdout, summary: box.read('summary'), ...Object.fromEntries(outputs) };
  }

  const folder = '-my $HOME "app" *';
  box.write(`${folder}/index.html`, THROWING_PAGE);
  const failed = await act({ target: ` ${folder}\r\n\n`, arguments: '--max-actions=2\n' });
  expect(failed, failed.stdout).toMatchObject({ exitCode: 1, verdict: 'fail' });
  expect(failed.summary).toContain(`❌ Fail: \`${folder}\`\n\n- **error** page-error`);
  expect(runOf(readFileSync(failed.sarif, 'utf8')).results.map(placeOf)[0]).toBe(
    `${encodeURIComponent(folder)}/index.html:6`,
  );
  expect(readFileSync(join(failed.report, 'report.html'), 'utf8')).toContain('missing is not defined');

  const refused = await act({ target: folder, baseline: 'no such $file' });
  expect(refused).toMatchObject({ exitCode: 2, verdict: 'could-not-check', summary: expect.stringContaining('⚠️') });
  expect([refused.stdout.includes('no such $file does not exist'), refused.sarif]).toEqual([true, undefined]);
});
