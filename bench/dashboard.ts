import { once } from 'node:events';
import { chromium } from 'playwright';
import { ensureBrowser } from '../gate/browser/install.js';
import { daysAgo, growHistory, linesOf, recordOn } from '../tests/dashboard/history.js';
import { createSandbox, idea, LIGHT_PAGE } from '../tests/support/sandbox.js';
import { median, repeat, type Figure } from './measure.js';

const DAYS = 3650;
const ROUNDS = 5;

/** Each round has a new server and a new browser profile. A page is timed from its request until it is loaded and drawn. */
export default async function dashboard(): Promise<Figure[]> {
  const box = await createSandbox();
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const browser = await chromium.launch({ executablePath: await ensureBrowser(), args });
  try {
    const runs = growHistory(box.root, DAYS);
    // The overview's dearest case: a pause and an abort that both wait for an answer.
    const waiting = ['paused', 'aborted'].map((outcome) =>
      recordOn(daysAgo(0), { runId: outcome, outcome, stage: 'qa', idea: idea(), freeIdeas: [idea()] }),
    );
    box.write('memory/runs.jsonl', linesOf([...runs, ...waiting]));
    box.write('logs/aborted/page/index.html', LIGHT_PAGE);
    const pages = {
      'the overview': '',
      'a run': `runs/${runs[0].runId}`,
      'the pages': 'pages',
      'the memory': 'memory',
    };

    const rounds = await repeat(ROUNDS, async () => {
      const began = performance.now();
      const server = box.cli(['serve', '--port', '0', '--json']);
      const { url } = JSON.parse(String(await once(server.stdout, 'data')));
      const seconds = [(performance.now() - began) / 1000];
      const tab = await browser.newPage();
      for (const path of Object.values(pages)) seconds.push(await secondsToOpen(tab, url + path));
      await tab.close();
      server.kill();
      await server;
      return seconds;
    });
    const [start, ...opens] = rounds[0].map((_, index) => median(rounds.map((seconds) => seconds[index])));
    return [
      { what: `serve starts after ${DAYS} days, median of ${ROUNDS}`, value: start, unit: 's' },
      ...Object.keys(pages).map((name, index) => ({
        what: `first open of ${name}`,
        value: opens[index],
        unit: 's',
        atMost: 1,
      })),
    ];
  } finally {
    await browser.close();
    await box.dispose();
  }
}

async function secondsToOpen(tab, url): Promise<number> {
  const began = performance.now();
  const response = await tab.goto(url);
  if (!response.ok()) throw new Error(`${url} answers with HTTP ${response.status()}.`);
  await tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return (performance.now() - began) / 1000;
}
