// A brief: an app's description in plain words, and the place where its scenarios are kept.
import { createHash } from 'node:crypto';
import { statSync, type Stats } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { readUserFile } from '../../config/user-file.js';
import type { Workspace } from '../../config/workspace.js';

export const LONGEST_BRIEF = 20_000;
/** No encoding takes more for a character, so a larger file is refused unread. */
const MOST_BYTES = 10 * LONGEST_BRIEF;
const DESCRIBE = 'Say in a few sentences what a user can do in the app, and what it then shows.';

export interface BriefSource {
  text: string;
  featurePath: string;
}

/** Its scenarios are kept beside it: brief.md has brief.feature. */
export function briefInFile(given: string): BriefSource {
  const [path, label] = [resolve(given), `The brief "${cut(oneLine(given), 200)}"`];
  const { dir, name, ext } = parse(path);
  const stats = given.trim() ? statsOf(path) : undefined;
  if (!stats?.isFile())
    throw new UserError(
      `${label} ${stats ? 'is not a file' : 'does not exist'}.`,
      'Name a text file that describes the app in plain words.',
    );
  if (ext.toLowerCase() === '.feature')
    throw new UserError(`${label} is Gherkin already.`, 'Run it with "cyclegate scenarios run".');
  if (stats.size > MOST_BYTES) throw tooLong(label);
  return { text: tidy(readUserFile(path) ?? '', label), featurePath: join(dir, `${name}.feature`) };
}

/** Words that come with no file are known again by their digest. */
export function briefInWords(words: string, { paths }: Workspace): BriefSource {
  const text = tidy(words, 'The brief');
  return { text, featurePath: join(paths.memory, 'briefs', `${digestOf(text)}.feature`) };
}

/** The same however an editor or git has spaced the text and ended its lines. */
export function digestOf(text: string): string {
  return createHash('sha256').update(oneLine(text)).digest('hex').slice(0, 12);
}

function tidy(written: string, label: string): string {
  const text = written
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[\uFEFF\u200B]/g, '')
    .trim();
  if (/[\0\uFFFD]/.test(text)) throw new UserError(`${label} is not UTF-8 text.`, 'Save it as plain text in UTF-8.');
  if (text.length > LONGEST_BRIEF) throw tooLong(label);
  if (!/\p{L}/u.test(text)) throw new UserError(`${label} ${text ? 'has no words' : 'is empty'}.`, DESCRIBE);
  return text;
}

function tooLong(label: string): UserError {
  return new UserError(
    `${label} is longer than ${LONGEST_BRIEF.toLocaleString('en')} characters.`,
    'Keep to what a user can do and see, or split it into several briefs.',
  );
}

/** Words that were given in place of a path may be too long to be one. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
