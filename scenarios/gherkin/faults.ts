import { dialects } from '@cucumber/gherkin';
import { distance } from 'fastest-levenshtein';
import { messageOf, UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { matchBuiltIn } from '../steps/match.js';

const keywordsOf = (language: 'en' | 'ko'): string[] => {
  const { feature, background, rule, scenario, scenarioOutline, examples, given, when, then, and, but } = dialects[
    language
  ] as NonNullable<(typeof dialects)[string]>;
  const headings = [feature, background, rule, scenario, scenarioOutline, examples].flat();
  const steps = [given, when, then, and, but].flat().map((keyword) => keyword.trim());
  return [...headings.map((keyword) => `${keyword}:`), ...steps.filter((keyword) => keyword !== '*')];
};

export function faultAt(file: string, line: number, fault: string, hint: string): UserError {
  return new UserError(`${file}:${line}: ${fault}`, hint);
}

/** The first error of the parser, in words that a person can act on. */
export function syntaxFault(thrown: unknown, source: string, file: string): UserError {
  const message = messageOf((thrown as { errors?: Error[] }).errors?.[0] ?? thrown);
  const line = Number(/^\((\d+):/.exec(message)?.[1] ?? 1);
  const at = (fault: string, hint: string) => faultAt(file, line, fault, hint);
  const text = source.split('\n')[line - 1] ?? '';
  if (/[\0\uFFFD]/.test(source)) return at('This is not UTF-8 text.', 'Save the file as UTF-8.');
  if (message.includes('inconsistent cell count'))
    return at(
      'This row has another number of cells than the first.',
      'Give each row the same cells, and end it with |.',
    );
  if (message.includes('Language not supported'))
    return at('That language is unknown.', 'Write "# language: ko" or "en".');
  if (message.includes('tag may not contain'))
    return at('A tag has a space in it.', 'Write tags as @smoke @slow-path.');
  if (message.includes('unexpected end of file'))
    return at('The file ends too early.', 'Close the doc string with """, or put a scenario below the last tag.');
  const hint = message.includes('#FeatureLine')
    ? 'A file begins with "Feature: its name", or with "# language: ko" and "기능: 이름".'
    : keywordHint(text, source);
  return at(`"${cut(oneLine(text), 80)}" cannot stand here.`, hint);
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
  const hint = isSound && text === prose[lost] ? 'Put "Scenario: its name" above it.' : keywordHint(text, source);
  throw faultAt(file, line, `"${cut(oneLine(text), 80)}" is read as a description, so it would never run.`, hint);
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

function keywordHint(line: string, source: string): string {
  const word = cut(line.trim().split(/\s/)[0] ?? '', 40);
  const keywords = keywordsIn(source);
  if (keywords.includes(word))
    return `"${word}" is out of place. Steps follow a scenario, and examples follow its steps.`;
  if (keywordsOf(isKorean(source) ? 'en' : 'ko').includes(word))
    return `A file keeps to one language, which "# language: ko" sets. This one has: ${keywords.join(' ')}`;
  const away = (keyword: string) => distance(word.toLowerCase(), keyword.toLowerCase());
  const nearest = keywords.reduce((best, keyword) => (away(keyword) < away(best) ? keyword : best));
  return away(nearest) <= Math.ceil(nearest.length / 2)
    ? `Did you mean "${nearest}"?`
    : `Begin the line with # for a comment, or with one of: ${keywords.join(' ')}`;
}
