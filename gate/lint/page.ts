import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Finding } from '../findings.js';
import { fault } from './fault.js';

/** A page's bytes by path, with forward slashes. Held in memory, so that nothing can change them once they are checked. */
export type PageFiles = Map<string, Buffer>;

export interface Page {
  files: PageFiles;
  /** What lay in the folder and could not be taken. */
  refused: Finding[];
  /** False when reading stopped at a limit. */
  isWhole: boolean;
}

/** Names that Windows cannot check out, or that git reads as its own folder there. */
const UNPORTABLE = /[\p{Cc}<>:"\\|?*\uFFFD]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|^git~\d$/iu;

export function readPage(folder: string, { maxFiles, maxBytes }: Settings['lint']): Page {
  const page: Page = { files: new Map(), refused: [], isWhole: true };
  const stopAt = (message: Text) => ({ ...page, refused: [...page.refused, fault('limit', message)], isWhole: false });
  const seen = new Set<string>();
  const pending = readdirSync(folder).sort();
  const counts = { files: 0, folders: 0 };
  let bytes = 0;

  for (const path of pending) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const refuse = (rule: string, message: Text) => page.refused.push(fault(rule, message, { file: path }));
    if (UNPORTABLE.test(name) || seen.has(path.toLowerCase())) {
      refuse('file-name', say.lint.badName);
      continue;
    }
    seen.add(path.toLowerCase());
    const stats = lstatSync(join(folder, path));
    if (++counts[stats.isDirectory() ? 'folders' : 'files'] > maxFiles) {
      return stopAt(say.lint.tooManyFiles(maxFiles));
    }
    if (stats.isSymbolicLink()) refuse('symlink', say.lint.symbolicLink);
    else if (name.startsWith('.')) refuse('hidden-file', say.lint.hiddenFile);
    else if (stats.isDirectory())
      for (const inner of readdirSync(join(folder, path)).sort()) pending.push(`${path}/${inner}`);
    else if (!stats.isFile()) refuse('file-name', say.lint.irregularFile);
    else if ((bytes += stats.size) > maxBytes) return stopAt(say.lint.pageTooLarge(maxBytes, path));
    else page.files.set(path, readFileSync(join(folder, path)));
  }
  return page;
}

export function writePage(files: PageFiles, folder: string): void {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}
