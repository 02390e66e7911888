// Who may ask: by which name, from which page, and with which token.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { cookieOf, Refusal, setCookie } from './reply.js';

export const TOKEN_VARIABLE = 'CYCLEGATE_DASHBOARD_TOKEN';
const SHORTEST_TOKEN = 16;

export class Guard {
  private readonly names: Set<string>;

  /** Throws if the dashboard would be open to other machines without a token. */
  constructor(
    host: string,
    publicHosts: string[],
    private readonly token: string | undefined,
  ) {
    const remedy = say.requests.putToken(TOKEN_VARIABLE, SHORTEST_TOKEN);
    const exposed = isLoopback(host) ? publicHosts[0] : host;
    if (exposed !== undefined && token === undefined) throw new UserError(say.requests.needsToken(exposed), remedy);
    if (token !== undefined && token.length < SHORTEST_TOKEN)
      throw new UserError(say.requests.tokenTooShort(TOKEN_VARIABLE), remedy);
    const unfit = publicHosts.find((name) => nameIn(name) === undefined);
    if (unfit) throw new UserError(say.requests.badPublicHost(unfit), say.requests.writeHost);
    this.names = new Set(
      [host, hostname(), `${hostname()}.local`, ...publicHosts].flatMap((name) => nameIn(name) ?? []),
    );
  }

  /** Any other name is a site that has pointed its own at this machine. The port may be a tunnel's, so it is free. */
  checkHost({ headers }: IncomingMessage): void {
    const name = nameIn(headers.host ?? '') ?? '';
    if (isLoopback(name) || (this.token !== undefined && (isIP(name) !== 0 || this.names.has(name)))) return;
    throw new Refusal(403, say.requests.wrongHost, say.requests.useLocalhost);
  }

  /** Another page may link to the dashboard's pages, and do nothing else. A sandboxed page's Origin is "null". */
  checkOrigin({ headers, method }: IncomingMessage, isPage: boolean): void {
    const { origin, host = '', 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
    const isOwn = origin === undefined || [`http://${host}`, `https://${host}`].includes(origin);
    const isLink = isPage && method === 'GET' && destination === 'document';
    if (isOwn && (site === 'none' || site === 'same-origin' || isLink)) return;
    throw new Refusal(403, say.requests.crossOrigin, say.requests.openDashboard);
  }

  isSignedIn(request: IncomingMessage): boolean {
    if (this.token === undefined) return true;
    const bearer = /^Bearer +(.+)/i.exec(request.headers.authorization ?? '')?.[1];
    return isSame(bearer, this.token) || isSame(cookieOf(request, this.cookieName), this.session);
  }

  signIn(response: ServerResponse, given: string): boolean {
    const isRight = this.token !== undefined && isSame(given.trim(), this.token);
    if (isRight) setCookie(response, this.cookieName, this.session);
    return isRight;
  }

  /** The browser keeps this, and never the token. */
  private get session(): string {
    return digest(`session ${this.token}`).toString('hex');
  }

  /** Cookies ignore ports, and two dashboards on one machine must not sign each other out. */
  private get cookieName(): string {
    return `cyclegate-${digest(this.session).toString('hex', 0, 4)}`;
  }
}

export function isSame(given: string | undefined, wanted: string): boolean {
  return given !== undefined && timingSafeEqual(digest(given), digest(wanted));
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function isLoopback(name: string): boolean {
  return name === 'localhost' || name === '::1' || (isIP(name) === 4 && name.startsWith('127.'));
}

/** The name in "name:port" or "[address]:port". */
function nameIn(host: string): string | undefined {
  const [, address, name] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d{1,5})?$/.exec(host.toLowerCase()) ?? [];
  return address ?? name;
}
