// A day that went wrong, as the first user meets it.
import { expect, test } from 'vitest';
import { serve } from '../dashboard/support.js';
import { sandbox } from '../support/fixtures.js';
import { LIGHT_PAGE, page, QUICK_GATE, says, writes } from '../support/sandbox.js';

/** What stands in quotes is a page's or a program's, and code is the same in every language. */
const englishIn = (text) =>
  text
    .replace(/<(style|pre)[^]*?<\/\1>|<[^>]*>/g, ' ')
    .replace(/"[^"\n]*"|&quot;.*?&quot;/g, '')
    .match(/.*\b(the|an?|is|was|of|and|to|on|with|not|has|it)\b .*/gi) ?? [];

function koreanWorkspace(script) {
  const diagnose = [says({ cause: '오타입니다.', action: '고치세요.', recoverable: true })];
  return sandbox({ settings: { language: 'ko', gate: QUICK_GATE }, script: { diagnose, ...script } });
}

test('a dead button is told in Korean by the alert, the report, the dashboard and status, and in English by JSON', async () => {
  const dead = page('<main><h1>가계부</h1><button style="padding: 1em">저장</button></main>');
  const box = await koreanWorkspace({ generate: [writes(dead)] });
  const { runId, findings, stdout } = await box.run();
  expect([findings[0].steps[1], stdout]).toEqual([
    'Click the button "저장"',
    expect.not.stringContaining('translations'),
  ]);

  const { ask } = await serve(box);
  const told = [
    box.telegram.messages[0].text,
    box.read(`logs/${runId}/report.html`),
    (await box.cli(['status'])).stdout,
  ];
  expect(told.flatMap(englishIn)).toEqual([]);
  for (const text of [...told.slice(0, 2), (await ask(`/runs/${runId}`)).text]) expect(text).toContain('버튼 클릭');
  const { text: inEnglish } = await ask(`/runs/${runId}?lang=en`);
  expect([inEnglish.includes('Click the button'), inEnglish.includes('버튼')]).toEqual([true, false]);
});

test.each([
  ['a page that is cut off', { generate: [writes(LIGHT_PAGE.slice(0, -30))] }, '페이지가 잘렸습니다'],
  ['an answer that is no JSON', { pick: [{ stdout: '모르겠습니다' }] }, 'JSON 객체가 없습니다'],
  ['an agent that dies', { generate: [{ exit: 7 }] }, '종료 코드 7'],
  ['a pipeline that is killed', { pick: [{ killParent: true }] }, '파이프라인이'],
])('%s is told in Korean', async (_, script, words) => {
  const box = await koreanWorkspace(script);
  await box.run();
  const [{ text }] = box.telegram.messages;
  expect([text, englishIn(text)]).toEqual([expect.stringContaining(words), []]);
});

test('git in the way is told in Korean, by the alert and by doctor', async () => {
  const box = await koreanWorkspace({});
  box.makeSite();
  box.git('checkout', '--detach');
  await box.run();
  for (const text of [box.telegram.messages[0].text, (await box.cli(['doctor'])).stdout])
    expect([text, englishIn(text)]).toEqual([expect.stringContaining('브랜치를 체크아웃하세요'), []]);
});
