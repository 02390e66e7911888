// What the pages say, read over HTTP.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../config/settings.js';
import { Calendar } from '../../dashboard/data/calendar.js';
import { timelineOf } from '../../dashboard/data/timeline.js';
import { CATALOG } from '../../publish/catalog.js';
import { TOKEN } from '../support/fake-telegram.js';
import { AS_SAVED, SEEDED } from '../support/fixtures.js';
import { LIGHT_PAGE } from '../support/sandbox.js';
import { daysAgo, growHistory, linesOf, recordOn } from './history.js';
import { serve, workspace } from './support.js';

const SECTIONS = ['/', '/builds', '/pages', '/memory'];

const nodesOf = (node) => [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
const textOf = (html) =>
  nodesOf(parse(html))
    .map(({ value = '' }) => value)
    .join('')
    .replace(/\s+/g, ' ');
const reader =
  ({ ask }) =>
  async (path, status = 200) => {
    const answer = await ask(path);
    expect(answer.status, path).toBe(status);
    return textOf(answer.text);
  };

test('an empty workspace says what to do next, in the language of the settings or of the reader', async () => {
  const server = await serve(await workspace({ settings: { language: 'ko' } }));
  const read = reader(server);
  const hints = [
    ['첫 실행을', 'Make the first run'],
    ['아직 빌드가', '"builds": ['],
    ['아직 페이지가', 'No pages yet'],
    ['교훈이 하나씩', 'leaves a lesson'],
  ];
  for (const [index, path] of SECTIONS.entries()) {
    expect(await read(path)).toContain(hints[index][0]);
    expect(await read(`${path}?lang=en`)).toContain(hints[index][1]);
  }
  const [cookie] = (await server.ask('/?lang=en')).headers['set-cookie'][0].split(';');
  expect((await server.ask('/pages', { headers: { cookie } })).text).toContain('<html lang="en">');
});

test('a day shows its outcome, and is missed only if a run was due after the first and before today', () => {
  const history: any[] = [
    recordOn('2026-03-02'),
    recordOn('2026-03-02', { outcome: 'aborted' }),
    recordOn('2026-03-03', { outcome: 'crashed' }),
    recordOn('2026-03-03', { outcome: 'paused' }),
    recordOn('2026-03-04', { outcome: 'passed', dryRun: true }),
    recordOn('2026-03-05', { outcome: 'skipped' }),
    recordOn('2026-03-09', { outcome: 'aborted', missedDays: ['2026-03-06', '2026-03-08'] }),
    recordOn('2026-03-06'),
  ];
  const runs = { history, unfinished: [], problems: [] };
  const onWeekdays = new Calendar(settingsSchema.parse({ schedule: { cron: '0 6 * * 1-5' } }), runs);
  expect(
    onWeekdays
      .month('2026-03')
      .slice(0, 10)
      .map(({ state }) => state ?? '-')
      .join(' '),
  ).toBe('- published paused missed missed published - missed aborted missed');
  const daily = new Calendar(settingsSchema.parse({}), { ...runs, history: [recordOn(daysAgo(2)) as any] });
  expect([3, 2, 1, 0, -1].map((age) => daily.day(daysAgo(age)).state)).toEqual([
    undefined,
    'published',
    'missed',
    undefined,
    undefined,
  ]);
});

test('history whose logs are pruned still gives each run, the pages, and what recurs', async () => {
  const box = await workspace();
  const runs = growHistory(box.root, 60);
  const read = reader(await serve(box));
  const aborted = runs.findLast(({ outcome }) => outcome === 'aborted');
  expect(await read(`/runs/${aborted.runId}`)).toMatch(
    /Aborted.*\$0\.33 · 73,500 tokens.*Done: Build the page generate 3m 4s.*Failed: Try it.*dead-control.*Click "Add".*no longer kept/,
  );
  expect(await read(`/runs/${aborted.runId}`)).not.toContain('Recover');
  expect(await read(`/runs/${aborted.runId}`)).toContain('Run for this day');
  expect(await read(`/days/${daysAgo(11)}`)).toMatch(/Missed Run for this day/);
  expect(await read('/memory')).toMatch(
    /dead-control ?in 4 of the last 56 runs.*tap-target.*“Order” → Order now.*Attach listeners/,
  );
  expect(await read('/pages')).toMatch(/49 pages.*Seed Planner 1 .*1 of 3/);
  expect(await read('/pages?sheet=99')).toContain('3 of 3');
  expect(await read(`/pages?search=${encodeURIComponent('한글 타자 연습 19'.normalize('NFD'))}`)).toMatch(
    /Search \d+ 한글 타자 연습 19 [^한]*$/,
  );
  for (const month of ['2026-13', '0000-01', '9999-12', 'x']) await read(`/?month=${month}`);
  for (const path of ['/runs/none', '/days/2026-02-30', '/pages/none', '/none'])
    expect(await read(path, 404)).toContain('Nothing here');
});

test('a damaged line costs only itself, and a file that cannot be read is named', async () => {
  const box = await workspace();
  const runs = growHistory(box.root, 6);
  const { runId, page } = runs.at(-1);
  const odd = recordOn(daysAgo(1), {
    runId: '../\ud800',
    startedAt: 'soon',
    endedAt: '',
    timings: { constructor: -1 },
  });
  const junk = `{"format":1,"runId":\n\0\0\nnull\n[]\n${linesOf([recordOn('someday'), odd, { ...odd, runId: 'odd' }])}{"torn`;
  for (const file of ['memory/runs.jsonl', 'memory/heals.jsonl', 'memory/critiques.jsonl', `site/${CATALOG}`])
    appendFileSync(box.path(file), junk);
  for (const file of [
    'memory/lock.json',
    'memory/running/a.json',
    'memory/outbox/a.json',
    `logs/${runId}/run.log`,
    'logs/check-20260314-060000-4f2a/check.json',
  ])
    box.write(file, junk);
  const read = reader(await serve(box));
  const paths = [...SECTIONS, `/runs/${runId}`, '/runs/odd', `/days/${daysAgo(1)}`, `/pages/${page.folder}`];
  for (const path of paths) await read(path);
  expect(await read('/')).toMatch(/1 unsent alert.*a\.json is damaged.*Seed Planner 1/);

  appendFileSync(box.path('memory/runs.jsonl'), '\n{"format":2}\n');
  rmSync(box.path('memory/lessons.md'));
  mkdirSync(box.path('memory/lessons.md'));
  for (const path of SECTIONS) await read(path);
  expect(await read('/memory')).toMatch(/runs\.jsonl holds a record of format 2.*EISDIR.*Order now/);
});

test('a run whose process is gone is cut off, not running', async () => {
  const box = await workspace();
  const { pid } = spawnSync(process.execPath, ['--version']);
  const run = recordOn(daysAgo(0), { startedAt: new Date().toISOString(), stage: 'qa', scratch: '' });
  box.write(`memory/running/${run.runId}.json`, linesOf([run]));
  box.write('memory/lock.json', linesOf([{ runId: run.runId, pid, deadline: '2999-01-01' }]));
  const server = await serve(box);
  expect(JSON.parse((await server.ask(`/api/runs/${run.runId}`)).text).state).toBe('cut-off');
  expect(await reader(server)('/')).toMatch(/The next run announces it\. ?Run for this day/);
  expect((await server.ask('/')).text).not.toContain('disabled');
});

test('whatever a page, an agent or a user wrote stays text, and no secret is served', async () => {
  const text = `<x-evil>"'><x-evil x-evil="${TOKEN}" x-evil='`;
  const box = await workspace({
    settings: {
      name: text.slice(0, 80).replace(TOKEN, ''),
      builds: [{ name: text.slice(0, 20), target: `http://me:hunter22@127.0.0.1/${text}`, features: [text] }],
    },
  });
  const [fault, idea] = [
    { rule: text, message: text },
    { title: text, summary: text, paidTech: [text] },
  ];
  const page = { date: daysAgo(1), folder: `${daysAgo(1)}-a`, title: text, summary: text, agent: text, url: text };
  const amount = { inputTokens: 1, outputTokens: 1 };
  const full = {
    ...{ agent: text, stage: text, reason: text, exit: text, origin: text, idea, freeIdeas: [idea], page },
    findings: [{ ...fault, severity: 'error', steps: [text], file: text, remedy: text, target: text }],
    pick: { why: text, ranking: [{ title: text, score: 1, repeats: text }] },
    diagnosis: { kind: text, cause: text, action: text, recoverable: true },
    repair: { faults: [fault], attempts: [{ result: 'failed', faults: [fault] }] },
    usage: { ...amount, calls: [{ ...amount, task: text, agent: text }] },
  };
  const runs = [recordOn(daysAgo(1), full), recordOn(daysAgo(0), { ...full, outcome: 'paused', origin: undefined })];
  const { runId } = runs[0];
  box.write('memory/runs.jsonl', linesOf(runs));
  box.write(`site/${CATALOG}`, linesOf([page]));
  box.write(`site/${page.folder}/index.html`, LIGHT_PAGE);
  box.write('memory/lessons.md', `- ${text}`);
  box.write('memory/critiques.jsonl', linesOf([{ runId, date: text, title: text, outcome: text, critique: text }]));
  box.write('memory/heals.jsonl', linesOf([{ screen: text, step: text, how: 'agent', from: text, to: text }]));
  box.write(
    'memory/outbox/a.json',
    linesOf([{ runId, queuedAt: 1, problem: text, message: { headline: text, body: [{ text }], footer: [] } }]),
  );
  box.write(
    `logs/${runId}/run.log`,
    linesOf([
      { type: 'stage-started', stage: text },
      { type: 'note', msg: 'x'.repeat(345) + text },
    ]),
  );
  const { ask, filesOn } = await serve(box);

  const shown = text.replace(TOKEN, '[TELEGRAM_BOT_TOKEN]');
  const pages = [
    ...SECTIONS,
    `/runs/${runId}`,
    `/days/${daysAgo(1)}`,
    `/pages/${page.folder}`,
    `/pages?search=${encodeURIComponent(text)}`,
  ];
  for (const path of [...pages, `/api/runs/${runId}`, ...(await filesOn(`/runs/${runId}`))]) {
    const { status, text: body } = await ask(path);
    expect([status, body], path).toEqual([200, expect.not.stringMatching(/TEST-only|hunter22/)]);
    if (!pages.includes(path)) continue;
    const names = nodesOf(parse(body)).flatMap(({ nodeName, attrs = [] }) => [
      nodeName,
      ...attrs.map(({ name }) => name),
    ]);
    expect(names, path).not.toContain('x-evil');
    expect(textOf(body), path).toContain(shown);
  }
  expect(textOf((await ask('/pages?search=TEST-only')).text)).toContain('No page matches');
});

test('it follows the settings as they are saved, and keeps the last good ones while they are broken', async () => {
  const box = await workspace({ settings: { targets: ['watched'] } });
  const server = await serve(box);
  const read = reader(server);
  expect(await read('/builds')).toContain('watched');
  for (const [index, save] of Object.values(AS_SAVED).entries()) {
    box.write('cyclegate.config.json', save(`{\n"builds": [{"name": " 빌드 ${index} ", "target": "app"}]\n}`));
    expect(await read('/builds')).toContain(`빌드 ${index} Target: app`);
  }
  box.write('cyclegate.config.json', '{"build": []}');
  expect(await read('/builds')).toMatch(/settings cannot be used.*Did you mean "builds"\?.*빌드 3/);
  expect((await server.order({ command: 'run' })).status).toBe(400);
});

test('any log, cut anywhere, gives a timeline in which nothing runs once the run is over', () => {
  const [stage, text] = [fc.constantFrom('qa', 'lint', ''), fc.string()];
  const place = fc.record({ file: fc.constant('a.feature'), line: fc.nat(2) });
  const event = fc.oneof(
    fc.record({ type: fc.constantFrom('stage-started', 'stage-ended'), stage, ms: fc.nat(), ok: fc.boolean() }),
    fc.record({ type: fc.constantFrom('progress', 'warning', 'unknown'), msg: text }),
    fc.record({ type: fc.constant('step'), scenario: place, text, status: fc.constantFrom('running', 'passed') }),
    fc.object(),
  );
  const settles = fc.property(fc.array(event), fc.nat(200), (events, lost) => {
    const log = events.map((one) => `${JSON.stringify({ ...one, format: 1 })}\n`).join('');
    const phases = timelineOf(log.slice(0, log.length - lost), true, []);
    expect(phases.flatMap((phase) => [phase, ...phase.steps]).map(({ state }) => state)).not.toContain('running');
  });
  fc.assert(settles, SEEDED);
});

test('a notify stage that sent nothing says so', () => {
  const log = linesOf([
    { type: 'stage-started', stage: 'notify' },
    { type: 'unsent', msg: '✅ demo passed\nLog: run.log\n\nNo message was sent: this is a dry run.' },
    { type: 'stage-ended', stage: 'notify', ms: 3, ok: true },
  ]);
  expect(timelineOf(log, true, [])[0].steps).toMatchObject([
    { text: 'No message was sent: this is a dry run.', state: 'warning' },
  ]);
});
