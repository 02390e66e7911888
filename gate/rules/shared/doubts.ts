// What the gate itself may have caused, by blocking a request or by having no camera.
import { say } from '../../../language/say.js';
import type { Text } from '../../../language/text.js';
import {
  blockedIn,
  isCodeOrData,
  isData,
  notesOf,
  typedIn,
  type LoggedError,
  type PageRequest,
  type Step,
} from '../../record/trail.js';
import { isAboutFile } from './files.js';

const NETWORK_TROUBLE =
  /failed to fetch|network ?error|load failed|failed to load|could ?n[o'’]t (load|fetch|connect)|no supported source|websocket|'broken' state|cannot be decoded/i;
/** What a browser throws for a device or an interface that it lacks. */
const DEVICE_ERROR =
  /requested device|NotAllowedError|NotReadableError|WebGL context|MediaStream|navigator\.(share|bluetooth|usb|xr|gpu)|'request(Device|Port|Adapter)'/i;
/** How a page words that in its own log. */
const DEVICE_REPORT =
  /camera|microphone|webcam|webgl|webgpu|bluetooth|\b(usb|midi|gamepad|xr|vr)\b|speech|geolocation/i;
const NOTHING_THERE = /of (undefined|null)|is (undefined|null)|is not iterable/;
const BAD_INPUT = /SyntaxError|InvalidCharacterError|URIError|JSON|invalid (url|input|regular|format)/i;

export function wasBlocked({ url }: PageRequest): Text {
  const { host } = new URL(url);
  return say.findings.hostBlocked(host);
}

/** Why nothing that these steps show can be held against the page. */
export function doubtAbout(steps: readonly Step[]): Text | undefined {
  return missingParts(steps) ?? earlierExplanation(steps)?.reason;
}

/** Why the page may not be laid out or wired as it would be for a user. */
export function missingParts(steps: readonly Step[]): Text | undefined {
  const isFontSheet = (url: string): boolean => /font|typekit/i.test(url);
  const isCounter = (url: string): boolean =>
    /analytics|gtag|googletagmanager|plausible|umami|beacon|adsbygoogle/i.test(url);
  const part = blockedIn(steps).find(
    ({ type, url }) => (type === 'script' && !isCounter(url)) || (type === 'stylesheet' && !isFontSheet(url)),
  );
  return part && wasBlocked(part);
}

/** `by` is 'write' for the failure of a write that the gate blocked, which is never a finding. */
export interface Explanation {
  by: 'outside' | 'write' | 'device' | 'input';
  reason: Text;
}

/** `steps` ends with the step in which the error came. */
export function explanationOf(error: LoggedError, steps: readonly Step[]): Explanation | undefined {
  const request = blockBehind(error, steps);
  const isItsFailure = error.kind !== 'uncaught' || NETWORK_TROUBLE.test(error.message);
  if (request?.blocked === 'write')
    return { by: isItsFailure ? 'write' : 'outside', reason: say.findings.writeBlocked };
  if (request) return { by: 'outside', reason: wasBlocked(request) };
  if (isAboutDevice(error, steps)) return { by: 'device', reason: say.findings.lacksDevice };
  if (isAboutFile(error, steps)) return { by: 'input', reason: say.findings.unsuitedFile };
  if (isAboutInput(error, steps)) return { by: 'input', reason: say.findings.unsuitedInput };
  // Whether the failed request is itself a fault is for `resource` to say.
  const lacksData = steps.at(-1)?.requests.some((one) => one.failure && isData(one));
  return error.kind === 'console-error' && lacksData ? { by: 'input', reason: say.findings.missingData } : undefined;
}

function blockBehind({ message, kind }: LoggedError, steps: readonly Step[]): PageRequest | undefined {
  // No code notices a font that did not come, or a message that was not sent.
  const noticed = (some: readonly Step[]): PageRequest[] =>
    blockedIn(some).filter(({ type, method }) => type !== 'font' && type !== 'stylesheet' && method !== 'SEND');
  const blocked = noticed(steps);
  const library = blocked.find(({ type, url }) => type === 'script' && namesLibrary(message, url));
  if (library || message.includes('ReferenceError')) return library;
  if (NETWORK_TROUBLE.test(message))
    return blocked.findLast((request) => !/fetch/i.test(message) || isCodeOrData(request));
  const justNow = noticed(steps.slice(-1)).find((request) => kind === 'console-error' || isData(request));
  if (justNow || !NOTHING_THERE.test(message)) return justNow;
  return blocked.find((request) => (isData(request) ? request.method === 'GET' : wasMissed(request, steps)));
}

/** The page has told its user that a script did not come, so what it would have made is not there either. */
function wasMissed({ type }: PageRequest, steps: readonly Step[]): boolean {
  return type === 'script' && steps.some(({ texts }) => texts.some((text) => NETWORK_TROUBLE.test(text)));
}

function isAboutDevice({ message, kind }: LoggedError, steps: readonly Step[]): boolean {
  const lacks = (some: readonly Step[]): boolean =>
    notesOf(some, 'missing-device').some(({ api }) => api !== 'serviceWorker');
  if (DEVICE_ERROR.test(message) || (kind === 'console-error' && DEVICE_REPORT.test(message))) return true;
  return (
    !message.includes('ReferenceError') && (lacks(steps.slice(-1)) || (lacks(steps) && NOTHING_THERE.test(message)))
  );
}

/** The page has caught and logged what it could not read, or has run typed text as code. */
function isAboutInput({ message, kind, place }: LoggedError, steps: readonly Step[]): boolean {
  const quotesInput = typedIn(steps).some((text) => text.length > 3 && message.includes(text.split(' ')[0] ?? text));
  if (kind !== 'console-error') return quotesInput && !place;
  const hasField = steps
    .slice(-1)
    .some(({ loaded, view }) => !loaded && view.controls.some((control) => control.kind === 'text'));
  return quotesInput || (hasField && BAD_INPUT.test(message));
}

/** The explanation of an earlier uncaught error, which may have left the page half set up. */
export function earlierExplanation(steps: readonly Step[]): Explanation | undefined {
  for (const [index, { errors }] of steps.entries()) {
    for (const error of errors.filter(({ kind }) => kind === 'uncaught')) {
      const explanation = explanationOf(error, steps.slice(0, index + 1));
      if (explanation && explanation.by !== 'input' && steps[index]?.loaded) return explanation;
    }
  }
  return undefined;
}

function namesLibrary(message: string, url: string): boolean {
  const missing = /(\S+) is not defined/.exec(message)?.[1];
  if (missing && /^([A-Z]|.{1,4}$)/.test(missing)) return true;
  const address = url.toLowerCase().replace(/[^a-z\d]/g, '');
  const words = missing
    ? [missing]
    : (message.match(/'[\w.]+'|[\w$.]+(?= is not a)/g) ?? []).flatMap((quoted) => quoted.split(/\W/));
  return words.some((word) => word.length > 3 && address.includes(word.toLowerCase().replace(/(lib|js)$/, '')));
}
