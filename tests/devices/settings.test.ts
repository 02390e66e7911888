import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deviceSuitesOf, isWatching } from '../../config/device-settings.js';
import { mask } from '../../config/secrets.js';
import { parseSettings } from '../../config/settings-file.js';
import { openWorkspace } from '../../config/workspace.js';
import { deviceOf, namedDevices } from '../../scenarios/devices/device.js';
import { checkFit } from '../../scenarios/devices/fit.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { groupsOf } from '../../scenarios/groups.js';
import { bindSteps } from '../../scenarios/steps/bind.js';
import { devicesOf } from '../../cli/scenarios/devices.js';
import { withFingerprints } from '../../targets/fingerprints.js';
import { feature, scenario } from '../scenarios/support.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';

const LOCAL = 'http://127.0.0.1:4723';
const KEY = 'k3yOfTheCloud9876';

const device = (capabilities, url = LOCAL, env = {}) => deviceOf({ url, capabilities, sessions: 1 }, '.', env);
const fileWith = (content) => join(folderWith({ 'caps.json': content }), 'caps.json');
const workspaceWith = (scenarios) =>
  openWorkspace(folderWith({ 'cyclegate.config.json': JSON.stringify({ scenarios }) }), {});

test.for<[object, string]>([
  [{}, 'web browser browser'],
  [{ browserName: 'Chrome', platformName: 'linux' }, 'web browser chrome'],
  [{ platformName: 'linux', 'appium:automationName': 'Chromium' }, 'web browser browser'],
  [{ platformName: 'Android', browserName: '' }, 'android app android'],
  [{ platformName: 'iOS', browserName: 'Safari' }, 'ios browser safari on ios'],
  [{ platformName: 'Fake', 'appium:app': 'app.xml' }, 'fake app fake'],
  [{ platformName: 'Mac', 'appium:options': { bundleId: 'a.b' } }, 'mac app mac'],
  [{ 'LT:Options': { platformName: 'ios', app: 'lt://APP' } }, 'ios app ios'],
  [{ alwaysMatch: { 'appium:app': 'a.apk' }, firstMatch: [{ platformName: 'Android' }] }, 'android app android'],
  [{ capabilities: { alwaysMatch: { platformName: 'iOS' } } }, 'ios app ios'],
])('%j is %s', ([capabilities, expected]) => {
  const { platform, group } = device(capabilities);
  expect(`${platform.name} ${platform.driver} ${group}`).toBe(expected);
});

test("the user's own capabilities win over the usual ones, wherever they stand", () => {
  expect(device({}).capabilities.alwaysMatch).toMatchObject({ unhandledPromptBehavior: 'ignore' });
  const own = {
    alwaysMatch: { timeouts: { script: 1 }, 'appium:options': { newCommandTimeout: 5 } },
    firstMatch: [{ unhandledPromptBehavior: 'dismiss' }],
  };
  expect(device(own).capabilities).toEqual(own);
});

test.for(Object.entries(AS_SAVED))('a file of capabilities is read in %s', ([, save]) => {
  const text = '{\n  // mine\n  "platformName": "Android",\n  "appium:deviceName": "갤럭시",\n}\n';
  expect(device(fileWith(save(text)))).toMatchObject({ name: '갤럭시', group: 'android' });
});

test.for<[string, () => unknown]>([
  ['does not exist', () => device('none.json')],
  ['is not valid JSON', () => device(fileWith(`{"accessKey": ${KEY}}`))],
  ['does not hold one JSON object', () => device(fileWith('[{}]'))],
  ['text in place of a file', () => device(`{"accessKey": "${KEY}"}`)],
  ['not in the shape of W3C', () => device({ alwaysMatch: {}, platformName: 'iOS' })],
  ['more than one platform', () => device({ firstMatch: [{ platformName: 'iOS' }, { platformName: 'Android' }] })],
  ['levels deep', () => device(fileWith(`${'{"a":'.repeat(99)}1${'}'.repeat(99)}`))],
  ['not a valid URL', () => device({}, `ada:${KEY}@hub.example`)],
  ['not a valid URL', () => device({}, `https://ada:12/${KEY}@hub.example`)],
  ['The variable CLOUD_KEY is not set', () => device({ 'a:key': '${CLOUD_KEY}' })],
  ['no device "pixl"', () => namedDevices(['pixl'], workspaceWith({ devices: { pixel: { url: LOCAL } } }))],
  ['The settings name no device.', () => namedDevices(['all'], workspaceWith({}))],
  ['no comma', () => workspaceWith({ devices: { 'a,b': { url: LOCAL } } })],
  ['needs a server', () => devicesOf({ capabilities: 'a.json' }, workspaceWith({}))],
  ['does not go with', () => devicesOf({ device: 'a', webdriver: LOCAL }, workspaceWith({}))],
  ['--trace cannot apply', () => devicesOf({ webdriver: LOCAL, trace: true }, workspaceWith({}))],
  ['--headed cannot apply', () => devicesOf({ webdriver: LOCAL, headed: true }, workspaceWith({}))],
  ['has no target to open', () => checkFit([device({})], undefined, false)],
  ['cannot send the login', () => checkFit([device({})], { url: LOCAL, login: {} } as any, false)],
])('it is refused, and no key is quoted: %s', ([words, attempt]) => {
  expect(attempt).toThrow(words);
  expect(attempt).not.toThrow(KEY);
});

