// A login that Playwright has saved. The file is the user's, and is only read.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { UserError } from '../../config/errors.js';
import { DEEPEST_JSON, parseJson } from '../../config/json.js';
import { readUserFile } from '../../config/user-file.js';
import type { Workspace } from '../../config/workspace.js';
import { type SavedLogin } from '../../gate/session/login.js';
import { isCredential, storedTokensOf, type StorageState } from '../../gate/session/state.js';
import { say } from '../../language/say.js';
import { readRecord } from '../../store/records.js';
import { loginFileOf, loginPlacesOf, saveLogin } from '../logins.js';

const LATEST_EXPIRY = 253_402_300_799;

const cookieSchema = z.object({
  name: z.string().regex(/^[^\p{Cc};=]*$/u),
  value: z.string().regex(/^[^\p{Cc};]*$/u),
  domain: z.string().regex(/^[^\s/]+$/),
  path: z.string().startsWith('/').default('/'),
  expires: z.union([z.literal(-1), z.number().min(0).max(LATEST_EXPIRY)]).default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
  partitionKey: z.string().optional(),
});

const originSchema = z.object({
  origin: z.url({ protocol: /^https?$/ }).transform((address) => new URL(address).origin),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  indexedDB: z.array(z.looseObject({ name: z.string() })).optional(),
});

const stateSchema = z.object({
  cookies: z.array(cookieSchema).default([]),
  origins: z.array(originSchema).default([]),
});

/** Throws UserError for a file that is missing, damaged, empty or past its dates. */
export function readStateFile(path: string, workspace: Workspace<'scenarios'>): SavedLogin {
  const text = readUserFile(path);
  if (text === undefined) throw new UserError(say.logins.stateMissing(path), say.logins.saveAnew);
  const state = parseState(text, path);
  // A file that is saved anew has another name here, so its own session comes first again.
  const name = `rotated-${createHash('sha256').update(JSON.stringify(state)).digest('hex').slice(0, 16)}`;
  const places = loginPlacesOf(workspace);
  const rotated = readRecord(loginFileOf(name, places), stateSchema);
  const states = [...(rotated ? [rotated] : []), state].filter((one) => !expiryOf(one));
  if (states.length === 0) {
    const end = expiryOf(rotated ?? state)
      ?.toISOString()
      .slice(0, 16)
      .replace('T', ' ');
    throw new UserError(say.logins.stateExpired(path, end), say.logins.saveAnew);
  }
  return { kind: 'state', path, states, keep: (later) => saveLogin(name, later, places) };
}

/** Its messages quote nothing of the file, as JSON.parse would. */
export function parseState(text: string, path: string): StorageState {
  const json = parseJson(text.trim());
  const { data, error } = stateSchema.safeParse(json);
  if (data && (data.cookies.length > 0 || data.origins.some((one) => one.localStorage.length || one.indexedDB?.length)))
    return data;
  const place = error?.issues[0]?.path.join('.');
  const fault = data
    ? say.logins.stateEmpty
    : json === undefined
      ? say.logins.stateNotJson(DEEPEST_JSON)
      : say.logins.stateMisshapen(place);
  throw new UserError(say.logins.badState(path, fault), say.logins.saveAnew);
}

/** When its last cookie that could log in ran out, unless storage may still do that. Else only the server can tell. */
function expiryOf(state: StorageState): Date | undefined {
  const credentials = state.cookies.filter(isCredential);
  const cookies = credentials.length > 0 || state.origins.length > 0 ? credentials : state.cookies;
  if (cookies.length === 0 || storedTokensOf(state).length > 0) return undefined;
  const last = Math.max(...cookies.map(({ expires }) => (expires < 0 ? Infinity : expires * 1000)));
  return last < Date.now() ? new Date(last) : undefined;
}
