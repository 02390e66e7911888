// Which scenarios are meant for a platform, and which steps it cannot take.
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { distinct, type Text } from '../../language/text.js';
import { listSome } from '../gherkin/faults.js';
import type { Feature, Scenario } from '../gherkin/feature.js';
import type { Step } from './bind.js';
import { needsAnApp, type Command } from './command.js';

export interface Platform {
  /** For tags and heals: `web`, `android`, `ios`, or whatever other platform a server names. */
  name: string;
  /** `browser` is any browser through WebDriver, a phone's too. */
  driver: 'playwright' | 'browser' | 'app';
}

export const CHROMIUM: Platform = { name: 'web', driver: 'playwright' };

const TAGS = ['@web', '@android', '@ios'];

type Verb = Command['do'];
const NEED_A_PAGE: Verb[] = ['reload', 'forward', 'hover', 'url', 'url-part', 'title'];
const NEED_A_BROWSER: Verb[] = ['switch-tab', 'close-tab'];
const NEED_PLAYWRIGHT: Verb[] = ['save-login', 'use-login', 'learned'];
const KEYS_OF_PHONES = ['Enter', 'Backspace', 'Tab', 'Space'];

/** One with no platform's tag is meant for all. */
export function isMeantFor({ tags }: Scenario<unknown>, { name }: Platform): boolean {
  const limits = tags.map((tag) => tag.toLowerCase()).filter((tag) => TAGS.includes(tag));
  return limits.length === 0 || limits.includes(`@${name}`);
}

/** Throws for every step that its platform cannot take. `device` is what the message calls that platform. */
export function requireSupport(features: Feature<Step>[], platform: Platform, device: string): void {
  const faults = features.flatMap(({ file, scenarios }) =>
    scenarios
      .filter((scenario) => isMeantFor(scenario, platform))
      .flatMap((scenario) => refusalsOf(scenario, platform))
      .map(({ step, reason }) => {
        const shown = cut(oneLine(`${step.keyword} ${step.text}`), 120);
        return {
          en: `${file}:${step.line}: ${shown} cannot run on ${device}: ${reason.en}.`,
          ko: `${file}:${step.line}: ${shown} 단계는 ${device}에서 실행할 수 없습니다: ${reason.ko}.`,
        };
      }),
  );
  if (faults.length === 0) return;
  throw new UserError(
    listSome(distinct(faults), (fault) => fault),
    {
      en: `Limit the scenario to its platform with a tag: ${TAGS.join(', ')}.`,
      ko: `태그로 시나리오의 플랫폼을 한정하세요: ${TAGS.join(', ')}`,
    },
  );
}

function refusalsOf({ steps }: Scenario<Step>, platform: Platform): { step: Step; reason: Text }[] {
  let isInWebView = false;
  return steps.flatMap((step) =>
    step.commands.flatMap((command) => {
      const reason = reasonAgainst(command, platform, isInWebView);
      if (command.do === 'context') isInWebView = command.to === 'web-view';
      if (command.do === 'restart' || command.do === 'deep-link') isInWebView = false;
      return reason ? { step, reason } : [];
    }),
  );
}

function reasonAgainst(command: Command, { name, driver }: Platform, isInWebView: boolean): Text | undefined {
  const verb = command.do;
  if (driver !== 'app' && needsAnApp(verb)) return { en: 'it needs a native app', ko: '네이티브 앱이 필요합니다' };
  if (driver === 'playwright') return undefined;
  if (NEED_PLAYWRIGHT.includes(verb))
    return { en: "it needs Cyclegate's own browser", ko: 'Cyclegate의 브라우저가 필요합니다' };
  if (verb === 'open' && command.status !== undefined)
    return {
      en: 'WebDriver does not tell the status of a page',
      ko: 'WebDriver는 페이지의 상태 코드를 알려 주지 않습니다',
    };
  if (verb === 'viewport' && name !== 'web' && !command.isPhone)
    return { en: "a phone's screen has one size", ko: '휴대폰의 화면 크기는 바꿀 수 없습니다' };
  if (driver === 'browser') return undefined;
  if (NEED_A_BROWSER.includes(verb)) return { en: 'it needs a browser', ko: '브라우저가 필요합니다' };
  if (isInWebView)
    return verb === 'swipe-on'
      ? {
          en: 'in a web view, only the whole screen can be swiped',
          ko: '웹뷰에서는 화면 전체만 스와이프할 수 있습니다',
        }
      : undefined;
  if (NEED_A_PAGE.includes(verb)) return { en: 'it needs a browser or a web view', ko: '브라우저나 웹뷰가 필요합니다' };
  if (verb === 'open' && command.text !== '/')
    return { en: 'an app has no addresses, only deep links', ko: '앱에는 주소가 없고 딥 링크만 있습니다' };
  if ((verb === 'press' || verb === 'press-in') && !KEYS_OF_PHONES.includes(command.text))
    return {
      en: `a phone's keyboard has only ${KEYS_OF_PHONES.join(', ')}`,
      ko: `휴대폰 키보드에 있는 키는 ${KEYS_OF_PHONES.join(', ')}뿐입니다`,
    };
  return undefined;
}
