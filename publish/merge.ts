import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { isUntouchedGallery } from '../report/gallery/index.js';
import { mergeCatalogs } from './catalog-merge.js';
import { CATALOG, GALLERY_NAMES, galleryFor, readCatalog } from './catalog.js';
import { Draft } from './draft.js';
import type { Git } from './git.js';
import { commitTree } from './signing.js';

interface Sides {
  /** Histories that began apart, such as a new site and a remote made with a README, have none. */
  base: string | undefined;
  ours: string;
  theirs: string;
}

/**
 * Makes a merge commit without touching the work tree, so there is never a merge in progress to clean up.
 * Both sides may have added pages. Any other file that both changed is for a person to merge.
 */
export async function joinHistories(git: Git, { base, ours, theirs }: Sides): Promise<string> {
  const draft = new Draft(git);
  await draft.run(['read-tree', '-i', '-m', '--aggressive', base ?? (await draft.run(['write-tree'])), ours, theirs]);

  const unmerged = [...(await draft.run(['ls-files', '--unmerged', '-z'])).matchAll(/(\d+ \w+) (\d)\t([^\0]+)/g)];
  for (const path of new Set(unmerged.map(([, , , path = '']) => path))) {
    const catalog = path === CATALOG && (await mergedCatalog(git, { base, ours, theirs }));
    if (catalog) {
      await draft.add(new Map([[path, catalog]]));
      continue;
    }
    if (!GALLERY_NAMES.includes(path) || !isUntouchedGallery((await git.read(ours, path)) ?? ''))
      throw new UserError(say.publish.conflict(path), say.publish.settleConflict(git.folder));
    const theirVersion = unmerged.find(([, , side, other]) => other === path && side === '3')?.[1];
    await draft.setEntries([
      `0 ${'0'.repeat(ours.length)}\t${path}`,
      ...(theirVersion ? [`${theirVersion}\t${path}`] : []),
    ]);
  }

  const merged = await draft.run(['write-tree']);
  const present = new Set(await git.names(merged));
  const pages = (await readCatalog(git, merged)).filter(({ folder }) => present.has(folder));
  if (pages.length > 0) await draft.add(new Map([await galleryFor(git, pages, merged)]));
  const tree = await draft.run(['write-tree']);
  return commitTree(git, [tree, '-p', theirs, '-p', ours], "Merge the remote's commits\n");
}

async function mergedCatalog(git: Git, { base, ours, theirs }: Sides): Promise<Buffer | undefined> {
  const read = async (commit?: string) => (commit && (await git.readBytes(commit, CATALOG))) || Buffer.alloc(0);
  return mergeCatalogs(await read(base), await read(ours), await read(theirs));
}