test.for<[string, object?]>([
  [`https://ada:${KEY}@hub.example/wd/hub`],
  [`https://${KEY}@hub.example`],
  [`https://hub.example/wd/hub?region=eu&access_token=${KEY}`],
  [`https://hub.example/v0/${KEY}/wd/hub`],
  [LOCAL, { 'bstack:options': { userName: 'ada', accessKey: KEY } }],
  [LOCAL, { firstMatch: [{ 'sauce:options': { accessKey: KEY } }] }],
  [LOCAL, { 'perfecto:options': { securityToken: KEY } }],
  [LOCAL, { 'appium:app': `https://builds.example/a.apk?token=${KEY}` }],
])('the key of %s %j is a secret of the workspace', ([url, capabilities = {}]) => {
  const workspace = workspaceWith({
    devices: { cloud: { url, capabilities: fileWith(JSON.stringify(capabilities)) } },
  });
  expect(mask(`ada said ${KEY} in eu`, workspace.secrets)).toBe('ada said [key] in eu');
  expect(namedDevices(['cloud'], workspace)[0].address).not.toContain(KEY);
});

test('any password from .env reaches the server whole, and is masked in each spelling', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (tail) => {
      const value = `pass${tail}`;
      const { authorization = '', address, secrets } = device({}, 'https://ada:${P}@hub.example/wd/hub', { P: value });
      expect(Buffer.from(authorization.slice(6), 'base64').toString()).toBe(`ada:${value}`);
      expect(address).toBe('https://hub.example/wd/hub');
      for (const said of [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1), authorization.slice(6)])
        expect(mask(said, secrets)).toMatch(/^\[\w+\]$/);
    }),
    SEEDED,
  );
});

test("a phone or a cloud is warned of a target on loopback, and any browser of the target's login", () => {
  const browsers = [
    device({}),
    device({ platformName: 'iOS', browserName: 'Safari' }),
    device({}, 'https://a.example'),
  ];
  expect(checkFit(browsers, { url: 'http://127.0.0.1:5000/' } as any, true).map(({ en }) => en)).toEqual([
    expect.stringContaining('begin logged out'),
    expect.stringContaining('safari on ios may not reach'),
    expect.stringContaining('browser may not reach'),
  ]);
});

test("tags and steps are held against Cyclegate's own browser too", () => {
  const bound = (...scenarios) => bindSteps([parseFeature(feature(...scenarios), 'a.feature')]);
  const native = scenario('Native', 'When I swipe left');
  const { groups, leftOut } = groupsOf(bound(`@ios\n${native}`, scenario('Any', 'When I tap "Go"')), undefined);
  expect([groups[0].features[0].scenarios.map(({ name }) => name), leftOut]).toEqual([['Any'], 1]);
  expect(() => groupsOf(bound(native), undefined)).toThrow('cannot run on Chromium');
  expect(() => groupsOf(bound(`@ios\n${native}`), [device({ platformName: 'Android' })])).toThrow(
    'No scenario is meant for android',
  );
});

test('features for the same devices are one suite, and make a run a watch', () => {
  const features = [{ path: 'a', devices: ['all'] }, 'b', { path: 'c', devices: ['all'] }];
  const settings = parseSettings({ scenarios: { features } }, 'settings');
  expect(deviceSuitesOf(settings)).toEqual([{ name: 'all devices', devices: ['all'], paths: ['a', 'c'] }]);
  expect([isWatching(settings), isWatching(parseSettings({ scenarios: { features: ['b'] } }, ''))]).toEqual([
    true,
    false,
  ]);
});

test('a fault is the same on another device of its group, and another in another group', () => {
  const on = (device, group) => {
    const finding = { rule: 'scenario', message: `[${device}] Save: I tap: No.`, steps: ['I tap'], device, group };
    return withFingerprints([finding as any])[0].fingerprint;
  };
  expect(on('pixel', 'android')).toBe(on('galaxy', 'android'));
  expect(on('pixel', 'android')).not.toBe(on('iphone', 'ios'));
});
