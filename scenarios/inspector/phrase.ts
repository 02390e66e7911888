import { escapeRegExp } from '../../gate/record/text.js';

/** Stands where two pieces of text are drawn apart with no space between them. It reads as a space, or as nothing. */
export const GAP = '\u001F';

const SPACE = `[\\s${GAP}]`;
/** What Korean may hang on a word without changing it: particles, counters, and endings that affirm. */
const KOREAN_TAIL =
  '(?:님|개|건|명|원|점|회|번)?(?:[이가은는을를의에도와과로]|으로|에서|에게|까지|부터|[입합]니다|이에요|예요|(?:되었|됐|했|하였)(?:습니다|어요|다|음)|됨|함|하기|하세요|하셨습니다|해요)?';
const DENIED_BEFORE = `(?:\\b(?:not|no|never|cannot|nothing(?: is| was| has)?|(?:failed|unable) to)|n['’]t|(?<![가-힣])[안못미])(?: yet| been| be)?[ ${GAP}]+|\\b(?:un|non)-`;
const DENIED_AFTER = `[ ${GAP}]+(?:안 ?[되됨됐돼함]|못|실패|불가|아[님닙니]|않|없|되지|하지|예정|전(?:입니다|이에요)|failed\\b)`;

/** What ends a clause, or sets one off: a line's end, a gap, punctuation or a symbol. */
const CLAUSE_START = /.*[^\p{L}\p{M}\d '’-]|.* - /su;
/** The one word that may stand between a longer subject and what has happened to it. */
const COPULA = /^(is|are|was|were|been)$/;
const CONTEXT = 200;

/**
 * Where `text` holds the phrase as whole words: "완료" is not in "미완료", nor "10" in "100" or "-10".
 * Where it must be `affirmed`, the text must also state it.
 */
export function placesOf(phrase: string, text: string, affirmed: boolean): { index: number; length: number }[] {
  return [...text.matchAll(phrasePattern(phrase, affirmed))]
    .map(({ index, 0: found }) => ({ index, length: found.length }))
    .filter(({ index }) => !affirmed || isStated(phrase.trim(), text, index));
}

/**
 * A step that begins with a capital names a statement, as "Saved" does. In the middle of a sentence that is only
 * made right after its subject, as in "Changes saved". With a verb between them, as in "will be saved", it is not.
 */
function isStated(phrase: string, text: string, index: number): boolean {
  if (!/^\p{Lu}/u.test(phrase) || !/\p{Ll}/u.test(text.charAt(index))) return true;
  const before = text.slice(Math.max(0, index - CONTEXT), index);
  const lead = before.replace(CLAUSE_START, '').match(/\p{L}[\p{L}'’-]*/gu) ?? [];
  if (lead.length === 0) return true;
  // A sentence with a second clause makes a condition of it, and a question states nothing.
  const sentence = before.replace(/.*[.!?\n]/s, '') + text.slice(index, index + CONTEXT).replace(/[.!\n].*/s, '');
  return !/, |\?/.test(sentence) && (lead.length === 1 || COPULA.test(lead.at(-1) ?? ''));
}

export function phrasePattern(text: string, affirmed: boolean): RegExp {
  const plain = text.normalize('NFC').trim();
  const body = plain
    .split(/\s+/)
    .map((word) => [...word].map(letterPattern).join(`${GAP}*`))
    .join(`${SPACE}+`);
  const before = /^\p{Sc}?\d/u.test(plain)
    ? '(?<![a-z\\d]|\\d[.,:]|(?<![\\p{L}\\d])[-−]\\p{Sc}?)'
    : /^[\p{sc=Latin}\p{sc=Hangul}]/u.test(plain)
      ? '(?<!\\p{L})'
      : '';
  const tail = affirmed ? `(?=${KOREAN_TAIL}(?![가-힣]))` : '';
  const after = /\d$/.test(plain) ? '(?!\\d|[.,:]\\d)' : /\p{sc=Latin}$/u.test(plain) ? '(?![\\p{sc=Latin}\\d])' : '';
  const ending = /[가-힣]$/.test(plain) ? tail : after;
  const pattern = affirmed
    ? `(?<!${DENIED_BEFORE})${before}${body}${ending}(?![이가은는을를에]?${DENIED_AFTER})`
    : before + body + ending;
  return new RegExp(pattern, 'giu');
}

function letterPattern(letter: string): string {
  return /['‘’]/.test(letter) ? "['‘’]" : /["“”]/.test(letter) ? '["“”]' : escapeRegExp(letter);
}
