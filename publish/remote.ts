import { UserError } from '../config/errors.js';
import { lastWords } from '../config/text.js';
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
    throw new UserError(
      {
        en: `The remote is ahead, and its commits cannot be brought in. ${error.message}`,
        ko: `원격 저장소가 앞서 있는데 그 커밋을 가져올 수 없습니다. ${error.text.ko}`,
      },
      { en: `Run "git pull" in ${git.folder}.`, ko: `${git.folder}에서 "git pull"을 실행하세요.` },
    );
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
  throw new UserError(
    {
      en: `site.push is on, but ${git.folder} has no remote.`,
      ko: `site.push가 켜져 있는데 ${git.folder}에 원격 저장소가 없습니다.`,
    },
    { en: 'Run "cyclegate init --site-remote URL".', ko: '"cyclegate init --site-remote URL"을 실행하세요.' },
  );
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
    return new UserError(
      {
        en: `The remote asks for a login, and nobody is there to give one: ${said}`,
        ko: `원격 저장소가 로그인을 요구하는데 입력할 사람이 없습니다: ${said}`,
      },
      {
        en: 'Store credentials for it, or use an SSH key that has no passphrase.',
        ko: '자격 증명을 저장해 두거나 암호가 없는 SSH 키를 쓰세요.',
      },
    );
  }
  if (NEEDS_SIGNATURE.test(error.output)) {
    return new SigningFailed(
      { en: `The remote takes only signed commits: ${said}`, ko: `원격 저장소가 서명된 커밋만 받습니다: ${said}` },
      {
        en: 'Set commit.gpgSign and a key that the remote knows, and sign the commits that wait. Or lift that rule there.',
        ko: 'commit.gpgSign과 원격 저장소에 등록된 키를 설정하고 대기 중인 커밋에 서명하세요. 또는 원격 저장소에서 그 규칙을 끄세요.',
      },
    );
  }
  const byHook = /failed to push some refs/.test(error.output) && !/rejected\]/.test(error.output);
  return new UserError(
    {
      en: `${byHook ? 'The pre-push hook refused the push' : 'The remote did not take the push'}: ${said}`,
      ko: `${byHook ? 'pre-push 훅이 푸시를 거부했습니다' : '원격 저장소가 푸시를 받지 않았습니다'}: ${said}`,
    },
    {
      en: 'Mend that and run again. A commit that is waiting is then pushed.',
      ko: '문제를 고친 뒤 다시 실행하세요. 대기 중인 커밋은 그때 푸시됩니다.',
    },
  );
}
