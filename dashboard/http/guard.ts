// Who may ask: by which name, from which page, and with which token.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { UserError } from '../../config/errors.js';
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
    const remedy = {
      en: `Put ${TOKEN_VARIABLE}=<${SHORTEST_TOKEN} or more random characters> in .env. "openssl rand -hex 16" makes one.`,
      ko: `.env에 ${TOKEN_VARIABLE}=<임의의 문자 ${SHORTEST_TOKEN}자 이상> 줄을 넣으세요. "openssl rand -hex 16"으로 만들 수 있습니다.`,
    };
    const exposed = isLoopback(host) ? publicHosts[0] : host;
    if (exposed !== undefined && token === undefined)
      throw new UserError(
        {
          en: `Other machines could reach the dashboard at ${exposed}, so it needs a token.`,
          ko: `다른 컴퓨터가 ${exposed} 주소로 대시보드에 접근할 수 있으므로 토큰이 필요합니다.`,
        },
        remedy,
      );
    if (token !== undefined && token.length < SHORTEST_TOKEN)
      throw new UserError(
        { en: `${TOKEN_VARIABLE} is too short.`, ko: `${TOKEN_VARIABLE} 값이 너무 짧습니다.` },
        remedy,
      );
    const unfit = publicHosts.find((name) => nameIn(name) === undefined);
    if (unfit)
      throw new UserError(
        {
          en: `--public-host ${unfit} is not a host's name.`,
          ko: `--public-host 값(${unfit})이 호스트 이름이 아닙니다.`,
        },
        { en: 'Write it as dash.example.com.', ko: 'dash.example.com처럼 적으세요.' },
      );
    this.names = new Set(
      [host, hostname(), `${hostname()}.local`, ...publicHosts].flatMap((name) => nameIn(name) ?? []),
    );
  }

  /** Any other name is a site that has pointed its own at this machine. The port may be a tunnel's, so it is free. */
  checkHost({ headers }: IncomingMessage): void {
    const name = nameIn(headers.host ?? '') ?? '';
    if (isLoopback(name) || (this.token !== undefined && (isIP(name) !== 0 || this.names.has(name)))) return;
    throw new Refusal(
      403,
      { en: 'The dashboard does not answer to this name.', ko: '대시보드는 이 호스트 이름에 응답하지 않습니다.' },
      {
        en: 'Use localhost, or name it with --public-host.',
        ko: 'localhost를 쓰거나 --public-host로 이름을 지정하세요.',
      },
    );
  }

  /** Another page may link to the dashboard's pages, and do nothing else. A sandboxed page's Origin is "null". */
  checkOrigin({ headers, method }: IncomingMessage, isPage: boolean): void {
    const { origin, host = '', 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
    const isOwn = origin === undefined || [`http://${host}`, `https://${host}`].includes(origin);
    const isLink = isPage && method === 'GET' && destination === 'document';
    if (isOwn && (site === 'none' || site === 'same-origin' || isLink)) return;
    throw new Refusal(
      403,
      { en: 'The request came from another page.', ko: '다른 페이지에서 온 요청입니다.' },
      { en: 'Open the dashboard itself.', ko: '대시보드를 직접 여세요.' },
    );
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
