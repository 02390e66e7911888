// Where a URL target really is. The browser can only reach the hosts that it is told of beforehand.
import { messageOf, UserError } from '../../config/errors.js';
import { isHostAllowed } from '../../config/gate-settings.js';
import { say } from '../../language/say.js';
import { joined } from '../../language/text.js';

const MOST_REDIRECTS = 10;
const PATIENCE_MS = 30_000;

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
  if (!URL.canParse(target)) throw new UserError(say.gate.invalidUrl(target), say.gate.writeUrl);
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
        say.gate.redirectsAway(first.href, next.host),
        joined([say.gate.nameThatAddress, say.gate.giveLogin]),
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
        say.gate.unreachable(url.href, cause?.code ?? messageOf(cause ?? error)),
        say.gate.checkAddress,
      );
    },
  );
  await response.body?.cancel();
  const isRefused = response.status === 401 || response.status === 403;
  if (isRefused && hasLogin) return undefined;
  if (response.status >= 400)
    throw new UserError(
      say.gate.badStatus(url.href, response.status),
      isRefused ? joined([say.gate.checkAddress, say.gate.giveLogin]) : say.gate.checkAddress,
    );
  const type = response.headers.get('content-type') ?? 'text/html';
  if (response.ok && !type.includes('html')) throw new UserError(say.gate.notAPage(url.href, type), say.gate.nameAPage);
  return response.ok ? undefined : (response.headers.get('location') ?? undefined);
}
