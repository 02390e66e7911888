import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { simpleGit } from 'simple-git';
import { messageOf, UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { projectOf, sourcesOf } from '../project/project.js';

/** The Playwright specs that are new or changed since the last commit, or since this branch left `base`. */
export async function changedSpecs(base: string | undefined, workspaceRoot: string): Promise<string[]> {
  let files: string[];
  try {
    const top = (await simpleGit().revparse(['--show-toplevel'])).trim();
    const git = simpleGit(top);
    const since = base ? [(await git.raw(['merge-base', '--end-of-options', base, 'HEAD'])).trim()] : ['--cached'];
    const lists = [
      await git.raw(['diff', '--name-only', '-z', ...since]),
      await git.raw(['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
    ];
    files = [...new Set(lists.join('\0').split('\0'))].map((name) => join(top, name));
  } catch (error) {
    throw new UserError(
      `git cannot say what changed: ${oneLine(messageOf(error))}`,
      'Run it inside a repository, or name the spec.',
    );
  }
  const usesPlaywright = (path: string) =>
    [...sourcesOf(path, projectOf(path, workspaceRoot)).values()].some((text) =>
      /['"]@?playwright\/test['"]/.test(text),
    );
  return files
    .filter(
      (path) =>
        /\.(spec|test|e2e)\.[cm]?[jt]sx?$/.test(path) &&
        !path.includes('node_modules') &&
        existsSync(path) &&
        usesPlaywright(path),
    )
    .map((path) => relative('.', path))
    .sort();
}
