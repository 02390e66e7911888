// Opens and deletes sessions. The `webdriver` client would put its own advice in place of the server's words.
import { isObject, type Capabilities } from '../../config/endpoint.js';
import type { Env } from '../../config/env.js';
import { messageOf, stoppedError, textOf, UserError } from '../../config/errors.js';
import { request } from '../../config/http.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import { asText, mapText, type Text, type Words } from '../../language/text.js';
import type { Device } from './device.js';

const STATUS_SECONDS = 15;
const START_IT = {
  en: 'Start the server, or correct its address. Appium listens at http://127.0.0.1:4723.',
  ko: '서버를 시작하거나 주소를 고치세요. Appium의 기본 주소는 http://127.0.0.1:4723입니다.',
};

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
  return new UserError(
    {
      en: `${name}: The WebDriver server at ${address} ${what.en}: ${said.en}`,
      ko: `${name}: WebDriver 서버(${address})가 ${what.ko}: ${said.ko}`,
    },
    remedy,
  );
}

/** Any answer will do, since a cloud may have no status to tell. */
export async function requireServer(device: Device, { env, commandSeconds }: Means, stop?: AbortSignal): Promise<void> {
  const seconds = Math.min(STATUS_SECONDS, commandSeconds);
  await send(device, { method: 'GET', path: 'status', signal: stop }, env, seconds).catch((error: unknown) => {
    if (stop?.aborted) throw stoppedError();
    throw faultOf(device, { en: 'does not answer', ko: '응답하지 않습니다' }, textOf(error), START_IT);
  });
}

export async function createSession(device: Device, { env, sessionSeconds }: Means): Promise<Opened> {
  const body = JSON.stringify({ capabilities: device.capabilities });
  const reply = await send(device, { method: 'POST', path: 'session', body }, env, sessionSeconds).catch(
    (error: unknown) => {
      const remedy = {
        en: 'See its log. If the device needs longer to start, raise scenarios.sessionSeconds.',
        ko: '서버 로그를 확인하세요. 기기가 켜지는 데 오래 걸리면 scenarios.sessionSeconds 값을 늘리세요.',
      };
      throw faultOf(device, { en: 'opened no session', ko: '세션을 열지 못했습니다' }, textOf(error), remedy);
    },
  );
  const { sessionId, capabilities } = reply.value;
  if (typeof sessionId === 'string') return { sessionId, capabilities: isObject(capabilities) ? capabilities : {} };
  throw faultOf(
    device,
    { en: 'refused a session', ko: '세션을 거부했습니다' },
    reply.refusal ?? { en: 'its answer is not W3C WebDriver', ko: 'W3C WebDriver 형식의 응답이 아닙니다' },
    remedyFor(reply),
  );
}

export async function deleteSession(device: Device, { env, commandSeconds }: Means, id: string): Promise<void> {
  const path = `session/${encodeURIComponent(id)}`;
  const refusal = await send(device, { method: 'DELETE', path }, env, commandSeconds).then(
    ({ value, refusal }) => value.error !== 'invalid session id' && refusal,
    messageOf,
  );
  if (refusal)
    throw faultOf(device, { en: `did not close the session ${id}`, ko: `세션(${id})을 닫지 않았습니다` }, refusal, {
      en: 'Close it there.',
      ko: '서버에서 직접 닫으세요.',
    });
}

function remedyFor({ status, value }: Reply): Text {
  if (status === 401 || status === 403)
    return {
      en: 'Check the name and the key, in the URL or the capabilities.',
      ko: 'URL이나 capabilities에 적은 이름과 키를 확인하세요.',
    };
  if (status === 404 || value.error === 'unknown command')
    return {
      en: 'Check the path of the URL. Clouds and Appium 1 need /wd/hub, and other servers no path.',
      ko: 'URL의 경로를 확인하세요. 클라우드와 Appium 1에는 /wd/hub가 필요하고 다른 서버에는 경로가 없습니다.',
    };
  return {
    en: 'Check the capabilities, and that the device is connected and free.',
    ko: 'capabilities를 확인하고, 기기가 연결되어 있고 사용 중이 아닌지 확인하세요.',
  };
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
