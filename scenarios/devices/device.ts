// The devices of a run: which were chosen, what platform each is, and which are alike.
import type { DeviceSettings } from '../../config/device-settings.js';
import { isObject, readEndpoint, type Capabilities, type Endpoint } from '../../config/endpoint.js';
import { chooseFrom, UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { joined } from '../../language/text.js';
import type { Platform } from '../steps/platforms.js';

export interface Device extends Endpoint {
  name: string;
  /** The server's URL as it may be shown. */
  address: string;
  platform: Platform;
  /** Like devices share a group, as `android`, `ios` or `safari`. A scenario runs once in each. */
  group: string;
  /** How many it takes at once. */
  sessions: number;
}

const PHONES = ['android', 'ios'];
const NAMES_AN_APP = ['app', 'appPackage', 'bundleId'];
/** Shorter than the time after which a step counts as hung, so that a hung page gets an answer from its server. */
const PAGE_MS = 30_000;
/** Appium's own 60 s would end a session while a step waits for the agent or a person. */
const IDLE_SECONDS = 600;

/** Those of the settings with these names. */
export function namedDevices(names: string[], { root, env, settings }: Workspace<'scenarios'>): Device[] {
  const known = new Map(Object.entries(settings.scenarios.devices).map(([name, one]) => [name.normalize(), one]));
  const chosen = new Set(names.flatMap((name) => (name === 'all' && known.size > 0 ? [...known.keys()] : name)));
  return [...chosen].map((name) => {
    const written = known.get(name.normalize());
    if (!written)
      throw new UserError(
        say.devices.noSuchDevice(name === 'all', cut(oneLine(name), 60)),
        known.size > 0 ? chooseFrom([...known.keys()]) : say.devices.addDevice,
      );
    try {
      return deviceOf(written, root, env, name);
    } catch (error) {
      throw error instanceof UserError ? new UserError(joined([name, error.text], ': '), error.remedyText) : error;
    }
  });
}

/** One with no name takes it from its capabilities. */
export function deviceOf(written: DeviceSettings, from: string, env: Workspace['env'], name?: string): Device {
  const endpoint = readEndpoint(written, from, env);
  const { alwaysMatch, firstMatch } = endpoint.capabilities;
  const [first = describe({}), ...others] = firstMatch.map((match) => describe({ ...alwaysMatch, ...match }));
  const { platform, group, model } = first;
  if (others.some((other) => other.platform.name !== platform.name || other.platform.driver !== platform.driver))
    throw new UserError(say.devices.manyPlatforms, say.devices.splitDevices);

  const asked = Object.assign({}, alwaysMatch, ...firstMatch) as Capabilities;
  const isAppium = Object.keys(asked).some((key) => key.startsWith('appium:'));
  const usual = Object.entries({
    // The driver answers dialogs, as the scenario says.
    ...(platform.driver === 'browser' && { unhandledPromptBehavior: 'ignore', timeouts: { pageLoad: PAGE_MS } }),
    ...(isAppium && { 'appium:newCommandTimeout': IDLE_SECONDS }),
  }).filter(([key]) => !flatten(asked).has(withoutPrefix(key)));
  const { origin, pathname } = new URL(endpoint.url);
  const shown = (text: string) => cut(oneLine(mask(text, endpoint.secrets)), 60);
  return {
    ...{ ...endpoint, platform, sessions: written.sessions },
    name: name ?? shown(model ?? group),
    group: shown(group),
    address: origin + mask(pathname, endpoint.secrets).replace(/\/$/, ''),
    capabilities: { alwaysMatch: { ...Object.fromEntries(usual), ...alwaysMatch }, firstMatch },
  };
}

export function sessionsOf(devices: Device[]): number {
  return devices.reduce((sum, { sessions }) => sum + sessions, 0);
}

function describe(capabilities: Capabilities): Pick<Device, 'platform' | 'group'> & { model?: string } {
  const all = flatten(capabilities);
  const textOf = (key: string) => [all.get(key)].find((value) => typeof value === 'string')?.trim() || undefined;
  const [system = '', browser] = ['platformName', 'browserName'].map((key) => textOf(key)?.toLowerCase());
  const [isPhone, model] = [PHONES.includes(system), textOf('deviceName')];
  if (!browser && (isPhone || NAMES_AN_APP.some(textOf)))
    return { platform: { name: system || 'app', driver: 'app' }, group: system || 'app', model };
  const group = isPhone ? `${browser} on ${system}` : (browser ?? 'browser');
  return { platform: { name: isPhone ? system : 'web', driver: 'browser' }, group, model };
}

/** By bare names, with what stands in `appium:options` or a cloud's own options. */
function flatten(capabilities: Capabilities): Map<string, unknown> {
  const entries = Object.entries(capabilities);
  const nested = entries.flatMap(([key, value]) =>
    /:options$/i.test(key) && isObject(value) ? Object.entries(value) : [],
  );
  return new Map([...nested, ...entries].map(([key, value]) => [withoutPrefix(key), value]));
}

function withoutPrefix(key: string): string {
  return key.replace(/^appium:/, '');
}
