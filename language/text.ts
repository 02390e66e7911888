import { LANGUAGES, type Language } from './languages.js';

/** One thing, said in every language. */
export type Text = Record<Language, string>;

/** A plain string is the same in every language. */
export type Words = Text | string;

export function asText(words: Words): Text {
  return typeof words === 'string' ? verbatim(words) : words;
}

/** Builds or changes a text in each language alike. */
export function eachLanguage(say: (language: Language) => string): Text {
  return Object.fromEntries(LANGUAGES.map((language) => [language, say(language)])) as Text;
}

export function mapText(text: Text, change: (said: string) => string): Text {
  return eachLanguage((language) => change(text[language]));
}

/** Leaves out what is missing or empty. */
export function joined(parts: readonly (Words | false | undefined)[], separator = ' '): Text {
  return eachLanguage((language) => parts.flatMap((part) => (part && asText(part)[language]) || []).join(separator));
}

/** Each once, in the order given. */
export function distinct(texts: readonly Text[]): Text[] {
  return [...new Map(texts.map((text) => [text.en, text])).values()];
}

/** For what a page or a program said, which is quoted as it is. */
export function verbatim(text: string): Text {
  return eachLanguage(() => text);
}
