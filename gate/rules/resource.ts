import { wordsOfRule } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { markersIn } from '../record/markers.js';
import { maskNumbers } from '../record/text.js';
import { isData, NO_ANSWER, shortUrl, type Exploration, type PageRequest, type Step } from '../record/trail.js';
import { failedDownloads } from './shared/files.js';
import { eachStep, type Rule, type Suspicion } from './shared/rule.js';

type Found = Omit<Suspicion, 'step'>;

const ICON = /(^|\/)(favicon[^/]*|apple-touch-icon[^/]*)$/i;
const FILE = /\.[a-z][a-z\d]{0,5}$/i;
const SERVER_SCRIPT = /\.(php|aspx?|jsp|cgi)$/i;

const DOWN = /^(HTTP 5|net::ERR_(?!ABORTED|BLOCKED))/;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

const words = wordsOfRule('resource', {
  en: {
    doubts: {
      longPoll: 'it may be meant to wait for news',
      host: 'it may work once the host is allowed',
      server: 'it is a call to a server, not a file of the page',
      typed: 'its address comes from a field',
      copes: 'the page goes on without it',
    },
    serverFails: (request: string, failure: string) => `The app's server fails: ${request} answers ${failure}.`,
    serverDown: (request: string, failure: string | undefined) =>
      `The app's server is down: ${request} fails (${failure}).`,
    serverSilent: (request: string) => `The app's server gives no answer to ${request}.`,
    hostNotAllowed: (address: string | undefined, host: string) =>
      `The page needs ${address}, but ${host} is not in gate.allowHosts, so that part is untested.`,
    notLoaded: (address: string | undefined, failure: string | undefined) => `${address} does not load (${failure}).`,
    requestFails: (method: string, address: string | undefined, failure: string | undefined) =>
      `${method} ${address} fails (${failure}).`,
  },
  ko: {
    doubts: {
      longPoll: '새 소식을 기다리는 요청일 수 있습니다',
      host: '호스트를 허용하면 동작할 수 있습니다',
      server: '페이지의 파일이 아니라 서버 호출입니다',
      typed: '입력란에서 나온 주소입니다',
      copes: '페이지가 그것 없이도 계속 동작합니다',
    },
    serverFails: (request, failure) => `앱의 서버에 장애가 있습니다. ${request} 요청에 ${failure} 응답이 옵니다.`,
    serverDown: (request, failure) => `앱의 서버가 응답하지 않습니다. ${request} 요청이 실패합니다 (${failure}).`,
    serverSilent: (request) => `앱의 서버가 ${request} 요청에 응답하지 않습니다.`,
    hostNotAllowed: (address, host) =>
      `페이지에 ${address} 주소가 필요하지만 ${host} 호스트가 gate.allowHosts에 없어 그 부분은 검사하지 못했습니다.`,
    notLoaded: (address, failure) => `${address} 파일을 불러오지 못합니다 (${failure}).`,
    requestFails: (method, address, failure) => `${method} ${address} 요청이 실패합니다 (${failure}).`,
  },
});

export default {
  name: 'resource',
  level: 'error',
  rank: 40,
  docs: {
    when: "a script, style, picture or page does not load, or data that the page cannot do without; the [app's own server](servers.md#outages) is down or answers 5xx",
    example: '`<script src=/app.js>` under a subpath; `App.js` for `app.js`; a link to a missing page',
    spares:
      'icons; data that fails on a page that goes on working; an address that the explorer typed; a call that a server turns down with 4xx',
  },
  inspect: (trail, exploration) =>
    eachStep(trail, (step, soFar) => [
      ...failedDownloads(step),
      ...step.requests.flatMap((request) => {
        if (!request.failure || request.blocked === 'write') return [];
        if (isOwnServerDown(request, exploration)) return outage(request, step);
        if (!request.blocked) return failed(request, step, soFar);
        // Under qa, data that was blocked is for `not-checked` to tell.
        const isTold = request.type === 'script' || (isData(request) && exploration.publishing);
        return isTold ? blockedOutside(request, exploration.publishing) : [];
      }),
    ]),
} satisfies Rule;

/** A server of the app's own is down or has failed. That of a folder can only be one on this machine. */
function isOwnServerDown(request: PageRequest, { isRunning }: Exploration): boolean {
  const isOwn = isRunning ?? LOOPBACK.test(new URL(request.url).hostname);
  const isCall = isData(request) || request.type === 'document';
  return isOwn && isCall && !request.blocked && (request.failure === NO_ANSWER || DOWN.test(request.failure ?? ''));
}

function outage({ url, method, failure }: PageRequest, step: Step): Found {
  const { origin, pathname } = new URL(url);
  const request = `${method} ${step.view.url.startsWith(`${origin}/`) ? '' : origin}${pathname}`;
  const isSilent = failure === NO_ANSWER;
  const message = failure?.startsWith('HTTP')
    ? words.serverFails(request, failure)
    : words.serverDown(request, failure);
  return {
    // One server that is down fails every request alike.
    id: failure?.includes('CONNECTION') ? `down ${shortUrl(origin)}` : `${method} ${maskNumbers(pathname)}`,
    message: isSilent ? words.serverSilent(request) : message,
    doubt: isSilent && step.view.controls.length > 0 ? words.doubts.longPoll : undefined,
    element: step.element,
    symptom: isSilent ? undefined : { kind: 'failed-request', part: pathname },
  };
}

function blockedOutside({ url }: PageRequest, publishing: boolean): Found {
  const { host } = new URL(url);
  const address = url.split('?')[0];
  // An address that the explorer typed is no part of the page.
  const isTyped = /(^|\.)example\.(com|org)$/.test(host);
  return {
    id: host,
    message: words.hostNotAllowed(address, host),
    doubt: publishing && !isTyped ? undefined : words.doubts.host,
    symptom: { kind: 'failed-request', part: host },
  };
}

function failed(request: PageRequest, step: Step, soFar: Step[]): Found[] {
  const { url, method, type, failure } = request;
  const { pathname } = new URL(url);
  // The browser fetches icons on its own, and calls them "other".
  if (ICON.test(pathname) || (type === 'other' && /\.(ico|png|svg)$/i.test(pathname))) return [];
  const isFile = method === 'GET' && !SERVER_SCRIPT.test(pathname) && (!isData(request) || FILE.test(pathname));
  const address = shortUrl(url).split('?')[0];
  const message = isFile ? words.notLoaded(address, failure) : words.requestFails(method, address, failure);
  const isCall = !isFile || (type === 'document' && step.control?.form !== undefined);
  const doubt = isCall ? words.doubts.server : doubtAboutFile(request, step, soFar);
  return [{ id: pathname, message, doubt, element: step.element, symptom: { kind: 'failed-request', part: pathname } }];
}

function doubtAboutFile(request: PageRequest, step: Step, soFar: Step[]): Text | undefined {
  const { pathname } = new URL(request.url);
  const isTyped = markersIn(decodeURI(pathname.replace(/%(?![\da-f]{2})/gi, '%25'))).length > 0;
  // An editor's preview loads whatever its text names.
  const name = pathname.split('/').at(-1) || pathname;
  const isInField =
    !soFar[0]?.requests.includes(request) &&
    soFar
      .slice(-2)
      .some(({ view }) => view.controls.some(({ field }) => field?.type === 'textarea' && field.value.includes(name)));
  if (isTyped || isInField) return words.doubts.typed;
  // Nothing threw, and the user is left with something to do.
  const copes =
    !step.errors.some(({ kind }) => kind === 'uncaught') && step.view.shown && step.view.controls.length > 0;
  return isData(request) && copes ? words.doubts.copes : undefined;
}
