import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Git } from '../../publish/git.js';
import { push } from '../../publish/remote.js';
import { DAY } from '../support/sandbox.js';
import { siteSandbox } from './site.js';

async function withRemote(site = {}) {
  const box = await siteSandbox({ push: true, ...site });
  box.makeSite();
  const remote = box.makeRemote();
  box.git('push', 'origin', 'main');
  box.gitIn(box.top, 'clone', remote, 'other');
  const other = join(box.top, 'other');
  return {
    ...box,
    remote,
    other,
    onRemote: () => box.gitIn(remote, 'ls-tree', '--name-only', 'main').split('\n'),
    isPushed: () => box.gitIn(remote, 'rev-parse', 'main') === box.git('rev-parse', 'HEAD'),
    pushFromElsewhere(path, content) {
      writeFileSync(join(other, path), content);
      box.gitIn(other, 'add', '--all');
      box.gitIn(other, 'commit', '--message=Elsewhere');
      box.gitIn(other, 'push');
    },
  };
}

async function serve(handler) {
  const server = createServer(handler);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as any).port}/site.git`;
}

test("a remote that is ahead is brought in first, around the user's staged file", async () => {
  const box = await withRemote();
  box.pushFromElsewhere('index.html', 'A home page, made elsewhere');
  box.write('site/draft.txt', 'staged');
  box.git('add', 'draft.txt');
  await box.publish();
  expect(box.onRemote()).toEqual(['.cyclegate', '.nojekyll', `${DAY}-maze`, 'README.md', 'gallery.html', 'index.html']);
  expect([box.git('status', '--porcelain'), box.git('rev-list', '--merges', 'HEAD')]).toEqual(['A  draft.txt', '']);
});

test('pages that two machines published are merged into one gallery', async () => {
  const box = await withRemote();
  const allow = box.hook('pre-push', 'exit 1');
  await expect(box.publish('here')).rejects.toThrow(/pre-push hook refused/);
  allow();
  await box.publish('there', undefined, { ...box.workspace(), paths: { ...box.workspace().paths, site: box.other } });
  await push(new Git(box.workspace()));
  expect([box.isPushed(), box.git('status', '--porcelain')]).toEqual([true, '']);
  expect(box.read('site/index.html').match(/(?<=<h3>)\w+/g)).toEqual(['here', 'there']);
});

test('a remote that began apart, with a README, is joined', async () => {
  const box = await withRemote();
  box.configure({ site: { dir: 'fresh' } });
  await box.publish('first');
  box.gitIn(box.path('fresh'), 'remote', 'add', 'origin', box.remote);
  await push(new Git(box.workspace()));
  expect(box.onRemote()).toEqual(expect.arrayContaining([`${DAY}-first`, 'README.md']));
});

test("a real conflict aborts with the file's name, and nothing is forced", async () => {
  const box = await withRemote();
  box.pushFromElsewhere('README.md', 'Theirs');
  box.write('site/README.md', 'Ours');
  box.git('commit', '--all', '--message=Ours');
  await expect(box.publish()).rejects.toThrow(/both it and the site changed README\.md/);
  expect([box.gitIn(box.remote, 'show', 'main:README.md'), box.git('status', '--porcelain')]).toEqual(['Theirs', '']);
});

test('a remote that asks for a password aborts, and does not wait for one', async () => {
  const box = await withRemote();
  box.git(
    'remote',
    'set-url',
    'origin',
    await serve((_, response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end()),
  );
  await expect(box.publish()).rejects.toThrow(/asks for a login/);
});

test('after a stalled push, a rerun pushes the waiting commit and sends its tier 1, and generates nothing', async () => {
  const box = await withRemote({ timeoutSeconds: 2 });
  box.git('remote', 'set-url', 'origin', await serve(() => {}));
  expect(await box.run()).toMatchObject({
    exitCode: 1,
    stage: 'commit',
    findings: [{ message: expect.stringContaining('silent for 2 s') }],
  });
  expect(box.processes()).toEqual([]);
  expect((await box.cli(['status'])).stdout).toContain(`finish publishing: ${DAY}-bright-maze`);

  box.configure({ site: { push: true } });
  box.git('remote', 'set-url', 'origin', box.remote);
  box.script({});
  expect(await box.run()).toMatchObject({ exitCode: 0, outcome: 'published' });
  expect([box.isPushed(), box.agentCalls()]).toEqual([true, []]);
  expect(box.telegram.headlines()).toEqual([`🛑 demo ${DAY} aborted at commit`, `🧪 demo ${DAY}`]);
});

test("yesterday's waiting page is pushed and announced before today's own work", async () => {
  const box = await withRemote();
  const allow = box.hook('pre-receive', 'echo closed for the night >&2; exit 1', join(box.remote, 'hooks'));
  await expect(box.publish()).rejects.toThrow(/closed for the night/);
  allow();
  box.script({ pick: [{ exit: 9 }] });
  await box.run('--date', '2026-03-15');
  await box.run('--date', '2026-03-15');
  expect(box.isPushed()).toBe(true);
  expect(box.telegram.headlines()).toEqual([`🧪 demo ${DAY}`, ...Array(2).fill('[!] cycle script crashed - exit 9')]);
});
