import { EnvHttpProxyAgent, fetch, type Headers, type RequestInit } from 'undici';
import { say } from '../language/say.js';
import type { Env } from './env.js';
import { messageOf, TranslatedError } from './errors.js';

/** Node's own 250 ms for each address is too short for a slow link, or one whose IPv6 is broken. */
const ADDRESS_ATTEMPT_MS = 2500;
const MAX_RESPONSE_BYTES = 4_000_000;

/** One request. Its error never holds the URL, which is a secret for both Telegram and the heartbeat. */
export async function request(
  url: string,
  init: RequestInit,
  env: Env,
  timeoutMs: number,
): Promise<{ status: number; text: string; headers: Headers }> {
  if (!/^https?:\/\/[^\s/@]+(\/|\?|$)/.test(url) || !URL.canParse(url)) throw new TranslatedError(say.errors.notHttp);
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
  let dispatcher: EnvHttpProxyAgent | undefined;
  try {
    dispatcher = dispatcherFor(env);
    const response = await fetch(url, {
      ...init,
      dispatcher,
      signal: init.signal ? AbortSignal.any([init.signal, timeout]) : timeout,
    });
    return { status: response.status, text: await response.text(), headers: response.headers };
  } catch (error) {
    const { cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = typeof cause?.code === 'string' ? cause.code : messageOf(cause ?? error);
    throw new TranslatedError(timeout.aborted ? say.errors.noAnswerIn(Math.round(timeoutMs / 1000)) : why);
  } finally {
    void dispatcher?.destroy().catch(() => undefined);
  }
}

export function dispatcherFor(env: Env, mostBytes = MAX_RESPONSE_BYTES): EnvHttpProxyAgent {
  const variable = (name: string) => env[name] ?? env[name.toUpperCase()] ?? '';
  const proxy = (name: string) =>
    variable(name)
      .trim()
      .replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
  return new EnvHttpProxyAgent({
    httpProxy: proxy('http_proxy'),
    httpsProxy: proxy('https_proxy'),
    noProxy: variable('no_proxy') === '*' ? '*' : `${variable('no_proxy')},localhost,127.0.0.1,[::1]`,
    // The caller's own limit is the only one: a local model may think for longer than undici's five minutes.
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: mostBytes,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
  });
}
