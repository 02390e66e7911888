import { dialects } from '@cucumber/gherkin';
import { distance } from 'fastest-levenshtein';
import { messageOf, UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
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
  const more = rest > 0 && say.gherkin.andMore(rest);
  return joined([...faults.slice(0, MOST_SHOWN).map(describe), more], '\n      ');
}

/** The first error of the parser, in words that a person can act on. */
export function syntaxFault(thrown: unknown, source: string, file: string): UserError {
  const message = messageOf((thrown as { errors?: Error[] }).errors?.[0] ?? thrown);
  const line = Number(/^\((\d+):/.exec(message)?.[1] ?? 1);
  const at = (fault: Text, hint: Text) => faultAt(file, line, fault, hint);
  const text = source.split('\n')[line - 1] ?? '';
  if (/[\0\uFFFD]/.test(source)) return at(say.gherkin.notUtf8, say.gherkin.saveAsUtf8);
  if (message.includes('inconsistent cell count')) return at(say.gherkin.unevenRow, say.gherkin.evenRows);
  if (message.includes('Language not supported')) return at(say.gherkin.unknownLanguage, say.gherkin.writeLanguage);
  if (message.includes('tag may not contain')) return at(say.gherkin.spaceInTag, say.gherkin.writeTags);
  if (message.includes('unexpected end of file')) return at(say.gherkin.endsEarly, say.gherkin.finishFile);
  const hint = message.includes('#FeatureLine') ? say.gherkin.beginWithFeature : keywordHint(text, source);
  return at(say.gherkin.misplacedLine(cut(oneLine(text), 80)), hint);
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
  const hint = isSound && text === prose[lost] ? say.gherkin.putScenarioAbove : keywordHint(text, source);
  throw faultAt(file, line, say.gherkin.readAsDescription(cut(oneLine(text), 80)), hint);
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
  if (keywords.includes(word)) return say.gherkin.misplacedKeyword(word);
  if (keywordsOf(isKorean(source) ? 'en' : 'ko').includes(word)) return say.gherkin.mixedLanguages(keywords.join(' '));
  const away = (keyword: string) => distance(word.toLowerCase(), keyword.toLowerCase());
  const nearest = keywords.reduce((best, keyword) => (away(keyword) < away(best) ? keyword : best));
  return away(nearest) <= Math.ceil(nearest.length / 2)
    ? say.gherkin.didYouMean(nearest)
    : say.gherkin.beginWithKeyword(keywords.join(' '));
}
