// The fixture is what release 0.1.0 (commit 6963b61) wrote in four days: a page, an abort, a pause that Telegram
// did not take, and a run that was cut off. Only its paths are changed. It must never be brought up to date.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readHistory } from '../../store/history.js';
import { sandbox } from '../support/fixtures.js';
import { answer, DAY, idea, jsonLines, LIGHT_PAGE, writes } from '../support/sandbox.js';

const FILES = JSON.parse(readFileSync(new URL('released-workspace.json', import.meta.url), 'utf8'));

test('a workspace of the first release opens whole, and its days are remembered and can be taken up', async () => {
  const box = await sandbox({
    script: { pick: [answer(idea('Bright Mazes'), idea('Rain Gauge'))], repair: [writes(LIGHT_PAGE)] },
  });
  const { agent } = JSON.parse(box.read('cyclegate.config.json'));
  for (const [path, content] of Object.entries(FILES)) box.write(path, content);
  box.makeSite({});

  const settings = JSON.parse(FILES['cyclegate.config.json']);
  const records = jsonLines(FILES['memory/runs.jsonl']).map(({ format, ...record }) => record);
  expect(box.workspace().settings).toMatchObject(settings);
  expect(readHistory(box.workspace())).toMatchObject(records);

  box.configure({ ...settings, agent });
  expect(await box.run()).toMatchObject({ outcome: 'published', page: { title: 'Rain Gauge' } });
  expect(box.prompts('pick')[0]).toMatch(/missing is not defined[^]*- Bright Maze/);
  expect(await box.json('recover')).toMatchObject({ outcome: 'published', origin: records[1].runId });
  box.script({ generate: [{ exit: 7 }] });
  expect(await box.json('resume')).toMatchObject({ stage: 'generate', origin: records[2].runId });
  expect(box.telegram.headlines()).toEqual([
    '⏸️ demo 2026-03-12 paused',
    '[!] cycle script crashed - exit unknown',
    `🧪 demo ${DAY}`,
    '🧪 demo 2026-03-11',
    '[!] cycle script crashed - exit 7',
  ]);

  for (const path of ['memory/runs.jsonl', 'site/2026-03-10-bright-maze/index.html'])
    expect(box.read(path).slice(0, FILES[path].length)).toBe(FILES[path]);
  expect(box.read('site/index.html').match(/Rain Gauge|Seed Log|Bright Maze/g)).toHaveLength(3);
  expect(box.git('status', '--porcelain')).toBe('');
});
