// A person works in site/ while a page waits, or while it is being committed.
import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { findProgram } from '../../config/programs.js';
import { mergeCatalogs } from '../../publish/catalog-merge.js';
import { Git } from '../../publish/git.js';
import { push } from '../../publish/remote.js';
import { requireIdle } from '../../publish/repository.js';
import { settleWaitingPages } from '../../publish/settle.js';
import { finishCommit } from '../../stages/commit.js';
import { untoldChanges } from '../../store/left-alone.js';
import { waitingPages } from '../../store/unfinished.js';
import { AS_SAVED, CP949, SEEDED } from '../support/fixtures.js';
import { DAY, isWindows, LIGHT_PAGE, PAID, until } from '../support/sandbox.js';
import { siteSandbox } from './site.js';

const FOLDER = `${DAY}-maze`;
const PAGE = `site/${FOLDER}/index.html`;
const LIST = '.cyclegate/pages.jsonl';

/** The remote has refused the page's push, and would take it now. */
async function withWaitingPage() {
  const box = await siteSandbox({ push: true, url: 'https://me.example/' });
  box.makeSite();
  const remote = box.makeRemote();
  const allow = box.hook('pre-receive', 'exit 1', join(remote, 'hooks'));
  await expect(box.publish('maze', { 'index.html': LIGHT_PAGE, 'lib/app.js': '1' })).rejects.toThrow(/did not take/);
  allow();
  return { ...box, remote, settle: () => settleWaitingPages(new Git(box.workspace())) };
}

const notesOf = (box) =>
  untoldChanges(box.workspace())
    .all()
    .map(({ kind, files = [] }) => [kind, ...files].join(' '));
const committed = (box, where, path) =>
  execFileSync('git', ['cat-file', 'blob', `${where}:${path}`], { cwd: box.site, env: box.env });

/** Steps are git's arguments, or ">file" to edit or add a file in the page's folder. */
function act(box, steps) {
  for (const step of steps.split('; '))
    if (step.startsWith('>')) box.write(`site/${FOLDER}/${step.slice(1)}`, 'mine');
    else box.git(...step.split(' '));
}

