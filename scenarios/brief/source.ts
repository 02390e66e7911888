// A brief: an app's description in plain words, and the place where its scenarios are kept.
import { createHash } from 'node:crypto';
import { statSync, type Stats } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { readUserFile } from '../../config/user-file.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';

export const LONGEST_BRIEF = 20_000;
/** No encoding takes more for a character, so a larger file is refused unread. */
const MOST_BYTES = 10 * LONGEST_BRIEF;

export interface BriefSource {
  text: string;
  featurePath: string;
}

/** Its scenarios are kept beside it: brief.md has brief.feature. */
export function briefInFile(given: string): BriefSource {
  const [path, shown] = [resolve(given), cut(oneLine(given), 200)];
  const label = say.briefs.named(shown);
  const { dir, name, ext } = parse(path);
  const stats = given.trim() ? statsOf(path) : undefined;
  if (!stats?.isFile()) throw new UserError(say.briefs.missing(label, Boolean(stats)), say.briefs.nameTextFile);
  if (ext.toLowerCase() === '.feature') throw new UserError(say.briefs.isGherkin(label), say.briefs.runAsScenarios);
  if (stats.size > MOST_BYTES) throw tooLong(label);
  return { text: tidy(readUserFile(path) ?? '', label), featurePath: join(dir, `${name}.feature`) };
}

/** Words that come with no file are known again by their digest. */
export function briefInWords(words: string, { paths }: Workspace): BriefSource {
  const text = tidy(words, say.briefs.unnamed);
  return { text, featurePath: join(paths.memory, 'briefs', `${digestOf(text)}.feature`) };
}

/** The same however an editor or git has spaced the text and ended its lines. */
export function digestOf(text: string): string {
  return createHash('sha256').update(oneLine(text)).digest('hex').slice(0, 12);
}

function tidy(written: string, label: Text): string {
  const text = written
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[\uFEFF\u200B]/g, '')
    .trim();
  if (/[\0\uFFFD]/.test(text)) throw new UserError(say.briefs.notUtf8(label), say.briefs.saveAsUtf8);
  if (text.length > LONGEST_BRIEF) throw tooLong(label);
  if (!/\p{L}/u.test(text)) throw new UserError(say.briefs.noWords(label, !text), say.briefs.describeTheApp);
  return text;
}

function tooLong(label: Text): UserError {
  return new UserError(say.briefs.tooLong(label, LONGEST_BRIEF), say.briefs.shorten);
}

/** Words that were given in place of a path may be too long to be one. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
