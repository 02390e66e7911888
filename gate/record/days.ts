// Whether a text shows a given calendar day, in whatever format and language. A day is written `2024-03-15`.
import { without } from './text.js';

const DAY_MS = 86_400_000;
/** The most words and numbers from a day to its month, as in "15th of March". */
const REACH = 3;
const LANGUAGES =
  'en ko ar bg bn ca cs da de el es et fi fil fr he hi hr hu id it lt lv ms nb nl pl pt ro ru sk sl sr sv sw ta th tr uk ur'; // prettier-ignore

const monthNames = new Map<number, Set<string>>();

export function dayAfter(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && dayAfter(text, 0) === text;
}

/** The day's number stands in `text`, with its month near it. On a calendar's leaf the month is in a text `beside` it. */
export function showsDay(text: string, day: string, beside: readonly string[] = []): boolean {
  const [, month = 0, date = 0] = day.split('-').map(Number);
  const tokens = tokensOf(text);
  const isMonthName = (token: string): boolean => /\D/.test(token) && namesOf(month).has(token);
  const isMonth = (token: string): boolean => token === String(month) || isMonthName(token);
  return tokens.some(
    (token, at) =>
      token === String(date) &&
      (tokens.some((other, index) => index !== at && Math.abs(index - at) <= REACH && isMonth(other)) ||
        (tokens.length === 1 && beside.flatMap(tokensOf).some(isMonthName))),
  );
}

/** Words in lower case, and numbers in ASCII with no leading zero. A time of day is left out. */
export function tokensOf(text: string): string[] {
  const plain = text
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/\d\d?(:\d\d){1,2}/g, ' ')
    .replace(/(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)/g, '$1 $2 $3')
    .replace(/(?<=[\p{L}\p{M}])\.(?=\p{L})/gu, '');
  return (plain.toLowerCase().match(/\d+|[\p{L}\p{M}]+/gu) ?? []).map((token) => token.replace(/^0+(?=\d)/, ''));
}

/** Unicode lays out every script's digits in a row, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
  return String(value % 10);
}

let formats: Intl.DateTimeFormat[] | undefined;

function namesOf(month: number): Set<string> {
  formats ??= LANGUAGES.split(' ').flatMap((language) =>
    (['long', 'short'] as const).map(
      (length) => new Intl.DateTimeFormat(language, { month: length, day: 'numeric', timeZone: 'UTC' }),
    ),
  );
  const wordsIn = (format: Intl.DateTimeFormat, one: number): string[] =>
    tokensOf(format.format(Date.UTC(2024, one - 1, 15)));
  // A month's name is what a date in the next month does not have.
  const names =
    monthNames.get(month) ??
    new Set(formats.flatMap((format) => without(wordsIn(format, month), wordsIn(format, month + 1))));
  monthNames.set(month, names);
  return names;
}
