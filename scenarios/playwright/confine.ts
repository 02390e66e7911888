// Keeps a scenario that nobody has reviewed within the gate's own limits, and notes what that took from the page.
import type { BrowserContext, Request } from '@playwright/test';
import { isHostAllowed } from '../../config/gate-settings.js';
import { cut } from '../../config/text.js';
import {
  isDevServers,
  outgoingOf,
  reasonToHold,
  reasonToHoldMessage,
  type Reason,
  type Restraint,
} from '../../page/restraint.js';
import type { Blocked, Limits } from '../worker/plan.js';

/** Not a font, a picture or a beacon: the page behaves the same without those. */
const isNeeded = (request: Request) => /^(document|script|fetch|xhr|eventsource)$/.test(request.resourceType());

/** What it returns is filled in as the scenario goes on. */
export async function confine(context: BrowserContext, home: string, limits: Limits): Promise<Blocked> {
  const blocked: Blocked = {};
  const isOutside = (url: URL) => url.host !== new URL(home).host && !isHostAllowed(url, limits.hosts);
  if (limits.restraint) await restrain(context, home, limits.restraint, blocked);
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

async function restrain(context: BrowserContext, home: string, restraint: Restraint, blocked: Blocked): Promise<void> {
  const noteHeld = (method: string, url: string, reason: Reason): void => {
    blocked[reason === 'writes' ? 'write' : 'harm'] ??= `${method} to ${cut(new URL(url).pathname, 80)}`;
  };
  await context.route('**', (route, request) => {
    const reason = request.url() === home ? undefined : reasonToHold(outgoingOf(request), restraint);
    if (!reason) return route.fallback();
    if (isNeeded(request)) noteHeld(request.method(), request.url(), reason);
    return route.abort();
  });
  await context.routeWebSocket(
    () => true,
    (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        const reason = !isDevServers(socket.protocols()) && reasonToHoldMessage(String(message), restraint);
        if (reason) noteHeld('message', socket.url(), reason);
        else server.send(message);
      });
    },
  );
}
