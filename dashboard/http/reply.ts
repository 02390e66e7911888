import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { Words } from '../../language/text.js';

const MOST_BODY_BYTES = 10_000;

export interface Reply {
  status?: number;
  type: string;
  body: string | Buffer;
  headers?: OutgoingHttpHeaders;
}

/** A request that is turned down, with the status that says why. */
export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: Words,
    remedy: Words,
  ) {
    super(message, remedy);
  }
}

export const notFound = () => new Refusal(404, say.requests.notFound, say.requests.maybePruned);

/** No script runs but the dashboard's own, and no other page can frame an answer or load it as a resource. */
export const GUARDED: OutgoingHttpHeaders = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export function send(response: ServerResponse, { status = 200, type, body, headers }: Reply): void {
  response.writeHead(status, {
    ...GUARDED,
    'content-type': /^text\/|json$/.test(type) ? `${type}; charset=utf-8` : type,
    'content-length': Buffer.byteLength(body),
    ...headers,
  });
  response.end(body);
}

export function json(data: object, status = 200): Reply {
  return { status, type: 'application/json', body: `${JSON.stringify(data)}\n` };
}

export async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BODY_BYTES)
      throw new Refusal(413, say.requests.bodyTooLarge, say.requests.sendLess(MOST_BODY_BYTES));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function cookieOf({ headers }: IncomingMessage, name: string): string | undefined {
  const pairs = (headers.cookie ?? '').split(/;\s*/);
  return pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

export function setCookie(response: ServerResponse, name: string, value: string): void {
  const year = 365 * 86_400;
  response.appendHeader('set-cookie', `${name}=${value}; Path=/; Max-Age=${year}; HttpOnly; SameSite=Lax`);
}
