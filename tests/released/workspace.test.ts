// workspace.json is what 08d0d9d wrote: a repaired page with its lesson, a heal, a page whose push was refused, and the
// alert about that, which Telegram did not take. Only its paths are changed. It must never be brought up to date.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../dashboard/support.js';
import { sandbox } from '../support/fixtures.js';
import { answer, idea, jsonLines } from '../support/sandbox.js';

const { files, site, head } = JSON.parse(readFileSync(new URL('workspace.json', import.meta.url), 'utf8'));
const [published, waiting] = jsonLines(files['memory/runs.jsonl']);

async function releasedWorkspace() {
  const box = await sandbox({ script: { pick: [answer(idea('Seed Log'))] } });
  const { agent } = JSON.parse(box.read('cyclegate.config.json'));
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  box.configure({ ...JSON.parse(files['cyclegate.config.json']), agent });
  mkdirSync(box.site);
  box.git('init', '--initial-branch=main');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: box.site, env: box.env, input: site });
  box.git('reset', '--hard');
  const remote = box.makeRemote();
  box.git('push', 'origin', 'HEAD~1:refs/heads/main');
  expect(box.git('rev-parse', 'HEAD')).toBe(head);
  return { box, remote };
}

test('its alert is sent, its waiting page is pushed, and its lesson and its heal are used', async () => {
  const { box, remote } = await releasedWorkspace();
  expect(await box.run()).toMatchObject({ outcome: 'published' });
  expect(box.telegram.headlines()).toEqual([
    '🛑 demo 2026-03-12 aborted at commit',
    '🧪 demo 2026-03-12',
    '🧪 demo 2026-03-14',
  ]);
  expect(box.gitIn(remote, 'ls-tree', '--name-only', 'main')).toMatch(/greeter\n.*rain-gauge\n.*seed-log/);
  expect(box.prompts('generate')[0]).toContain('Define a handler before a button names it.');

  const { verdict, scenarios } = await box.json('scenarios', 'run', 'save.feature', '--target', 'app', '--frozen');
  expect([verdict, scenarios[0].heals]).toMatchObject(['pass', [{ to: 'Save changes', isNew: false }]]);
  for (const path of ['runs.jsonl', 'critiques.jsonl', 'heals.jsonl', 'lessons.md'].map((name) => `memory/${name}`))
    expect(box.read(path).slice(0, files[path].length)).toBe(files[path]);
});

test('every route of its dashboard answers for it', async () => {
  const { box } = await releasedWorkspace();
  const { ask, order, filesOn } = await serve(box);
  const shows = {
    '/?month=2026-03': '2026-03-12',
    '/days/2026-03-11': 'Greeter',
    [`/runs/${waiting.runId}`]: 'pre-push',
    '/builds': '</html>',
    '/pages?search=greet': 'Greeter',
    [`/pages/${published.page.folder}`]: 'Greeter',
    '/memory?lang=ko': 'Define a handler',
    '/app/style.css': '{',
    '/app/main.js': '(',
    [`/api/runs/${waiting.runId}`]: '"state":"aborted"',
    [(await filesOn(`/pages/${published.page.folder}`))[0]]: 'Greet',
  };
  for (const [path, text] of Object.entries(shows))
    expect(await ask(path), path).toMatchObject({ status: 200, text: expect.stringContaining(text) });
  // Each is refused for what it names, and not for its shape.
  const orders = [
    { command: 'resume', run: 'gone', next: true, force: true },
    { command: 'recover', run: 'gone', force: true },
    { command: 'check', build: 'gone', scenarios: true },
  ];
  for (const one of orders) expect(JSON.parse((await order(one)).text).error).toContain('gone');
});