describe('while a page waits', () => {
  test.each([
    ['reset HEAD~1; >notes.txt', 'page-uncommitted notes.txt'],
    ['reset HEAD~1; >index.html', 'page-uncommitted index.html'],
    ['reset --soft HEAD~1', 'page-uncommitted'],
    ['>index.html; commit --all --amend --no-edit', 'page-changed index.html'],
    ['>notes.txt; add --all; commit --amend --no-edit', 'page-changed notes.txt'],
    ['>lib/app.js; commit --all --message=Mine', 'page-changed lib/app.js'],
    ['revert --no-edit HEAD', 'page-removed'],
    ['checkout -b side HEAD~1', 'page-removed'],
  ])('after "%s" it is not announced, and nothing is touched', async (steps, note) => {
    const box = await withWaitingPage();
    act(box, steps);
    const state = () => [
      ...['for-each-ref', 'ls-files --stage', `status --porcelain -uall ${FOLDER}`].map((line) =>
        box.git(...line.split(' ')),
      ),
      box.filesHolding('mine'),
    ];
    const before = state();
    expect([await box.settle(), notesOf(box), box.list('memory/waiting')]).toEqual([[], [note], []]);
    expect(state()).toEqual(before);
  });

  test.each([
    'commit --amend --message=Reworded',
    '>index.html; add --all',
    '>index.html; stash',
    `rm -r --cached ${FOLDER}`,
  ])('after "%s" the commit is still what passed, and it goes on waiting', async (steps) => {
    const box = await withWaitingPage();
    act(box, steps);
    const before = box.git('status', '--porcelain');
    expect([(await box.settle()).length, notesOf(box), box.git('status', '--porcelain')]).toEqual([1, [], before]);
  });

  test("after a reset, Cyclegate's own files go, and a person's line in the list stays", async () => {
    const box = await withWaitingPage();
    box.git('reset', 'HEAD~1');
    appendFileSync(box.path(`site/${LIST}`), 'mine\n');
    await box.settle();
    expect([box.git('status', '--porcelain', '-uall'), box.read(`site/${LIST}`)]).toEqual([`?? ${LIST}`, 'mine\n']);
  });

  test.each([{ push: false }, { push: true }])(
    'with only %j, the link would open an edit on disk, so it is not announced',
    async (site) => {
      const box = await withWaitingPage();
      box.configure({ site });
      box.write(PAGE, LIGHT_PAGE.replaceAll('\n', '\r\n'));
      expect(await box.settle()).toHaveLength(1);
      box.write(PAGE, 'mine');
      expect([await box.settle(), notesOf(box), box.read(PAGE)]).toEqual([[], ['page-changed index.html'], 'mine']);
    },
  );

  test('a change that the push brings in from the remote stops the announcement', async () => {
    const box = await withWaitingPage();
    box.git('push', 'origin', 'main');
    act(box, '>index.html; commit --all --message=Elsewhere; push origin main; reset --hard HEAD~1');
    const [{ page }] = await box.settle();
    await expect(finishCommit(page).run({ workspace: box.workspace() } as any)).rejects.toThrow(
      /changed after it had passed/,
    );
  });

  test('a record of an earlier release never moves the branch', async () => {
    const box = await withWaitingPage();
    const [{ parent, committed, ...released }] = waitingPages(box.workspace()).all();
    waitingPages(box.workspace()).write(released);
    expect(await box.settle()).toHaveLength(1);
    waitingPages(box.workspace()).write(released);
    act(box, '>index.html; commit --all --amend --no-edit');
    expect([await box.settle(), box.git('show', `HEAD:${FOLDER}/index.html`)]).toEqual([[], 'mine']);
  });

  test('the alerts say what was left alone and what to do, once', async () => {
    const box = await withWaitingPage();
    act(box, '>index.html; commit --all --amend --no-edit');
    expect(await box.run()).toMatchObject({
      exitCode: 1,
      diagnosis: { kind: 'changed' },
      leftAlone: [{ files: ['index.html'] }],
    });
    box.script({ pick: [PAID] });
    await box.run('--date', '2026-03-15');
    expect(box.telegram.headlines()).toEqual([`🛑 demo ${DAY} aborted at commit`, '⏸️ demo 2026-03-15 paused']);
    expect(box.telegram.messages[0].text).toMatch(/-maze \(index\.html\) was changed .* left alone .* "cyclegate qa"/);
    expect([box.telegram.messages[1].text.includes(FOLDER), box.read(PAGE)]).toEqual([false, 'mine']);
    expect(box.gitIn(box.remote, 'for-each-ref')).toBe('');
  });

  test('whatever a person does, their files, index and refs are kept, and only what passed still waits', async () => {
    const files = [`${FOLDER}/index.html`, `${FOLDER}/lib/new.js`, LIST, 'index.html', '.nojekyll', 'README.md'];
    const commands = [
      'add --all',
      'commit --all --message=Mine',
      'commit --all --amend --no-edit',
      'reset HEAD~1',
      'reset --soft HEAD~1',
      'stash',
      'stash pop',
      'rebase --force-rebase HEAD~1',
    ];
    const steps = fc.array(fc.oneof(fc.constantFrom(...files), fc.constantFrom(...commands)), {
      minLength: 3,
      maxLength: 7,
      size: 'max',
    });
    await fc.assert(
      fc.asyncProperty(steps, fc.boolean(), async (chosen, wasCutOff) => {
        const box = await withWaitingPage();
        const [waiting] = waitingPages(box.workspace()).all();
        if (wasCutOff) waitingPages(box.workspace()).write({ ...waiting, committed: undefined });
        const tryGit = (line) =>
          box.spawn('git', ['-c', 'user.name=U', '-c', 'user.email=u@example.com', ...line.split(' ')], {
            cwd: box.site,
          });
        for (const [number, step] of chosen.entries()) {
          const path = `site/${step}`;
          if (files.includes(step))
            box.write(path, `${existsSync(box.path(path)) ? box.read(path) : ''}by hand ${number}\n`);
          else await tryGit(step);
        }
        const written = () =>
          Promise.all(['--untracked', '--cached'].map(async (where) => (await tryGit(`grep ${where} by.hand`)).stdout));
        const [before, refs] = [await written(), box.git('for-each-ref')];

        const stillWaiting = await box.settle();
        expect([await written(), box.git('for-each-ref')]).toEqual([before, refs]);
        expect(stillWaiting.length === 1).toBe((await tryGit(`rev-parse HEAD:${FOLDER}`)).stdout === waiting.tree);
        await box.publish('next');
        expect(await written()).toEqual(before);
      }),
      { ...SEEDED, numRuns: 5 },
    );
  });
});

