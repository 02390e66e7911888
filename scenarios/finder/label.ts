// Takes a control's label apart, into what may be compared.
import * as vocabulary from './vocabulary.js';

export interface Label {
  /** Without spaces and decoration. */
  letters: string;
  /** Without polite endings too. */
  squeezed: string;
  /** Each by the word that stands for its synonyms. Filler is left out. */
  words: string[];
  /** With their signs and currencies, in order. */
  numbers: string;
  /** Arrows, signs and emoji. */
  symbols: string;
  /** Words that are written as names: "to Ada", "철수에게". */
  names: string[];
  /** Unknown words after the first that begin with a capital. They may be names too. */
  capitals: string[];
}

const { SYNONYMS, OPPOSITES, USUAL_OBJECTS, ...classes } = vocabulary;
const STANDS_FOR = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0] ?? word] as const)));
const KNOWN = new Set([
  ...STANDS_FOR.keys(),
  ...OPPOSITES.flat(),
  ...USUAL_OBJECTS.flat(),
  ...Object.values(classes).flatMap((set) => [...set]),
]);

const NUMBER = /(?<!\p{L})[-+−](?=\p{Sc}?\d)|\p{Sc}|\d+(?:[.,:]\d+)*%?/gu;
const ENDING =
  /(?<=[가-힣])(?:하기|하다|하세요|합니다|할게요|할래요|해요|했어요|했습니다|해주세요|하러|하러가기|해보기)$/;
const PARTICLE = /(?<=[가-힣]{2})(?:을|를|님께|님에게|에게|한테|님|께|에서|에|으로|로|의)$/;

export function readLabel(text: string): Label {
  const plain = text.normalize('NFKC').replace(/(?<=\p{L})['’](?=\p{L})/gu, '');
  const tokens = (plain.toLowerCase().match(/\p{L}+[+#]*/gu) ?? []).map(withoutEnding);
  const named = plain.matchAll(/\b(?:to|for|with|as|from)\s+(\p{Lu}\p{L}*)|([가-힣]+?)\s?(?:님|씨|에게|께|한테)/gu);
  return {
    letters: plain.toLowerCase().replace(/\P{L}/gu, ''),
    squeezed: tokens.join(''),
    words: joinPhrases(tokens)
      .flatMap(splitCompound)
      .map(meaningOf)
      // At its end, as in "Zoom in" or "Plan A", such a word says which.
      .filter(
        (word, index, all) => !vocabulary.FILLER.has(word) || (index === all.length - 1 && /^(in|on|a)$/.test(word)),
      ),
    numbers: (plain.match(NUMBER) ?? []).join(' ').replace(/,(?=\d{3})/g, ''),
    symbols: (plain.replace(NUMBER, '').match(/[\p{So}\p{Sm}«»‹›]|(?<!\p{L})-(?!\p{L})/gu) ?? [])
      .join('')
      .replace(/[>»›→▶➡]+/gu, '>')
      .replace(/[<«‹←◀⬅]+/gu, '<'),
    names: [...named].map(([, latin, hangul]) => meaningOf((latin ?? hangul ?? '').toLowerCase())).filter(isUnknown),
    capitals: (plain.match(/(?<=\S\s+)\p{Lu}\p{Ll}+/gu) ?? [])
      .map((word) => meaningOf(word.toLowerCase()))
      .filter(isUnknown),
  };
}

export function isUnknown(word: string): boolean {
  return !KNOWN.has(word);
}

function withoutEnding(token: string): string {
  return KNOWN.has(token) ? token : token.replace(ENDING, '').replace(PARTICLE, '');
}

/** "log in" is one word, and so is "할 일". */
function joinPhrases(tokens: string[]): string[] {
  return tokens.reduce<string[]>((joined, token) => {
    const phrase = `${joined.at(-1)}${token}`;
    return KNOWN.has(phrase) ? [...joined.slice(0, -1), phrase] : [...joined, token];
  }, []);
}

/** Korean may leave out the space: "구독취소" is "구독 취소". */
function splitCompound(token: string): string[] {
  if (KNOWN.has(token) || !/^[가-힣]{4,}$/.test(token)) return [token];
  for (let at = token.length - 2; at >= 2; at--) {
    const parts = [token.slice(0, at), token.slice(at)];
    if (parts.some((part) => KNOWN.has(part))) return parts.map(withoutEnding).flatMap(splitCompound);
  }
  return [token];
}

function meaningOf(token: string): string {
  const singular = token.replace(/(?<=[a-z]{2}[^su])s$/, '');
  const word = [token, singular, `${token}s`].find((form) => KNOWN.has(form)) ?? token;
  return STANDS_FOR.get(word) ?? word.replace(/(?<=col|fav|behavi)our/, 'or').replace(/(?<=[a-z]{4})ise$/, 'ize');
}
