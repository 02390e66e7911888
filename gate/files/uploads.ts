// The user's own files for file inputs.
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { messageOf, textOf, TranslatedError, UserError } from '../../config/errors.js';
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
    if (!stats) throw new TranslatedError({ en: 'there is no such file', ko: '그런 파일이 없습니다' });
    if (!stats.isFile()) throw new TranslatedError({ en: 'it is not a file', ko: '파일이 아닙니다' });
    if (stats.size > MOST_MEGABYTES * 2 ** 20)
      throw new TranslatedError({
        en: `it is larger than ${MOST_MEGABYTES} MB`,
        ko: `${MOST_MEGABYTES} MB보다 큽니다`,
      });
    return { path, name: basename(path), type: typeOf(path), base64: readFileSync(path, 'base64') };
  } catch (error) {
    throw new UserError(
      { en: `Cannot upload ${path}: ${messageOf(error)}.`, ko: `${path} 파일을 올릴 수 없습니다: ${textOf(error).ko}` },
      {
        en: `Name a readable file of at most ${MOST_MEGABYTES} MB with --upload or the setting "uploads", or leave it out for made-up files.`,
        ko: `--upload나 "uploads" 설정에 ${MOST_MEGABYTES} MB 이하의 읽을 수 있는 파일을 지정하세요. 생략하면 임의로 만든 파일을 씁니다.`,
      },
    );
  }
}
