// The browser sends an error's whole text to the gate, several times over. A huge one is cut before it leaves the page.
import { LONGEST_ERROR } from '../record/limits.js';
import { real, type Realm } from './patch.js';

export function cutLongErrors(realm: Realm): void {
  const replace = (event: Event, thrown: unknown): void => {
    if (!isLong(thrown)) return;
    event.preventDefault();
    const short = shortened(thrown);
    // One that cannot be changed would come round for ever.
    real.setTimeout(() => realm.reportError(isLong(short) ? shortened(String(short)) : short));
  };
  real.listen<ErrorEvent>(realm, 'error', (event) => replace(event, event.error));
  real.listen<PromiseRejectionEvent>(realm, 'unhandledrejection', (event) => replace(event, event.reason));
}

/** Text is given back cut, and an error is changed in place. */
export function shortened(value: unknown): unknown {
  if (!isLong(value)) return value;
  if (typeof value === 'string') return value.slice(0, LONGEST_ERROR);
  const error = value as Error;
  for (const part of ['stack', 'message'] as const) Reflect.set(error, part, shortened(error[part]));
  return error;
}

function isLong(value: unknown): boolean {
  const text = Object.prototype.toString.call(value) === '[object Error]' ? (value as Error).message : value;
  return typeof text === 'string' && text.length > LONGEST_ERROR;
}
