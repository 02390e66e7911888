// Renaming, removing and copying, in ways that also hold on Windows. There a virus scanner or an indexer keeps a new
// file open for a moment, and the rmSync and cpSync of some Node versions crash, or do nothing, on a path that is not ASCII.
import { copyFileSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

/** Ten seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400, ...Array<number>(9).fill(1000)];
/** A folder is "not empty" for as long as a deleted file in it is held. */
const WHILE_HELD = ['EPERM', 'EBUSY', 'EACCES', 'ENOTEMPTY'];

export function move(from: string, to: string): void {
  outlastingHolds(() => renameSync(from, to));
}

/** A file or a link. That there is none is no fault. */
export function removeFile(path: string): void {
  outlastingHolds(() => unlessGone(() => unlinkSync(path)));
}

/** Fails on a folder that holds anything. */
export function removeEmptyFolder(path: string): void {
  outlastingHolds(() => rmdirSync(path));
}

/** Whatever lies there, with all that it holds. Links are not followed. */
export function removeTree(path: string): void {
  // A process that is being ended may still write a file, on any system.
  outlastingHolds(() => removeAll(Buffer.from(path)), ['ENOTEMPTY']);
}

/** Files and folders, and no links. */
export function copyTree(from: string, to: string): void {
  const entries = readdirSync(from, { withFileTypes: true });
  mkdirSync(to, { recursive: true });
  for (const entry of entries) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyTree(source, copy);
    else if (entry.isFile()) outlastingHolds(() => copyFileSync(source, copy));
  }
}

/** By bytes, since a name need not be valid UTF-8. */
function removeAll(path: Buffer): void {
  unlessGone(() => {
    if (!lstatSync(path).isDirectory()) return unlinkSync(path);
    for (const name of readdirSync(path, 'buffer')) removeAll(Buffer.concat([path, Buffer.from(sep), name]));
    rmdirSync(path);
  });
}

function unlessGone(remove: () => void): void {
  try {
    remove();
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR'].includes(codeOf(error))) throw error;
  }
}

function outlastingHolds(change: () => void, passingElsewhere: string[] = []): void {
  const passing = process.platform === 'win32' ? WHILE_HELD : passingElsewhere;
  for (const pause of PAUSES_MS) {
    try {
      return change();
    } catch (error) {
      if (!passing.includes(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  change();
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}
