// A brief: an app's description in plain words, and the place where its scenarios are kept.
import { createHash } from 'node:crypto';
import { statSync, type Stats } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { readUserFile } from '../../config/user-file.js';
import type { Workspace } from '../../config/workspace.js';
import type { Text } from '../../language/text.js';

export const LONGEST_BRIEF = 20_000;
/** No encoding takes more for a character, so a larger file is refused unread. */
const MOST_BYTES = 10 * LONGEST_BRIEF;
const DESCRIBE = {
  en: 'Say in a few sentences what a user can do in the app, and what it then shows.',
  ko: '사용자가 앱에서 무엇을 할 수 있고 그때 무엇이 보이는지 몇 문장으로 적으세요.',
};

export interface BriefSource {
  text: string;
  featurePath: string;
}

/** Its scenarios are kept beside it: brief.md has brief.feature. */
export function briefInFile(given: string): BriefSource {
  const [path, shown] = [resolve(given), cut(oneLine(given), 200)];
  const label = { en: `The brief "${shown}"`, ko: `설명서("${shown}")` };
  const { dir, name, ext } = parse(path);
  const stats = given.trim() ? statsOf(path) : undefined;
  if (!stats?.isFile())
    throw new UserError(
      {
        en: `${label.en} ${stats ? 'is not a file' : 'does not exist'}.`,
        ko: `${label.ko}가 ${stats ? '파일이 아닙니다' : '없습니다'}.`,
      },
      {
        en: 'Name a text file that describes the app in plain words.',
        ko: '앱을 일상적인 말로 설명한 텍스트 파일을 지정하세요.',
      },
    );
  if (ext.toLowerCase() === '.feature')
    throw new UserError(
      { en: `${label.en} is Gherkin already.`, ko: `${label.ko}는 이미 Gherkin입니다.` },
      { en: 'Run it with "cyclegate scenarios run".', ko: '"cyclegate scenarios run"으로 실행하세요.' },
    );
  if (stats.size > MOST_BYTES) throw tooLong(label);
  return { text: tidy(readUserFile(path) ?? '', label), featurePath: join(dir, `${name}.feature`) };
}

/** Words that come with no file are known again by their digest. */
export function briefInWords(words: string, { paths }: Workspace): BriefSource {
  const text = tidy(words, { en: 'The brief', ko: '설명서' });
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
  if (/[\0\uFFFD]/.test(text))
    throw new UserError(
      { en: `${label.en} is not UTF-8 text.`, ko: `${label.ko}가 UTF-8 텍스트가 아닙니다.` },
      { en: 'Save it as plain text in UTF-8.', ko: 'UTF-8 텍스트로 저장하세요.' },
    );
  if (text.length > LONGEST_BRIEF) throw tooLong(label);
  if (!/\p{L}/u.test(text))
    throw new UserError(
      { en: `${label.en} ${text ? 'has no words' : 'is empty'}.`, ko: `${label.ko}에 글이 없습니다.` },
      DESCRIBE,
    );
  return text;
}

function tooLong(label: Text): UserError {
  return new UserError(
    {
      en: `${label.en} is longer than ${LONGEST_BRIEF.toLocaleString('en')} characters.`,
      ko: `${label.ko}가 ${LONGEST_BRIEF.toLocaleString('ko')}자를 넘습니다.`,
    },
    {
      en: 'Keep to what a user can do and see, or split it into several briefs.',
      ko: '사용자가 하고 볼 수 있는 것만 남기거나 여러 설명서로 나누세요.',
    },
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
