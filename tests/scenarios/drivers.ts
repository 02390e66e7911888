// Browsers to play scenarios on in this process. Playwright Test would start another after each fault.
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { chromium } from 'playwright';
import { findProgram } from '../../config/programs.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { browserOptions, builtUrl } from '../../scenarios/playwright/launch.js';
import { bindSteps } from '../../scenarios/steps/bind.js';
import { NEIGHBOURS } from '../../scenarios/worker/plan.js';

export const hasChromedriver = findProgram('chromedriver', process.env.PATH) !== undefined;

/** Each lends `work` the maker of a driver, on a fresh page. */
export async function openPlaywright() {
  const { drivePage } = await import(builtUrl('playwright/driver.js'));
  const browser = await chromium.launch(browserOptions(await ensureBrowser(), { url: '' } as any)!.launchOptions);
  return {
    atOnce: 3,
    async use(plan, work) {
      const page = await browser.newPage();
      page.setDefaultTimeout(5000);
      page.setDefaultNavigationTimeout(60_000);
      return work(drivePage(page, plan)).finally(() => page.close());
    },
    close: () => browser.close(),
  };
}

/** Chromedriver, or with WEBDRIVER_URL a server that takes empty capabilities, as WebKit's does. */
export async function openWebDriver() {
  const { BrowserDriver } = await import(builtUrl('webdriver/browser.js'));
  const { client, close } = await openSession();
  const session = { client, device: 'browser', capabilities: client.capabilities, platform: { name: 'web' } };
  return { atOnce: 1, use: (_, work) => work((dialogs) => new BrowserDriver(session, dialogs)), close };
}

export async function startChromedriver() {
  const server = execa('chromedriver', ['--port=0'], { reject: false, buffer: false });
  const lines = createInterface(server.stdout!);
  const capabilities = {
    'goog:chromeOptions': { binary: await ensureBrowser(), args: ['--headless', '--no-sandbox', '--disable-gpu'] },
  };
  const close = () => void server.kill();
  for await (const line of lines) {
    const [, port] = /successfully on port (\d+)/.exec(line) ?? [];
    if (port) return { url: `http://127.0.0.1:${port}`, capabilities, close };
  }
  throw new Error(`chromedriver did not start: ${(await server).shortMessage}`);
}

export async function openSession() {
  Object.assign(process.env, { WDIO_LOG_LEVEL: 'silent', DISABLE_WEBDRIVERIO_DEPRECATION_WARNINGS: '1' });
  const { default: WebDriver } = await import('webdriver');
  const { WEBDRIVER_URL: url } = process.env;
  const server = url ? { url, capabilities: {}, close() {} } : await startChromedriver();
  const client = await WebDriver.newSession({
    ...{ hostname: '127.0.0.1', port: Number(new URL(server.url).port), logLevel: 'silent', connectionRetryCount: 0 },
    capabilities: { ...server.capabilities, unhandledPromptBehavior: 'ignore', 'wdio:enforceWebDriverClassic': true },
  });
  return { client, close: () => client.deleteSession().finally(server.close) };
}

export const scenariosIn = (gherkin) => bindSteps([parseFeature(gherkin, 'a.feature')])[0].scenarios;

/** Gives its failure, its heals and the neighbours that it would add. */
export async function playOn(browser, scenario, given) {
  const { play } = await import(builtUrl('worker/play.js'));
  const plan = { scope: new URL('/', given.url).href, timeoutMs: 500, frozen: false, heals: [], ...given };
  const result: any = { heals: [] };
  const attach = (name, { body }) =>
    Object.assign(result, name === NEIGHBOURS ? { neighbours: JSON.parse(body) } : JSON.parse(body));
  const info = { annotations: [], setTimeout() {}, attach };
  await browser
    .use(plan, (makeDriver) => play(scenario, 'a.feature', plan, makeDriver, info, (_, step) => step()))
    .catch(({ message }) => (result.failure = message));
  return result;
}
