import fs, { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import * as setup from '../../setup/file-moves.mjs';
import { copyTree, move, removeEmptyFolder, removeFile, removeTree } from '../../store/file-moves.js';
import { writeAtomically } from '../../store/files.js';
import { CP949, folderWith } from '../support/fixtures.js';
import { isLinux, isWindows } from '../support/sandbox.js';
import { asWindows } from './as-windows.js';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** The call fails with each of the codes, and then works. Returns the pauses between the tries, which take no time. */
function failing(owner, call, codes: string[]) {
  const real = owner[call];
  vi.spyOn(owner, call).mockImplementation((...args) => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
    return real(...args);
  });
  syncBuiltinESMExports();
  const pauses: number[] = [];
  vi.spyOn(Atomics, 'wait').mockImplementation((...args: any[]) => (pauses.push(args[3]), 'timed-out'));
  return pauses;
}

const home = () => join(folderWith({ '김철수/a.txt': 'old', '김철수/안/b.txt': 'inner' }), '김철수');
const listing = (folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();

test('a record is replaced although a scanner holds it for a while', () => {
  const path = join(home(), 'a.txt');
  asWindows();
  const pauses = failing(fs, 'renameSync', ['EPERM', 'EBUSY', 'EACCES']);
  writeAtomically(path, 'new');
  expect([readFileSync(path, 'utf8'), pauses.length]).toEqual(['new', 3]);
});

test('a hold that lasts is given up after ten seconds, with the old file whole and no draft left', () => {
  const folder = home();
  const before = listing(folder);
  asWindows();
  const pauses = failing(fs, 'renameSync', Array(100).fill('EBUSY'));
  expect(() => writeAtomically(join(folder, 'a.txt'), 'new')).toThrow('EBUSY');
  expect([readFileSync(join(folder, 'a.txt'), 'utf8'), listing(folder)]).toEqual(['old', before]);
  expect(pauses.reduce((sum, pause) => sum + pause)).toBe(10_000);
});

test.skipIf(isWindows)('other systems mean such an error, and a full disk is never waited for', () => {
  const folder = home();
  const pauses = failing(fs, 'renameSync', ['EPERM', 'ENOSPC']);
  expect(() => move(join(folder, 'a.txt'), join(folder, 'c.txt'))).toThrow('EPERM');
  asWindows();
  expect(() => move(join(folder, 'a.txt'), join(folder, 'c.txt'))).toThrow('ENOSPC');
  expect(pauses).toEqual([]);
});

test('copies and removals outlast a hold, and need neither cpSync nor rmSync', () => {
  const folder = home();
  const copy = join(folder, '..', '사본');
  asWindows();
  for (const call of ['cpSync', 'rmSync'] as const) vi.spyOn(fs, call).mockImplementation(() => undefined);
  failing(fs, 'copyFileSync', ['EBUSY']);
  failing(fs, 'unlinkSync', ['EPERM', '', 'EBUSY']);
  failing(fs, 'rmdirSync', ['ENOTEMPTY']);
  copyTree(folder, copy);
  expect([listing(copy), readFileSync(join(copy, '안/b.txt'), 'utf8')]).toEqual([listing(folder), 'inner']);
  removeFile(join(copy, '안/b.txt'));
  removeEmptyFolder(join(copy, '안'));
  removeTree(folder);
  expect([listing(copy), existsSync(folder)]).toEqual([['a.txt'], false]);
});

test('a removal follows no link, takes any name, and minds nothing that is gone', () => {
  const [folder, elsewhere] = [home(), folderWith({ 'mine.txt': '' })];
  symlinkSync(elsewhere, join(folder, 'link'), 'junction');
  if (isLinux) writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), CP949]), '');
  for (const remove of [removeTree, removeTree, removeFile]) remove(folder);
  expect([existsSync(folder), listing(elsewhere)]).toEqual([false, ['mine.txt']]);
});

test('the first start outlasts a hold too', async () => {
  const folder = home();
  asWindows();
  failing(fs.promises, 'rename', ['EPERM']);
  failing(fs.promises, 'unlink', ['EBUSY']);
  await setup.move(join(folder, '안/b.txt'), join(folder, 'b.txt'));
  for (const name of ['a.txt', 'none']) await setup.removeFile(join(folder, name));
  expect(listing(folder)).toEqual(['b.txt', '안']);
});
