// The table of page changes, through each driver of browsers.
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { page } from '../support/sandbox.js';
import { hasChromedriver, openPlaywright, openWebDriver, playOn, scenariosIn } from './drivers.js';
import { EVERY_STEP, EVERY_STEP_APP } from './every-step.js';
import { FAULTS, HARMLESS, pageOf } from './page-changes.js';
import { serve } from './support.js';

const CHANGES = [...HARMLESS, ...FAULTS];
const HEADINGS = { en: 'Feature: Changes\nScenario: One', ko: '# language: ko\n기능: 변경\n시나리오: 하나' };

const pages = new Map(
  Object.entries(EVERY_STEP_APP).map(([file, html]) => [`/${file.replace('index.html', '')}`, html]),
);
let server;

beforeAll(async () => {
  server = await serve((path) => (CHANGES[path.slice(1)] ? pageOf(CHANGES[path.slice(1)]) : pages.get(path)));
});
afterAll(() => server.close());

function playsTheTable(open) {
  const results = new Map();
  const opened: any = {};

  beforeAll(async () => {
    const browser = Object.assign(opened, await open());
    const playRow = async (change, index) => {
      const [scenario] = scenariosIn([HEADINGS[change.language], ...change.steps].join('\n'));
      results.set(change, await playOn(browser, scenario, { url: server.url + index }));
    };
    const inTurn = pLimit(browser.atOnce);
    await Promise.all(CHANGES.map((change, index) => inTurn(playRow, change, index)));
  }, 600_000);
  afterAll(() => opened.close());

  test.each(HARMLESS)('a harmless change: $what', (change: any) => {
    const { failure, heals } = results.get(change);
    expect(failure).toBeUndefined();
    expect([...new Set(heals.map(({ how }) => how))]).toEqual(change.how ? [change.how] : []);
  });

  test.each(FAULTS)('a real fault: $what', (change) => expect(results.get(change).failure).toContain(change.says));

  test('nothing was agreed to, bought or deleted', () => {
    expect(server.requests.filter((path) => path.endsWith('/harm'))).toEqual([]);
  });
  return opened;
}

describe('through Playwright', () => {
  const browser = playsTheTable(openPlaywright);

  describe('what a passing run has seen', () => {
    const [scenario] = scenariosIn(`${HEADINGS.en}\nWhen I fill "Title" with "7"\nAnd I click "Save"`);
    const form = (fields, buttons) =>
      page(`<h1>Task</h1>${fields.map((name) => `<label>${name} <input></label>`).join('')}
        ${buttons.map((name) => `<button>${name}</button>`).join('')}`);
    const run = (html, memory) => (
      pages.set('/form', html),
      playOn(browser, scenario, { url: `${server.url}form`, ...memory })
    );

    test('is never the successor of what it stood beside, not even by an old heal', async () => {
      const { neighbours } = await run(form(['Title', 'Task title'], ['Save', 'Save changes']), { neighbours: [] });
      const heals = [
        { screen: '/form Task', step: 'I click "Save"', how: 'similar', from: 'Save', to: 'Save changes' },
      ];
      const withoutField = await run(form(['Task title'], ['Save']), { neighbours });
      const withoutButton = await run(form(['Title'], ['Save changes']), { neighbours, heals });
      expect(withoutField.failure).toContain('"Task title" (it stood beside the wanted one in a passing run)');
      expect(withoutButton.failure).toContain('"Save changes" (it stood beside');
    });

    test('shows which label is new, and is added to only by news', async () => {
      const { neighbours } = await run(form(['Title'], ['Save', 'Help']), { neighbours: [] });
      expect(await run(form(['Title'], ['Save', 'Help']), { neighbours })).toEqual({ heals: [] });
      const renamed = await run(form(['Task title'], ['Save changes', 'Help']), { neighbours });
      expect([renamed.failure, ...renamed.heals.map(({ to }) => to)]).toEqual([
        undefined,
        'Task title',
        'Save changes',
      ]);
    });

    test('holds only on its own platform, as a heal does', async () => {
      const heal = { screen: '/form Task', step: 'I click "Save"', how: 'person', from: 'Save', to: 'Keep' };
      const on = (platform) => run(form(['Title'], ['Keep']), { platform, heals: [{ ...heal, platform: 'ios' }] });
      expect([(await on('ios')).failure, (await on('web')).failure]).toEqual([
        undefined,
        expect.stringContaining('not found'),
      ]);
    });
  });
});

describe.runIf(hasChromedriver)('through WebDriver', () => {
  const browser = playsTheTable(openWebDriver);

  const isPortable = ({ steps }) => !steps.some(({ text }) => /log(ged )?in/.test(text));
  const scenarios = scenariosIn(EVERY_STEP.replace(/.*status 404\n/, '    When I go back\n')).filter(isPortable);
  test.each(scenarios)('every step: $name', async (scenario) => {
    const plan = { url: server.url, timeoutMs: 5000, variables: { APP_PASSWORD: 'fifteen letters' } };
    expect(await playOn(browser, scenario, plan)).toEqual({ heals: [] });
  });
});
