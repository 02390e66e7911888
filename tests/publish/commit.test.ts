import { execFileSync } from 'node:child_process';
import { existsSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../support/sandbox.js';
import { siteSandbox } from './site.js';

test('the committed bytes are those given, whatever autocrlf, attributes and ignore rules say', async () => {
  const box = await siteSandbox();
  box.makeSite({ '.gitignore': '*.js\n2026-*\nindex.html\n', '.gitattributes': '* text eol=lf ident\n' } as any);
  box.git('config', 'core.autocrlf', 'true');
  const files = { 'index.html': 'a\r\nb\n$Id: x $', 'lib/한 글.js': Buffer.from([0, 13, 10, 255]) };
  await box.publish('maze', files);
  for (const [path, content] of Object.entries(files)) {
    expect(execFileSync('git', ['cat-file', 'blob', `HEAD:${DAY}-maze/${path}`], { cwd: box.site })).toEqual(
      Buffer.from(content),
    );
  }
});

test("the user's staged, changed and untracked files are left alone, and so is their identity", async () => {
  const box = await siteSandbox();
  box.makeSite({ 'a.txt': 'a', 'b.txt': 'b', '_config.yml': '' } as any);
  box.git('config', 'user.name', 'Owner');
  for (const name of ['a', 'b', 'c']) box.write(`site/${name}.txt`, 'changed');
  box.git('add', 'a.txt');
  await box.publish();
  expect(box.git('status', '--porcelain')).toBe('M  a.txt\n M b.txt\n?? c.txt');
  expect(box.git('show', '--name-only', '--format=%an')).toBe(
    `Owner\n\n.cyclegate/pages.jsonl\n${DAY}-maze/index.html\nindex.html`,
  );
});

test('a file that Cyclegate did not write is never overwritten', async () => {
  const box = await siteSandbox();
  box.makeSite({ 'index.html': 'My home page' } as any);
  box.write(`site/${DAY}-maze/notes.txt`, 'mine');
  expect((await box.publish()).page!.folder).toBe(`${DAY}-maze-2`);
  expect([box.read('site/index.html'), box.list(`site/${DAY}-maze`)]).toEqual(['My home page', ['notes.txt']]);

  const edited = box.read('site/gallery.html').replace('<h1>', '<h1>My ');
  box.write('site/gallery.html', edited);
  await box.publish('second');
  expect(box.read('site/gallery.html')).toBe(edited);
  expect(box.read('site/cyclegate-gallery.html')).toMatch(/-second\/[^]*-maze-2\//);
});

test('the gallery survives a CRLF checkout, and drops a page that the user removed', async () => {
  const box = await siteSandbox();
  await box.publish('old');
  box.git('rm', '-r', `${DAY}-old`);
  box.git('commit', '--message=Remove');
  box.write('site/index.html', box.read('site/index.html').replaceAll('\n', '\r\n'));
  await box.publish('new');
  expect(box.read('site/index.html').match(/(?<=<a href=")[^"]+/g)).toEqual([`${DAY}-new/index.html`]);
});

test('hooks run, and find the page on disk and in the index', async () => {
  const box = await siteSandbox();
  box.makeSite();
  box.hook('pre-commit', 'git diff --cached --name-only | xargs ls > ../seen.txt');
  await box.publish();
  expect(box.read('seen.txt')).toContain(`${DAY}-maze/index.html`);
});

test.each([
  ['pre-commit', 'exit 1', /hook refused the commit.*without a word/],
  ['commit-msg', 'echo "no ticket" >&2; exit 3', /hook refused the commit.*no ticket/],
  ['pre-commit', `echo extra >> ${DAY}-maze/index.html; git add ${DAY}-maze`, /hook changed the page/],
])('a %s hook that does "%s" aborts, and leaves the site as it was', async (hook, body, message) => {
  const box = await siteSandbox();
  await box.publish('first');
  const state = () => [
    box.git('rev-parse', 'HEAD'),
    box.git('status', '--porcelain'),
    box.list('site'),
    box.read('site/index.html'),
  ];
  const before = state();
  box.hook(hook, body);
  await expect(box.publish()).rejects.toThrow(message);
  expect([state(), box.list('memory/waiting')]).toEqual([before, []]);
});

test('a refused first commit leaves an empty repository', async () => {
  const box = await siteSandbox();
  box.gitIn(box.root, 'init', 'site');
  box.hook('pre-commit', 'exit 1');
  await expect(box.publish()).rejects.toThrow(/hook refused/);
  expect(box.list('site')).toEqual(['.git']);
});

test('an index.lock aborts while it is fresh, and is removed once it is stale', async () => {
  const box = await siteSandbox();
  box.makeSite();
  box.write('site/.git/index.lock', '');
  await expect(box.publish()).rejects.toThrow(/index\.lock exists/);
  const anHourAgo = new Date(Date.now() - 3_600_000);
  utimesSync(box.path('site/.git/index.lock'), anHourAgo, anHourAgo);
  expect((await box.publish()).outcome).toBe('published');
});

test('a merge in progress aborts before the agent is asked for anything', async () => {
  const box = await siteSandbox();
  box.makeSite();
  box.git('checkout', '-b', 'side');
  box.git('commit', '--allow-empty', '--message=Side');
  box.git('checkout', 'main');
  box.git('merge', '--no-ff', '--no-commit', 'side');
  expect(await box.run()).toMatchObject({
    exitCode: 1,
    stage: 'commit',
    findings: [{ message: expect.stringContaining('A merge is in progress') }],
  });
  expect([box.agentCalls(), existsSync(box.path('site/.git/MERGE_HEAD'))]).toEqual([[], true]);
});

test('a site inside another repository gets one of its own', async () => {
  const box = await siteSandbox();
  box.gitIn(box.root, 'init');
  box.write('site/.git/description', 'left by a git init that was cut off');
  await box.publish();
  expect([box.git('rev-list', '--count', 'HEAD'), box.gitIn(box.root, 'rev-list', '--all')]).toEqual(['1', '']);
});
