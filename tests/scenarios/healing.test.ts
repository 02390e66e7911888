// The table of page changes, played in one browser. Playwright Test would start another after each fault.
import { chromium } from 'playwright';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ensureBrowser } from '../../gate/browser/install.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { browserOptions, builtUrl } from '../../scenarios/playwright/launch.js';
import { bindSteps } from '../../scenarios/steps/bind.js';
import { FAULTS, HARMLESS, pageOf } from './page-changes.js';
import { serve } from './support.js';

const CHANGES = [...HARMLESS, ...FAULTS];
const HEADINGS = { en: 'Feature: Changes\nScenario: One', ko: '# language: ko\n기능: 변경\n시나리오: 하나' };

const results = new Map();
let server, browser;

async function playOn(change) {
  const { play } = await import(builtUrl('worker/play.js'));
  const { drivePage } = await import(builtUrl('playwright/driver.js'));
  const [{ scenarios }] = bindSteps([
    parseFeature([HEADINGS[change.language], ...change.steps].join('\n'), 'a.feature'),
  ]);
  const plan = {
    url: server.url + CHANGES.indexOf(change),
    scope: server.url,
    timeoutMs: 500,
    frozen: false,
    heals: [],
  };
  const result: any = { heals: [] };
  const info = { annotations: [], setTimeout() {}, attach: (_, { body }) => Object.assign(result, JSON.parse(body)) };
  const page = await browser.newPage();
  page.setDefaultTimeout(5000);
  page.setDefaultNavigationTimeout(60_000);
  await play(scenarios[0], 'a.feature', plan, drivePage(page, plan), info, (_, step) => step()).catch(
    ({ message }) => (result.failure = message),
  );
  await page.close();
  results.set(change, result);
}

beforeAll(async () => {
  server = await serve((path) => CHANGES[path.slice(1)] && pageOf(CHANGES[path.slice(1)]));
  browser = await chromium.launch(browserOptions(await ensureBrowser(), server)!.launchOptions);
  const inTurn = pLimit(3);
  await Promise.all(CHANGES.map((change) => inTurn(playOn, change)));
}, 600_000);

afterAll(async () => (await browser.close(), server.close()));

describe('a harmless change', () => {
  test.each(HARMLESS)('$what', (change: any) => {
    const { failure, heals } = results.get(change);
    expect(failure).toBeUndefined();
    expect([...new Set(heals.map(({ how }) => how))]).toEqual(change.how ? [change.how] : []);
  });
});

describe('a real fault', () => {
  test.each(FAULTS)('$what', (change) => {
    expect(results.get(change).failure).toContain(change.says);
  });
});

test('nothing was agreed to, bought or deleted', () => {
  expect(server.requests.filter((path) => path.endsWith('/harm'))).toEqual([]);
});
