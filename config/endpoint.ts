// A device as it is written, made whole: its file read, its variables filled in, its keys found.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { say } from '../language/say.js';
import type { DeviceSettings } from './device-settings.js';
import type { Env } from './env.js';
import { UserError } from './errors.js';
import { findSecrets, looksRandom, type Secret } from './secrets.js';
import { readSettingsFile } from './settings-file.js';

export type Capabilities = Record<string, unknown>;

export interface Endpoint {
  /** With no login. Its path and its query may still hold a key. */
  url: string;
  /** The header for the login that stood in the URL. */
  authorization?: string;
  capabilities: { alwaysMatch: Capabilities; firstMatch: Capabilities[] };
  /** Longest first. */
  secrets: Secret[];
}

const VARIABLE = /\$\{(\w+)\}/g;
const KEY_NAME = /(key|token|secret|pass(word|wd|code)?|pwd|credentials?|auth(orization)?|jwt|sig(nature)?)$/i;
/** A phone's PIN. To mask less would garble what a server says. */
const SHORTEST_KEY = 4;
const DEEPEST = 20;

/** A path starts at `from`. No error quotes the URL or a value, since either may be a key. */
export function readEndpoint(written: Omit<DeviceSettings, 'sessions'>, from: string, env: Env): Endpoint {
  const used: Env = {};
  const fill = (text: string, encode = (value: string) => value) =>
    text.replace(VARIABLE, (_, name: string) => {
      const value = Object.hasOwn(env, name) ? env[name] : undefined;
      if (value === undefined) throw new UserError(say.errors.unsetVariable(name), say.errors.putItInEnv);
      return encode((used[name] = value));
    });
  // A password may hold "/" or "#", which would end the login.
  const [, start = '', login = '', rest = ''] = /^([a-z]+:\/\/)?([^/]*@)?(.*)$/is.exec(written.url.trim()) ?? [];
  const url = parseUrl(start + fill(login, encodeURIComponent) + fill(rest));
  const keys = [...keysOfUrl(url), ...url.pathname.split('/').filter(looksRandom)];

  const content =
    typeof written.capabilities === 'string' ? readFile(written.capabilities, from) : written.capabilities;
  const filled = mapTexts(content, (text, name) => {
    const value = fill(text);
    if (KEY_NAME.test(name)) keys.push(value);
    else if (/^https?:/i.test(value) && URL.canParse(value)) keys.push(...keysOfUrl(new URL(value)));
    return value;
  });

  const basic = (url.username || url.password) && `${decode(url.username)}:${decode(url.password)}`;
  const token = Buffer.from(basic).toString('base64');
  url.username = url.password = url.hash = '';
  const secrets = [...keys, token]
    .filter((key) => key.length >= SHORTEST_KEY)
    .flatMap(spellingsOf)
    .map((value) => ({ name: 'key', value }));
  return {
    url: url.href,
    authorization: token ? `Basic ${token}` : undefined,
    capabilities: inW3cShape(filled as Capabilities),
    secrets: [...findSecrets(used, {}), ...secrets].sort((a, b) => b.value.length - a.value.length),
  };
}

/** The ways in which a server may quote a text. */
export function spellingsOf(text: string): string[] {
  const inForm = new URLSearchParams({ '': text }).toString().slice(1);
  // By way of bytes, since it throws for half a surrogate pair.
  const inUrl = encodeURIComponent(Buffer.from(text).toString());
  return [...new Set([text, JSON.stringify(text).slice(1, -1), inForm, inUrl])];
}

function parseUrl(text: string): URL {
  // An "@" further on means that a login was cut short, and that its rest would be shown as a path.
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && !(url.pathname + url.hash).includes('@')) return url;
  throw new UserError(say.errors.badWebDriverUrl, say.errors.writeWebDriverUrl);
}

function keysOfUrl({ username, password, searchParams }: URL): string[] {
  const inQuery = [...searchParams].filter(([name, value]) => KEY_NAME.test(name) || looksRandom(value));
  // A name with no password is a token.
  return [decode(password || username), ...inQuery.map(([, value]) => value)];
}

function decode(text: string): string {
  return new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? text;
}

function readFile(path: string, from: string): Capabilities {
  const remedy = say.errors.nameCapabilitiesFile;
  if (path.trimStart().startsWith('{')) throw new UserError(say.errors.capabilitiesAreText, remedy);
  if (!existsSync(resolve(from, path))) throw new UserError(say.errors.capabilitiesMissing(path), remedy);
  const content = readSettingsFile(resolve(from, path));
  if (isObject(content)) return content;
  throw new UserError(say.errors.notOneObject(path), remedy);
}

function mapTexts(value: unknown, map: (text: string, name: string) => string, name = '', depth = 0): unknown {
  if (depth > DEEPEST) throw new UserError(say.errors.capabilitiesTooDeep(DEEPEST), say.errors.flattenCapabilities);
  if (typeof value === 'string') return map(value, name);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map, name, depth + 1));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, map, key, depth + 1)]));
}

/** Takes plain capabilities, the protocol's two parts, or a whole request for a session. */
function inW3cShape(written: Capabilities): Endpoint['capabilities'] {
  const content = isObject(written.capabilities) ? written.capabilities : written;
  if (!('alwaysMatch' in content || 'firstMatch' in content)) return { alwaysMatch: content, firstMatch: [{}] };
  const { alwaysMatch = {}, firstMatch = [], ...stray } = content;
  if (isObject(alwaysMatch) && Array.isArray(firstMatch) && firstMatch.every(isObject) && !Object.keys(stray)[0])
    return { alwaysMatch, firstMatch: firstMatch.length > 0 ? firstMatch : [{}] };
  throw new UserError(say.errors.capabilitiesNotW3c, say.errors.shapeCapabilities);
}

export function isObject(value: unknown): value is Capabilities {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
