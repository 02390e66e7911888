// The dashboard in a real browser, with real runs behind its buttons.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { answer, idea, isWindows, LIGHT_PAGE, page, THROWING_PAGE, until, writes } from '../support/sandbox.js';
import { clientOf, serve, useBrowser, workspace } from './support.js';

const open = useBrowser();

const COSTLY = idea('Voice Clone', { paidTech: ['a speech API'] });
COSTLY.scores = { ...COSTLY.scores, novelty: 5 };

const press = (tab, name) => tab.getByRole('button', { name, exact: true }).click();
const untilState = (tab, state) => tab.locator('#state .badge', { hasText: state }).waitFor();
/** As "Done: Pick an idea". */
const phasesOf = async (tab) =>
  await tab
    .locator('.phase')
    .evaluateAll((all) =>
      all.map((one) => `${one.querySelector('.unseen').textContent}${one.querySelector('.title').textContent}`),
    );
const untilPhase = (tab, phase) => until(async () => (await phasesOf(tab)).includes(phase));
const isLoaded = (image) => image.evaluate((one) => one.decode().then(() => one.naturalWidth > 0));

test('from pressing Run to the last step, by keyboard on a phone', async () => {
  const box = await workspace();
  const release = box.hold('generate');
  const { url, ask } = await serve(box);
  const tab = await open(url, { viewport: { width: 375, height: 667 } });
  const faults = [];
  tab.on('pageerror', (error) => faults.push(error)).on('console', (message) => faults.push(message.text()));

  while ((await tab.evaluate(() => document.activeElement.innerText)) !== 'Run') await tab.keyboard.press('Tab');
  await tab.keyboard.press('Enter');
  await tab.waitForURL(/\/runs\//);
  await untilPhase(tab, 'Running: Build the page');
  expect(await phasesOf(tab)).toEqual(['Done: Recall earlier days', 'Done: Pick an idea', 'Running: Build the page']);

  // What the reader has unfolded and focused must outlast every update.
  await tab.locator('summary', { hasText: 'Pick an idea' }).press('Enter');
  release();
  await untilState(tab, 'Published');
  expect((await phasesOf(tab)).slice(2)).toEqual(
    ['Build the page', 'Check the source', 'Try it in a browser', 'Publish', 'Write a critique', 'Tell Telegram'].map(
      (name) => `Done: ${name}`,
    ),
  );
  expect(await tab.locator('details[open] > summary:focus').innerText()).toContain('Pick an idea');
  expect(await tab.locator('#critique p').innerText()).toBe('It is plain.');
  expect(await isLoaded(tab.getByAltText('On a phone'))).toBe(true);

  const [{ runId, date }] = box.history();
  expect(box.telegram.headlines()).toEqual([`🧪 demo ${date}`]);
  const described = JSON.parse((await ask(`/api/runs/${runId}`)).text);
  expect(described).toMatchObject({ runId, state: 'published', findings: [] });
  expect(described.stages.at(-1)).toEqual({ name: 'notify', state: 'passed', ms: expect.any(Number) });

  await tab.getByRole('link', { name: 'View the page' }).click();
  expect(await tab.frameLocator('iframe').locator('h1').innerText()).toBe('Light');
  expect(faults).toEqual([]);
});

test('a run from a scheduler shows up live, and its pause is resumed and its abort recovered by buttons', async () => {
  const broken = LIGHT_PAGE.replace('</html>', '<script>let = ;</script></html>');
  const script = { pick: [answer(COSTLY, idea())], generate: [writes(broken)], repair: [writes(LIGHT_PAGE)] };
  const box = await workspace({ script });
  const release = box.hold('pick');
  const { url, order } = await serve(box);
  const tab = await open(url);

  const scheduled = box.cli(['run']);
  await tab.locator('#notices', { hasText: 'Pick an idea' }).waitFor();
  expect(await tab.getByRole('button', { name: 'Run', exact: true }).isDisabled()).toBe(true);
  expect((await order({ command: 'run' })).status).toBe(409);
  release();
  expect((await scheduled).exitCode).toBe(3);

  await press(tab, 'Resume with the free idea');
  await untilState(tab, 'Aborted');
  expect(await phasesOf(tab)).toContain('Failed: Check the source');
  await press(tab, 'Recover');
  await untilState(tab, 'Published');
  expect(await tab.locator('h1').innerText()).toBe('Bright Maze');
  expect(box.history().map(({ outcome }) => outcome)).toEqual(['paused', 'aborted', 'published']);
  expect(box.telegram.messages).toHaveLength(3);

  await tab.getByRole('link', { name: box.history()[1].runId }).click();
  await untilState(tab, 'Aborted');
  expect(await tab.getByRole('button', { name: 'Recover' }).count()).toBe(0);
  const [rejected] = await Promise.all([
    tab.context().waitForEvent('page'),
    tab.getByRole('button', { name: 'Try this version' }).click(),
  ]);
  expect([await rejected.locator('h1').innerText(), await rejected.evaluate(() => window.origin)]).toEqual([
    'Light',
    'null',
  ]);
});

test('the gate and the scenarios run on a build, and each step arrives while the next still waits', async () => {
  let status = 'Loading';
  const app = page(`<button onclick="ask()">Load</button><output></output><script>
    const ask = async () => (document.querySelector('output').value = await (await fetch('/status')).text(), setTimeout(ask, 300));
  </script>`);
  const staging = createServer(({ url }, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(url === '/status' ? status : app),
  );
  await once(staging.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => staging.close().closeAllConnections());
  const builds = [
    { name: '--local', target: 'app' },
    { name: 'staging', target: `http://127.0.0.1:${(staging.address() as any).port}/`, features: ['load.feature'] },
  ];
  const box = await workspace({ settings: { builds, scenarios: { timeoutSeconds: 100 } } });
  box.write('app/index.html', THROWING_PAGE);
  box.write(
    'load.feature',
    'Feature: Load\nScenario: It loads\nGiven I open "/"\nWhen I click "Load"\nThen I see "Ready"',
  );
  const { url } = await serve(box);
  const tab = await open(`${url}builds`);

  await tab.getByRole('region', { name: '--local' }).getByRole('button', { name: 'Run the gate' }).click();
  await untilState(tab, 'Failed');
  expect(await tab.locator('.steps li').count()).toBeGreaterThan(0);
  expect(await tab.locator('#findings').innerText()).toMatch(/page-error[^]*missing is not defined/);
  expect(await isLoaded(tab.getByAltText('The page at the fault').first())).toBe(true);

  await tab.goto(`${url}builds`);
  await press(tab, 'Run the scenarios');
  await tab.locator('.steps li', { hasText: 'I see "Ready"' }).waitFor();
  expect(await tab.locator('.steps li').allTextContents()).toEqual([
    'Done: Given I open "/"',
    'Done: When I click "Load"',
    'Running: Then I see "Ready"',
  ]);
  status = 'Ready';
  await untilState(tab, 'Passed');
  expect(await phasesOf(tab)).toEqual(['Done: It loads']);
  expect([box.history(), box.telegram.messages]).toEqual([[], []]);
});

test.skipIf(isWindows)('killing the dashboard and its whole group harms no run, and the page says so', async () => {
  const box = await workspace({ script: { pick: [answer(COSTLY)] } });
  const release = box.hold('pick');
  const server = box.cli(['serve', '--port', '0', '--json'], { detached: true });
  const { url, order } = clientOf(JSON.parse(String(await once(server.stdout, 'data'))).url);
  const { page: address } = JSON.parse((await order({ command: 'run' })).text);
  const tab = await open(new URL(address, url).href);
  await untilPhase(tab, 'Running: Pick an idea');

  process.kill(-server.pid, 'SIGKILL');
  await tab.getByText('The dashboard is not answering').waitFor();
  release();
  await until(() => box.history().length > 0 && box.processes().length === 0);
  const [{ outcome, date }] = box.history();
  expect([outcome, box.telegram.headlines()]).toEqual(['paused', [`⏸️ demo ${date} paused`]]);

  await serve(box, { port: Number(new URL(url).port) });
  await untilState(tab, 'Paused');
  expect(await tab.getByText('The dashboard is not answering').isHidden()).toBe(true);
});
