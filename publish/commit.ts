import { UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import { say } from '../language/say.js';
import { withLine } from '../store/lines.js';
import type { SitePage } from '../store/run-record.js';
import { waitingPages, type WaitingPage } from '../store/unfinished.js';
import { CATALOG, freeFolder, galleryFor, lineOf, NO_JEKYLL, readSite } from './catalog.js';
import { Draft } from './draft.js';
import { GitFailure, type Git } from './git.js';
import { needsNoJekyll, requireSafeFromJekyll } from './jekyll.js';
import { requireIdle } from './repository.js';
import { PageChanged, reflogMark, settle } from './settle.js';
import { asSigningFailure, requireSigner } from './signing.js';
import { putOnDisk } from './work-tree.js';

/** Commits the page and the gallery, or leaves the site as it was. The page then waits to be announced. */
export async function commitPage(
  git: Git,
  runId: string,
  wanted: SitePage,
  files: Map<string, Buffer>,
): Promise<WaitingPage> {
  // First, so that a commit that lands while the site is being read shows as a moved HEAD.
  const head = await git.resolve('HEAD');
  const [site, catalog = Buffer.alloc(0)] = await Promise.all([readSite(git), git.readBytes('HEAD', CATALOG)]);
  const page = { ...wanted, folder: freeFolder(wanted.folder, site) };
  const alongside = new Map([
    [CATALOG, withLine(catalog, lineOf(page))],
    await galleryFor(git, [...site.pages, page], 'HEAD'),
  ]);
  if (needsNoJekyll(site)) alongside.set(NO_JEKYLL, Buffer.alloc(0));
  else await requireSafeFromJekyll(git, files);

  const draft = new Draft(git);
  if (head) await draft.startFrom(head);
  await draft.add(
    new Map([...[...files].map(([path, bytes]) => [`${page.folder}/${path}`, bytes] as const), ...alongside]),
  );
  const tree = await draft.run(['write-tree', `--prefix=${page.folder}/`]);
  await requireSigner(git, tree);
  const config = [...(await git.identity()), 'core.logAllRefUpdates=true'];

  const waiting = { runId, page, tree, alongside: [...alongside.keys()], parent: head ?? null };
  waitingPages(git.workspace).write(waiting);
  let failure: unknown;
  try {
    // Hooks expect to find on disk what is being committed.
    putOnDisk(git, waiting, files, alongside);
    if ((await git.resolve('HEAD')) !== head) throw overtaken();
    const input = `Add ${page.date}: ${cut(page.title, 56)}\n\n${page.summary}\n\nCyclegate-Run: ${runId}\n`;
    const variables = { GIT_REFLOG_ACTION: reflogMark(runId) };
    await git.run(['commit', '--file=-'], { index: draft.index, input, config, variables });
  } catch (error) {
    failure = error;
  }
  // A git that was killed leaves its locks behind.
  if (failure instanceof GitFailure && !(failure.exitCode > 0)) await requireIdle(git, 0);
  const fate = await settle(git, waiting);
  if (fate === 'committed') return waiting;
  if (failure instanceof GitFailure && /cannot lock ref 'HEAD': is at/.test(failure.output)) throw overtaken();
  if (failure !== undefined) throw asSigningFailure(failure) ?? explain(failure);
  if (fate !== 'taken-back') throw new PageChanged(git, page.folder);
  if ((await git.resolve('HEAD')) !== head) throw overtaken();
  throw new UserError(say.publish.hookChangedPage, say.publish.tameHook);
}

function overtaken(): UserError {
  return new UserError(say.publish.concurrentCommit, say.publish.runAgain);
}

function explain(failure: unknown): Error {
  // git's own failures exit 128. Exit 1 is a hook's.
  if (!(failure instanceof GitFailure) || failure.exitCode !== 1) return failure as Error;
  return new UserError(say.publish.hookRefused(failure.text), say.publish.runHooks);
}
