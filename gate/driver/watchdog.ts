// A page in an endless loop answers nothing, not even a request to close. Only a few debugger calls get through.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright';
import { LIMITS } from '../record/limits.js';
import type { Hang, SourcePlace } from '../record/trail.js';
import { PROBE_NAME } from '../record/protocol.js';
import { placesOf } from './error-log.js';

const CHECK_MS = 250;
/** A plain expression would be answered during a pause, in the middle of the loop. */
const NEXT_TASK = `${PROBE_NAME}.call("nextTask", [])`;

export class PageHung extends Error {
  constructor(readonly hang: Hang) {
    super('The page stopped answering.');
  }
}

export class Watchdog {
  private crashed = false;
  private place?: SourcePlace;
  private readonly scriptUrls = new Map<string, string>();

  constructor(
    page: Page,
    private readonly cdp: CDPSession,
  ) {
    page.on('crash', () => (this.crashed = true));
    cdp.on(
      'Debugger.scriptParsed',
      ({ scriptId, url }) => url.startsWith('http') && this.scriptUrls.set(scriptId, url),
    );
    cdp.on('Debugger.paused', ({ callFrames }) => {
      const frames = callFrames.map(({ location }) => ({ ...location, url: this.scriptUrls.get(location.scriptId) }));
      this.place = placesOf(frames).place ?? this.place;
      cdp.send('Debugger.resume').catch(() => undefined);
    });
  }

  /** Settles as `work` does, or throws PageHung. */
  async guard<Value>(work: Promise<Value>): Promise<Value> {
    const done = new AbortController();
    try {
      return await Promise.race([work, this.watch(done.signal)]);
    } catch (error) {
      throw this.crashed ? new PageHung({ cause: 'crash', place: this.place }) : error;
    } finally {
      done.abort(null);
    }
  }

  private async watch(signal: AbortSignal): Promise<never> {
    const pause = (): Promise<void> => sleep(CHECK_MS, undefined, { signal });
    for (;;) {
      await pause();
      let answered = false;
      const answer = (): boolean => (answered = true);
      this.cdp.send('Runtime.evaluate', { expression: NEXT_TASK, awaitPromise: true }).then(answer, answer);
      const [asked, cpuBefore] = [Date.now(), await this.cpuSeconds()];
      await pause();
      while (!answered) {
        const cpu = await this.cpuSeconds();
        const busySeconds = cpu === undefined || cpuBefore === undefined ? 0 : cpu - cpuBefore;
        const megabytes = busySeconds > 0.1 ? await this.peek() : 0;
        if (this.crashed) throw new PageHung({ cause: 'crash', place: this.place });
        if (megabytes > LIMITS.memoryMegabytes) throw new PageHung({ cause: 'memory', place: this.place });
        if (busySeconds > LIMITS.busySeconds) throw new PageHung({ cause: 'busy', place: this.place });
        if (Date.now() - asked > LIMITS.silentSeconds * 1000) throw new PageHung({ cause: 'silent' });
        await pause();
      }
    }
  }

  private async cpuSeconds(): Promise<number | undefined> {
    const answer = await within(this.cdp.send('Performance.getMetrics'));
    return answer?.metrics.find(({ name }) => name === 'ThreadTime')?.value;
  }

  /** Stops the page for an instant, to learn where it is and how much memory it holds. */
  private async peek(): Promise<number> {
    // The second call is answered during the pause that the first brings about.
    const calls = [this.cdp.send('Debugger.pause'), this.cdp.send('Runtime.getHeapUsage')] as const;
    const [, heap] = (await within(Promise.all(calls))) ?? [];
    return heap ? (heap.usedSize + heap.backingStorageSize) / 2 ** 20 : 0;
  }
}

function within<Value>(call: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([call.catch(() => undefined), sleep(1000, undefined, { ref: false })]);
}
