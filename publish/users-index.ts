import { isUntouchedGallery } from '../report/gallery/index.js';
import { hasLine, withLine } from '../store/lines.js';
import type { WaitingPage } from '../store/unfinished.js';
import { CATALOG, GALLERY_NAMES, lineOf } from './catalog.js';
import type { Git } from './git.js';

/** The paths in a folder of the site that the user's index has, from the top of the site. */
export async function stagedIn(git: Git, folder: string): Promise<string[]> {
  return (await git.run(['ls-files', '-z', '--', folder])).split('\0').filter(Boolean);
}

/** The commit came from another index, so the user's does not know of it yet. What they have staged stays staged. */
export async function addToIndex(git: Git, { page, alongside }: WaitingPage): Promise<void> {
  const [staged, committed] = await Promise.all([stagedIn(git, page.folder), git.files(`HEAD:${page.folder}`)]);
  const paths = [...committed.keys()].map((path) => `${page.folder}/${path}`).filter((path) => !staged.includes(path));
  for (const path of alongside) {
    const version = await git.readBytes('', path);
    if (!version || (GALLERY_NAMES.includes(path) && isUntouchedGallery(version.toString()))) paths.push(path);
    else if (path === CATALOG) {
      const [inHead, extended] = [await git.readBytes('HEAD', path), withLine(version, lineOf(page))];
      if (inHead?.equals(extended)) paths.push(path);
      else if (!hasLine(version, lineOf(page))) await stage(git, path, extended);
    }
  }
  // With no path, git would reset the whole index.
  if (paths.length === 0) return;
  const input = paths.map((path) => `:(literal)${path}\0`).join('');
  await git.run(['reset', 'HEAD', '--pathspec-from-file=-', '--pathspec-file-nul'], { input });
}

async function stage(git: Git, path: string, input: Buffer): Promise<void> {
  const id = await git.run(['hash-object', '-w', '--no-filters', '--stdin'], { input });
  await git.run(['update-index', '--cacheinfo', `100644,${id},${path}`]);
}
