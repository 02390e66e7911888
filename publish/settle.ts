// What becomes of a page between its commit and its announcement, when a hook, a crash or a person has come between.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { untoldChanges } from '../store/left-alone.js';
import type { LeftAlone } from '../store/run-record.js';
import { waitingPages, type WaitingPage } from '../store/unfinished.js';
import type { Git, TreeFiles } from './git.js';
import { isRepository, requireIdle } from './repository.js';
import { addToIndex, stagedIn } from './users-index.js';
import { editedOnDisk, pathsOnDisk, removeFiles, removeIncoming, unlist } from './work-tree.js';

const MOST_FILES_NAMED = 10;

/**
 * "committed": it is on the branch as it passed, and still waits. "changed": it is on the branch, but not as it passed.
 * "taken-back": Cyclegate's own commit was wrong, and is undone. "absent": it is not on the branch.
 */
export type Fate = 'committed' | 'changed' | 'taken-back' | 'absent';

export class PageChanged extends UserError {
  constructor(git: Git, folder: string) {
    super(say.publish.changedAfterPassing(join(git.folder, folder)), say.publish.checkOrReplace);
  }
}

/** Marks a run's commit in the reflog. A person who amends or rebases keeps a commit's message, but not this. */
export const reflogMark = (runId: string) => `cyclegate ${runId}`;

/** Finishes or undoes whatever earlier runs left of a commit. Returns the pages that are committed and not yet announced. */
export async function settleWaitingPages(git: Git): Promise<WaitingPage[]> {
  const committed: WaitingPage[] = [];
  for (const waiting of waitingPages(git.workspace).all()) {
    if (!isRepository(git)) {
      giveUp(git, waiting, waiting.committed ? { kind: 'page-removed' } : undefined);
      continue;
    }
    // In the middle of a rebase, HEAD says nothing of the page. After a run that died in its commit, a lock is that run's.
    await requireIdle(git, waiting.committed ? undefined : 0);
    // A run can die between its commit and its note of that.
    const wasCommitted = waiting.committed === true || (await commitOfRun(git, waiting.runId)) !== undefined;
    if ((await settle(git, waiting, wasCommitted)) === 'committed') committed.push(waiting);
  }
  return committed;
}

/** It removes only what it can prove that Cyclegate wrote, and notes the rest for the next message. Safe to repeat from any point. */
export async function settle(git: Git, waiting: WaitingPage, wasCommitted = waiting.committed): Promise<Fate> {
  removeIncoming(git, waiting);
  const wrong = waiting.committed ? undefined : await takeBackIfWrong(git, waiting);
  const tree = await git.resolve(`HEAD:${waiting.page.folder}`);
  if (tree && !wrong) return settleCommitted(git, waiting, tree);
  await settleAbsent(git, { ...waiting, committed: wrong ? undefined : wasCommitted }, wrong);
  return wrong ? 'taken-back' : 'absent';
}

async function settleCommitted(git: Git, waiting: WaitingPage, tree: string): Promise<Fate> {
  if (!waiting.committed) {
    await addToIndex(git, waiting);
    waitingPages(git.workspace).write({ ...waiting, committed: true });
  }
  const passed = await git.files(waiting.tree);
  if (tree !== waiting.tree) {
    giveUp(git, waiting, { kind: 'page-changed', files: differences(passed, await git.files(tree)) });
    return 'changed';
  }
  // What is pushed is the commit. Without a push or an address, the link opens the files on disk.
  const { push, url } = git.workspace.settings.site;
  const files = push && url ? [] : editedOnDisk(join(git.folder, waiting.page.folder), passed);
  if (files.length === 0) return 'committed';
  giveUp(git, waiting, { kind: 'page-changed', files });
  return 'changed';
}

/** `wrong` is the commit that was just taken back. What a hook put into it counts as Cyclegate's, and stays in the reflog. */
async function settleAbsent(git: Git, waiting: WaitingPage, wrong: string | undefined): Promise<void> {
  const folder = join(git.folder, waiting.page.folder);
  const [staged, passed, hooked] = await Promise.all([
    stagedIn(git, waiting.page.folder),
    git.files(waiting.tree),
    wrong ? git.files(`${wrong}:${waiting.page.folder}`) : undefined,
  ]);
  if (staged.length === 0) await unlist(git, waiting);

  const stats = lstatSync(folder, { throwIfNoEntry: false });
  const paths = stats?.isDirectory() ? pathsOnDisk(folder) : [];
  const unlike = (files: TreeFiles) => [...editedOnDisk(folder, files), ...paths.filter((path) => !files.has(path))];
  const files = stats ? unlike(passed) : [];
  const isOwn = stats?.isDirectory() && (files.length === 0 || (hooked && unlike(hooked).length === 0));
  if (staged.length > 0 || (stats && !isOwn)) return giveUp(git, waiting, { kind: 'page-uncommitted', files });
  if (isOwn) removeFiles(folder, paths);
  giveUp(git, waiting, waiting.committed ? { kind: 'page-removed' } : undefined);
}

/** Undoes the commit that the run made if a hook changed the page in it, or if it overtook a person's. Returns that commit. */
async function takeBackIfWrong(git: Git, { runId, page, tree, parent }: WaitingPage): Promise<string | undefined> {
  const [head, before, committed] = await Promise.all(
    ['HEAD', 'HEAD^', `HEAD:${page.folder}`].map((name) => git.resolve(name)),
  );
  if (!head || parent === undefined || (committed === tree && (before ?? null) === parent)) return undefined;
  if ((await commitOfRun(git, runId)) !== head) return undefined;
  // A person has pushed it, tagged it or branched from it since.
  if ((await git.run(['for-each-ref', '--contains', head, '--format=%(refname)'])).includes('\n')) return undefined;
  // Given the old value, git moves the branch only if it is still there.
  const change = before ? ['HEAD', before, head] : ['-d', 'HEAD', head];
  await git.run(['update-ref', '-m', 'cyclegate: take back a commit', ...change]);
  return head;
}

/** From the reflog. A hook that commits again inherits the mark, so only the first entry is the run's own. */
async function commitOfRun(git: Git, runId: string): Promise<string | undefined> {
  if (!(await git.resolve('HEAD'))) return undefined;
  const mark = `--grep-reflog=${reflogMark(runId)}:`;
  const marked = await git.run(['log', '-g', '-F', mark, '--format=%H', '--no-show-signature', 'HEAD', '--']);
  return marked.split('\n').at(-1) || undefined;
}

/** The note comes first, so that a crash cannot lose it. */
function giveUp(git: Git, { runId, page }: WaitingPage, note?: Pick<LeftAlone, 'kind' | 'files'>): void {
  const path = join(git.folder, page.folder);
  if (note) untoldChanges(git.workspace).write({ runId, ...note, path, files: note.files?.slice(0, MOST_FILES_NAMED) });
  waitingPages(git.workspace).remove(runId);
}

function differences(before: TreeFiles, after: TreeFiles): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}
