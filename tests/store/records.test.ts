import { appendFileSync, mkdirSync, readFileSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { appendToHistory, findMissedDays, readHistory, readRecentHistory } from '../../store/history.js';
import { serialize } from '../../store/records.js';
import { recordOf } from '../../store/run-record.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { DAY, isLinux, PAID } from '../support/sandbox.js';

const record = (date, more = {}): any => ({
  ...recordOf(
    { runId: `run-${date}`, date, startedAt: `${date}T06:00:00Z`, agent: 'sample', dryRun: false, missedDays: [] },
    { outcome: 'passed', reason: '한글' },
  ),
  ...more,
});

test('history that is torn at any byte keeps every earlier record, and takes the next', async () => {
  const box = await sandbox();
  const [workspace, file] = [box.workspace(), box.path('memory/runs.jsonl')];
  for (const date of ['2026-01-01', '2026-01-02']) appendToHistory(workspace, record(date));
  const whole = readFileSync(file);
  const torn = fc.integer({ min: whole.indexOf('\n'), max: whole.length - 2 });
  fc.assert(
    fc.property(torn, fc.boolean(), (length, withZeros) => {
      writeFileSync(file, whole);
      truncateSync(file, length);
      // After a power loss, a file can end in zeros.
      if (withZeros && length > whole.indexOf('\n')) appendFileSync(file, Buffer.alloc(64));
      appendToHistory(workspace, record('2026-01-03'));
      expect(readHistory(workspace).map(({ date }) => date)).toEqual(['2026-01-01', '2026-01-03']);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test('recent history reaches past any number of skipped runs, and still refuses a newer format further back', async () => {
  const box = await sandbox();
  const lines = (count, more) => `${serialize(record(DAY, more))}\n`.repeat(count);
  const history = lines(150, {}) + lines(500, { outcome: 'skipped' });
  box.write('memory/runs.jsonl', history);
  expect(readRecentHistory(box.workspace())).toHaveLength(600);
  box.write('memory/runs.jsonl', `{ "format": 2 }\n${history}`);
  expect(() => readRecentHistory(box.workspace())).toThrow('format 2');
});

test('a record of a newer format is refused by name, announced, and left as it is', async () => {
  const box = await sandbox();
  box.write('memory/runs.jsonl', '{"format":2,"from":"the future"}\n');
  expect(await box.run()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/runs\.jsonl holds a record of format 2/),
  });
  expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 2']);
  expect(box.read('memory/runs.jsonl')).toMatch(/^\{"format":2,"from":"the future"\}\n/);
  expect((await box.cli(['status'])).exitCode).toBe(2);
});

test.runIf(isLinux)('when no file can grow, the alert still goes out and earlier records stay', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  await box.run();
  const before = box.read('memory/runs.jsonl');
  box.write('node', `#!/bin/sh\ntrap '' XFSZ\nulimit -f 0\nexec "$@"`);
  const { exitCode } = await box.spawn('sh', [
    'node',
    process.execPath,
    `${process.cwd()}/scripts/cyclegate.mjs`,
    'run',
  ]);
  expect([exitCode, box.telegram.headlines()[1]]).toEqual([4, '[!] cycle script crashed - exit 4']);
  expect([box.read('memory/runs.jsonl'), box.list('memory/outbox')]).toEqual([before, []]);
});

test('a cut-off run is announced even if its record is damaged', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  box.write('memory/running/20260101-060000-abcd.json', '{"format":1,"runI');
  await box.run();
  expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit unknown', `⏸️ demo ${DAY} paused`]);
  expect(box.list('memory/running')).toEqual([]);
  expect(box.read('memory/unreadable/running-20260101-060000-abcd.json')).toBe('{"format":1,"runI');
});

test('old logs are pruned, and nothing else is', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  const folders = [
    'logs/20200101-060000-abcd',
    'logs/qa-20200101-060000-abcd',
    'logs/20200101-060000-abcd-keep',
    'logs/my-notes',
    'memory/20200101-060000-abcd',
  ];
  for (const folder of folders) {
    mkdirSync(box.path(folder), { recursive: true });
    utimesSync(box.path(folder), new Date('2020-01-01'), new Date('2020-01-01'));
  }
  symlinkSync(box.path('memory'), box.path('logs/20200102-060000-link'), 'junction');
  const { runId } = await box.run();
  expect(box.list('logs')).toEqual(['20200101-060000-abcd-keep', '20200102-060000-link', runId, 'my-notes']);
  expect(box.list('memory')).toContain('20200101-060000-abcd');
});

describe('missed days', () => {
  const missed = (history, date, cron = '0 6 * * *') =>
    findMissedDays({ settings: { schedule: { cron } } } as any, history, date);

  test('are those of the schedule since the last attempt', () => {
    const history = [
      record('2026-03-05'),
      record('2026-03-09', { dryRun: true }),
      record('2026-03-10', { outcome: 'skipped' }),
    ];
    expect(missed(history, '2026-03-10', '0 6 * * 1-5')).toEqual(['2026-03-06', '2026-03-09']);
  });

  test('are none on a first run, a second run of a day, or a run that fills in a gap', () => {
    const history = [record('2020-03-01'), record('2020-03-09')];
    expect([missed([], DAY), missed(history, '2020-03-09'), missed(history, '2020-03-05')]).toEqual([[], [], []]);
  });
});

test('a file of notes among the open runs is no run: it is named, and left where it is', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  for (const folder of ['running', 'outbox']) box.write(`memory/${folder}/notes.json`, 'mine');
  await box.run();
  expect(box.telegram.headlines()).toEqual([`⏸️ demo ${DAY} paused`]);
  expect(box.telegram.messages[0].text).toMatch(/running.notes\.json/);
  expect(['running', 'outbox'].map((folder) => box.read(`memory/${folder}/notes.json`))).toEqual(['mine', 'mine']);
});
