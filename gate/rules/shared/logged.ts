// What `page-error`, `console-error` and `console-warning` have in common.
import type { Text } from '../../../language/text.js';
import { maskNumbers } from '../../record/text.js';
import { shortUrl, type LoggedError, type Trail } from '../../record/trail.js';
import { earlierExplanation, explanationOf } from './doubts.js';
import { eachStep, type Suspicion } from './rule.js';

/** The browser's own notices that it put off a resize, or cut a sound or a view transition short. Nothing has failed. */
const BENIGN = /^ResizeObserver loop|AbortError: The play\(\) request was interrupted|Transition was (skipped|aborted)/;

export function logged(kind: LoggedError['kind'], say: (message: string) => Text): (trail: Trail) => Suspicion[] {
  return (trail) =>
    eachStep(trail, (step, soFar) =>
      step.errors.flatMap((error) => {
        if (error.kind !== kind || BENIGN.test(error.message)) return [];
        const own = explanationOf(error, soFar);
        if (own?.by === 'write') return [];
        const explanation = own ?? earlierExplanation(soFar);
        const { place, callers } = error;
        const message = say(shortUrl(error.message));
        return {
          id: idOf(error),
          message,
          doubt: explanation?.reason,
          place,
          callers,
          element: step.element,
          symptom: { kind: 'error' },
        };
      }),
    );
}

/** A minified script is one line, so the column tells two errors apart. A logger's own place does not. */
export function idOf({ message, place, kind }: LoggedError): string {
  const what = maskNumbers(shortUrl(message)).slice(0, 60);
  if (!place) return what;
  const where = `${shortUrl(place.url).split(/[?#]/)[0]}:${place.line}:${place.column}`;
  return `${where} ${kind === 'uncaught' ? what.split(':')[0] : what.slice(0, 20)}`;
}
