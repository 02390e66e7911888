// Keeps a scenario that nobody has reviewed within the gate's own limits, and notes what that took from the page.
import type { BrowserContext, Request } from '@playwright/test';
import { isHostAllowed } from '../../config/gate-settings.js';
import { cut } from '../../config/text.js';
import type { Blocked, Limits } from './plan.js';

const WRITES = /^(POST|PUT|PATCH|DELETE)$/;
/** Not a font, a picture or a beacon: the page behaves the same without those. */
const isNeeded = (request: Request) => /^(document|script|fetch|xhr|eventsource)$/.test(request.resourceType());

/** What it returns is filled in as the scenario goes on. */
export async function confine(context: BrowserContext, home: string, limits: Limits): Promise<Blocked> {
  const blocked: Blocked = {};
  const isOutside = (url: URL) => url.host !== new URL(home).host && !isHostAllowed(url, limits.hosts);
  if (limits.blocksWrites)
    await context.route('**', (route, request) => {
      if (!WRITES.test(request.method())) return route.fallback();
      if (isNeeded(request)) blocked.write ??= `${request.method()} to ${cut(new URL(request.url()).pathname, 80)}`;
      return route.abort();
    });
  // The route that is set last is asked first.
  await context.route(isOutside, (route, request) => {
    if (isNeeded(request)) blocked.host ??= new URL(request.url()).host;
    return route.abort();
  });
  await context.routeWebSocket(isOutside, (socket) => {
    blocked.host ??= new URL(socket.url()).host;
    return socket.close();
  });
  return blocked;
}
