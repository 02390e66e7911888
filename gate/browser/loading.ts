import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright';

/** A page whose last picture never arrives is looked at all the same. */
const PATIENCE_MS = 30_000;

/** Follows the top frame from one document to the next. */
export class Loading {
  /** Counts the documents so far. */
  documents = 0;
  underWay = false;
  private wake = (): void => undefined;

  constructor(cdp: CDPSession, topFrame: string, onDocument: () => void) {
    const set = (frameId: string, underWay: boolean): void => {
      if (frameId !== topFrame) return;
      this.underWay = underWay;
      if (!underWay) this.wake();
    };
    cdp.on(
      'Page.frameRequestedNavigation',
      ({ frameId, disposition }) => disposition === 'currentTab' && set(frameId, true),
    );
    cdp.on('Page.frameStartedLoading', ({ frameId }) => set(frameId, true));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => set(frameId, false));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== topFrame) return;
      this.documents++;
      onDocument();
    });
  }

  /** For a navigation that the gate itself is about to start. */
  expect(): void {
    this.underWay = true;
  }

  async untilDone(): Promise<void> {
    if (!this.underWay) return;
    const giveUp = new AbortController();
    this.wake = () => giveUp.abort();
    await sleep(PATIENCE_MS, undefined, { signal: giveUp.signal }).catch(() => undefined);
    this.underWay = false;
  }
}
