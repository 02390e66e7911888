// A day that went wrong, as the first user meets it.
import { expect, test } from 'vitest';
import { daysAgo, growHistory } from '../dashboard/history.js';
import { serve } from '../dashboard/support.js';
import { sandbox } from '../support/fixtures.js';
import { DAY, LIGHT_PAGE, page, QUICK_GATE, says, THROWING_PAGE, writes } from '../support/sandbox.js';

/** What stands in quotes is a page's or a program's, and code is the same in every language. */
const englishIn = (text) =>
  text
    .replace(/<(style|pre)[^]*?<\/\1>|<[^>]*>/g, ' ')
    .replace(/"[^"\n]*"|&quot;.*?&quot;|Find the way out\.|It is plain\./g, '')
    .match(/.*\b(the|an?|is|was|of|and|to|on|with|not|has|it)\b .*/gi) ?? [];

function koreanWorkspace(script, settings = {}) {
  const diagnose = [says({ cause: '오타입니다.', action: '고치세요.', recoverable: true })];
  return sandbox({ settings: { language: 'ko', gate: QUICK_GATE, ...settings }, script: { diagnose, ...script } });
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
  const { text: inKorean } = await ask(`/runs/${runId}`);
  expect([...told, inKorean].flatMap(englishIn)).toEqual([]);
  for (const text of [...told.slice(0, 2), inKorean]) expect(text).toContain('버튼 클릭');
  expect(inKorean).toContain('기본 네 단계 확인 중');
  const { text: inEnglish } = await ask(`/runs/${runId}?lang=en`);
  expect([inEnglish.includes('Click the button'), inEnglish.includes('버튼')]).toEqual([true, false]);
});

test.each([
  ['a page that is cut off', { generate: [writes(LIGHT_PAGE.slice(0, -30))] }, '페이지가 잘렸습니다'],
  ['an answer that is no JSON', { pick: [{ stdout: '모르겠습니다' }] }, 'JSON 객체가 없습니다'],
  ['the command for another day than today', { pick: [{ stdout: '?' }] }, `"cyclegate run --date ${DAY}"`],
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

test('the terminal follows the settings, and with --json it is English', async () => {
  const box = await koreanWorkspace({ generate: [writes(LIGHT_PAGE.slice(0, -30))] });
  box.write('app/index.html', page('<main><h1>가계부</h1><button style="padding: 1em">저장</button></main>'));
  box.write('app.feature', feature('"완료"가 보인다'));
  box.write('memory/runs.jsonl', 'oops\n');
  const commands = {
    '읽을 수 없어': ['run'],
    '버튼 클릭': ['qa', 'app'],
    없습니다: ['lint', 'nowhere'],
    '실패 1건': ['scenarios', 'run', 'app.feature', '--target', 'app', '--timeout', '0.2'],
    '일시 중지된': ['resume'],
  };
  for (const [words, args] of Object.entries(commands)) {
    const { stdout, stderr } = await box.cli(args);
    expect([stdout + stderr, englishIn(stdout + stderr)]).toEqual([expect.stringContaining(words), []]);
  }
  expect((await box.cli(['resume', '--json'])).stderr).toContain('No run is paused');
});

const feature = (step) => `# language: ko\n기능: 앱\n  시나리오: 저장\n    만약 ${step}\n`;
const WATCH = { targets: ['app'], scenarios: { features: ['app.feature'], timeoutSeconds: 0.2 } };
const SILENT = { target: 'http://127.0.0.1:1/', start: 'node --eval "process.exit(3)"' };

test.each([
  ['a control that a scenario lacks', WATCH, '"저장" 버튼을 누른다', '"저장": 찾을 수 없습니다'],
  ['a text that it lacks', WATCH, '"완료"가 보인다', '"완료" 문구가 페이지에 없습니다'],
  ['a step that is unknown', WATCH, '춤을 춘다', '알 수 없는 단계입니다'],
  ['an app that does not start', { targets: [SILENT] }, '', '아무것도 출력하지 않았습니다'],
  ['a login that is missing', { targets: [{ target: 'app', storageState: 'state.json' }] }, '', '다시 저장하거나'],
  ['a mistyped setting', { nmae: '데모' }, '', '혹시 "name" 키인가요?'],
  ['a setting of the wrong type', { review: '예' }, '', '"review": 잘못된 입력'],
  ['a setting with a message of ours', { schedule: { timezone: '서울' } }, '', '같은 시간대여야 합니다'],
])('%s is told in Korean', async (_, settings, step, words) => {
  const box = await koreanWorkspace({}, settings);
  box.write('app/index.html', page('<main><h1>가계부</h1><p>아직 비어 있습니다.</p></main>'));
  box.write('app.feature', feature(step));
  const { findings } = await box.run();
  const [{ text }] = box.telegram.messages;
  expect([text, englishIn(text)]).toEqual([expect.stringContaining(words), []]);
  expect(findings[0].message).not.toContain(words);
});

test('a repair that is refused is told in Korean, by the alert and by the dashboard', async () => {
  const hidden = THROWING_PAGE.replace('missing()', 'try { missing() } catch {}');
  const script = { generate: [writes(THROWING_PAGE)], repair: [writes(hidden)] };
  const box = await koreanWorkspace(script, { repair: { attempts: 1 } });
  const { runId } = await box.run();
  for (const text of [box.telegram.messages[0].text, (await (await serve(box)).ask(`/runs/${runId}`)).text]) {
    expect(text).toContain('오류를 모두 삼킵니다');
    expect(englishIn(text.replaceAll('missing is not defined', ''))).toEqual([]);
  }
});

test('every page of the dashboard is in Korean, empty or full, and so is what a button is told', async () => {
  const box = await koreanWorkspace({}, { builds: [{ name: 'local', target: 'app' }] });
  const { ask, order } = await serve(box);
  const read = (paths) => Promise.all(paths.map(async (path) => (await ask(path)).text));
  const sections = ['/', '/builds', '/pages', '/memory', '/none', `/days/${daysAgo(11)}`];
  const empty = await read(sections);

  const runs = growHistory(box.root, 20);
  const ofEachOutcome = [...new Map(runs.map((run) => [run.outcome, run])).values()];
  const full = await read([
    ...sections,
    ...ofEachOutcome.map(({ runId }) => `/runs/${runId}`),
    `/pages/${runs.at(-1).page.folder}`,
  ]);
  // These runs are on record in English alone, and keep their words.
  const stored = ['runs.jsonl', 'critiques.jsonl', 'lessons.md'].map((name) => box.read(`memory/${name}`)).join();
  const isStored = (line) => line.match(/[a-z]+ [a-z]+/g).every((words) => stored.includes(words));
  expect([...empty, ...full].flatMap(englishIn).filter((line) => !isStored(line))).toEqual([]);

  const refusals = [
    await order({ command: 'check', build: 'x' }, { 'cyclegate-language': 'ko' }),
    await order({ command: 'check', build: 'x' }),
  ];
  expect(refusals.map(({ text }) => /[가-힣]/.test(text))).toEqual([true, false]);
});

test('settings that cannot be parsed are still told in their language', async () => {
  const box = await koreanWorkspace({});
  box.write('cyclegate.config.json', '{"language": "ko" "name": "x"}');
  await box.run();
  const status = await box.cli(['status']);
  expect(status.exitCode).toBe(2);
  for (const text of [box.telegram.messages[0].text, status.stderr]) expect(text).toContain('올바른 JSON이 아닙니다');
});
