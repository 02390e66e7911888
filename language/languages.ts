import en from './en/index.js';
import ko from './ko/index.js';

/** Each language is a folder with the keys of `en/`. Nothing else lists them. */
export const CATALOGS = { en, ko };

export type Language = keyof typeof CATALOGS;
export type Catalog = typeof en;

export const LANGUAGES = Object.keys(CATALOGS) as Language[];

export function isLanguage(code: unknown): code is Language {
  return LANGUAGES.includes(code as Language);
}

/** As a prompt names it. */
export function englishNameOf(language: Language): string {
  return new Intl.DisplayNames('en', { type: 'language' }).of(language) ?? language;
}
