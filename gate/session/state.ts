// A browser's login as data, in Playwright's format, and which of its values are the keys to it.
import { parseJson } from '../../config/json.js';
import type { Cookie } from 'playwright';
import type { Secret } from '../../config/secrets.js';

export interface Item {
  name: string;
  value: string;
}

export interface OriginState {
  origin: string;
  localStorage: Item[];
  /** Playwright's format has no place for it, so only a login by scenario has it. */
  sessionStorage?: Item[];
  indexedDB?: unknown[];
}

export interface StorageState {
  cookies: Cookie[];
  origins: OriginState[];
}

export const AREAS = ['localStorage', 'sessionStorage'] as const;

const CREDENTIAL = /sess|sid$|token|auth(?!or$)|jwt|[cx]srf|secret|credential|bearer|refresh|api.?key|remember/i;
/** Beside a token lie its type, its dates and its owner. */
const ABOUT_CREDENTIAL = /(type|name|url|domain|email|expir(y|es|ation)\w*|[_a-z]At)$/;
const JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/;
const SHORTEST_TOKEN = 8;
const MOST_NESTED = 8;

const looksRandom = (text: string) => /^[\w%+/=.:|~-]{16,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);

export function isCredential({ name, value, httpOnly }: Cookie): boolean {
  return value !== '' && (CREDENTIAL.test(name) || looksRandom(value) || (httpOnly && value.length >= SHORTEST_TOKEN));
}

/** Within JSON only a name or a JWT's shape tells a token, since the ids of an app's own data look as random. */
export function tokensIn(name: string, value: unknown, depth = 0): string[] {
  if (depth > MOST_NESTED || value === null) return [];
  if (typeof value === 'object')
    return Object.entries(value).flatMap(([key, inner]) => tokensIn(key, inner, depth + 1));
  if (typeof value !== 'string') return [];
  const parsed = /^\s*["[{]/.test(value) ? parseJson(value) : undefined;
  if (parsed !== undefined) return tokensIn(name, parsed, typeof parsed === 'string' ? depth : depth + 1);
  const isNamed = CREDENTIAL.test(name) && !ABOUT_CREDENTIAL.test(name) && value !== '';
  return isNamed || JWT.test(value) || (depth === 0 && looksRandom(value)) ? [value] : [];
}

export function storedTokensOf({ origins }: StorageState): string[] {
  return origins.flatMap((origin) => [
    ...AREAS.flatMap((area) => origin[area] ?? []).flatMap(({ name, value }) => tokensIn(name, value)),
    ...tokensIn('', origin.indexedDB ?? null, -MOST_NESTED),
  ]);
}

/** Each in the forms in which a page or an address may show it. A plain word such as "undefined" is none. */
export function secretsOf(state: StorageState): Secret[] {
  const cookies = state.cookies.filter(isCredential).map(({ value }) => value);
  return [...cookies, ...storedTokensOf(state)]
    .flatMap((value) => [...new Set([value, decoded(value), encodeURIComponent(Buffer.from(value).toString())])])
    .filter((value) => value.length >= SHORTEST_TOKEN && !/^[a-z]{0,11}$/i.test(value))
    .map((value) => ({ name: 'session', value }));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const idOf = ({ name, domain, path }: Cookie): string => `${name};${domain};${path}`;

/**
 * The login with the credentials that the server has handed out since. All else that a visit has changed is left
 * behind, so that the next begins alike. So is a removal: only the server can say that a session is over.
 */
export function follow(state: StorageState, now: StorageState): StorageState {
  const cookies = new Map(state.cookies.map((cookie) => [idOf(cookie), cookie]));
  for (const cookie of now.cookies.filter(isCredential))
    if (cookies.has(idOf(cookie)) || CREDENTIAL.test(cookie.name)) cookies.set(idOf(cookie), cookie);
  const origins = state.origins.map((stored) => {
    const later = now.origins.find(({ origin }) => origin === stored.origin);
    const followed = AREAS.flatMap((area): [string, Item[]][] =>
      stored[area] ? [[area, stored[area].map((item) => rotated(item, later?.[area] ?? []))]] : [],
    );
    return { ...stored, ...Object.fromEntries(followed) };
  });
  return { cookies: [...cookies.values()], origins };
}

/** Whether a credential of `before` has a new value, or a longer life. */
export function hasRotated(before: StorageState, after: StorageState): boolean {
  const isRenewed = (old: Cookie) =>
    after.cookies.some((now) => idOf(now) === idOf(old) && (now.value !== old.value || now.expires > old.expires + 60));
  return before.cookies.some(isRenewed) || String(storedTokensOf(before)) !== String(storedTokensOf(after));
}

function rotated(item: Item, later: Item[]): Item {
  const now = later.findLast(({ name }) => name === item.name) ?? item;
  if (now.value === item.value) return item;
  const [before, after] = [tokensIn(item.name, item.value), tokensIn(now.name, now.value)];
  return before.length > 0 && after.some((token) => !before.includes(token)) ? now : item;
}

/** A folder is served on another port each time. */
export function movedTo(home: string, { cookies, origins }: StorageState): StorageState {
  const isLocal = (host: string) => /^(localhost|127\.0\.0\.1)$/.test(host);
  const { origin, hostname } = new URL(home);
  const own = origins.find((stored) => isLocal(new URL(stored.origin).hostname));
  const moved = cookies.map((cookie) => (isLocal(cookie.domain) ? { ...cookie, domain: hostname } : cookie));
  return {
    cookies: [...new Map([...cookies, ...moved].map((cookie) => [idOf(cookie), cookie])).values()],
    origins: origins.map((stored) => (stored === own ? { ...stored, origin } : stored)),
  };
}

/** As Playwright takes it. */
export function forPlaywright({ cookies, origins }: StorageState): Pick<StorageState, 'cookies' | 'origins'> {
  return { cookies, origins: origins.map(({ sessionStorage: _, ...stored }) => stored) };
}
