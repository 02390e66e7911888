// The site's files on disk, where a person may be at work too.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { move, removeEmptyFolder, removeFile, removeTree } from '../store/file-moves.js';
import { writeAtomically } from '../store/files.js';
import { hasLine, withLine, withoutLine } from '../store/lines.js';
import { ifPresent, readBytes } from '../store/records.js';
import type { WaitingPage } from '../store/unfinished.js';
import { CATALOG, GALLERY_NAMES, isFreeOnDisk, lineOf, NO_JEKYLL } from './catalog.js';
import type { Git, TreeFiles } from './git.js';

/** Files are written here and then renamed, so that a power loss leaves no half-written one anywhere else. */
function incomingOf(git: Git, { runId }: WaitingPage): string {
  return join(git.folder, dirname(CATALOG), `incoming-${runId}`);
}

/** The page's folder appears whole or not at all, and the gallery only after it. */
export function putOnDisk(
  git: Git,
  waiting: WaitingPage,
  files: Map<string, Buffer>,
  alongside: Map<string, Buffer>,
): void {
  const incoming = incomingOf(git, waiting);
  for (const [path, bytes] of files) writeAtomically(join(incoming, path), bytes);
  // It fails on a folder that holds anything.
  move(incoming, join(git.folder, waiting.page.folder));
  for (const [path, committed] of alongside) {
    const file = join(git.folder, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (path === CATALOG && stats && !stats.isFile())
      throw new UserError(say.publish.notPlainFile(file), say.publish.makePlainFile);
    if (GALLERY_NAMES.includes(path) && !isFreeOnDisk(git, path))
      throw new UserError(say.publish.concurrentEdit(file), say.publish.runAgain);
    // An edit of the list that is not committed stays as it is: on disk, and not committed.
    if (path === CATALOG && stats) replace(git, waiting, path, withLine(readBytes(file), lineOf(waiting.page)));
    else if (path !== NO_JEKYLL || !stats) replace(git, waiting, path, committed);
  }
}

function replace(git: Git, waiting: WaitingPage, path: string, bytes: Buffer): void {
  const incoming = incomingOf(git, waiting);
  mkdirSync(incoming, { recursive: true });
  writeAtomically(join(incoming, 'next'), bytes);
  move(join(incoming, 'next'), join(git.folder, path));
  removeEmptyFolder(incoming);
}

export function removeIncoming(git: Git, waiting: WaitingPage): void {
  removeTree(incomingOf(git, waiting));
  // Records without a parent are from when all runs shared one such folder.
  if (waiting.parent === undefined) removeTree(join(git.folder, dirname(CATALOG), 'incoming'));
}

/** Takes the page out of the list and the gallery. What a person wrote in either stays. */
export async function unlist(git: Git, waiting: WaitingPage): Promise<void> {
  for (const path of waiting.alongside) {
    const [file, staged] = [join(git.folder, path), await git.readBytes('', path)];
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const bytes = readFileSync(file);
    if (path === CATALOG) {
      const line = lineOf(waiting.page);
      const rest = withoutLine(bytes, line);
      // A line that is staged or committed is not the one that this run put on disk, unless it is there twice.
      if (!hasLine(bytes, line) || (staged && hasLine(staged, line) && !hasLine(rest, line))) continue;
      if (staged || rest.length > 0) replace(git, waiting, path, rest);
      else removeFile(file);
    } else if (GALLERY_NAMES.includes(path) ? isFreeOnDisk(git, path) : path === NO_JEKYLL && bytes.length === 0) {
      if (staged) await git.run(['checkout-index', '--force', '--index', '--', path]);
      else removeFile(file);
    }
  }
  const ownFolder = join(git.folder, dirname(CATALOG));
  if (ifPresent(() => readdirSync(ownFolder))?.length === 0) removeEmptyFolder(ownFolder);
}

/** The paths in a page's folder, with "/" after an empty folder. Links are not followed. */
export function pathsOnDisk(folder: string, prefix = ''): string[] {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true });
  if (entries.length === 0 && prefix) return [prefix];
  return entries.flatMap((entry) =>
    entry.isDirectory() ? pathsOnDisk(folder, `${prefix}${entry.name}/`) : prefix + entry.name,
  );
}

/** Those of `files` that the folder lacks, or holds with other bytes. A checkout's line endings are no edit. */
export function editedOnDisk(folder: string, files: TreeFiles): string[] {
  return [...files].flatMap(([path, id]) => {
    if (!ifPresent(() => lstatSync(join(folder, path)))?.isFile()) return path;
    const bytes = readFileSync(join(folder, path));
    const withLineFeeds = () => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return isBlob(bytes, id) || isBlob(withLineFeeds(), id) ? [] : path;
  });
}

/** File by file, so that one that appears meanwhile stops the removal. */
export function removeFiles(folder: string, paths: string[]): void {
  for (const path of paths) {
    removeFile(join(folder, path));
    for (
      let above = dirname(path);
      above !== '.' && readdirSync(join(folder, above)).length === 0;
      above = dirname(above)
    )
      removeEmptyFolder(join(folder, above));
  }
  removeEmptyFolder(folder);
}

function isBlob(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}
