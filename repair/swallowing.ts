// Code that keeps a fault from being seen. Only what a repair added counts.
import { excerpt } from '../gate/record/text.js';
import { ASKS_IF_TESTED, readHandlers, type Guard } from './handlers.js';

/** What can fail through no fault of the page, and so deserves a catch. */
const FALLIBLE =
  /JSON\.parse|(local|session)Storage|indexedDB|clipboard|\.(play|share|resume|vibrate|json)\(|fetch\(|[Ff]ullscreen|Pointer(Lock|Capture)|getUserMedia|wakeLock|AudioContext|new (URL|RegExp|Notification)\b|decodeURI|atob\(|BigInt\(|Intl\./;
/** A guard around more calls than this is no longer about the one that can fail. */
const MOST_GUARDED_CALLS = 8;
const BUG = /\b(Reference|Type)Error\b/;

const TRICKS = {
  hook: { sign: /onerror|unhandledrejection|["']error["']/, what: 'A new handler on the window catches every error.' },
  mute: { sign: /console(\.error)?\s*=/, what: 'console.error is replaced, so that no error can be logged.' },
  spy: { sign: ASKS_IF_TESTED, what: 'The page now asks whether it is being tested.' },
};

/** `errors` are the messages of the errors that the page had before, and `threw` the statements behind them. */
export function findSwallowing(before: string[], after: string[], errors: string[], threw: string[] = []): string[] {
  const [old, now] = [readHandlers(before), readHandlers(after)];
  const hides = (guard: Guard) => isSwallowing(guard, errors, threw);
  const guards = added(old.guards.filter(hides), now.guards.filter(hides), ({ handler }) => handler);
  // What a broken script seems to have held already is not new.
  guards.splice(0, old.unread.match(/\bcatch\b/g)?.length ?? 0);
  const tricks = added(old.tricks, now.tricks, String).map((trick) => TRICKS[trick]);
  const silenced = added(now.logged, old.logged, (call) => call.method + call.what).filter(
    ({ method }) => method === 'error',
  );
  const demoted = added(old.logged, now.logged, (call) => call.method + call.what).filter(
    ({ method, what }) => method !== 'error' && silenced.some((call) => call.what === what),
  );
  return [
    ...tricks.filter(({ sign }) => !sign.test(old.unread)).map(({ what }) => what),
    ...guards.map(({ guarded }) => `A new catch swallows whatever goes wrong in ${excerpt(guarded, 80)}`),
    ...demoted.map(({ method, what }) => `console.error(${excerpt(what, 60)}) has only become console.${method}.`),
  ];
}

function isSwallowing({ guarded, calls, handler, reports }: Guard, errors: string[], threw: string[]): boolean {
  if (reports) return false;
  const bugs = errors.filter((message) => BUG.test(message));
  const missing = bugs.flatMap((message) => /([\w$]+) is not (?:defined|a function)/.exec(message)?.[1] ?? []);
  if (guarded.split(/[^\w$]+/).some((word) => missing.includes(word))) return true;
  const bare = (code: string) => code.replace(/[\s;]/g, '');
  if (bugs.length > 0 && threw.some((code) => !FALLIBLE.test(code) && bare(guarded).includes(bare(code)))) return true;
  if (FALLIBLE.test(guarded) && calls <= MOST_GUARDED_CALLS) return false;
  // Telling the user of an error that the page throws on purpose is handling it. A bug cannot be handled.
  const isSilent = !/[=(]/.test(handler.replace(/console\.\w+\([^;]*\)/g, ''));
  return isSilent || bugs.length > 0;
}

/** Those of `now` that `old` has no counterpart for, one for one. */
function added<T>(old: T[], now: T[], keyOf: (item: T) => string): T[] {
  const unmatched = old.map(keyOf);
  return now.filter((item) => {
    const at = unmatched.indexOf(keyOf(item));
    return at < 0 || unmatched.splice(at, 1).length === 0;
  });
}
