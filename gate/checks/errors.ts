import { maskNumbers } from '../record/text.js';
import type { LoggedError } from '../record/trail.js';
import { eachStep, shortUrl, type Check } from './check.js';
import { earlierExcuse, excuseFor } from './excuses.js';

const WORDING = {
  uncaught: { rule: 'page-error', lead: 'Uncaught' },
  'console-error': { rule: 'console-error', lead: 'The page logs an error:' },
  'console-warning': { rule: 'console-warning', lead: 'The console warns:' },
} as const;

/** The browser's own notices that it put off a resize, or cut a sound or a view transition short. Nothing has failed. */
const BENIGN = /^ResizeObserver loop|AbortError: The play\(\) request was interrupted|Transition was (skipped|aborted)/;

/** `page-error`, `console-error` and `console-warning`. */
export const errors: Check = (trail) =>
  eachStep(trail, (step, soFar) =>
    step.errors.flatMap((error) => {
      if (BENIGN.test(error.message)) return [];
      const excuse = excuseFor(error, soFar) ?? earlierExcuse(soFar);
      if (excuse?.by === 'write') return [];
      const { rule, lead } = WORDING[error.kind];
      const message = `${lead} ${withoutPort(error.message)}`;
      return [
        {
          rule,
          id: idOf(error),
          message,
          doubt: excuse?.reason,
          place: error.place,
          element: step.element,
          symptom: { kind: 'error' },
        },
      ];
    }),
  );

export function idOf({ message, place }: LoggedError): string {
  const what = maskNumbers(withoutPort(message)).slice(0, 60);
  return place ? `${shortUrl(place.url).split(/[?#]/)[0]}:${place.line} ${what.split(':')[0]}` : what;
}

function withoutPort(text: string): string {
  return text.replace(/http:\/\/127\.0\.0\.1:\d+/g, '');
}
