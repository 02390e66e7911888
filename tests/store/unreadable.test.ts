import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { findUnreadable } from '../../pipeline/unreadable.js';
import { saveLogin } from '../../scenarios/logins.js';
import { memory } from '../../doctor/workspace.js';
import { appendCritique, readCritiques } from '../../store/critiques.js';
import { appendLesson, readLessons } from '../../store/lessons.js';
import { claimSlot } from '../../store/slots.js';
import { AS_SAVED, CP949, folderWith, sandbox, SEEDED } from '../support/fixtures.js';
import { DAY, PAID } from '../support/sandbox.js';

const critique = (text) => ({ runId: 'a', date: DAY, title: 'Maze', outcome: 'published', critique: text });

test('whatever bytes a file of memory/ holds, they stay when a record is added, and that record can be read', () => {
  const workspace = openWorkspace(folderWith({ 'memory/lessons.md': '' }), {});
  const [critiques, lessons] = ['critiques.jsonl', 'lessons.md'].map((name) => join(workspace.paths.memory, name));
  const saved = fc.tuple(
    fc.constantFrom(...Object.values(AS_SAVED)),
    fc.string({ unit: fc.constantFrom(...'a{" \n한\u0a0a') }),
  );
  const content = fc
    .tuple(saved, fc.uint8Array({ maxLength: 5 }))
    .map(([[save, text], tail]) => Buffer.concat([save(text), tail]));
  fc.assert(
    fc.property(content, (bytes) => {
      for (const file of [critiques, lessons]) writeFileSync(file, bytes);
      appendCritique(workspace, critique('새것'));
      appendLesson(workspace, { date: DAY, topic: 'page', text: '새것' });
      for (const file of [critiques, lessons]) expect(readFileSync(file).subarray(0, bytes.length)).toEqual(bytes);
      expect([readCritiques(workspace, 1), readLessons(workspace).at(-1)?.text]).toEqual([[critique('새것')], '새것']);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('whatever cannot be read is named, with its lines', () => {
  const good = JSON.stringify(critique('\u0a0a\u0100'));
  const root = folderWith({
    'site/.cyclegate/pages.jsonl': '\n{"folder": typo}\n',
    'memory/runs.jsonl': '{"format":1,"outcom":"passed"}',
    'memory/critiques.jsonl': AS_SAVED['UTF-16 LE'](`${good}\n{oops\n${good}\n[]\n`),
    'memory/lessons.md': Buffer.concat([Buffer.from('- Fine\n- '), CP949]),
    'memory/heals.jsonl': '{"format":2}\n',
    'memory/steps.jsonl': 'x\n',
    'memory/waiting/a.json': '{',
    'memory/slot.json': 'six',
  });
  const workspace = openWorkspace(root, {});
  for (const slot of ['2026-03-14T06:00', '2026-03-15T06:00']) claimSlot(workspace, slot);
  expect(findUnreadable(workspace).map(({ path, lines }) => [path, lines])).toEqual(
    Object.entries({
      'site/.cyclegate/pages.jsonl': [2],
      'memory/runs.jsonl': [1],
      'memory/critiques.jsonl': [2, 4],
      'memory/lessons.md': [2],
      'memory/heals.jsonl': [1],
      'memory/steps.jsonl': [1],
      'memory/waiting/a.json': undefined,
      'memory/unreadable/memory-slot.json': undefined,
    }).map(([path, lines]) => [join(root, path), lines]),
  );
  expect(readFileSync(join(root, 'memory/unreadable/memory-slot.json'), 'utf8')).toBe('six');
});

test('in a long file, damage is found both before and after the part that was scanned last time', () => {
  const good = `${JSON.stringify(critique('x'.repeat(1000)))}\n`;
  const workspace = openWorkspace(folderWith({ 'memory/critiques.jsonl': '' }), {});
  const linesIn = (text) => {
    writeFileSync(join(workspace.paths.memory, 'critiques.jsonl'), text);
    return findUnreadable(workspace)[0]?.lines;
  };
  const long = `{torn\n${good.repeat(200)}`;
  const versions = [
    long,
    long,
    `${long}${good}{torn\n`,
    `${long.replace('"runId"', '"runID"')}${good}{torn\n`,
    good.repeat(200),
  ];
  expect(versions.map(linesIn)).toEqual([[1], [1], [1, 203], [1, 2, 203], undefined]);
  expect(readdirSync(join(workspace.paths.memory, '.cache'))).toEqual(['critiques.json']);
});

test('damage is in one message, in the language of the settings, and in every log, status and doctor', async () => {
  const box = await sandbox({ settings: { language: 'ko' }, script: { pick: [PAID] } });
  box.write('memory/heals.jsonl', '\n{typo\n');
  box.write('memory/lock.json', 'mine');
  const runs = [await box.run(), await box.run()];
  const note = `${box.path('memory/heals.jsonl')} (2번째 줄): 읽을 수 없어 그대로 보관했습니다`;
  expect(box.telegram.messages.map(({ text }) => text.includes(note))).toEqual([true, false]);
  for (const output of [readFileSync(runs[1].log, 'utf8'), (await box.cli(['status'])).stdout])
    expect(output).toContain(note);
  expect(runs[1].stderr).toContain('heals.jsonl (line 2) cannot be read');
  expect(await memory(box.workspace())).toMatchObject({ remedy: { ko: expect.stringContaining('status') } });
  expect([box.read('memory/heals.jsonl'), box.read('memory/unreadable/memory-lock.json')]).toEqual([
    '\n{typo\n',
    'mine',
  ]);
});

test("saving a login keeps a person's own storage state and ignore rules", () => {
  const mine = '{"cookies":[],"origins":[]}';
  const loginFolder = folderWith({ 'kim.json': mine, '.gitignore': '# mine' });
  for (let count = 0; count < 2; count++)
    saveLogin('kim', { cookies: [], origins: [] }, { loginFolder, loginFiles: {}, url: 'http://localhost/' });
  const kept = readdirSync(join(loginFolder, 'replaced')).map((name) => join('replaced', name));
  expect([...kept, '.gitignore'].map((path) => readFileSync(join(loginFolder, path), 'utf8'))).toEqual([
    mine,
    '# mine\n*\n',
  ]);
});
