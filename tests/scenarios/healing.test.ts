import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createSandbox, jsonLines } from '../support/sandbox.js';
import { FAULTS, HARMLESS, pageOf } from './page-changes.js';
import { serve, withJson } from './support.js';

const CHANGES = [...HARMLESS, ...FAULTS];
// Not numbers, which are no part of a screen's name.
const pathOf = (change) => `/${CHANGES.indexOf(change).toString().replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;

function featureIn(language, heading, scenario, open) {
  const changes = CHANGES.filter((change) => change.language === language);
  return [heading, ...changes.flatMap((change) => [`${scenario}: ${change.what}`, open(pathOf(change)), ...change.steps])].join('\n');
}

let box, server, run;
const resultOf = ({ what }) => run.scenarios.find(({ name }) => name === what);

beforeAll(async () => {
  box = await createSandbox({ settings: { agent: { type: 'sample' }, scenarios: { timeoutSeconds: 0.5 } } });
  server = await serve((path) => (path === '/' ? 'Home' : CHANGES.filter((change) => pathOf(change) === path).map(pageOf)[0]));
  box.write('en.feature', featureIn('en', 'Feature: Changes', 'Scenario', (path) => `Given I open "${path}"`));
  box.write('ko.feature', featureIn('ko', '# language: ko\n기능: 변경', '시나리오', (path) => `먼저 "${path}" 페이지를 연다`));
  run = await withJson(box, ['scenarios', 'run', '.', '--target', server.url, '--workers', '3']);
}, 400_000);

afterAll(async () => (server.close(), box.dispose()));

describe('a harmless change', () => {
  test.each(HARMLESS)('$what', (change: any) => {
    const { status, failure, heals } = resultOf(change);
    expect([status, failure?.message]).toEqual(['passed', undefined]);
    expect([...new Set(heals.map(({ how }) => how))]).toEqual(change.how ? [change.how] : []);
  });
});

describe('a real fault', () => {
  test.each(FAULTS)('$what', (change) => {
    expect(resultOf(change)).toMatchObject({ status: 'failed', failure: { message: expect.stringContaining(change.says) } });
  });
});

test('the run goes on after each failure, and nothing was agreed to, bought or deleted', () => {
  expect(run).toMatchObject({ exitCode: 1, verdict: 'fail', agentCalls: 0, coverage: { scenarios: CHANGES.length, skipped: 0 } });
  expect(server.requests.filter((path) => path.endsWith('/harm'))).toEqual([]);
});

test('every heal is reported, and only those of scenarios that passed are remembered', () => {
  const heals = (status) => run.scenarios.filter((one) => one.status === status).flatMap((one) => one.heals);
  const keys = (some) => some.map(({ screen, step, to }) => `${screen} ${step} ${to}`).sort();
  const remembered = jsonLines(box.read('memory/heals.jsonl'));
  expect(keys(heals('failed'))).toEqual([expect.stringContaining('보내기 ▶')]);
  expect(keys(remembered)).toEqual(keys(heals('passed')));
  expect(remembered).toContainEqual(expect.objectContaining({ format: 1, step: '"확인" 버튼을 누른다', from: '확인', to: '확인하기' }));
  expect(run.findings.filter(({ rule }) => rule === 'heal')).toHaveLength(remembered.length + 1);
});

test('--frozen uses the heals on record for that screen and step, and makes no other', async () => {
  const before = box.read('memory/heals.jsonl');
  const [renamed, covered] = ['a verb gains its object', 'a newsletter popup'].map((what) => CHANGES.find((one) => one.what === what));
  const scenario = (name, change, step) => `Scenario: ${name}\nGiven I open "${pathOf(change)}"\nWhen ${step}\nThen I see "Done"\n`;
  box.write(
    'again.feature',
    `Feature: Again\n${scenario('known name', renamed, 'I click "Save"')}${scenario('known popup', covered, 'I click "Save"')}` +
      `${scenario('new name', renamed, 'I tap "Save"')}${scenario('new popup', covered, 'I tap "Save"')}`,
  );
  const { scenarios } = await withJson(box, ['scenarios', 'run', 'again.feature', '--target', server.url, '--frozen']);
  const refused = { status: 'failed', heals: [], failure: { message: expect.stringContaining('--frozen') } };
  expect(scenarios).toMatchObject([
    { status: 'passed', heals: [{ to: 'Save changes', isNew: false }] },
    { status: 'passed', heals: [{ to: '"No thanks"', isNew: false }] },
    refused,
    refused,
  ]);
  expect(box.read('memory/heals.jsonl')).toBe(before);
});
