// Gherkin and its steps, which need no browser.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../config/errors.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { loadFeatures } from '../../scenarios/gherkin/files.js';
import { bindSteps, commandsOf } from '../../scenarios/steps/bind.js';
import { BUILT_INS } from '../../scenarios/steps/catalog.js';
import { matchBuiltIn } from '../../scenarios/steps/match.js';
import { addressOf } from '../../scenarios/worker/plan.js';
import { vetScenario } from '../../stages/scenario.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';
import { idea } from '../support/sandbox.js';
import { feature, scenario } from './support.js';

const bound = (text) => bindSteps([parseFeature(text, 'a.feature')]);
function faultIn(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof UserError) return `${error.message} ${error.remedy}`;
    throw error;
  }
}

describe('Gherkin', () => {
  const KOREAN =
    '# language: ko\n기능: 송금\n  배경:\n    먼저 "/" 페이지를 연다\n  시나리오: 보낸다\n    만약 "확인" 버튼을 누른다\n    그러면 "송금 완료"가 보인다\n';

  test.each<any>([
    ...Object.entries(AS_SAVED),
    ['decomposed Hangul', (text) => text.normalize('NFD')],
    ['curly quotes', (text) => text.replace(/"(.*?)"/g, '“$1”')],
    [
      'stray and unusual spaces',
      (text) => text.replaceAll('\n', ' \t\n').replaceAll('만약 ', '만약\u00A0 ').replace('기능:', '기능 :'),
    ],
    ['colour codes', (text) => text.replace(/먼저.*/, '\u001B[32m$&\u001B[0m')],
    ['no language line', (text) => text.replace('# language: ko', '')],
  ])('a file with %s reads like a clean one', (_, save) => {
    const features = bindSteps(loadFeatures(['.'], folderWith({ 'a.feature': save(KOREAN) })));
    expect(commandsOf(features)).toEqual([
      { do: 'open', text: '/' },
      { do: 'click', name: '확인' },
      { do: 'see', text: '송금 완료' },
    ]);
  });

  test.each([
    ['Scenario: a\n  Given I open "/"', /^a.feature:1: .*begins with "Feature/],
    [feature(scenario('a', 'Given I open "/"', 'Wen I click "X"')), /^a.feature:4: .*Did you mean "When"/],
    [feature(scenario('a', 'Gven I open "/"', 'Then I see "X"')), /^a.feature:3: .*never run.*Did you mean "Given"/],
    [
      feature('Scenaro: a\n  Then I see "X"\n', scenario('b', 'Then I see "Y"')),
      /^a.feature:2: .*Did you mean "Scenario:"/,
    ],
    [feature(scenario('a', 'Given I open "/"', '그러면 "X"가 보인다')), /^a.feature:4: .*one language/],
    [feature(scenario('a', 'Then I see:', '| a | b |', '| c |')), /^a.feature:5: .*number of cells/],
    [feature(scenario('a', 'Then I see:')), /^a.feature:3: .*Put a table/],
    [feature(scenario('a')), /^a.feature:2: .*no steps/],
    [feature('Scenario Outline: a\n Then I see "<x>"\n'), /^a.feature:2: .*no examples/],
    [
      feature('Scenario Outline: a\n Then I do not see "<eror>"\n Examples:\n |error|\n |1|'),
      /^a.feature:3: <eror> .*Use <error>/,
    ],
    [feature(scenario('a', 'Then I see ""')), /^a.feature:3: .*empty value/],
    [feature(scenario('a', 'When I press "Save"')), /not a key.*I click "Save"/],
    [feature(scenario('a', 'When I clik "Pay"')), /^a.feature:3: Unknown step.*Did you mean: I click "Pay"/],
    ['기능: a\n시나리오: b\n그러면 "끝"이 보인댜', /^a.feature:3: Unknown step.*Did you mean: "끝"가 보인다/],
  ])('a fault gives its file, its line and a hint: %j', (text, fault) => {
    expect(faultIn(() => bound(text))).toMatch(fault);
  });

  test('whatever follows a Then is an outcome, until the next When', () => {
    const keywords = ['Given', 'And', 'Then', 'And', '*', 'But', 'When', '*', 'And'];
    const [{ steps }] = parseFeature(
      feature(scenario('a', ...keywords.map((word) => `${word} I click "X"`))),
      'a',
    ).scenarios;
    expect(steps.map(({ isOutcome }) => Number(isOutcome)).join('')).toBe('001111000');
  });

  test('tags and names select, and selecting nothing is an error', () => {
    const see = 'Then I see "X"';
    const folder = folderWith({
      'deep/a.feature': `@all\n${feature(`@slow\n${scenario('One', see)}`, scenario('Two', see))}`,
      'big.txt': 'x'.repeat(2e6),
    });
    const names = (selection) =>
      loadFeatures(['.'], folder, selection).flatMap(({ scenarios }) => scenarios.map(({ name }) => name));
    expect([names({ tags: '@all and not @slow' }), names({ name: 'on' })]).toEqual([['Two'], ['One']]);
    expect(faultIn(() => names({ tags: '@none' }))).toContain('No scenario matched');
    expect(faultIn(() => names({ tags: '@a and' }))).toContain('Write it as --tags');
    expect(faultIn(() => loadFeatures(['big.txt'], folder))).toContain('larger than 1 MB');
  });

  test('any damage to a file is either read, or refused with a line', () => {
    const damage = fc.tuple(
      fc.nat(KOREAN.length),
      fc.nat(12),
      fc.string({ unit: fc.constantFrom(...'"|@#:<>\n \\*가“') }),
    );
    const holds = ([at, length, text]: any) => {
      expect(
        faultIn(() => bound(KOREAN.slice(0, at) + text + KOREAN.slice(at + length))) ?? 'a.feature:1: read',
      ).toMatch(/^a\.feature:\d+: /);
    };
    fc.assert(fc.property(damage, holds), SEEDED);
  });
});

describe('steps', () => {
  test.each(BUILT_INS)('$examples.0 means the same in both languages', ({ examples, takes, command }) => {
    const argument = takes === 'text' ? { docString: 'x' } : takes && { table: [['a', 'b']] };
    const [english, korean] = examples.map((text) => matchBuiltIn({ text, ...argument })?.[0]);
    expect([english, korean]).toMatchObject([command, command]);
    expect(Object.keys(korean!).sort()).toEqual(Object.keys(english!).sort());
  });

  test.each([
    ['"확인"을 클릭하면', { do: 'click', name: '확인' }],
    ['사용자가 "확인" 버튼을 눌렀을 때', { do: 'click', name: '확인' }],
    ['"금액" 입력란에 "1000"을(를) 입력합니다.', { do: 'fill', name: '금액', text: '1000' }],
    ['"철수"를 "받는 사람"에 입력하고', { do: 'fill', name: '받는 사람', text: '철수' }],
    ['화면에 "완료"라는 문구가 표시되어야 한다', { do: 'see', text: '완료' }],
    ['"오류"는 안 보인다', { do: 'not-see', text: '오류' }],
    ['"오류" 메시지가 보이지 않아야 합니다', { do: 'not-see', text: '오류' }],
    ['엔터 키를 누른다', { do: 'press', text: 'Enter' }],
    ["I shouldn't see 'Ada's  list'", undefined],
    ["I shouldn't see 'two  spaces'", { do: 'not-see', text: 'two  spaces' }],
    ['I click on the "Pay" button', { do: 'click', name: 'Pay' }],
    ['the url should contain "a"', { do: 'url-part', text: 'a' }],
  ])('%s', (text, command) => {
    expect(matchBuiltIn({ text })?.[0]).toEqual(command);
  });

  test('a quoted value comes through as it was written', () => {
    const value = fc.string({ unit: fc.constantFrom(...'"\\\'“” 을를.:$&{}()a') });
    const holds = (text) => {
      const quoted = `"${text.replace(/["\\]/g, '\\$&')}"`;
      for (const step of [`I fill "A" with ${quoted}`, `"A"에 ${quoted}을 입력한다`])
        expect(matchBuiltIn({ text: step })).toEqual([{ do: 'fill', name: 'A', text }]);
    };
    fc.assert(fc.property(value, holds), SEEDED);
  });

  test.each([
    ['/', 'a/page.html'],
    ['/?x=1', 'a/page.html?x=1'],
    ['/cart', 'a/cart'],
    ['/a/cart', 'a/cart'],
    ['cart', 'a/cart'],
    ['#/cart', 'a/page.html#/cart'],
  ])('under a subpath, %s is %s', (text, path) =>
    expect(addressOf(text, { url: 'http://h/a/page.html', scope: 'http://h/a/' })).toBe(`http://h/${path}`),
  );

  test.each([
    ['```gherkin\nWhen I click "Go"\nThen I see "Gone"\n```', undefined],
    ['시나리오: 가기\n만약 "가기"를 누르면\n그러면 "도착"이 보인다', undefined],
    ['When I dance', 'Unknown step'],
    ['Given I open "//other.example/"', 'outside its page'],
    ['Given I am logged in as "admin"', 'saved login'],
    ['Feature: Nothing', 'no steps'],
  ])("an idea's scenario is kept, or dropped with a warning: %j", (text, warning) => {
    expect(vetScenario(idea('Maze', { scenario: text }) as any)).toMatchObject(
      warning
        ? {
            idea: { scenario: undefined },
            findings: [{ severity: 'warning', message: expect.stringContaining(warning) }],
          }
        : { idea: { scenario: text }, findings: [] },
    );
  });
});
