import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isUntouchedGallery } from '../report/gallery/index.js';
import { ifPresent, readText } from '../store/records.js';
import { waitingPages, type WaitingPage } from '../store/unfinished.js';
import { CATALOG } from './catalog.js';
import type { Git } from './git.js';
import { isRepository, requireIdle } from './repository.js';

export const INCOMING = `${dirname(CATALOG)}/incoming`;

export const runTrailer = (runId: string) => `Cyclegate-Run: ${runId}`;

/** Finishes or undoes whatever earlier runs left of a commit. Returns the pages that are committed and not yet announced. */
export async function settleWaitingPages(git: Git): Promise<WaitingPage[]> {
  const committed: WaitingPage[] = [];
  for (const waiting of waitingPages(git.workspace).all()) {
    if (!isRepository(git)) waitingPages(git.workspace).remove(waiting.runId);
    else if (await settle(git, waiting, { afterCrash: true })) committed.push(waiting);
  }
  return committed;
}

/** Whether the page is committed as it passed. If not, no trace of it stays. Safe to repeat from any point. */
export async function settle(git: Git, waiting: WaitingPage, { afterCrash = false } = {}): Promise<boolean> {
  const { folder } = waiting.page;
  const committed = await git.resolve(`HEAD:${folder}`);
  const isAltered = committed !== waiting.tree && (await isOwnCommit(git, waiting.runId));
  const isPublishable = committed !== undefined && !isAltered;
  if (isPublishable && (await git.run(['ls-files', '--', folder]))) return true;

  // A lock that lies there after a run died in the middle of this is that run's.
  if (afterCrash) await requireIdle(git, 0);
  if (isPublishable) {
    // The commit came from another index, so the user's does not know of it yet.
    await git.run(['reset', 'HEAD', '--', folder, ...waiting.alongside]);
    return true;
  }

  if (isAltered) {
    const parent = await git.resolve('HEAD^');
    await git.run(parent ? ['update-ref', 'HEAD', parent] : ['update-ref', '-d', 'HEAD']);
  }
  for (const path of waiting.alongside) await restore(git, path);
  for (const path of [folder, INCOMING]) rmSync(join(git.folder, path), { recursive: true, force: true });
  const ownFolder = join(git.folder, dirname(CATALOG));
  if (ifPresent(() => readdirSync(ownFolder))?.length === 0) rmSync(ownFolder, { recursive: true });
  waitingPages(git.workspace).remove(waiting.runId);
  return false;
}

async function isOwnCommit(git: Git, runId: string): Promise<boolean> {
  return (
    (await git.read('HEAD', CATALOG)) !== undefined &&
    (await git.run(['cat-file', 'commit', 'HEAD'])).includes(runTrailer(runId))
  );
}

async function restore(git: Git, path: string): Promise<void> {
  const file = join(git.folder, path);
  // A day may have passed, in which the user made the gallery their own.
  if (path.endsWith('.html') && existsSync(file) && !isUntouchedGallery(readText(file))) return;
  if ((await git.read('', path)) === undefined) rmSync(file, { force: true });
  else await git.run(['checkout-index', '--force', '--index', '--', path]);
}
