// A site whose commits are signed, with nobody there to type a passphrase or touch a key.
import { UserError } from '../config/errors.js';
import { lastWords } from '../config/text.js';
import { say } from '../language/say.js';
import { GitFailure, GitSilence, type Git } from './git.js';

export class SigningFailed extends UserError {}

/** Commits a tree and moves no ref. Unlike "git commit", "git commit-tree" has to be told to sign. */
export async function commitTree(git: Git, args: string[], message: string): Promise<string> {
  const mayStall = await signsCommits(git);
  const call = { input: message, config: await git.identity(), mayStall };
  return git.run(['commit-tree', ...(mayStall ? ['-S'] : []), ...args], call).catch((error: unknown) => {
    if (mayStall && error instanceof GitFailure) throw couldNotSign(error);
    if (!(error instanceof GitSilence)) throw error;
    throw new SigningFailed(
      say.publish.signingTimedOut(git.workspace.settings.site.timeoutSeconds),
      say.publish.fixSigning,
    );
  });
}

/** Signs a commit that is thrown away. Within "git commit", a signer that hangs could not be told from a slow hook. */
export async function requireSigner(git: Git, tree: string): Promise<void> {
  if (await signsCommits(git)) await commitTree(git, [tree], 'Try the signing key\n');
}

/** For a failure of "git commit". Exit 1 is a hook's, whatever that printed. */
export function asSigningFailure(error: unknown): SigningFailed | undefined {
  const isSigning = error instanceof GitFailure && error.exitCode !== 1 && /failed to sign/.test(error.output);
  return isSigning ? couldNotSign(error) : undefined;
}

function couldNotSign({ output }: GitFailure): SigningFailed {
  return new SigningFailed(say.publish.signingFailed(lastWords(output)), say.publish.fixSigning);
}

async function signsCommits(git: Git): Promise<boolean> {
  return (await git.ask(['config', '--type=bool', '--get', 'commit.gpgSign'])) === 'true';
}
