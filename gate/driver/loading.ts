import type { CDPSession } from 'playwright';
import { Wakeable } from './wakeable.js';

/** A page whose last picture never arrives is looked at all the same. */
const PATIENCE_MS = 30_000;

/** Follows the top frame from one document to the next. */
export class Loading {
  /** Counts the documents so far. */
  documents = 0;
  underWay = false;
  private readonly waiting = new Wakeable();

  constructor(cdp: CDPSession, topFrame: string, onDocument: () => void) {
    const set = (frameId: string, underWay: boolean): void => {
      if (frameId !== topFrame) return;
      this.underWay = underWay;
      if (!underWay) this.waiting.wake();
    };
    cdp.on(
      'Page.frameRequestedNavigation',
      ({ frameId, disposition }) => disposition === 'currentTab' && set(frameId, true),
    );
    cdp.on('Page.frameStartedLoading', ({ frameId }) => set(frameId, true));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => set(frameId, false));
    // A navigation that the page has taken over counts as loading until its handler ends, which may need the clock.
    cdp.on(
      'Page.navigatedWithinDocument',
      ({ frameId, navigationType }) => navigationType === 'other' && set(frameId, false),
    );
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
    await this.waiting.sleep(PATIENCE_MS);
    this.underWay = false;
  }
}
