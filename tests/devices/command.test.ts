// Devices through the command line: the stand-in for phones, and a real chromedriver.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { scenarios as mcpScenarios } from '../../mcp/scenarios.js';
import { serve } from '../dashboard/support.js';
import { hasChromedriver, startChromedriver } from '../scenarios/drivers.js';
import { feature, QUICK, scenario, withJson } from '../scenarios/support.js';
import { sandbox } from '../support/fixtures.js';
import { isWindows, jsonLines, until } from '../support/sandbox.js';
import { CAPABILITIES, startStandIn } from './stand-in.js';

const KEY = 'k3yOfTheCloud9876';
const SAVES = ['When I fill "Name" with "Ada"', 'And I tap "Save"', 'Then I see "Saved Ada"'];
const FAILS = scenario('Fails', 'Then I see "Nothing like this"');

async function phone(options = {}) {
  const standIn = await startStandIn(options);
  onTestFinished(standIn.close);
  return standIn;
}

/** A workspace whose browser does not exist, since devices must need none. */
async function workspace(scenarios, ...written) {
  const box = await sandbox({ settings: { scenarios: { ...QUICK.scenarios, ...scenarios } } });
  box.env.CYCLEGATE_BROWSER = box.path('no-browser');
  box.write('a.feature', feature(...written));
  box.write('android.json', JSON.stringify(CAPABILITIES.android));
  return box;
}

const on = (url, ...more) => [
  'scenarios',
  'run',
  'a.feature',
  '--webdriver',
  url,
  '--capabilities',
  'android.json',
  ...more,
];

test.skipIf(!hasChromedriver)(
  'the features of the shop pass through chromedriver, and JUnit names the device',
  async () => {
    const [box, server] = [await workspace({ timeoutSeconds: 5 }), await startChromedriver()];
    onTestFinished(server.close);
    box.write('chrome.json', JSON.stringify({ browserName: 'chrome', ...server.capabilities }));
    const shop = join(packageRoot, 'examples/shop');
    const { exitCode, stderr, coverage } = await withJson(box, [
      ...['scenarios', 'run', join(shop, 'features'), '--target', join(shop, 'app')],
      ...['--webdriver', server.url, '--capabilities', 'chrome.json', '--reporter', 'junit', '--report', 'out'],
    ]);
    expect(exitCode, stderr).toBe(0);
    expect(coverage).toMatchObject({ passed: coverage.scenarios, heals: 0 });
    expect(box.read('out/junit.xml').match(/<property name="device" value="chrome"/g)).toHaveLength(coverage.passed);
    expect(box.read('out/junit.xml')).toContain('Ordering (chrome) › The cart survives a reload');
  },
);

test('scenarios spread over like devices, run once in each group, and their shards merge', async () => {
  // Neither Android opens a session until both have been asked for one.
  let asked = 0;
  const before = async (route) => void (route === 'POST /session' && ++asked && (await until(() => asked >= 2)));
  const [pixel, galaxy, iphone] = [await phone({ before }), await phone({ before }), await phone()];
  const devices = {
    pixel: { url: pixel.url, capabilities: 'android.json' },
    갤럭시: { url: galaxy.url, capabilities: CAPABILITIES.android },
    iphone: { url: iphone.url, capabilities: CAPABILITIES.ios },
  };
  const box = await workspace(
    { devices },
    FAILS,
    `@android\n${scenario('Saves', ...SAVES)}`,
    `@web\n${scenario('Reloads', 'When I reload the page')}`,
    `@ios\n${scenario('Heals', 'When I tap "Save it"', 'Then I see "Saved"')}`,
  );
  const shard = (n) =>
    box.cli(['scenarios', 'run', 'a.feature', '--device', 'all', '--shard', `${n}/2`, '--report', 'out']);
  const [first, second] = [await shard(1), await shard(2)];
  expect([first.exitCode, second.exitCode], first.stderr + second.stderr).toEqual([1, 1]);
  expect(second.stdout).toMatch(/✗ \[iphone\] Fails[^]*✓ \[iphone\] Heals[^]*1 left out by a tag/);
  expect([pixel, galaxy, iphone].map((one) => [one.phones.length, one.mostOpenSessions, one.openSessions])).toEqual([
    [1, 1, 0],
    [1, 1, 0],
    [2, 1, 0],
  ]);
  expect(jsonLines(box.read('memory/heals.jsonl'))).toMatchObject([{ platform: 'ios', to: 'Save' }]);

  const merged = await withJson(box, ['scenarios', 'merge', 'out', '--reporter', 'junit', '--report', 'all']);
  const android = expect.stringMatching(/^(pixel|갤럭시)$/);
  expect(merged.scenarios.map(({ name, device, status }) => [name, device, status])).toEqual([
    ['Fails', android, 'failed'],
    ['Fails', 'iphone', 'failed'],
    ['Saves', android, 'passed'],
    ['Heals', 'iphone', 'passed'],
  ]);
  expect(merged.findings[1]).toMatchObject({ device: 'iphone', message: expect.stringMatching(/^\[iphone\] Fails/) });
  expect(existsSync(merged.findings[1].screenshot)).toBe(true);
  expect(box.read('all/junit.xml')).toContain('<property name="device" value="갤럭시"');
});