describe('during the commit', () => {
  test('a file that is added to the folder survives a refused commit', async () => {
    const box = await siteSandbox();
    box.makeSite();
    box.hook('pre-commit', `echo mine > ${FOLDER}/notes.txt; exit 1`);
    await expect(box.publish()).rejects.toThrow(/hook refused/);
    expect([box.list(`site/${FOLDER}`), notesOf(box)]).toEqual([
      ['index.html', 'notes.txt'],
      ['page-uncommitted notes.txt'],
    ]);
  });

  test('a commit that is amended at once is no longer Cyclegate’s to take back', async () => {
    const box = await siteSandbox();
    box.makeSite();
    box.hook('post-commit', `rm "$0"; printf mine > ${FOLDER}/index.html; git commit --all --amend --no-edit`);
    await expect(box.publish()).rejects.toThrow(/changed after it had passed/);
    expect([box.git('show', `HEAD:${FOLDER}/index.html`), box.git('status', '--porcelain')]).toEqual(['mine', '']);
  });

  test.skipIf(isWindows)(
    "a person's commit that lands just before git starts is not undone by the page's",
    async () => {
      const box = await siteSandbox();
      box.makeSite();
      const git = findProgram('git', process.env.PATH);
      const mine = `unset GIT_INDEX_FILE GIT_REFLOG_ACTION; printf Newer > README.md; '${git}' -c user.name=U -c user.email=u@example.com commit -qam Mine`;
      box.write('bin/git', `#!/bin/sh\ncase "$*" in *--file=-*) (${mine}) </dev/null ;; esac\nexec '${git}' "$@"\n`);
      chmodSync(box.path('bin/git'), 0o755);
      vi.stubEnv('PATH', box.path('bin') + delimiter + process.env.PATH);
      await expect(box.publish()).rejects.toThrow(/at the same moment/);
      expect([box.git('show', 'HEAD:README.md'), box.git('status', '--porcelain')]).toEqual(['Newer', '']);
    },
  );

  test("a person's commit during a hook is named as the cause, and stays", async () => {
    const box = await siteSandbox();
    box.makeSite();
    const mine = 'git -c user.name=U -c user.email=u@example.com commit --no-verify --allow-empty -m Mine';
    box.hook('pre-commit', `unset GIT_INDEX_FILE GIT_REFLOG_ACTION; ${mine}`);
    await expect(box.publish()).rejects.toThrow(/at the same moment/);
    expect([box.git('log', '--format=%s'), box.git('status', '--porcelain')]).toEqual(['Mine\nBegin', '']);
  });

  test('the lock of a commit whose editor is open is not removed, however old', async () => {
    const box = await siteSandbox();
    box.makeSite();
    box.write('site/README.md', 'Newer');
    const editor = 'touch ../open; while [ -e ../open ]; do sleep 0.1; done; echo Mine >';
    const flags = ['-c', 'user.name=U', '-c', 'user.email=u@example.com', 'commit', '--all'];
    const committing = box.spawn('git', flags, { cwd: box.site, env: { GIT_EDITOR: editor } });
    await until(() => existsSync(box.path('open')));
    utimesSync(box.path('site/.git/index.lock'), new Date(0), new Date(0));
    await expect(requireIdle(new Git(box.workspace()))).rejects.toThrow(/git is at work as process \d+/);
    rmSync(box.path('open'));
    expect((await committing).exitCode).toBe(0);
  });
});

describe('the list of pages', () => {
  const TYPO = Buffer.concat([Buffer.from('{"title": "'), CP949, Buffer.from('",,}')]);

  test.each([
    ['a typo in CP949 and no last line break', (list) => Buffer.concat([list, TYPO])],
    ['a key of its own', (list) => Buffer.from(list.toString().replace('"date"', '"star": true, "date"'))],
    ['UTF-16', (list) => AS_SAVED['UTF-16 LE'](list.toString())],
  ])('is committed byte for byte, with %s', async (_, edit) => {
    const box = await siteSandbox();
    await box.publish('first');
    const edited = edit(readFileSync(box.path(`site/${LIST}`)));
    box.write(`site/${LIST}`, edited);
    box.git('commit', '--all', '--message=Mine');
    await box.publish('second');
    await box.publish('third');
    expect([committed(box, 'HEAD', LIST).subarray(0, edited.length), box.git('status', '--porcelain')]).toEqual([
      edited,
      '',
    ]);
    expect(box.read('site/index.html').match(/(?<=<h3>)\w+/g)).toEqual(['third', 'second', 'first']);
  });

  test('keeps a staged edit staged and an unstaged one unstaged', async () => {
    const box = await siteSandbox();
    await box.publish('first');
    appendFileSync(box.path(`site/${LIST}`), 'staged\n');
    box.git('add', '--all');
    appendFileSync(box.path(`site/${LIST}`), 'unstaged\n');
    await box.publish('second');
    const changes = (...flags) => box.git('diff', ...flags).match(/^[-+](?![-+]).*/gm);
    expect([changes('--cached'), changes()]).toEqual([['+staged'], ['+unstaged']]);
  });

  test("keeps both sides' unreadable lines in a merge with the remote", async () => {
    const box = await siteSandbox();
    await box.publish('first');
    box.makeRemote();
    const first = readFileSync(box.path(`site/${LIST}`));
    for (const [line, steps] of [
      [Buffer.from('{theirs\n'), '; push origin main; reset --hard HEAD~1'],
      [TYPO, ''],
    ] as const) {
      writeFileSync(box.path(`site/${LIST}`), Buffer.concat([first, line]));
      act(box, `commit --all --message=Mine${steps}`);
    }
    await push(new Git(box.workspace()));
    expect(committed(box, 'origin/main', LIST)).toEqual(
      Buffer.concat([first, Buffer.from('{theirs\n'), TYPO, Buffer.from('\n')]),
    );
  });

  test('merges to the lines that either side added or both kept', () => {
    const lines = fc.subarray(['{"a":1}', '{typo', '\xc7\xd1', '\xc7\xd2', 'note']);
    const file = (some) => Buffer.from(some.join('\n'), 'latin1');
    fc.assert(
      fc.property(lines, lines, lines, (base, ours, theirs) => {
        const isKept = (line) => !base.includes(line) || (ours.includes(line) && theirs.includes(line));
        const merged = mergeCatalogs(file(base), file(ours), file(theirs))!.toString('latin1');
        expect(merged.split('\n').slice(0, -1)).toEqual([...new Set([...theirs, ...ours])].filter(isKept));
      }),
      SEEDED,
    );
  });
});
