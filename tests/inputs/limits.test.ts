import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEEPEST_JSON, isTooDeep, parseJson } from '../../config/json.js';
import { readSettingsFile } from '../../config/settings-file.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { bindSteps, commandsOf } from '../../scenarios/steps/bind.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { page, QUICK_GATE } from '../support/sandbox.js';

const outline = (steps, header, rows) =>
  `Feature: A\nScenario Outline: B\n${steps}\nExamples:\n|${header}|\n${rows.map((row) => `|${row}|\n`).join('')}`;
const many = (count, item) => Array.from({ length: count }, () => item);
const [A, B] = ['<a>', '<b>'].map((name) => name.repeat(1000));

test.each([
  ['20,000 scenarios', outline('Then I see "<a>"', 'a', many(20_001, 1))],
  ['200,000 steps', outline('Then I see "<a>"\n'.repeat(1000), 'a', many(201, 1))],
  ['100 columns', outline('Then I see "<a>"', many(101, 'a').join('|'), [many(101, 1).join('|')])],
  ['20,000,000 characters', outline(`Then I see "${A}"`, 'a|b', [`${B}|${'x'.repeat(1000)}`])],
  ['5,000 characters', `Feature: A\nScenario: B\nThen I see "${'x'.repeat(5000)}"`],
  ['5,000 characters', outline('Then I see "<a>"', 'a', ['x'.repeat(5000)])],
])('a feature past %s is refused, with its line', (limit, text) => {
  expect(() => parseFeature(text, 'a.feature')).toThrow(new RegExp(`^a\\.feature:\\d.*than ${limit}`));
});

test("a learned step's table or doc string is used or refused", () => {
  const learned = (parameters, code) => [{ phrase: 'I pay', parameters, imports: [], code }];
  const bind = (argument, steps) =>
    commandsOf(bindSteps([parseFeature(`Feature: A\nScenario: B\nWhen I pay\n${argument}`, 'a.feature')], steps));
  expect(bind('"""\n"""', learned(['note'], 'use(note)'))).toMatchObject([{ values: [''] }]);
  expect(() => bind('| a |', learned([], 'pay()'))).toThrow('cannot run');
  expect(() => bind('| a |', learned(['rows'], 'pay()'))).toThrow('cannot run');
  expect(() => bind('', learned(['rows'], 'pay(rows)'))).toThrow('cannot run');
});

test('JSON is too deep by its nesting alone, whatever its strings and comments hold', () => {
  const holds = (depth, noise) => {
    const json = `${'['.repeat(depth)}${JSON.stringify(noise)}${']'.repeat(depth)}`;
    expect(isTooDeep(`// ${'['.repeat(200)}"\n${json}`)).toBe(depth > DEEPEST_JSON);
    expect(parseJson(json) === undefined).toBe(depth > DEEPEST_JSON);
  };
  const noise = fc.string({ unit: fc.constantFrom(...'[]{}"\\/*') });
  fc.assert(fc.property(fc.integer({ min: 90, max: 110 }), noise, holds), SEEDED);
});

test('settings that are nested too deeply are refused by name', async () => {
  const box = await sandbox();
  box.write('deep.json', '['.repeat(500_000));
  expect(() => readSettingsFile(box.path('deep.json'))).toThrow(/deep\.json: it is nested more than 100 levels/);
});

test("a page's errors of many megabytes are cut, and reported", async () => {
  const box = await sandbox({ settings: { gate: QUICK_GATE } });
  const script = `const huge = 'word '.repeat(6e6); for (let n = 0; n < 8; n++) console.error(huge); throw new Error(huge)`;
  box.write('app/index.html', page(`<h1>Loud</h1><script>${script}</script>`));
  const { stdout } = await box.cli(['qa', 'app', '--json'], { env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  const { findings } = JSON.parse(stdout);
  expect(findings.map(({ rule }) => rule).sort()).toEqual(['console-error', 'page-error']);
  expect(stdout.length).toBeLessThan(20_000);
});
