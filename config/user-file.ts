import { readFileSync, statSync } from 'node:fs';
import { say } from '../language/say.js';
import { textOf, TranslatedError, UserError } from './errors.js';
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
    throw new UserError(say.errors.notUtf8(path), say.errors.saveAsUtf8);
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
    if (!stats.isFile()) throw new TranslatedError(say.errors.notAFile);
    if (stats.size > MAX_BYTES) throw new TranslatedError(say.errors.fileTooLarge);
    return readFileSync(path);
  } catch (error) {
    throw new UserError(say.errors.cannotRead(path, textOf(error)), say.errors.makeReadable);
  }
}
