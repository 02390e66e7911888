import { readFileSync, statSync } from 'node:fs';
import { messageOf, textOf, TranslatedError, UserError } from './errors.js';
import { decodeText } from './text.js';

const MAX_BYTES = 1024 * 1024;

/** A small file that a person writes, or undefined when there is none. Its encoding is never guessed. */
export function readUserFile(path: string): string | undefined {
  const bytes = readUserBytes(path);
  try {
    const text = bytes && decodeText(bytes, { fatal: true });
    // Zeros are UTF-16 without its mark, such as the lines that Windows PowerShell's >> adds.
    if (text?.includes('\0')) throw new Error('It holds zero bytes.');
    return text;
  } catch {
    throw new UserError(
      { en: `${path} is not UTF-8, or not all of it is.`, ko: `${path} 파일의 전부 또는 일부가 UTF-8이 아닙니다.` },
      { en: 'Save it as UTF-8.', ko: 'UTF-8로 저장하세요.' },
    );
  }
}

/** What can be made out of such a file, for where a garbled word does no harm. */
export function skimUserFile(path: string): string | undefined {
  const bytes = readUserBytes(path);
  return bytes && decodeText(bytes).replaceAll('\0', '');
}

function readUserBytes(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new TranslatedError({ en: 'it is not a file', ko: '파일이 아닙니다' });
    if (stats.size > MAX_BYTES) throw new TranslatedError({ en: 'it is larger than 1 MB', ko: '1 MB보다 큽니다' });
    return readFileSync(path);
  } catch (error) {
    throw new UserError(
      { en: `Cannot read ${path}: ${messageOf(error)}.`, ko: `${path} 파일을 읽을 수 없습니다: ${textOf(error).ko}` },
      { en: 'Make it a readable text file of at most 1 MB.', ko: '1 MB 이하의 읽을 수 있는 텍스트 파일이어야 합니다.' },
    );
  }
}
