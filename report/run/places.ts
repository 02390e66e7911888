// Where a finding is shown in a repository. Code scanning takes no result without a file, and no URL for one.
import { statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isUrl } from '../../config/target-settings.js';
import type { Finding } from '../../gate/findings.js';

/** What stands for a running app, whose findings seldom have a file. The first that exists. */
const ANCHORS = ['cyclegate.config.json', 'package.json', 'README.md'];

export interface Place {
  /** Relative to the current folder, and encoded. */
  uri: string;
  line: number;
}

export function placeOf({ file, line = 1 }: Finding, target: string): Place {
  const folder = isUrl(target) ? '.' : isFile(target) ? dirname(target) : target;
  const own = file === undefined ? undefined : candidatesFor(file, folder).find(isFile);
  if (own) return { uri: uriOf(own), line: Math.max(1, line) };
  const entry = isUrl(target) ? ANCHORS.find(isFile) : isFile(target) ? target : join(target, 'index.html');
  return { uri: uriOf(entry ?? 'index.html'), line: 1 };
}

/** A source map names a file from the project's root, which lies above the build. A dev server serves it at that path. */
function candidatesFor(file: string, folder: string): string[] {
  if (isUrl(file)) return URL.canParse(file) ? [join('.', new URL(file).pathname)] : [];
  const folders = [resolve(folder)];
  for (let above = dirname(resolve(folder)); isWithin(above) && !folders.includes(above); above = dirname(above))
    folders.push(above);
  return [...folders, '.'].map((one) => resolve(one, file));
}

function isWithin(path: string): boolean {
  const way = relative('.', path);
  return !isAbsolute(way) && way.split(/[\\/]/)[0] !== '..';
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function uriOf(path: string): string {
  return relative('.', path).split(/[\\/]/).map(encodeURIComponent).join('/');
}
