import { dialects } from '@cucumber/gherkin';
import { distance } from 'fastest-levenshtein';
import { messageOf, UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { joined, type Text } from '../../language/text.js';
import { matchBuiltIn } from '../steps/match.js';

const keywordsOf = (language: 'en' | 'ko'): string[] => {
  const { feature, background, rule, scenario, scenarioOutline, examples, given, when, then, and, but } = dialects[
    language
  ] as NonNullable<(typeof dialects)[string]>;
  const headings = [feature, background, rule, scenario, scenarioOutline, examples].flat();
  const steps = [given, when, then, and, but].flat().map((keyword) => keyword.trim());
  return [...headings.map((keyword) => `${keyword}:`), ...steps.filter((keyword) => keyword !== '*')];
};

export function faultAt(file: string, line: number, fault: Text, hint: Text): UserError {
  return new UserError(joined([`${file}:${line}:`, fault]), hint);
}

const MOST_SHOWN = 10;

/** The first few faults, a line each. */
export function listSome<Fault>(faults: Fault[], describe: (fault: Fault) => Text): Text {
  const rest = faults.length - MOST_SHOWN;
  const more = rest > 0 && { en: `and ${rest} more`, ko: `외 ${rest}건` };
  return joined([...faults.slice(0, MOST_SHOWN).map(describe), more], '\n      ');
}

/** The first error of the parser, in words that a person can act on. */
export function syntaxFault(thrown: unknown, source: string, file: string): UserError {
  const message = messageOf((thrown as { errors?: Error[] }).errors?.[0] ?? thrown);
  const line = Number(/^\((\d+):/.exec(message)?.[1] ?? 1);
  const at = (fault: Text, hint: Text) => faultAt(file, line, fault, hint);
  const text = source.split('\n')[line - 1] ?? '';
  if (/[\0\uFFFD]/.test(source))
    return at(
      { en: 'This is not UTF-8 text.', ko: 'UTF-8 텍스트가 아닙니다.' },
      { en: 'Save the file as UTF-8.', ko: '파일을 UTF-8로 저장하세요.' },
    );
  if (message.includes('inconsistent cell count'))
    return at(
      { en: 'This row has another number of cells than the first.', ko: '이 행의 칸 수가 첫 행과 다릅니다.' },
      { en: 'Give each row the same cells, and end it with |.', ko: '모든 행의 칸 수를 맞추고 끝에 |를 붙이세요.' },
    );
  if (message.includes('Language not supported'))
    return at(
      { en: 'That language is unknown.', ko: '알 수 없는 언어입니다.' },
      { en: 'Write "# language: ko" or "en".', ko: '"# language: ko"나 "en"으로 적으세요.' },
    );
  if (message.includes('tag may not contain'))
    return at(
      { en: 'A tag has a space in it.', ko: '태그에 공백이 있습니다.' },
      { en: 'Write tags as @smoke @slow-path.', ko: '태그는 @smoke @slow-path처럼 적으세요.' },
    );
  if (message.includes('unexpected end of file'))
    return at(
      { en: 'The file ends too early.', ko: '파일이 중간에 끝납니다.' },
      {
        en: 'Close the doc string with """, or put a scenario below the last tag.',
        ko: 'doc string을 """로 닫거나 마지막 태그 아래에 시나리오를 넣으세요.',
      },
    );
  const hint = message.includes('#FeatureLine')
    ? {
        en: 'A file begins with "Feature: its name", or with "# language: ko" and "기능: 이름".',
        ko: '파일은 "# language: ko"와 "기능: 이름"으로, 또는 "Feature: 이름"으로 시작합니다.',
      }
    : keywordHint(text, source);
  return at(
    {
      en: `"${cut(oneLine(text), 80)}" cannot stand here.`,
      ko: `여기에 올 수 없는 줄입니다: "${cut(oneLine(text), 80)}"`,
    },
    hint,
  );
}

/** Gherkin reads a line with a mistyped keyword as prose, and the scenario would run without it. */
export function swallowedStep(
  { description, location }: { description: string; location: { line: number } },
  source: string,
  file: string,
): void {
  const prose = description.split('\n').map((line) => line.trim());
  const lost = prose.findIndex(
    (line) => readsAsStep(line) || readsAsStep(line.replace(/^\S+\s+/, '')) || hasValues(line),
  );
  if (lost === -1) return;
  // Below a mistyped "Scenario:", the steps are sound and the fault is the line above them.
  const isSound = keywordsIn(source).includes(prose[lost]?.split(' ')[0] ?? '');
  const text = (isSound && prose.slice(0, lost).findLast(Boolean)) || (prose[lost] ?? '');
  const line = source.split('\n').findIndex((other, index) => index >= location.line && other.trim() === text) + 1;
  const hint =
    isSound && text === prose[lost]
      ? { en: 'Put "Scenario: its name" above it.', ko: '그 위에 "시나리오: 이름" 줄을 넣으세요.' }
      : keywordHint(text, source);
  throw faultAt(
    file,
    line,
    {
      en: `"${cut(oneLine(text), 80)}" is read as a description, so it would never run.`,
      ko: `이 줄은 설명으로 읽혀 실행되지 않습니다: "${cut(oneLine(text), 80)}"`,
    },
    hint,
  );
}

function hasValues(line: string): boolean {
  return /^(given|when|then|조건|먼저|만일|만약|그러면)\s*(I |")/i.test(line) && line.includes('"');
}

function readsAsStep(text: string): boolean {
  try {
    return matchBuiltIn({ text }) !== undefined;
  } catch {
    return true; // Known, and only lacking its table.
  }
}

const isKorean = (source: string) => /^\s*기능:/m.test(source);
const keywordsIn = (source: string) => keywordsOf(isKorean(source) ? 'ko' : 'en');

function keywordHint(line: string, source: string): Text {
  const word = cut(line.trim().split(/\s/)[0] ?? '', 40);
  const keywords = keywordsIn(source);
  if (keywords.includes(word))
    return {
      en: `"${word}" is out of place. Steps follow a scenario, and examples follow its steps.`,
      ko: `"${word}" 키워드의 위치가 잘못되었습니다. 단계는 시나리오 뒤에, 예는 단계 뒤에 옵니다.`,
    };
  if (keywordsOf(isKorean(source) ? 'en' : 'ko').includes(word))
    return {
      en: `A file keeps to one language, which "# language: ko" sets. This one has: ${keywords.join(' ')}`,
      ko: `한 파일에는 "# language: ko"로 정한 언어 하나만 씁니다. 이 파일의 키워드: ${keywords.join(' ')}`,
    };
  const away = (keyword: string) => distance(word.toLowerCase(), keyword.toLowerCase());
  const nearest = keywords.reduce((best, keyword) => (away(keyword) < away(best) ? keyword : best));
  return away(nearest) <= Math.ceil(nearest.length / 2)
    ? { en: `Did you mean "${nearest}"?`, ko: `혹시 "${nearest}"인가요?` }
    : {
        en: `Begin the line with # for a comment, or with one of: ${keywords.join(' ')}`,
        ko: `주석이면 #으로, 아니면 다음 중 하나로 시작하세요: ${keywords.join(' ')}`,
      };
}
