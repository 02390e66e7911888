// Which scenarios are meant for a platform, and which steps it cannot take.
import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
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
const MOST_SHOWN = 10;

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
        return `${file}:${step.line}: ${shown} cannot run on ${device}: ${reason}.`;
      }),
  );
  const lines = [...new Set(faults)];
  if (lines.length === 0) return;
  if (lines.length > MOST_SHOWN) lines.splice(MOST_SHOWN, Infinity, `and ${lines.length - MOST_SHOWN} more`);
  throw new UserError(lines.join('\n      '), `Limit the scenario to its platform with a tag: ${TAGS.join(', ')}.`);
}

function refusalsOf({ steps }: Scenario<Step>, platform: Platform): { step: Step; reason: string }[] {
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

function reasonAgainst(command: Command, { name, driver }: Platform, isInWebView: boolean): string | undefined {
  const verb = command.do;
  if (driver !== 'app' && needsAnApp(verb)) return 'it needs a native app';
  if (driver === 'playwright') return undefined;
  if (NEED_PLAYWRIGHT.includes(verb)) return "it needs Cyclegate's own browser";
  if (verb === 'open' && command.status !== undefined) return 'WebDriver does not tell the status of a page';
  if (verb === 'viewport' && name !== 'web' && !command.isPhone) return "a phone's screen has one size";
  if (driver === 'browser') return undefined;
  if (NEED_A_BROWSER.includes(verb)) return 'it needs a browser';
  if (isInWebView) return verb === 'swipe-on' ? 'in a web view, only the whole screen can be swiped' : undefined;
  if (NEED_A_PAGE.includes(verb)) return 'it needs a browser or a web view';
  if (verb === 'open' && command.text !== '/') return 'an app has no addresses, only deep links';
  if ((verb === 'press' || verb === 'press-in') && !KEYS_OF_PHONES.includes(command.text))
    return `a phone's keyboard has only ${KEYS_OF_PHONES.join(', ')}`;
  return undefined;
}
