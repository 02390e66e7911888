import { expect, test } from 'vitest';
import { daysAgo, growHistory } from './history.js';
import { serve, useBrowser, workspace } from './support.js';

const open = useBrowser();
const CONTROLS = 'a[href], button:enabled, input:not([type=hidden]), summary';

/** Presses Tab until the focus leaves the page. Returns what is wrong on the way. */
async function walk(tab) {
  const unvisited = await tab.evaluateHandle(
    (selector) => new Set([...document.querySelectorAll(selector)].filter((one) => one.checkVisibility())),
    CONTROLS,
  );
  const faults: string[] = [];
  for (let presses = 0; presses < 200; presses++) {
    await tab.keyboard.press('Tab');
    const fault = await unvisited.evaluate((left) => {
      const focused = document.activeElement!;
      if (focused === document.body) return undefined;
      if (!left.delete(focused)) return '';
      const [{ x, y, width, height }] = focused.getClientRects();
      const isSeen = focused.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      const hasRing = getComputedStyle(focused).outlineStyle !== 'none';
      return isSeen && hasRing ? '' : `${isSeen ? 'no ring' : 'out of sight'}: ${focused.outerHTML}`;
    });
    if (fault === undefined) break;
    if (fault) faults.push(fault);
  }
  return [...faults, ...(await unvisited.evaluate((left) => [...left].map((one) => `not reached: ${one.outerHTML}`)))];
}

test.each([
  ['ko', { width: 375, height: 667 }],
  ['en', { width: 1280, height: 720 }],
])(
  'in %s at %j, Tab reaches every control of a year of pages, in sight and with a ring',
  async (language, viewport) => {
    const box = await workspace({ settings: { language, builds: [{ name: 'local', target: 'app' }] } });
    const runs = growHistory(box.root, 365);
    const [aborted, published] = ['aborted', 'published'].map((wanted) =>
      runs.find(({ outcome }) => outcome === wanted),
    );
    const { origin } = await serve(box);
    const tab = await open(origin, { viewport });
    const paths = ['', 'builds', 'pages', 'memory', 'nowhere', `days/${daysAgo(11)}`, `runs/${aborted.runId}`];
    for (const path of [...paths, `pages/${published.page.folder}`]) {
      await tab.goto(`${origin}/${path}`);
      expect(await walk(tab), `/${path}`).toEqual([]);
    }

    await tab.goto(origin);
    for (const key of ['Tab', 'Enter', 'Tab']) await tab.keyboard.press(key);
    expect(await tab.locator('main :focus').count(), 'the first link skips to the content').toBe(1);
  },
);
