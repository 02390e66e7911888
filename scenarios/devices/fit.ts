// What a run may have been given, and a device cannot do.
import { UserError } from '../../config/errors.js';
import type { Site } from '../../gate/target/site.js';
import type { Text } from '../../language/text.js';
import type { Device } from './device.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const isLocal = (url: string) => LOOPBACK.test(new URL(url).hostname);

/** Throws for what would make the run meaningless, and returns warnings for the rest. */
export function checkFit(devices: Device[], site: Site | undefined, hasLogin: boolean): Text[] {
  const browsers = devices.filter(({ platform }) => platform.driver === 'browser');
  if (!browsers[0]) return [];
  if (!site)
    throw new UserError(
      {
        en: `${browsers[0].name} is a browser, and has no target to open.`,
        ko: `${browsers[0].name} 기기는 브라우저인데 열 대상이 없습니다.`,
      },
      {
        en: 'Name the app with --target, or "target" in the settings. For a native app, give the capabilities a platformName and no browserName.',
        ko: '--target이나 설정의 "target"으로 앱을 지정하세요. 네이티브 앱이면 capabilities에 platformName을 넣고 browserName은 빼세요.',
      },
    );
  if (site.login)
    throw new UserError(
      {
        en: "WebDriver cannot send the login in the target's URL.",
        ko: 'WebDriver는 대상 URL에 들어 있는 로그인 정보를 보낼 수 없습니다.',
      },
      {
        en: "Name an address that needs none, or run in Cyclegate's own browser.",
        ko: '로그인이 필요 없는 주소를 지정하거나 Cyclegate의 브라우저에서 실행하세요.',
      },
    );
  const far = browsers.filter(({ url, platform }) => isLocal(site.url) && (!isLocal(url) || platform.name !== 'web'));
  return [
    ...(hasLogin
      ? [
          {
            en: "Scenarios on a device begin logged out: the target's login works only in Cyclegate's own browser.",
            ko: '기기의 시나리오는 로그아웃 상태로 시작합니다. 대상의 로그인은 Cyclegate의 브라우저에서만 됩니다.',
          },
        ]
      : []),
    ...far.map(({ name }) => ({
      en: `${name} may not reach ${new URL(site.url).origin}, which is on this machine's loopback.`,
      ko: `${new URL(site.url).origin} 주소는 이 컴퓨터의 루프백이라 ${name} 기기에서 접근하지 못할 수 있습니다.`,
    })),
  ];
}
