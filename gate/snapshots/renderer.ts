// What draws the pictures. Another browser, system or set of fonts draws the same page with other pixels.
import type { Browser } from 'playwright';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { digestOf, type Renderer } from './manifest.js';

const FAMILIES = [
  'serif',
  'sans-serif',
  'monospace',
  'system-ui',
  'Arial',
  'Helvetica',
  'Georgia',
  'Segoe UI',
  'Roboto',
];
const TEST_CARD = `<!doctype html><button>Button</button><input value="Field"><input type="checkbox" checked>
${FAMILIES.map((family) => `<p style="font-family: ${family}">Sphinx <b>of</b> <i>quartz</i> 0123 한글 漢字 ★ 🙂`).join('')}`;

const known = new WeakMap<Browser, Renderer>();

export async function rendererOf(browser: Browser): Promise<Renderer> {
  const renderer = known.get(browser) ?? {
    browser: `Chromium ${browser.version()}`,
    platform: `${process.platform} ${process.arch}`,
    testCard: digestOf(await drawTestCard(browser)),
  };
  known.set(browser, renderer);
  return renderer;
}

/** Undefined if they are the same. */
export function describeMismatch(then: Renderer, now: Renderer): Text | undefined {
  const nameOf = ({ browser, platform }: Renderer) => say.snapshots.renderer(browser, platform);
  const [was, is] = [nameOf(then), nameOf(now)];
  if (was.en !== is.en) return say.snapshots.otherBrowser(was, is);
  if (then.testCard === now.testCard) return undefined;
  return say.snapshots.otherFonts(was);
}

async function drawTestCard(browser: Browser): Promise<Buffer> {
  const page = await browser.newPage({ viewport: { width: 400, height: 400 } });
  try {
    await page.setContent(TEST_CARD);
    return await page.screenshot();
  } finally {
    await page.close();
  }
}
