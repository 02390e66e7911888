// A site whose commits are signed, with nobody there to type a passphrase or touch a key.
import { UserError } from '../config/errors.js';
import { lastWords } from '../config/text.js';
import { GitFailure, GitSilence, type Git } from './git.js';

export class SigningFailed extends UserError {}

const REMEDY = {
  en: 'Sign with a key that asks for nothing, or run "git config commit.gpgSign false" in the site\'s repository.',
  ko: '아무것도 묻지 않는 키로 서명하거나 사이트 저장소에서 "git config commit.gpgSign false"를 실행하세요.',
};

/** Commits a tree and moves no ref. Unlike "git commit", "git commit-tree" has to be told to sign. */
export async function commitTree(git: Git, args: string[], message: string): Promise<string> {
  const mayStall = await signsCommits(git);
  const call = { input: message, config: await git.identity(), mayStall };
  return git.run(['commit-tree', ...(mayStall ? ['-S'] : []), ...args], call).catch((error: unknown) => {
    if (mayStall && error instanceof GitFailure) throw couldNotSign(error);
    if (!(error instanceof GitSilence)) throw error;
    throw new SigningFailed(
      {
        en: `Signing the commit did not end in ${git.workspace.settings.site.timeoutSeconds} s. It may be waiting for a passphrase or a touch.`,
        ko: `커밋 서명이 ${git.workspace.settings.site.timeoutSeconds}초 안에 끝나지 않았습니다. 암호나 터치를 기다리고 있을 수 있습니다.`,
      },
      REMEDY,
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
  return new SigningFailed(
    {
      en: `git could not sign the commit: ${lastWords(output)}`,
      ko: `git이 커밋에 서명하지 못했습니다: ${lastWords(output)}`,
    },
    REMEDY,
  );
}

async function signsCommits(git: Git): Promise<boolean> {
  return (await git.ask(['config', '--type=bool', '--get', 'commit.gpgSign'])) === 'true';
}
