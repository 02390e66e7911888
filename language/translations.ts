// Findings, causes and remedies are kept in English, with their translations beside them.
// Whoever shows them chooses the language, so one record serves an alert, the dashboard and JSON alike.
import { LANGUAGES, type Language } from './languages.js';
import { asText, eachLanguage, type Text, type Words } from './text.js';

type Field = Words | Words[] | undefined;
type Plain<Given> = Given extends undefined ? undefined : Given extends Words[] ? string[] : string;
type Fields<Given> = { [Key in keyof Given]: Plain<Given[Key]> };

export interface Translated<Own> {
  translations?: Partial<Record<Language, Partial<Own>>>;
}

/** `{ message: text }` becomes `{ message: text.en, translations: { ko: { message: text.ko } } }`. */
export function withTranslations<Given extends Record<string, Field>>(
  given: Given,
): Fields<Given> & Translated<Fields<Given>> {
  const fieldsIn = (language: Language) => {
    const plain = (field: Field) =>
      Array.isArray(field) ? field.map((one) => asText(one)[language]) : field && asText(field)[language];
    return Object.fromEntries(Object.entries(given).map(([key, field]) => [key, plain(field)])) as Fields<Given>;
  };
  const others = LANGUAGES.filter((language) => language !== 'en').map(
    (language) => [language, fieldsIn(language)] as const,
  );
  return { ...fieldsIn('en'), translations: Object.fromEntries(others) };
}

/** A copy of plain data in one language, at any depth. What has no translation stays as it is. */
export function inLanguage<Data>(data: Data, language: Language): Data {
  if (Array.isArray(data)) return data.map((item: unknown) => inLanguage(item, language)) as Data;
  if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return data;
  const { translations, ...own } = data as { translations?: Partial<Record<Language, object>> };
  const entries = Object.entries<unknown>({ ...own, ...translations?.[language] });
  return Object.fromEntries(entries.map(([key, value]) => [key, inLanguage(value, language)])) as Data;
}

/** One field of such a record, in every language. */
export function textIn<Key extends string>(
  record: Partial<Record<NoInfer<Key>, string>> & Translated<Record<NoInfer<Key>, string>>,
  key: Key,
): Text {
  return eachLanguage((language) => record.translations?.[language]?.[key] ?? record[key] ?? '');
}

/** The same for a field that holds a list. */
export function textsIn<Key extends string>(
  record: Partial<Record<NoInfer<Key>, string[]>> & Translated<Record<NoInfer<Key>, string[]>>,
  key: Key,
): Text[] {
  const own: string[] = record[key] ?? [];
  return own.map((en, index) => eachLanguage((language) => record.translations?.[language]?.[key]?.[index] ?? en));
}
