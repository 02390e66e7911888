// A device as it is written, made whole: its file read, its variables filled in, its keys found.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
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
      if (value === undefined)
        throw new UserError(
          { en: `The variable ${name} is not set.`, ko: `${name} 변수가 설정되어 있지 않습니다.` },
          { en: 'Put it in .env.', ko: '.env에 넣으세요.' },
        );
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
  throw new UserError(
    {
      en: 'The address of the WebDriver server is not a valid URL.',
      ko: 'WebDriver 서버의 주소가 올바른 URL이 아닙니다.',
    },
    {
      en: 'Write it as http://127.0.0.1:4723, or as https://name:${CLOUD_KEY}@host/wd/hub with the key in .env.',
      ko: `http://127.0.0.1:4723 형식으로 적거나, 키를 .env에 두고 https://name:\${CLOUD_KEY}@host/wd/hub 형식으로 적으세요.`,
    },
  );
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
  const remedy = {
    en: 'Name a file with one JSON object, as {"platformName": "Android"}.',
    ko: '{"platformName": "Android"}처럼 JSON 객체 하나가 든 파일을 지정하세요.',
  };
  if (path.trimStart().startsWith('{'))
    throw new UserError(
      { en: 'The capabilities are text in place of a file.', ko: 'capabilities에 파일 대신 텍스트가 들어왔습니다.' },
      remedy,
    );
  if (!existsSync(resolve(from, path)))
    throw new UserError(
      { en: `The capabilities file ${path} does not exist.`, ko: `capabilities 파일이 없습니다: ${path}` },
      remedy,
    );
  const content = readSettingsFile(resolve(from, path));
  if (isObject(content)) return content;
  throw new UserError(
    { en: `${path} does not hold one JSON object.`, ko: `${path} 파일의 내용이 JSON 객체 하나가 아닙니다.` },
    remedy,
  );
}

function mapTexts(value: unknown, map: (text: string, name: string) => string, name = '', depth = 0): unknown {
  if (depth > DEEPEST)
    throw new UserError(
      {
        en: `The capabilities are more than ${DEEPEST} levels deep.`,
        ko: `capabilities의 중첩이 ${DEEPEST}단계를 넘습니다.`,
      },
      { en: 'Flatten them.', ko: '중첩을 줄이세요.' },
    );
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
  throw new UserError(
    { en: 'The capabilities are not in the shape of W3C.', ko: 'capabilities가 W3C 형식이 아닙니다.' },
    {
      en: '"alwaysMatch" is an object, "firstMatch" is a list of objects, and nothing stands beside them.',
      ko: '"alwaysMatch"는 객체, "firstMatch"는 객체의 목록이어야 하고 그 밖의 키는 없어야 합니다.',
    },
  );
}

export function isObject(value: unknown): value is Capabilities {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
