import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '../../config/settings.js';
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
  const stopAt = (message: Text) => ({
    ...page,
    refused: [...page.refused, fault('limit', message)],
    isWhole: false,
  });
  const seen = new Set<string>();
  const pending = readdirSync(folder).sort();
  const counts = { files: 0, folders: 0 };
  let bytes = 0;

  for (const path of pending) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const refuse = (rule: string, message: Text) => page.refused.push(fault(rule, message, { file: path }));
    if (UNPORTABLE.test(name) || seen.has(path.toLowerCase())) {
      refuse('file-name', {
        en: 'This name does not work on every system. Use letters, digits, "-" and ".", and do not rely on case.',
        ko: '일부 시스템에서 쓸 수 없는 이름입니다. 영문자, 숫자, "-", "."만 쓰고 대소문자로 구별하지 마세요.',
      });
      continue;
    }
    seen.add(path.toLowerCase());
    const stats = lstatSync(join(folder, path));
    if (++counts[stats.isDirectory() ? 'folders' : 'files'] > maxFiles) {
      return stopAt({
        en: `The page has more than ${maxFiles} files or folders. Remove some, or raise lint.maxFiles.`,
        ko: `페이지의 파일이나 폴더가 ${maxFiles}개를 넘습니다. 줄이거나 lint.maxFiles 값을 늘리세요.`,
      });
    }
    if (stats.isSymbolicLink())
      refuse('symlink', {
        en: 'A symbolic link can point anywhere. Put the file itself here.',
        ko: '심볼릭 링크는 어디든 가리킬 수 있습니다. 파일 자체를 넣으세요.',
      });
    else if (name.startsWith('.'))
      refuse('hidden-file', {
        en: 'Hidden files and folders are never published. Remove it.',
        ko: '숨김 파일과 폴더는 게시하지 않습니다. 지우세요.',
      });
    else if (stats.isDirectory())
      for (const inner of readdirSync(join(folder, path)).sort()) pending.push(`${path}/${inner}`);
    else if (!stats.isFile())
      refuse('file-name', { en: 'This is not a regular file. Remove it.', ko: '일반 파일이 아닙니다. 지우세요.' });
    else if ((bytes += stats.size) > maxBytes)
      return stopAt({
        en: `The page is larger than ${maxBytes} bytes, counted up to ${path}. Shrink it, or raise lint.maxBytes.`,
        ko: `${path}까지 센 페이지 크기가 ${maxBytes}바이트를 넘습니다. 줄이거나 lint.maxBytes 값을 늘리세요.`,
      });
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
