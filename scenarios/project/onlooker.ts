// A fixture that a spec runs with. It gathers what a diagnosis needs, and never holds the test up.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, TestInfo } from '@playwright/test';
import { standWitness } from '../guard/witness.js';

export const SEEN = 'cyclegate-seen';
const MOST_PICTURES = 5;
const MOST_LINES = 20;

export interface Seen {
  /** What the app itself reported: uncaught errors, and requests that failed. */
  faults: string[];
  /** The accessibility tree at the end of a test that failed. */
  page?: string;
}

export async function lookOn(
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
  const endWatch = process.env.CYCLEGATE_WITNESS ? await standWitness(context, info) : undefined;

  const pictures: Buffer[] = [];
  let isRunning = true;
  const shoot = async () => {
    const page = context.pages().findLast((one) => one.url() !== 'about:blank');
    const picture = await page?.screenshot({ caret: 'initial', timeout: 2000 }).catch(() => undefined);
    if (picture && !pictures.at(-1)?.equals(picture)) pictures.push(picture);
    // The first shows where the test began, and the last ones how it went wrong.
    if (pictures.length > MOST_PICTURES) pictures.splice(1, 1);
  };
  const filming = (async () => {
    while (isRunning) await shoot().then(() => sleep(150));
  })();

  await use(context);
  isRunning = false;
  await Promise.all([filming, endWatch?.()]);
  if (info.status === info.expectedStatus) return;
  await shoot();
  for (const [index, picture] of pictures.entries()) {
    const path = info.outputPath(`moment-${index + 1}.png`);
    writeFileSync(path, picture);
    info.attachments.push({ name: `moment ${index + 1}`, path, contentType: 'image/png' });
  }
  const tree = await context
    .pages()
    .at(-1)
    ?.ariaSnapshot({ timeout: 2000 })
    .catch(() => undefined);
  // What was typed may be a password.
  const seen: Seen = {
    faults: faults.slice(0, MOST_LINES),
    page: tree?.replace(/^(\s*- textbox(?: ".*?")?).*$/gm, '$1'),
  };
  await info.attach(SEEN, { body: JSON.stringify(seen), contentType: 'application/json' });
}
