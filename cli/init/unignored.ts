import { execa } from 'execa';

/** Secrets, and pictures of an app behind its login. Saved logins have a .gitignore of their own. */
const PRIVATE = ['.env', 'logs/run'];

/** What the git repository around a workspace would take into a commit, and should not. */
export async function unignoredIn(root: string): Promise<string[]> {
  const { exitCode, stdout } = await execa('git', ['check-ignore', '--', ...PRIVATE], {
    cwd: root,
    reject: false,
  });
  // 1 is for "none is ignored". Any other code means that there is no repository, or no git.
  if (exitCode !== 0 && exitCode !== 1) return [];
  const ignored = stdout.split('\n');
  return PRIVATE.filter((path) => !ignored.includes(path)).map((path) => path.replace(/\/.*/, '/'));
}
