import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import { writeAtomically } from '../store/files.js';
import type { SitePage } from '../store/run-record.js';
import { waitingPages, type WaitingPage } from '../store/unfinished.js';
import { freeFolder, listingFor, readSite, type SiteContent } from './catalog.js';
import { Draft } from './draft.js';
import { GitFailure, type Git } from './git.js';
import { INCOMING, runTrailer, settle } from './settle.js';

/** Commits the page and the gallery, or leaves the site as it was. The page then waits to be announced. */
export async function commitPage(
  git: Git,
  runId: string,
  wanted: SitePage,
  files: Map<string, Buffer>,
): Promise<WaitingPage> {
  const [site, head] = await Promise.all([readSite(git), git.resolve('HEAD')]);
  const page = { ...wanted, folder: freeFolder(wanted.folder, site) };
  const alongside = await listingFor(git, [...site.pages, page], 'HEAD');
  if (needsNoJekyll(site)) alongside.set('.nojekyll', '');

  const draft = new Draft(git);
  if (head) await draft.startFrom(head);
  await draft.add(
    new Map<string, Buffer | string>([
      ...[...files].map(([path, bytes]) => [`${page.folder}/${path}`, bytes] as const),
      ...alongside,
    ]),
  );
  const tree = await draft.run(['write-tree', `--prefix=${page.folder}/`]);
  const config = await git.identity();

  const waiting = { runId, page, tree, alongside: [...alongside.keys()] };
  waitingPages(git.workspace).write(waiting);
  let failure: unknown;
  try {
    // Hooks expect to find on disk what is being committed.
    putOnDisk(git, page.folder, files, alongside);
    if ((await git.resolve('HEAD')) !== head)
      throw new UserError('Someone committed to the site at the same moment.', 'Run again.');
    const message = `Add ${page.date}: ${cut(page.title, 56)}\n\n${page.summary}\n\n${runTrailer(runId)}\n`;
    await git.run(['commit', '--file=-'], { index: draft.index, input: message, config });
  } catch (error) {
    failure = error;
  }
  const wasKilled = failure instanceof GitFailure && !(failure.exitCode > 0);
  if (await settle(git, waiting, { afterCrash: wasKilled })) return waiting;
  throw explain(failure);
}

/** Without it GitHub Pages drops files that start with "_". A site that is built by Jekyll must stay so. */
function needsNoJekyll({ pages, names }: SiteContent): boolean {
  return pages.length === 0 && !['.nojekyll', '_config.yml', 'index.md'].some((name) => names.has(name));
}

/** The page's folder appears whole or not at all, and the gallery only after it. */
function putOnDisk(git: Git, folder: string, files: Map<string, Buffer>, alongside: Map<string, string>): void {
  const incoming = join(git.folder, INCOMING);
  rmSync(incoming, { recursive: true, force: true });
  for (const [path, bytes] of files) writeAtomically(join(incoming, path), bytes);
  renameSync(incoming, join(git.folder, folder));
  // By way of the same place, so that a power loss leaves no half-written file anywhere else.
  for (const [path, text] of alongside) {
    writeAtomically(join(incoming, 'next'), text);
    renameSync(join(incoming, 'next'), join(git.folder, path));
  }
  rmSync(incoming, { recursive: true });
}

function explain(failure: unknown): Error {
  if (failure === undefined) {
    return new UserError(
      'A git hook changed the page after it had passed, so the commit was taken back.',
      "Have the hook leave Cyclegate's pages as they are.",
    );
  }
  // git's own failures exit 128. Exit 1 is a hook's.
  if (!(failure instanceof GitFailure) || failure.exitCode !== 1) return failure as Error;
  return new UserError(
    `A git hook refused the commit. ${failure.message}`,
    "Run the site's pre-commit and commit-msg hooks by hand to see why.",
  );
}
