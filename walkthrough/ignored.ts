// What git would ignore, worked out without git: a codebase need not be a repository.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { skimUserFile } from '../config/user-file.js';

/** The patterns of one file, and the folder that they start from. A later one overrules an earlier. */
export type Rules = { base: string; patterns: Ignore }[];

export function isIgnored(rules: Rules, path: string, isFolder: boolean): boolean {
  let verdict = false;
  for (const { base, patterns } of rules) {
    const way = relative(base, path).split(sep).join('/') + (isFolder ? '/' : '');
    const { ignored, unignored } = patterns.test(way);
    if (ignored || unignored) verdict = ignored;
  }
  return verdict;
}

export function rulesIn(base: string, file = join(base, '.gitignore')): Rules {
  const text = skimUserFile(file);
  return text ? [{ base, patterns: ignore({ allowRelativePaths: true }).add(text.split(/\r\n?|\n/)) }] : [];
}

/** Those of the user, and of the repository around the folder. Rules that ignore the folder itself do not count. */
export function rulesAbove(folder: string): Rules {
  const way = [folder];
  const top = (): string => way[0] ?? folder;
  while (!existsSync(join(top(), '.git')) && dirname(top()) !== top()) way.unshift(dirname(top()));
  if (!existsSync(join(top(), '.git'))) return rulesIn(folder, usersIgnoreFile());
  const exclude = join(top(), '.git/info/exclude');
  return [
    ...rulesIn(top(), usersIgnoreFile()),
    ...(existsSync(exclude) ? rulesIn(top(), exclude) : []),
    ...way.slice(0, -1).flatMap((above) => rulesIn(above)),
  ].filter((rule) => rule.base === folder || !isIgnored([rule], folder, true));
}

function usersIgnoreFile(): string {
  const { stdout } = spawnSync('git', ['config', '--global', '--path', 'core.excludesFile'], {
    encoding: 'utf8',
    windowsHide: true,
  });
  const named = (stdout as string | null)?.trim();
  const path = named || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  return path === '/dev/null' ? '' : path;
}
