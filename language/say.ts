// A sentence is often made before anyone knows who will read it, so these give it in every language at once.
import { CATALOGS, type Catalog, type Language } from './languages.js';
import { eachLanguage, type Text, type Words } from './text.js';

/** Where a sentence takes a string, it also takes a text, of which each language gets its own. */
type Argument<Given> = Given extends string[] ? Words[] : string extends Given ? Given | Text : Given;

type Said<Entry> = Entry extends string
  ? Text
  : Entry extends (...given: infer Given) => string
    ? (...given: { [At in keyof Given]: Argument<Given[At]> }) => Text
    : { [Key in keyof Entry]: Said<Entry[Key]> };

/** `say.publish.noRemote(folder)` is that entry of `<language>/publish.ts`, as a text. */
export const say = inEveryLanguage((language) => CATALOGS[language]) as Said<Catalog>;

type WithoutRule<Name extends string, Entries> = {
  [Code in Language]: (typeof CATALOGS)[Code] extends { rules: Record<Name, Entries> } ? never : Code;
}[Language];

/** A rule has its sentences in its own file. A language that is not there must have them as `rules[name]`. */
export function wordsOfRule<Name extends string, Entries>(
  name: Name,
  own: { en: Entries } & NoInfer<Record<WithoutRule<Name, Entries>, Entries>>,
): Said<Entries> {
  const beside: Partial<Record<Language, unknown>> = own;
  const catalogs: Record<Language, Catalog & { rules?: Record<string, unknown> }> = CATALOGS;
  return inEveryLanguage((language) => beside[language] ?? catalogs[language].rules?.[name]) as Said<Entries>;
}

function inEveryLanguage(entryIn: (language: Language) => unknown): unknown {
  const english = entryIn('en');
  if (typeof english === 'string') return eachLanguage((language) => entryIn(language) as string);
  if (typeof english === 'function')
    return (...given: unknown[]) =>
      eachLanguage((language) => {
        const sentence = entryIn(language) as (...given: unknown[]) => string;
        return sentence(...given.map((one) => argumentIn(language, one)));
      });
  const below = (key: string) => inEveryLanguage((language) => (entryIn(language) as Record<string, unknown>)[key]);
  return Object.fromEntries(Object.keys(english as object).map((key) => [key, below(key)]));
}

function argumentIn(language: Language, given: unknown): unknown {
  if (Array.isArray(given)) return given.map((one) => argumentIn(language, one));
  return typeof given === 'object' && given !== null ? (given as Text)[language] : given;
}
