// A fixture that a spec runs with. It gathers what a diagnosis needs, and never holds the test up.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, TestInfo } from '@playwright/test';
import { watchActions } from '../guard/locator-probe.js';

export const SEEN = 'cyclegate-seen';
const MOST_PICTURES = 5;
const MOST_LINES = 20;
const PAUSE_MS = 300;
const LAST_LOOK_MS = 10_000;

export interface Seen {
  /** What the app itself reported: uncaught errors, and requests that failed. */
  faults: string[];
  /** The accessibility tree at the end of a test that failed. */
  page?: string;
}

export async function gatherDiagnostics(
  context: BrowserContext,
  use: (context: BrowserContext) => Promise<void>,
  info: TestInfo,
): Promise<void> {
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(`Uncaught in the page: ${error.error().message}`));
  context.on(
    'console',
    (message) =>
      message.type() === 'error' &&
      !/favicon/.test(message.location().url) &&
      faults.push(`console.error: ${message.text()}`),
  );
  context.on(
    'response',
    (response) => response.status() >= 500 && faults.push(`HTTP ${response.status()} from ${response.url()}`),
  );
  if (process.env.CYCLEGATE_PROBE_LOCATORS) {
    await watchActions(context);
    return use(context);
  }

  const pictures: Buffer[] = [];
  const keep = (picture: Buffer | undefined) => {
    if (picture && !pictures.at(-1)?.equals(picture)) pictures.push(picture);
    // The first shows where the test began, and the last ones how it went wrong.
    if (pictures.length > MOST_PICTURES) pictures.splice(1, 1);
  };
  context.on('page', (page) => void film(page, keep).catch(() => undefined));

  await use(context);
  if (info.status === info.expectedStatus) return;
  const last = context.pages().at(-1);
  keep(await last?.screenshot({ caret: 'initial', timeout: LAST_LOOK_MS }).catch(() => undefined));
  for (const [index, picture] of pictures.entries()) {
    const path = info.outputPath(`moment-${index + 1}.png`);
    writeFileSync(path, picture);
    info.attachments.push({ name: `moment ${index + 1}`, path, contentType: 'image/png' });
  }
  const tree = await last?.ariaSnapshot({ timeout: LAST_LOOK_MS }).catch(() => undefined);
  // What was typed may be a password.
  const seen: Seen = {
    faults: faults.slice(0, MOST_LINES),
    page: tree?.replace(/^(\s*- textbox(?: ".*?")?).*$/gm, '$1'),
  };
  await info.attach(SEEN, { body: JSON.stringify(seen), contentType: 'application/json' });
}

/** By the frames that are drawn anyway. A screenshot would undo a change of the viewport that crosses it. */
async function film(page: Page, keep: (picture: Buffer) => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  session.on('Page.screencastFrame', ({ data, sessionId }) => {
    if (page.url() !== 'about:blank') keep(Buffer.from(data, 'base64'));
    const askForNext = () => session.send('Page.screencastFrameAck', { sessionId });
    sleep(PAUSE_MS, null, { ref: false })
      .then(askForNext)
      .catch(() => undefined);
  });
  await session.send('Page.startScreencast', { format: 'png' });
}
