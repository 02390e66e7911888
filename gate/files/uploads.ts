// The user's own files for file inputs.
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { textOf, TranslatedError, UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { FileContent } from '../record/files.js';
import { typeOf } from './offer.js';

/** A file is handed to the page anew in each replay. */
const MOST_MEGABYTES = 5;

export type Upload = FileContent & { path: string };

const read = new WeakMap<readonly string[], Upload[]>();

/** Throws UserError for a file that is missing, unreadable or too large. A check reads its files once. */
export function readUploads(paths: readonly string[] = []): Upload[] {
  const uploads = read.get(paths) ?? paths.map(readUpload);
  read.set(paths, uploads);
  return uploads;
}

function readUpload(path: string): Upload {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new TranslatedError(say.gate.noSuchFile);
    if (!stats.isFile()) throw new TranslatedError(say.errors.notAFile);
    if (stats.size > MOST_MEGABYTES * 2 ** 20) throw new TranslatedError(say.gate.fileTooLarge(MOST_MEGABYTES));
    return { path, name: basename(path), type: typeOf(path), base64: readFileSync(path, 'base64') };
  } catch (error) {
    throw new UserError(say.gate.cannotUpload(path, textOf(error)), say.gate.nameUpload(MOST_MEGABYTES));
  }
}
