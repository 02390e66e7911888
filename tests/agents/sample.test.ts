import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sampleAgent } from '../../agents/sample/index.js';
import { addDays } from '../../config/calendar.js';
import { openWorkspace } from '../../config/workspace.js';
import { lintTarget } from '../../gate/lint/target.js';
import { renderGallery } from '../../report/gallery/index.js';
import { folderWith } from '../support/fixtures.js';
import { useGate } from '../support/gate.js';
import { DAY, LIGHT_PAGE } from '../support/sandbox.js';

const agent = sampleAgent({ emit() {} } as any);
const titleFor = async (date, publishedTitles = []) =>
  JSON.parse(await agent({ name: 'pick', facts: { date, publishedTitles } } as any)).ideas[0].title;

async function assemble(date) {
  const folder = folderWith();
  await agent({ name: 'generate', folder, facts: { date, title: await titleFor(date), slug: 'app' } } as any);
  return folder;
}

// The budget is cut short here, which is no fault of the pages.
const gate = useGate(undefined, { maxActions: 80 }, 'sample');
const settings = { rules: { accessibility: 'warning' } };

test('forty days give forty apps, the same each time, and a published title is passed over', async () => {
  const titles = await Promise.all(Array.from({ length: 40 }, (_, day) => titleFor(addDays(DAY, day))));
  expect(new Set(titles).size).toBe(40);
  expect(await titleFor(DAY, [titles[0]] as any)).toBe(titles[1]);
  const [first, second] = await Promise.all(
    [DAY, DAY].map(async (date) => readFileSync(join(await assemble(date), 'index.html'), 'utf8')),
  );
  expect(first).toBe(second);
});

test.each([0, 1, 2, 3, 4])('kind %i passes lint and the gate without a finding', async (day) => {
  const folder = await assemble(addDays(DAY, day));
  expect(lintTarget(folder, openWorkspace(folderWith(), {}))).toEqual([]);
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  const check = gate.checkOf(files, { settings, basePath: '/demos/app/', publishing: true });
  expect((await check()).findings).toEqual([]);
});

test('the gallery passes the gate too, with a title that has no place to break', async () => {
  const pages = [
    { date: DAY, folder: `${DAY}-a`, title: 'W'.repeat(200), summary: '한글 '.repeat(200), agent: 'sample' },
  ];
  const folder = folderWith({
    'index.html': renderGallery(pages, openWorkspace(folderWith(), {}).settings),
    [`${DAY}-a/index.html`]: LIGHT_PAGE,
  });
  expect((await gate.checkTarget(folder, { settings })).findings).toEqual([]);
});
