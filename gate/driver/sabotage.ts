// Answers a page's writes inside the browser, so that its server sees nothing of them.
import type { Route } from 'playwright';
import type { Sabotage } from '../record/action.js';
import type { Tab } from './tab.js';

const STATUSES: Partial<Record<Sabotage, number>> = { 'request-fails': 500, 'request-works': 200, 'request-lags': 200 };

export async function withSabotage<Value>(
  { page }: Tab,
  sabotage: Sabotage | undefined,
  act: () => Promise<Value>,
): Promise<Value> {
  const status = sabotage && STATUSES[sabotage];
  if (!status) return act();
  const answer = (route: Route): Promise<void> =>
    route.request().method() !== 'GET' && /fetch|xhr/.test(route.request().resourceType())
      ? route.fulfill({ status, json: status === 200 ? {} : { error: 'Internal Server Error' } })
      : route.fallback();
  await page.route('**', answer);
  // The tab is closed if the page hung.
  return act().finally(() => page.unroute('**', answer).catch(() => undefined));
}
