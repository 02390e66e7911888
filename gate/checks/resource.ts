import { markersIn } from '../record/markers.js';
import type { PageRequest, Step } from '../record/trail.js';
import { eachStep, shortUrl, type Check, type Suspicion } from './check.js';
import { isCodeOrData, isData } from './excuses.js';

type Found = Omit<Suspicion, 'step'>;

const ICON = /(^|\/)(favicon[^/]*|apple-touch-icon[^/]*)$/i;
const FILE = /\.[a-z][a-z\d]{0,5}$/i;
const SERVER_SCRIPT = /\.(php|aspx?|jsp|cgi)$/i;

/** `resource` and `outside-request`. */
export const resource: Check = (trail, { publishing }) =>
  eachStep(trail, (step, soFar) =>
    step.requests.flatMap((request) => {
      if (!request.failure || request.blocked === 'write') return [];
      return request.blocked ? [blockedOutside(request, publishing)] : failed(request, step, soFar);
    }),
  );

function blockedOutside(request: PageRequest, publishing: boolean): Found {
  const { host } = new URL(request.url);
  if (!isCodeOrData(request)) {
    return {
      rule: 'outside-request',
      id: host,
      message: `The page loads from ${host}, which is not in gate.allowHosts and was blocked.`,
    };
  }
  // An address that the explorer typed is no part of the page.
  const isTyped = /(^|\.)example\.(com|org)$/.test(host);
  return {
    rule: 'resource',
    id: host,
    message: `The page needs ${request.url.split('?')[0]}, but ${host} is not in gate.allowHosts, so that part is untested.`,
    doubt: publishing && !isTyped ? undefined : 'it may work once the host is allowed',
    symptom: { kind: 'failed-request', part: host },
  };
}

function failed(request: PageRequest, step: Step, soFar: Step[]): Found[] {
  const { url, method, type, failure } = request;
  const { pathname } = new URL(url);
  // The browser fetches icons on its own, and calls them "other".
  if (ICON.test(pathname) || (type === 'other' && /\.(ico|png|svg)$/i.test(pathname))) return [];
  const isFile = method === 'GET' && !SERVER_SCRIPT.test(pathname) && (!isData(request) || FILE.test(pathname));
  const isTyped = markersIn(decodeURI(pathname.replace(/%(?![\da-f]{2})/gi, '%25'))).length > 0;
  // An editor's preview loads whatever its text names.
  const isInField =
    !soFar[0]?.requests.includes(request) &&
    soFar
      .slice(-2)
      .some(({ view }) =>
        view.controls.some(
          ({ field }) => field?.type === 'textarea' && field.value.includes(pathname.split('/').at(-1) || pathname),
        ),
      );
  const isFormAction = type === 'document' && step.control?.form !== undefined;
  const address = shortUrl(url).split('?')[0];
  return [
    {
      rule: 'resource',
      id: pathname,
      message: isFile ? `${address} does not load (${failure}).` : `${method} ${address} fails (${failure}).`,
      doubt:
        !isFile || isFormAction
          ? 'it is a call to a server, not a file of the page'
          : isTyped || isInField
            ? 'its address comes from a field'
            : undefined,
      element: step.element,
      symptom: { kind: 'failed-request', part: pathname },
    },
  ];
}
