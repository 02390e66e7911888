import { UserError } from '../config/errors.js';
import { lastWords } from '../config/text.js';
import { say } from '../language/say.js';
import { GitFailure, type Git } from './git.js';
import { joinHistories } from './merge.js';
import { currentBranch } from './repository.js';
import { SigningFailed } from './signing.js';

interface Upstream {
  remote: string;
  ref: string;
}

const MAX_PUSHES = 3;
const NEEDS_LOGIN =
  /could not read (Username|Password)|Authentication failed|Permission denied|Host key verification|returned error: 40[13]/i;
const NEEDS_SIGNATURE = /must have verified signatures|must be signed/i;

/** Never by force. A remote that is ahead is merged in first. */
export async function push(git: Git): Promise<void> {
  const { remote, ref } = await upstreamOf(git);
  for (let pushes = 1; ; pushes++) {
    try {
      await git.run(['push', '--progress', remote, `HEAD:${ref}`], { mayStall: true });
      return;
    } catch (error) {
      if (!isBehind(error) || pushes === MAX_PUSHES) throw explain(error);
    }
    await catchUp(git);
  }
}

/** Logs in as a push would, and changes nothing. Anyone may read a public remote, so reading proves less. Returns its name. */
export async function tryPush(git: Git): Promise<string> {
  const { remote, ref } = await upstreamOf(git);
  const command = (await git.resolve('HEAD'))
    ? ['push', '--dry-run', '--no-verify', remote, `HEAD:${ref}`]
    : ['ls-remote', remote, ref];
  await git.run(command, { mayStall: true }).catch((error: unknown) => {
    if (!isBehind(error)) throw explain(error);
  });
  return remote;
}

/** Brings in what others have pushed. */
export async function catchUp(git: Git): Promise<void> {
  const { tip, remote, ref } = await lookAtRemote(git);
  if (!tip) return;
  const head = await git.resolve('HEAD');
  if (tip === head) return;
  await git.run(['fetch', '--progress', '--no-tags', remote, ref], { mayStall: true }).catch((error: unknown) => {
    throw explain(error);
  });
  const base = head && (await git.ask(['merge-base', head, tip]));
  if (base === tip) return;
  const target = !head || base === head ? tip : await joinHistories(git, { base, ours: head, theirs: tip });
  // Only a fast-forward keeps the user's staged and changed files, and stops rather than overwrite one.
  await git.run(['merge', '--ff-only', '--no-autostash', '--no-overwrite-ignore', target]).catch((error: unknown) => {
    if (!(error instanceof GitFailure)) throw error;
    throw new UserError(say.publish.cannotMerge(error.text), say.publish.pull(git.folder));
  });
}

/** The remote's tip of the published branch, if it has one. */
async function lookAtRemote(git: Git): Promise<Upstream & { tip?: string }> {
  const { remote, ref } = await upstreamOf(git);
  const listing = await git
    .run(['ls-remote', '--symref', remote, 'HEAD', ref], { mayStall: true })
    .catch((error: unknown) => {
      throw explain(error);
    });
  const tipOf = (name: string) =>
    listing
      .split('\n')
      .find((line) => line.endsWith(`\t${name}`) && !line.startsWith('ref:'))
      ?.split('\t')[0];
  const defaultRef = /^ref: (\S+)\tHEAD$/m.exec(listing)?.[1];
  if (tipOf(ref) || !defaultRef || ref !== 'refs/heads/main' || (await git.resolve('HEAD')))
    return { remote, ref, tip: tipOf(ref) };
  // A repository with no commit yet takes the remote's name for its branch.
  await git.run(['symbolic-ref', 'HEAD', defaultRef]);
  return { remote, ref: defaultRef, tip: tipOf('HEAD') };
}

async function upstreamOf(git: Git): Promise<Upstream> {
  const branch = await currentBranch(git);
  const [named, ref, remotes] = await Promise.all([
    git.ask(['config', '--get', `branch.${branch}.remote`]),
    git.ask(['config', '--get', `branch.${branch}.merge`]),
    git.run(['remote']).then((names) => names.split('\n').filter(Boolean)),
  ]);
  if (named && ref && remotes.includes(named)) return { remote: named, ref };
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (remote) return { remote, ref: `refs/heads/${branch}` };
  throw new UserError(say.publish.noRemote(git.folder), say.publish.addRemote);
}

function isBehind(error: unknown): boolean {
  return error instanceof GitFailure && /\[rejected\].*(fetch first|non-fast-forward)/.test(error.output);
}

function explain(error: unknown): unknown {
  if (!(error instanceof GitFailure)) return error;
  const said = lastWords(
    error.output.replace(/^(remote: )?(\w+ objects|Delta compression|Total \d|hint:|Resolving deltas).*$/gm, ''),
  );
  if (NEEDS_LOGIN.test(error.output)) {
    return new UserError(say.publish.remoteAsksLogin(said), say.publish.storeCredentials);
  }
  if (NEEDS_SIGNATURE.test(error.output)) {
    return new SigningFailed(say.publish.needsSignature(said), say.publish.signCommits);
  }
  const byHook = /failed to push some refs/.test(error.output) && !/rejected\]/.test(error.output);
  return new UserError(say.publish.pushRefused(byHook, said), say.publish.mendAndRunAgain);
}
