import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { removeFile } from '../store/file-moves.js';
import { listProcesses } from '../store/process-list.js';
import type { Git } from './git.js';

/** An editor or a prompt takes a lock for milliseconds. */
const LOCK_WAIT_MS = 3000;
const LOCK_STALE_MS = 10 * 60_000;

/** The start of a git command that may hold a lock for as long as a person keeps an editor or a prompt open. */
const WAITS_FOR_PERSON =
  /^(?:"[^"]*|[^\s\0]*)\bgit(?:\.exe)?"?[ \0](?:[^ \0]*[ \0]){0,12}?(?:commit|add|merge|rebase|pull|stash|revert|cherry-pick|am)(?:[ \0]|$)/;

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function isRepository({ folder }: Git): boolean {
  const dotGit = join(folder, '.git');
  // git writes objects/ last, so a "git init" that was cut off lacks it.
  return existsSync(join(dotGit, 'objects')) || Boolean(existsSync(dotGit) && statSync(dotGit).isFile());
}

export async function ensureRepository(git: Git): Promise<void> {
  if (isRepository(git)) return;
  mkdirSync(git.folder, { recursive: true });
  for (const lock of ['config.lock', 'HEAD.lock']) removeFile(join(git.folder, '.git', lock));
  await git.run(['init', '--initial-branch=main']);
}

export async function currentBranch(git: Git): Promise<string> {
  const branch = await git.ask(['symbolic-ref', '--quiet', 'HEAD']);
  if (branch) return branch.replace('refs/heads/', '');
  throw new UserError(say.publish.detachedHead(git.folder), say.publish.checkOutBranch);
}

/** Throws unless a commit can be made without stepping on something that a person is doing. */
export async function requireIdle(git: Git, lockStaleMs = LOCK_STALE_MS): Promise<void> {
  const [own = '', common = ''] = (await git.run(['rev-parse', '--git-dir', '--git-common-dir']))
    .split('\n')
    .map((path) => resolve(git.folder, path));
  const [, operation] = Object.entries(OPERATIONS).find(([marker]) => existsSync(join(own, marker))) ?? [];
  if (operation)
    throw new UserError(say.publish.operationInProgress(operation, git.folder), say.publish.finishOperation(operation));
  const branchLock = join(common, 'refs/heads', `${await currentBranch(git)}.lock`);
  for (const lock of [join(own, 'index.lock'), join(own, 'HEAD.lock'), branchLock])
    await clearLock(git, lock, lockStaleMs);
}

async function clearLock(git: Git, lock: string, staleMs: number): Promise<void> {
  for (let waited = 0; waited < LOCK_WAIT_MS && existsSync(lock); waited += 100) await sleep(100);
  const stats = statSync(lock, { throwIfNoEntry: false });
  if (!stats) return;
  const holder = findGitAtWork(git.folder);
  if (holder) throw new UserError(say.publish.lockInUse(lock, holder), say.publish.finishCommand);
  if (Date.now() - stats.mtimeMs >= staleMs) return removeFile(lock);
  throw new UserError(say.publish.lockExists(lock), say.publish.deleteLock);
}

/** Only Linux tells in which folder a process works. Elsewhere any such git counts. */
function findGitAtWork(folder: string): number | undefined {
  const worksHere = (pid: number) => {
    try {
      return realpathSync.native(`/proc/${pid}/cwd`) === realpathSync.native(folder);
    } catch {
      return false; // It has just ended, or is another user's.
    }
  };
  return listProcesses(new Date(0)).find(
    ({ pid, text }) => WAITS_FOR_PERSON.test(text) && (process.platform !== 'linux' || worksHere(pid)),
  )?.pid;
}
