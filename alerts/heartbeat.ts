import { setTimeout as sleep } from 'node:timers/promises';
import { textOf } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Emit } from '../store/events.js';
import { request } from '../config/http.js';

type Beat = 'start' | 'success' | 'failure';

const TIMEOUT_MS = 5000;

/** Tells an outside monitor, which is the only thing that can notice a machine that is off. Never throws. */
export async function ping({ env }: Workspace, beat: Beat, emit: Emit): Promise<void> {
  if (!env.HEARTBEAT_URL) return;
  for (let triesLeft = beat === 'start' ? 0 : 1; ; triesLeft--) {
    try {
      const url = urlFor(env.HEARTBEAT_URL.trim(), beat);
      if (!url) return;
      const { status, text } = await request(url, {}, env, TIMEOUT_MS);
      // healthchecks.io answers 200 "OK (not found)" for a check that it does not know.
      if (status < 300 && !/^OK \(|"ok":\s*false/.test(text)) return;
      throw new Error(status < 300 ? text.slice(0, 80) : `HTTP ${status}`);
    } catch (error) {
      if (triesLeft === 0) return emit({ type: 'warning', text: say.delivery.pingFailed(beat, textOf(error)) });
      await sleep(500);
    }
  }
}

function urlFor(address: string, beat: Beat): string | undefined {
  const url = new URL(address);
  if (url.pathname.includes('/api/push/')) {
    // Uptime Kuma knows no start: any ping would count as a success.
    if (beat === 'start') return undefined;
    url.searchParams.set('status', beat === 'success' ? 'up' : 'down');
    url.searchParams.set('msg', beat === 'success' ? 'OK' : 'failed');
  } else {
    url.pathname = url.pathname.replace(/\/$/, '') + { start: '/start', success: '', failure: '/fail' }[beat];
  }
  return url.href;
}
