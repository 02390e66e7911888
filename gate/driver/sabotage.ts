// Answers a page's requests inside the browser, so that its server sees nothing of them.
// Playwright answers preflights and adds the CORS headers, so an API on another origin is no different.
import type { Page, Request, Route } from 'playwright';
import { isWrite, outgoingOf } from '../../page/restraint.js';
import { callOf, SERVER_ERROR, type Action, type Sabotage } from '../record/action.js';
import type { Tab } from './tab.js';

type Handler = (route: Route) => Promise<void>;

const STATUSES: Partial<Record<Sabotage, number>> = { 'request-fails': 500, 'request-works': 200, 'request-lags': 200 };

const standing = new WeakMap<Page, Handler>();

export async function withSabotage<Value>(
  { page }: Tab,
  sabotage: Sabotage | undefined,
  act: () => Promise<Value>,
): Promise<Value> {
  const status = sabotage && STATUSES[sabotage];
  if (!status) return act();
  const answer: Handler = (route) =>
    isScriptedWrite(route.request())
      ? route.fulfill({ status, json: status === 200 ? {} : SERVER_ERROR })
      : route.fallback();
  await page.route('**', answer);
  // The tab is closed if the page hung.
  return act().finally(() => page.unroute('**', answer).catch(() => undefined));
}

/** Drops the writes of an action, or empties its list, until the next action begins. */
export async function standIn({ page }: Tab, { drops, emptied }: Action): Promise<void> {
  const earlier = standing.get(page);
  standing.delete(page);
  if (drops || emptied) {
    const answer: Handler = (route) => {
      const request = route.request();
      if (drops && isScriptedWrite(request)) return route.abort('connectionfailed');
      if (request.method() !== 'GET' || request.isNavigationRequest() || callOf(request.url()) !== emptied?.call)
        return route.fallback();
      return route.fulfill({ contentType: 'application/json', body: emptied.json });
    };
    standing.set(page, answer);
    await page.route('**', answer);
  }
  if (earlier) await page.unroute('**', earlier);
}

/** The browser itself tells the user when a plain form fails. */
function isScriptedWrite(request: Request): boolean {
  return isWrite(outgoingOf(request)) && !request.isNavigationRequest();
}
