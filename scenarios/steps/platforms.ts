// Which scenarios are meant for a platform, and which steps it cannot take.
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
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
        return say.devices.stepCannotRun(file, step.line, shown, device, reason);
      }),
  );
  if (faults.length === 0) return;
  throw new UserError(
    listSome(distinct(faults), (fault) => fault),
    say.devices.tagScenario(TAGS.join(', ')),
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
  if (driver !== 'app' && needsAnApp(verb)) return say.devices.needsApp;
  if (driver === 'playwright') return undefined;
  if (NEED_PLAYWRIGHT.includes(verb)) return say.devices.needsOwnBrowser;
  if (verb === 'open' && command.status !== undefined) return say.devices.noStatus;
  if (verb === 'viewport' && name !== 'web' && !command.isPhone) return say.devices.fixedScreen;
  if (driver === 'browser') return undefined;
  if (NEED_A_BROWSER.includes(verb)) return say.devices.needsBrowser;
  if (isInWebView) return verb === 'swipe-on' ? say.devices.swipeInWebView : undefined;
  if (NEED_A_PAGE.includes(verb)) return say.devices.needsWebView;
  if (verb === 'open' && command.text !== '/') return say.devices.noAddresses;
  if ((verb === 'press' || verb === 'press-in') && !KEYS_OF_PHONES.includes(command.text))
    return say.devices.fewKeys(KEYS_OF_PHONES.join(', '));
  return undefined;
}