test('a server that dies is exit 2 and no failed scenario, and no key or typed value is in any report', async () => {
  let typings = 0;
  const cloud = await phone({
    credentials: `ada:${KEY}`,
    before(route) {
      if (route.endsWith('/value') && ++typings === 1) throw new Error(`Cannot type "pin 77" for ${KEY}`);
      return typings === 2 ? 'die' : undefined;
    },
  });
  const types = (name) => scenario(name, 'When I fill "Password" with the variable "PIN"');
  const box = await workspace({ env: ['PIN'] }, types('Refused'), types('Cut off'), types('Never begun'));
  const url = cloud.url.replace('//', `//ada:${KEY}@`);
  const flags = on(url, '--reporter', 'junit,json,list', '--shard', '1/1', '--report', 'out');
  const { exitCode, stdout, stderr } = await box.cli(flags, { env: { PIN: 'pin 77' } });
  expect(exitCode).toBe(2);
  const words = `android: The WebDriver server at ${cloud.url.slice(0, -1)} stopped answering`;
  expect(stderr).toContain(words);
  expect(box.read('out/junit.xml')).toMatch(
    /tests="3" failures="0" skipped="2" errors="1"[^]*Cannot type "\[PIN\]" for \[key\]/,
  );
  for (const secret of [KEY, btoa(`ada:${KEY}`), 'pin 77'])
    expect([...box.filesHolding(secret), (stdout + stderr).includes(secret)]).toEqual([false]);

  const merged = await box.cli(['scenarios', 'merge', 'out', '--reporter', 'dot']);
  expect([merged.exitCode, merged.stderr]).toEqual([2, expect.stringContaining(words)]);
  const again = await box.cli(on(url));
  expect([again.exitCode, again.stderr]).toEqual([2, expect.stringContaining('does not answer: ECONNREFUSED')]);
});

test.skipIf(isWindows)('Ctrl-C closes an open session, and one that is still being opened', async () => {
  let [asked, isTold] = [0, false];
  const grid = await phone({
    before: async (route) => void (route === 'POST /session' && ++asked === 2 && (await until(() => isTold))),
  });
  const box = await workspace({}, ...['A', 'B', 'C'].map((name) => scenario(name, 'When I wait 60 seconds')));
  const running = box.cli(on(grid.url, '--workers', '2'), { detached: true });
  running.stderr.on('data', (chunk) => (isTold ||= String(chunk).includes('is still opening a session')));
  await until(() => asked === 2 && grid.openSessions === 1);
  process.kill(-running.pid, 'SIGINT');
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('The run was stopped.') });
  expect([grid.phones.length, grid.openSessions, box.processes()]).toEqual([2, 0, []]);
});

test('a user with only a native app has a watch, a doctor, a dashboard and an MCP tool that name the device', async () => {
  const pixel = await phone({ credentials: `ada:${KEY}` });
  const devices = {
    pixel: { url: pixel.url.replace('//', '//ada:${CLOUD}@'), capabilities: 'android.json' },
    wrong: { url: pixel.url.replace('//', `//ada:${KEY}@`), capabilities: { platformName: 'Android' } },
  };
  const features = ['wrong', 'pixel'].map((name) => ({ path: 'a.feature', devices: [name] }));
  const box = await workspace({ devices, features }, FAILS);
  box.setEnv({ ...box.telegram.env, CLOUD: KEY });

  expect(await box.run()).toMatchObject({ outcome: 'aborted', watch: { targets: ['wrong', 'pixel'] } });
  expect(box.telegram.messages.map(({ text }) => text)).toEqual([
    expect.stringMatching(/could-not-check \(wrong\).*refused a session[^]*scenario \(pixel\): \[pixel\] Fails/),
  ]);

  const doctor = await box.cli(['doctor', '--json']);
  expect(
    jsonLines(doctor.stdout).filter(({ check, status }) => /device/.test(check) || status === 'error'),
  ).toMatchObject([
    { status: 'ok', detail: expect.stringContaining('pixel') },
    { status: 'error', detail: expect.stringContaining('Could not find a driver') },
  ]);

  expect((await box.cli(['check', 'pixel', '--scenarios'])).exitCode).toBe(1);
  const [dashboard, id] = [await serve(box), box.list('logs').find((name) => name.startsWith('check-'))];
  expect((await dashboard.ask(`/runs/${id}`)).text).toMatch(/Fails<\/span>\s*<code>pixel<\/code>/);
  expect(await dashboard.filesOn(`/runs/${id}`)).toContainEqual(expect.stringContaining('failed-on-pixel.png'));

  const answer = await mcpScenarios(
    { gherkin: feature(scenario('Saves', ...SAVES)), devices: ['pixel'] },
    { workspace: box.root },
  );
  expect(answer).toMatchObject({ target: 'pixel', verdict: 'pass' });
  expect([pixel.openSessions, box.filesHolding(KEY).sort()]).toEqual([0, ['.env', 'cyclegate.config.json']]);
});

test.skipIf(isWindows)('a watch that is stopped, and so killed, leaves no session', async () => {
  const pixel = await phone();
  const devices = { pixel: { url: pixel.url, capabilities: 'android.json' } };
  const features = [{ path: 'a.feature', devices: ['pixel'] }];
  const box = await workspace({ devices, features }, scenario('Waits', 'When I wait 60 seconds'));
  const running = box.cli(['run']);
  await until(() => pixel.openSessions === 1);
  running.kill('SIGTERM');
  expect((await running).exitCode).toBe(4);
  await until(() => pixel.openSessions === 0, 30_000);
  expect(pixel.requests.at(-1)?.route).toBe('DELETE /session');
});
