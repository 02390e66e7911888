import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../config/errors.js';
import { isUntouchedGallery, renderGallery } from '../report/gallery/index.js';
import { ifPresent, parseLines, readText, serialize } from '../store/records.js';
import { pageSchema, type SitePage } from '../store/run-record.js';
import type { Git } from './git.js';
import { isRepository } from './repository.js';

/** The list of pages lives in the site itself, so a fresh clone of the site loses none of them. */
export const CATALOG = '.cyclegate/pages.jsonl';
export const GALLERY_NAMES = ['index.html', 'gallery.html', 'cyclegate-gallery.html'];

export interface SiteContent {
  /** Those that are listed and still there. */
  pages: SitePage[];
  /** Everything at the top of the site, in lower case, committed or not. */
  names: Set<string>;
}

export async function readSite(git: Git): Promise<SiteContent> {
  const head = isRepository(git) ? await git.resolve('HEAD') : undefined;
  const [committed, listed] = await Promise.all([git.names(head), head ? readCatalog(git, head) : []]);
  const kept = new Set(committed);
  const onDisk = ifPresent(() => readdirSync(git.folder)) ?? [];
  return {
    pages: listed.filter(({ folder }) => kept.has(folder)),
    names: new Set([...committed, ...onDisk].map((name) => name.toLowerCase())),
  };
}

export async function readCatalog(git: Git, commit: string): Promise<SitePage[]> {
  return parseLines((await git.read(commit, CATALOG)) ?? '', pageSchema, join(git.folder, CATALOG));
}

export function freeFolder(wanted: string, { names }: SiteContent): string {
  let folder = wanted;
  for (let count = 2; names.has(folder); count++) folder = `${wanted}-${count}`;
  return folder;
}

/** The catalog and the gallery for these pages, by path. `base` is the commit or tree that they will join. */
export async function listingFor(git: Git, pages: SitePage[], base: string): Promise<Map<string, string>> {
  return new Map([
    [CATALOG, pages.map((page) => `${serialize(page)}\n`).join('')],
    [await galleryName(git, base), renderGallery(pages, git.workspace.settings)],
  ]);
}

/** The first name under which no version, on disk, staged or committed, is the user's. */
async function galleryName(git: Git, base: string): Promise<string> {
  for (const name of GALLERY_NAMES) {
    const stats = lstatSync(join(git.folder, name), { throwIfNoEntry: false });
    if (stats && !stats.isFile()) continue;
    const versions = [
      stats && readText(join(git.folder, name)),
      ...(await Promise.all([git.read('', name), git.read(base, name)])),
    ];
    if (versions.every((text) => text === undefined || isUntouchedGallery(text))) return name;
  }
  throw new UserError(
    `The gallery has no name left: ${GALLERY_NAMES.join(', ')} are all the site's own files.`,
    'Rename or remove one of them.',
  );
}
