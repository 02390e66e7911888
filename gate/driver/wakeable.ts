import { setTimeout as sleep } from 'node:timers/promises';

/** A wait that ends when it is woken, or when its time is up. */
export class Wakeable {
  private alarm?: AbortController;

  async sleep(ms: number): Promise<void> {
    this.alarm = new AbortController();
    await sleep(ms, undefined, { signal: this.alarm.signal }).catch(() => undefined);
  }

  wake(): void {
    this.alarm?.abort(null);
  }
}
