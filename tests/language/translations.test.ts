import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../config/errors.js';
import { stepText } from '../../gate/record/describe-step.js';
import { inLanguage, textIn, withTranslations } from '../../language/translations.js';
import { findingOf, runRecordSchema } from '../../store/run-record.js';
import { SEEDED } from '../support/fixtures.js';

const text = fc.record({ en: fc.string({ minLength: 1 }), ko: fc.string() }, { noNullPrototype: true });

test('a stored finding gives back each language, at any depth, and nothing of the other', () => {
  const holds = (message, steps) => {
    const given = { rule: 'a', severity: 'error', ...withTranslations({ message, steps }) };
    const findings = runRecordSchema.shape.findings.parse(JSON.parse(JSON.stringify([given])));
    expect(textIn(findings[0], 'message')).toEqual(message);
    for (const language of ['en', 'ko'] as const)
      expect(inLanguage({ run: { findings } }, language).run.findings).toStrictEqual([
        { rule: 'a', severity: 'error', message: message[language], steps: steps.map((step) => step[language]) },
      ]);
  };
  fc.assert(fc.property(text, fc.array(text), holds), SEEDED);
});

test('data with no translation is the same in every language', () => {
  const holds = (data) => JSON.stringify(inLanguage(data, 'ko')) === JSON.stringify(data);
  fc.assert(fc.property(fc.jsonValue(), holds), SEEDED);
});

test('a secret that is masked in a message does not stay in its translation', () => {
  const error = new UserError({ en: 'hunter2 is refused.', ko: 'hunter2 거부됨' }, 'Try again.');
  error.message = error.message.replace('hunter2', '[login]');
  expect(JSON.stringify(findingOf('a', error))).not.toContain('hunter2');
});

test.each([
  [{ kind: 'open', zone: 'Asia/Seoul' }, '서울 시간대의 데스크톱(1280x720)에서 페이지 열기'],
  [{ kind: 'click', sabotage: 'request-fails' }, '"Save" 버튼 클릭 (조건: 서버가 500으로 응답)'],
  [{ kind: 'click', at: [0.25, 0.5] }, '"Save" 버튼의 가로 25%, 세로 50% 지점 클릭'],
  [{ kind: 'fill', value: '' }, '"Save" 버튼 비우기'],
  [{ kind: 'press', key: 'Space', held: { ms: 1500 } }, '"Save" 버튼에서 Space 키를 2초 동안 누르기'],
  [{ kind: 'stroke', by: 'finger', offset: [0, -9] }, '"Save" 버튼에서 위로 손가락으로 드래그'],
  [{ kind: 'wait', ms: 150_000 }, '3분 기다리기'],
])('the step %j reads %s', (action, korean) => {
  const step: any = { action, element: { role: 'button', name: 'Save' }, notes: [] };
  expect(stepText('desktop', step).ko).toBe(korean);
});
