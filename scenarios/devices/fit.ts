// What a run may have been given, and a device cannot do.
import { UserError } from '../../config/errors.js';
import type { Site } from '../../gate/target/site.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Device } from './device.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const isLocal = (url: string) => LOOPBACK.test(new URL(url).hostname);

/** Throws for what would make the run meaningless, and returns warnings for the rest. */
export function checkFit(devices: Device[], site: Site | undefined, hasLogin: boolean): Text[] {
  const browsers = devices.filter(({ platform }) => platform.driver === 'browser');
  if (!browsers[0]) return [];
  if (!site) throw new UserError(say.devices.browserNeedsTarget(browsers[0].name), say.devices.nameTarget);
  if (site.login) throw new UserError(say.devices.loginInUrl, say.devices.dropLoginFromUrl);
  const far = browsers.filter(({ url, platform }) => isLocal(site.url) && (!isLocal(url) || platform.name !== 'web'));
  return [
    ...(hasLogin ? [say.devices.beginsLoggedOut] : []),
    ...far.map(({ name }) => say.devices.loopbackTarget(name, new URL(site.url).origin)),
  ];
}
