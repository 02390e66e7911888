// Masks a login's secrets in text. Unlike a key from .env, a token is also known by its start.
import type { Secret } from '../../config/secrets.js';
import { escapeRegExp } from '../record/text.js';

/** A text that was cut holds only the start of a token, so a long one is known by so many characters. */
const KNOWN_BY = 24;

/** With `keepsLength`, what follows a secret keeps its column. */
export type Masker = (text: string, keepsLength?: boolean) => string;

export function maskerOf(secrets: readonly Secret[]): Masker {
  if (secrets.length === 0) return (text) => text;
  const values = secrets.map(({ value }) => value).sort((a, b) => b.length - a.length);
  const starts = secrets
    .filter(({ name, value }) => name === 'session' && value.length > KNOWN_BY)
    .map(({ value }) => `${escapeRegExp(value.slice(0, KNOWN_BY))}[\\w%+/=.~-]*`);
  const pattern = new RegExp([...values.map(escapeRegExp), ...starts].join('|'), 'g');
  const nameOf = (found: string) => secrets.find(({ value }) => value === found)?.name ?? 'session';
  return (text, keepsLength) =>
    text.replace(pattern, (found) => (keepsLength ? '*'.repeat(found.length) : `[${nameOf(found)}]`));
}
