import { readFileSync, statSync } from 'node:fs';
import { messageOf, UserError } from './errors.js';
import { decodeText } from './text.js';

const MAX_BYTES = 1024 * 1024;

/** A small file that a person writes, or undefined when there is none. */
export function readUserFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_BYTES) throw new Error('it is larger than 1 MB');
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}.`, 'Make it a readable text file of at most 1 MB.');
  }
}
