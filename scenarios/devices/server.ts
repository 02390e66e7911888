// Opens and deletes sessions. The `webdriver` client would put its own advice in place of the server's words.
import { isObject, type Capabilities } from '../../config/endpoint.js';
import type { Env } from '../../config/env.js';
import { messageOf, stoppedError, textOf, UserError } from '../../config/errors.js';
import { request } from '../../config/http.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
import { asText, mapText, type Text, type Words } from '../../language/text.js';
import type { Device } from './device.js';

const STATUS_SECONDS = 15;

export interface Means {
  /** For a proxy. */
  env: Env;
  sessionSeconds: number;
  commandSeconds: number;
}

export interface Opened {
  sessionId: string;
  capabilities: Capabilities;
}

interface Reply {
  status: number;
  value: Capabilities;
  /** Why it refused, if it did. */
  refusal?: string;
}

/** The device, its address, what happened and the server's words. They are masked before they are cut. */
export function faultOf({ name, address, secrets }: Device, what: Text, words: Words, remedy: Text): UserError {
  const said = mapText(asText(words), (text) => cut(oneLine(mask(text, secrets)), 600));
  return new UserError(say.devices.serverFault(name, address, what, said), remedy);
}

/** Any answer will do, since a cloud may have no status to tell. */
export async function requireServer(device: Device, { env, commandSeconds }: Means, stop?: AbortSignal): Promise<void> {
  const seconds = Math.min(STATUS_SECONDS, commandSeconds);
  await send(device, { method: 'GET', path: 'status', signal: stop }, env, seconds).catch((error: unknown) => {
    if (stop?.aborted) throw stoppedError();
    throw faultOf(device, say.devices.doesNotAnswer, textOf(error), say.devices.startServer);
  });
}

export async function createSession(device: Device, { env, sessionSeconds }: Means): Promise<Opened> {
  const body = JSON.stringify({ capabilities: device.capabilities });
  const reply = await send(device, { method: 'POST', path: 'session', body }, env, sessionSeconds).catch(
    (error: unknown) => {
      const remedy = say.devices.raiseSessionSeconds;
      throw faultOf(device, say.devices.openedNoSession, textOf(error), remedy);
    },
  );
  const { sessionId, capabilities } = reply.value;
  if (typeof sessionId === 'string') return { sessionId, capabilities: isObject(capabilities) ? capabilities : {} };
  throw faultOf(device, say.devices.refusedSession, reply.refusal ?? say.devices.notW3c, remedyFor(reply));
}

export async function deleteSession(device: Device, { env, commandSeconds }: Means, id: string): Promise<void> {
  const path = `session/${encodeURIComponent(id)}`;
  const refusal = await send(device, { method: 'DELETE', path }, env, commandSeconds).then(
    ({ value, refusal }) => value.error !== 'invalid session id' && refusal,
    messageOf,
  );
  if (refusal) throw faultOf(device, say.devices.sessionNotClosed(id), refusal, say.devices.closeItThere);
}

function remedyFor({ status, value }: Reply): Text {
  if (status === 401 || status === 403) return say.devices.checkCredentials;
  if (status === 404 || value.error === 'unknown command') return say.devices.checkPath;
  return say.devices.checkCapabilities;
}

async function send(
  device: Device,
  { path, ...init }: { method: string; path: string; body?: string; signal?: AbortSignal },
  env: Env,
  seconds: number,
): Promise<Reply> {
  const url = new URL(device.url);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${path}`;
  const headers = { ...headersOf(device), ...(init.body && { 'content-type': 'application/json; charset=utf-8' }) };
  const { status, text } = await request(url.href, { ...init, headers }, env, seconds * 1000);
  const value = valueIn(text);
  const words = [value.error, value.message].filter((part) => typeof part === 'string' && part) as string[];
  const told = words[1]?.startsWith(words[0] ?? '') ? words[1] : words.join(': ');
  const isRefused = status >= 400 || value.error !== undefined;
  return { status, value, refusal: isRefused ? told || `HTTP ${status} ${withoutMarkup(text)}` : undefined };
}

/** Selenium Grid wants its login with every request. */
export function headersOf({ authorization }: Device): Record<string, string> {
  return authorization ? { authorization } : {};
}

function valueIn(text: string): Capabilities {
  try {
    const { value } = JSON.parse(text) as { value?: unknown };
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** A proxy refuses with a whole page. */
export function withoutMarkup(text: string): string {
  return text.replace(/<[!/a-z][^<>]{0,500}>/gi, ' ');
}
