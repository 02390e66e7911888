// What in a step says that the app wants a login.
import { SAYS_LOG_IN, SAYS_LOG_OUT } from '../../language/logins.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { isData, type PageRequest, type Step } from '../record/trail.js';
import type { View } from '../record/view.js';

/** A short form with one password. */
export function asksForLogin({ controls }: View): boolean {
  const fields = controls.filter(({ kind, covered }) => kind === 'text' && !covered);
  const [password, second] = fields.filter(({ field }) => field?.type === 'password');
  // A meter of strength has a password too, and nothing to hand it in with.
  return (
    password !== undefined && !second && fields.length <= 3 && (password.form !== undefined || fields.length === 2)
  );
}

/** Whoever can log out is logged in, whatever else the page asks for. */
export function offersLogout({ texts }: View): boolean {
  return texts.some((text) => SAYS_LOG_OUT.test(text));
}

export function offersLogin({ controls }: View): boolean {
  return controls.some(({ name }) => SAYS_LOG_IN.test(name));
}

/** A request for data that was answered with 401, unless the page then got data after all, as with a new token. */
export function refusedIn({ requests }: Step): PageRequest | undefined {
  const last = requests.findLast((one) => isData(one) && one.type !== 'websocket' && !isOtherFailure(one));
  return last?.failure ? last : undefined;
}

function isOtherFailure({ failure }: PageRequest): boolean {
  return failure !== undefined && failure !== 'HTTP 401';
}

/** How a fresh page of the app at `origin` has plainly turned the visitor away, if it has. */
export function wallIn({ view, requests, notes, hang }: Step, origin: string): Text | undefined {
  if (hang || offersLogout(view)) return undefined;
  if (asksForLogin(view)) return say.logins.showsLoginForm;
  const { failure = '', blocked, url } = requests.find((one) => one.type === 'document' && one.failure) ?? {};
  if (/^HTTP 40[13]$/.test(failure) && url === view.url.split('#')[0]) return say.logins.answersWith(failure);
  const triesToLeave = notes.some((note) => note.kind === 'effect' && note.what === 'leave');
  const isSentAway = view.url.startsWith(origin)
    ? triesToLeave && view.controls.length === 0
    : blocked === 'outside' || view.url.startsWith('http');
  return isSentAway ? say.logins.redirects : undefined;
}

export function describeRequest({ method, url, failure }: Pick<PageRequest, 'method' | 'url' | 'failure'>): Text {
  const request = `${method} ${url.split('?')[0]}`;
  return say.logins.requestFails(request, failure);
}

/** No answer, or the server's own fault. */
export function isServerFailure({
  failure,
  blocked,
  type,
}: Pick<PageRequest, 'failure' | 'blocked' | 'type'>): boolean {
  return !blocked && /^(document|fetch|xhr)$/.test(type) && /^(HTTP 5|net::(?!ERR_ABORTED))/.test(failure ?? '');
}
