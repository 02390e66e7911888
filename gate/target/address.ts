// Where a URL target really is. The browser can only reach the hosts that it is told of beforehand.
import { messageOf, UserError } from '../../config/errors.js';
import { isHostAllowed } from '../../config/gate-settings.js';

const MOST_REDIRECTS = 10;
const PATIENCE_MS = 30_000;
const REMEDY = {
  en: 'Check the address, and that the site is up.',
  ko: '주소가 맞는지, 사이트가 떠 있는지 확인하세요.',
};
const LOG_IN = {
  en: 'If it asks for a login, give one with --login or --storage-state.',
  ko: '로그인이 필요하다면 --login이나 --storage-state로 지정하세요.',
};

export interface Address {
  url: string;
  /** Addresses that start with this belong to the app. */
  scope: string;
  /** From a URL of the form http://name:password@host/. */
  login?: { username: string; password: string };
}

export async function resolveAddress(
  target: string,
  allowHosts: readonly string[],
  hasLogin = false,
): Promise<Address> {
  if (!URL.canParse(target))
    throw new UserError(
      { en: `"${target}" is not a valid URL.`, ko: `"${target}" 값은 올바른 URL이 아닙니다.` },
      { en: 'Write it as http://host/path.', ko: 'http://host/path 형식으로 적으세요.' },
    );
  const first = new URL(target);
  const [username, password] = [first.username, first.password].map(decodeURIComponent) as [string, string];
  const login = username ? { username, password } : undefined;
  first.username = first.password = '';

  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const location = await redirectOf(url, url.origin === first.origin ? login : undefined, hasLogin);
    if (location === undefined) break;
    const next = new URL(location, url);
    const isSameSite = next.host.replace(/^www\./, '') === first.host.replace(/^www\./, '');
    if (!isSameSite && hasLogin) break;
    if (!isSameSite && !isHostAllowed(next, allowHosts)) {
      throw new UserError(
        {
          en: `${first.href} redirects to another host, ${next.host}.`,
          ko: `${first.href} 주소가 다른 호스트(${next.host})로 리디렉션됩니다.`,
        },
        {
          en: `Name that address instead, or allow the host with --allow-host. ${LOG_IN.en}`,
          ko: `그 주소를 직접 지정하거나 --allow-host로 호스트를 허용하세요. ${LOG_IN.ko}`,
        },
      );
    }
    // Within one site, the browser follows the rest itself, with its cookies.
    if (next.origin === url.origin && next.pathname !== `${url.pathname}/`) break;
    url = Object.assign(next, { hash: next.hash || url.hash });
  }
  // The app is taken to be the folder of its first page.
  return { url: url.href, scope: url.origin + url.pathname.replace(/[^/]*$/, ''), login };
}

async function redirectOf(url: URL, login: Address['login'], hasLogin: boolean): Promise<string | undefined> {
  const authorization = login && `Basic ${Buffer.from(`${login.username}:${login.password}`).toString('base64')}`;
  const headers = { accept: 'text/html', ...(authorization && { authorization }) };
  const response = await fetch(url, { redirect: 'manual', headers, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    (error: Error) => {
      const cause = error.cause as NodeJS.ErrnoException | undefined;
      throw new UserError(
        {
          en: `${url.href} cannot be reached: ${cause?.code ?? messageOf(cause ?? error)}.`,
          ko: `${url.href} 주소에 연결할 수 없습니다: ${cause?.code ?? messageOf(cause ?? error)}`,
        },
        REMEDY,
      );
    },
  );
  await response.body?.cancel();
  const isRefused = response.status === 401 || response.status === 403;
  if (isRefused && hasLogin) return undefined;
  if (response.status >= 400)
    throw new UserError(
      {
        en: `${url.href} answers with HTTP ${response.status}.`,
        ko: `${url.href} 주소가 HTTP ${response.status} 응답을 보냅니다.`,
      },
      isRefused ? { en: `${REMEDY.en} ${LOG_IN.en}`, ko: `${REMEDY.ko} ${LOG_IN.ko}` } : REMEDY,
    );
  const type = response.headers.get('content-type') ?? 'text/html';
  if (response.ok && !type.includes('html'))
    throw new UserError(
      { en: `${url.href} is ${type}, not a page.`, ko: `${url.href} 주소는 페이지가 아니라 ${type} 형식입니다.` },
      { en: 'Name the address of an HTML page.', ko: 'HTML 페이지의 주소를 지정하세요.' },
    );
  return response.ok ? undefined : (response.headers.get('location') ?? undefined);
}
