import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { isUntouchedGallery, renderGallery } from '../report/gallery/index.js';
import { ifPresent, parseLines, readText, serialize } from '../store/records.js';
import { pageSchema, type SitePage } from '../store/run-record.js';
import type { Git } from './git.js';
import { isRepository } from './repository.js';

/** The list of pages lives in the site itself, so a fresh clone of the site loses none of them. */
export const CATALOG = '.cyclegate/pages.jsonl';
export const NO_JEKYLL = '.nojekyll';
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
  return parseCatalog((await git.read(commit, CATALOG)) ?? '', join(git.folder, CATALOG));
}

/** Lines are only ever added, so of two for one folder the later counts. */
export function parseCatalog(text: string, source: string): SitePage[] {
  return [...new Map(parseLines(text, pageSchema, source).map((page) => [page.folder, page])).values()];
}

export function lineOf(page: SitePage): string {
  return serialize(pageSchema.parse(page));
}

export function freeFolder(wanted: string, { names }: SiteContent): string {
  let folder = wanted;
  for (let count = 2; names.has(folder); count++) folder = `${wanted}-${count}`;
  return folder;
}

/** The gallery of these pages, after its path. `base` is the commit or tree that it will join. */
export async function galleryFor(git: Git, pages: SitePage[], base: string): Promise<[string, Buffer]> {
  return [await galleryName(git, base), Buffer.from(renderGallery(pages, git.workspace.settings))];
}

/** Whether nothing lies under this name, or a gallery as Cyclegate wrote it. */
export function isFreeOnDisk(git: Git, name: string): boolean {
  const stats = lstatSync(join(git.folder, name), { throwIfNoEntry: false });
  return !stats || (stats.isFile() && isUntouchedGallery(readText(join(git.folder, name))));
}

/** The first name under which no version, on disk, staged or committed, is the user's. */
async function galleryName(git: Git, base: string): Promise<string> {
  for (const name of GALLERY_NAMES.filter((name) => isFreeOnDisk(git, name) && !wouldHideMarkdown(git, name))) {
    const versions = await Promise.all([git.read('', name), git.read(base, name)]);
    if (versions.every((text) => text === undefined || isUntouchedGallery(text))) return name;
  }
  throw new UserError(say.publish.noGalleryName(GALLERY_NAMES.join(', ')), say.publish.freeAGalleryName);
}

/** Jekyll makes index.html of index.md, unless a file has that name already. */
function wouldHideMarkdown({ folder }: Git, name: string): boolean {
  const exists = (ending: string) => existsSync(join(folder, name.replace(/html$/, ending)));
  return !exists('html') && ['md', 'markdown'].some(exists);
}
