// What the gate itself may have caused, by blocking a request or by having no camera.
import { notesOf, typedIn, type LoggedError, type PageRequest, type Step } from '../record/trail.js';

const NETWORK_TROUBLE =
  /failed to fetch|network ?error|load failed|failed to load|could ?n[o'’]t (load|fetch|connect)|no supported source|websocket|'broken' state|cannot be decoded/i;
const DEVICE_TROUBLE =
  /requested device|NotAllowedError|NotFoundError: Requested|NotReadableError|permission|camera|microphone|webcam|webgl|webgpu|bluetooth|\b(usb|midi|gamepad|xr|vr)\b|speech|geolocation|navigator\.share|requestDevice|no supported source.*codec/i;
const NOTHING_THERE = /of (undefined|null)|is (undefined|null)|is not (defined|a function|a constructor|iterable)/;
const DATA = /^(fetch|xhr|websocket|eventsource)$/;

export function blockedIn(steps: readonly Step[]): PageRequest[] {
  return steps.flatMap(({ requests }) => requests).filter(({ blocked }) => blocked);
}

export function isCodeOrData({ type }: PageRequest): boolean {
  return type === 'script' || DATA.test(type);
}

export function isData({ type }: PageRequest): boolean {
  return DATA.test(type);
}

/** Why the page may not be laid out or wired as it would be for a user. */
export function missingParts(steps: readonly Step[]): string | undefined {
  const isFontSheet = (url: string): boolean => /font|typekit/i.test(url);
  const isCounter = (url: string): boolean =>
    /analytics|gtag|googletagmanager|plausible|umami|beacon|adsbygoogle/i.test(url);
  const part = blockedIn(steps).find(
    ({ type, url }) => (type === 'script' && !isCounter(url)) || (type === 'stylesheet' && !isFontSheet(url)),
  );
  return part && `${new URL(part.url).host} was blocked`;
}

/** `by` is 'write' if it follows from a write that the gate blocked, which is never a finding. */
export interface Excuse {
  by: 'outside' | 'write' | 'device' | 'input';
  reason: string;
}

/** `steps` ends with the step in which the error came. */
export function excuseFor(error: LoggedError, steps: readonly Step[]): Excuse | undefined {
  const { message, kind } = error;
  const now = steps.slice(-1);
  const excuse = (request: PageRequest): Excuse => ({
    by: request.blocked ?? 'outside',
    reason: `${new URL(request.url).host} was blocked`,
  });
  const blocked = blockedIn(steps);
  const isReport = kind === 'console-error';

  const [latest] = blocked
    .filter((request) => NETWORK_TROUBLE.test(message) && (!/fetch/i.test(message) || isCodeOrData(request)))
    .slice(-1);
  const justBlocked = blockedIn(now).find((request) => isCodeOrData(request) || isReport);
  const library = blocked.find(({ type, url }) => type === 'script' && namesLibrary(message, url));
  const data = NOTHING_THERE.test(message)
    ? blocked.find((request) => isData(request) && request.method === 'GET')
    : undefined;
  const cause = latest ?? library ?? (justBlocked && (isReport || isData(justBlocked)) ? justBlocked : data);
  if (cause) return excuse(cause);

  const missing = notesOf(steps, 'missing-device').filter(({ api }) => api !== 'serviceWorker');
  const justMissed = notesOf(now, 'missing-device').some(({ api }) => api !== 'serviceWorker');
  if (
    justMissed ||
    (missing.length > 0 && NOTHING_THERE.test(message)) ||
    (DEVICE_TROUBLE.test(message) && (isReport || !/is not defined/.test(message)))
  ) {
    return { by: 'device', reason: 'this browser has no such device' };
  }
  const isAboutInput = typedIn(steps).some((text) => text.length > 3 && message.includes(text.split(' ')[0] ?? text));
  const hasInput = now.some(({ loaded, view }) => !loaded && view.controls.some(({ kind }) => kind === 'text'));
  if (
    (isAboutInput && (isReport || !error.place)) ||
    (isReport && hasInput && /SyntaxError|invalid|parse|decod/i.test(message))
  ) {
    return { by: 'input', reason: 'the page may be reporting input that did not suit it' };
  }
  return undefined;
}

/** The excuse of an earlier uncaught error, which may have left the page half set up. */
export function earlierExcuse(steps: readonly Step[]): Excuse | undefined {
  for (const [index, { errors }] of steps.entries()) {
    for (const error of errors.filter(({ kind }) => kind === 'uncaught')) {
      const excuse = excuseFor(error, steps.slice(0, index + 1));
      if (excuse && excuse.by !== 'input' && steps[index]?.loaded) return excuse;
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
