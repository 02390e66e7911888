/** One thing, said in every language. A missing translation fails the type check. */
export interface Text {
  en: string;
  ko: string;
}

export type Language = keyof Text;

/** A plain string is the same in every language. */
export type Words = Text | string;

export function asText(words: Words): Text {
  return typeof words === 'string' ? verbatim(words) : words;
}

/** Builds or changes a text in each language alike. */
export function eachLanguage(say: (language: Language) => string): Text {
  return { en: say('en'), ko: say('ko') };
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
  return { en: text, ko: text };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const PARTICLES = { subject: '이가', topic: '은는', object: '을를', and: '과와' };

/** A Korean noun with the particle that its last syllable takes. */
export function withParticle(noun: string, role: keyof typeof PARTICLES): string {
  const endsInConsonant = (noun.charCodeAt(noun.length - 1) - 0xac00) % 28 !== 0;
  return noun + PARTICLES[role].charAt(endsInConsonant ? 0 : 1);
}
