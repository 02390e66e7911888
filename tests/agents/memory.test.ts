import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asData, renderPrompt } from '../../agents/prompts.js';
import { explainWin, rank } from '../../agents/ranking.js';
import { repeatFinder } from '../../agents/repeats.js';
import { agentOf } from '../../config/agent-settings.js';
import { parseSettings } from '../../config/settings-file.js';
import { openWorkspace } from '../../config/workspace.js';
import { prompts } from '../../doctor/agents.js';
import { recall } from '../../stages/recall.js';
import { appendLesson, readLessons } from '../../store/lessons.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';
import { pastOf } from '../support/past.js';
import { DAY, idea } from '../support/sandbox.js';

const workspaceWith = (files) => openWorkspace(folderWith(files), {});

describe.each(Object.entries(AS_SAVED))('saved as %s', (_, save) => {
  test('a prompt is overridden, and a value is never read as a placeholder', () => {
    const workspace = workspaceWith({ 'prompts/again.md': save('다시: {{ fault }}\nNow.\n') });
    expect(renderPrompt(workspace, 'again', { fault: '{{fault}} $&' })).toBe('다시: {{fault}} $&\nNow.\n');
  });

  test("a person's lessons are read, and kept when one is added", () => {
    const workspace = workspaceWith({
      'memory/lessons.md': save('# Mine\n\n* 큰 버튼을\n  쓰자.  \n1. No red.\n\nA paragraph.'),
    });
    appendLesson(workspace, { date: DAY, topic: 'page', text: 'One\n- line <!-- only' });
    expect(readLessons(workspace).map(({ text }) => text)).toEqual([
      '큰 버튼을 쓰자.',
      'No red.',
      'A paragraph.',
      'One - line <!-- only',
    ]);
  });
});

test('a bad override names its file and the remedy', async () => {
  const workspace = workspaceWith({
    'prompts/again.md': '{{falut}}',
    'prompts/pick.md': ' \n',
    'prompts/genrate.md': 'x',
  });
  expect(() => renderPrompt(workspace, 'again', { fault: '' })).toThrow(
    /again\.md has the unknown placeholder \{\{falut\}\}/,
  );
  expect(() => renderPrompt(workspace, 'pick', {})).toThrow(/pick\.md is empty/);
  expect(await prompts(workspace)).toMatchObject({ remedy: { en: 'Did you mean prompts/generate.md?' } });
});

test('nothing inside data can close it or open more', () => {
  const hostile = fc.string({ unit: fc.constantFrom('<', '/', ' ', 'data', 'DATA', '>', '\n', '</data>') });
  fc.assert(
    fc.property(hostile, (text) => asData('page', text).match(/<\s*\/?\s*data\b/gi)?.length === 2),
    SEEDED,
  );
});

test('recall is no larger after ten years than after a month', async () => {
  const [month, decade] = await Promise.all(
    [30, 3650].map(async (days) => (await recall.run(pastOf(folderWith(), days))).memory!),
  );
  expect(decade.length).toBeLessThanOrEqual(month.length);
  for (const newest of ['Critique 3649', 'Lesson 3649', 'Small App 3649', 'page-error, in 14 of'])
    expect(decade).toContain(newest);
});

test('lessons of a newer format are left alone, and cost the day only a warning', async () => {
  const text = '<!-- format: 2 -->\n- Later.\n';
  const workspace = workspaceWith({ 'memory/lessons.md': text });
  expect(() => appendLesson(workspace, { date: DAY, topic: 'page', text: 'Now.' })).toThrow('format 2');
  const events: any[] = [];
  await recall.run({ workspace, site: { pages: [] }, emit: (event) => events.push(event) } as any);
  expect([events, readFileSync(join(workspace.paths.memory, 'lessons.md'), 'utf8')]).toMatchObject([
    [{ type: 'warning' }],
    text,
  ]);
});

test('near repeats are told from neighbours', () => {
  const repeatOf = repeatFinder([
    'Bright Maze',
    '단어 맞추기',
    'Sudoku 4',
    'Word Race',
    '2048',
    'Café Timer',
    '타자 연습',
    '오늘의 물 마시기',
  ]);
  const near = [
    'bright  maze!',
    'Maze Bright',
    'BrightMaze',
    'The Bright Maze II',
    'Bright Maze Runner',
    'Brigt Mazes',
    '단어맞추기',
    '단어 맞추가',
    'CAFE timer v2',
    '2048',
    '2048 Plus',
    'Word Racer',
    'Brighter Maze',
    'Bright Maze: Night Run',
    '단어 맞추기 게임',
    '타자연습기',
    '오늘 물 마시기',
  ];
  const apart = [
    'Dark Maze',
    'Bright Ideas',
    'Maze',
    'Sudoku 9',
    'Word Rain',
    '1024',
    '숫자 맞추기',
    '기타 연습',
    'Bright: Ideas',
    '🎲',
  ];
  expect([near.filter((title) => !repeatOf(title)), apart.filter(repeatOf)]).toEqual([[], []]);
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (title) => repeatFinder([title])(title) === title),
    SEEDED,
  );
});

test('the weights decide, and the reason is on record', () => {
  const ideas = [
    idea('Deep', { scores: { ...idea().scores, depth: 5 } }),
    idea('Handy', { scores: { ...idea().scores, mobile: 4 } }),
  ];
  const reasons = [{}, { mobile: 6 }, { mobile: 2 }].map((given) => {
    const { weights } = parseSettings({ weights: given }, 'settings');
    const ranking = rank(ideas as any, weights, () => undefined);
    return `${ranking[0].idea.title}: ${explainWin(ranking[0], ranking, weights).en}`;
  });
  expect(reasons).toEqual([
    'Deep: It scores 3.4 of 5, against 3.2 for "Handy", and leads most on depth.',
    'Handy: It scores 3.6 of 5, against 3.2 for "Deep", and leads most on mobile.',
    'Deep: It scores 3.333 of 5, as does "Handy", which was named later.',
  ]);
});

test('a new idea is found behind any number of repeats', () => {
  const ideas: any = [...Array(30).fill(idea('Old')), idea('New')];
  const ranking = rank(ideas, parseSettings({}, 'settings').weights, repeatFinder(['Old']));
  expect([ranking.length, ranking.at(-1)!.idea.title]).toEqual([21, 'New']);
});

test("a task's settings lie over the agent's, and what cannot work is refused", () => {
  const settings = parseSettings(
    { agent: { type: 'claude', maxTurns: 5 }, tasks: { pick: { model: 'haiku' } } },
    'settings',
  );
  expect(agentOf(settings, 'pick')).toMatchObject({ type: 'claude', maxTurns: 5, model: 'haiku' });
  for (const [content, message] of [
    [{ tasks: { pick: { type: 'openai', model: 'small' } } }, '"tasks.pick.baseUrl"'],
    [{ tasks: { pick: { model: 'haiku' } } }, 'unknown key "tasks.pick.model"'],
    [{ tasks: { pik: {} } }, 'pik'],
    [{ agent: { type: 'codex' }, budget: { usd: 1 } }, 'needs a "price" for the codex agent'],
    [{ weights: { novelty: 0, usefulness: 0, feasibility: 0, depth: 0, mobile: 0 } }, 'one weight above 0'],
  ] as any)
    expect(() => parseSettings(content, 'settings')).toThrow(message);
});
