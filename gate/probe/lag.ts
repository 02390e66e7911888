// A slow server, on the page's clock. A request that really waited would stop that clock, and the timers with it.
import { SLOW_ANSWER_MS } from '../record/action.js';
import { around, type Realm } from './patch.js';
import { isSabotaged } from './sabotage.js';

export function lagRequests(realm: Realm): void {
  const setTimer = realm.setTimeout.bind(realm);
  const lag = (): Promise<unknown> => new Promise((resolve) => setTimer(resolve, SLOW_ANSWER_MS));
  around(realm, 'fetch', (proceed, [, options]) => {
    if (!isSabotaged('request-lags')) return proceed();
    return Promise.all([proceed(), lag()]).then(([response]) => {
      (options as RequestInit | undefined)?.signal?.throwIfAborted();
      return response;
    });
  });
  // Its answer cannot be held back, so it is sent late: but not after the action, when it would reach the server.
  around(realm.XMLHttpRequest.prototype, 'send', (proceed, _, request) => {
    if (!isSabotaged('request-lags')) return proceed();
    return void lag().then(() => isSabotaged('request-lags') && request.readyState === request.OPENED && proceed());
  });
}
