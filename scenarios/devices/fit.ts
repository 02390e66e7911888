// What a run may have been given, and a device cannot do.
import { UserError } from '../../config/errors.js';
import type { Site } from '../../gate/target/site.js';
import type { Device } from './device.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const isLocal = (url: string) => LOOPBACK.test(new URL(url).hostname);

/** Throws for what would make the run meaningless, and returns warnings for the rest. */
export function checkFit(devices: Device[], site: Site | undefined, hasLogin: boolean): string[] {
  const browsers = devices.filter(({ platform }) => platform.driver === 'browser');
  if (!browsers[0]) return [];
  if (!site)
    throw new UserError(
      `${browsers[0].name} is a browser, and has no target to open.`,
      'Name the app with --target, or "target" in the settings. For a native app, give the capabilities a platformName and no browserName.',
    );
  if (site.login)
    throw new UserError(
      "WebDriver cannot send the login in the target's URL.",
      "Name an address that needs none, or run in Cyclegate's own browser.",
    );
  const far = browsers.filter(({ url, platform }) => isLocal(site.url) && (!isLocal(url) || platform.name !== 'web'));
  return [
    ...(hasLogin
      ? ["Scenarios on a device begin logged out: the target's login works only in Cyclegate's own browser."]
      : []),
    ...far.map(({ name }) => `${name} may not reach ${new URL(site.url).origin}, which is on this machine's loopback.`),
  ];
}
