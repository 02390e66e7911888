// Each built-in command as plain Playwright.
import { HEADINGS } from '../driver/geometry.js';
import { LONG_PRESS_MS, unsupported } from '../driver/driver.js';
import { escapeRegExp } from '../../gate/record/text.js';
import { meansChecked, type Action, type Check, type Direction } from '../steps/command.js';
import { addressOf, type Plan, type Recorded } from '../worker/plan.js';
import { literal } from '../../gate/evidence/spec-file.js';

export interface Surroundings extends Pick<Plan, 'url' | 'scope'> {
  /** The file of each saved login, from the project's root. */
  logins: Map<string, string>;
}

const WHEEL_PIXELS = 600;

const MATCHERS = {
  checked: 'toBeChecked',
  unchecked: 'not.toBeChecked',
  enabled: 'toBeEnabled',
  disabled: 'toBeDisabled',
};

export function codeOf(command: Action | Check, recorded: Recorded | undefined, around: Surroundings): string[] {
  const element = recorded?.code ?? '';
  const text = 'text' in command ? literal(command.text ?? '') : '';
  switch (command.do) {
    case 'open': {
      const visit = `await page.goto(${literal(relativeAddress(command.text, around))})`;
      return [command.status ? `expect((${visit})?.status()).toBe(${command.status});` : `${visit};`];
    }
    case 'reload':
      return ['await page.reload();'];
    case 'back':
      return ['await page.goBack();'];
    case 'forward':
      return ['await page.goForward();'];
    case 'viewport':
      return [`await page.setViewportSize({ width: ${command.width}, height: ${command.height} });`];
    case 'wait':
      return [`await page.waitForTimeout(${command.seconds * 1000});`];
    case 'click':
    case 'hover':
    case 'check':
    case 'uncheck':
      return [`await ${element}.${command.do}();`];
    case 'double-click':
      return [`await ${element}.dblclick();`];
    case 'long-press':
      return [`await ${element}.click({ delay: ${LONG_PRESS_MS} });`];
    case 'scroll-until':
      return scrollCode(`${element}.filter({ visible: true }).first()`, command.direction);
    case 'swipe':
    case 'swipe-on':
    case 'hide-keyboard':
    case 'restart':
    case 'deep-link':
    case 'permission':
    case 'context':
      return unsupported(command.do);
    case 'fill':
    case 'select':
      return fieldCode(command.text, recorded);
    case 'fill-variable':
      return [`await ${element}.fill(process.env[${text}] ?? '');`];
    case 'type':
    case 'press':
      return [`await page.keyboard.${command.do}(${text});`];
    case 'press-in':
      return [`await ${element}.press(${text});`];
    case 'answer-dialog':
      return ['await expect.poll(() => dialogs).not.toEqual([]);'];
    case 'switch-tab':
      return [
        'await expect.poll(() => page.context().pages().at(-1) === page).toBe(false);',
        'page = page.context().pages().at(-1) ?? page;',
      ];
    case 'close-tab':
      return ['await page.close();', 'page = page.context().pages().at(-1) ?? page;'];
    case 'save-login':
      return [`await page.context().storageState({ path: ${literal(around.logins.get(command.text) ?? '')} });`];
    case 'use-login':
      return [
        `await page.context().setStorageState(${literal(around.logins.get(command.text) ?? '')});`,
        `if (page.url() !== 'about:blank') await page.reload();`,
      ];
    case 'see':
      if (recorded?.type === 'alert') return [`await expect.poll(() => dialogs.join()).toContain(${text});`];
      return [`await expect(${element}.filter({ visible: true }).first()).toBeVisible();`];
    case 'not-see':
      return [`await expect(${element}.filter({ visible: true })).toHaveCount(0);`];
    case 'url':
      return [`await expect(page).toHaveURL(${urlPattern(addressOf(command.text, around))});`];
    case 'url-part':
      return [
        `await expect(page).toHaveURL(${String(new RegExp(escapeRegExp(encodeURI(command.text).replaceAll('%25', '%'))))});`,
      ];
    case 'title':
      return [`await expect(page).toHaveTitle(${text});`];
    case 'value':
      if (recorded?.type === 'select')
        return [`await expect(${element}.getByRole('option', { selected: true })).toHaveText(${text});`];
      return [`await expect(${element}).${recorded?.type === 'output' ? 'toHaveText' : 'toHaveValue'}(${text});`];
    case 'state':
      return [`await expect(${element}).${MATCHERS[command.state]}();`];
  }
}

function scrollCode(element: string, direction: Direction): string[] {
  const { x, y } = HEADINGS[direction];
  return [
    'await expect(async () => {',
    `  await page.mouse.wheel(${x * WHEEL_PIXELS}, ${y * WHEEL_PIXELS});`,
    `  await ${element}.scrollIntoViewIfNeeded({ timeout: 250 });`,
    '}).toPass({ intervals: [50] });',
  ];
}

function fieldCode(text: string, { code, type, after }: Recorded = { code: '' }): string[] {
  if (after)
    return after.type === 'group'
      ? [`await ${code}.check();`]
      : [`await ${after.code}.click();`, `await ${code}.click();`];
  if (type === 'toggle') return [`await ${code}.setChecked(${meansChecked(text)});`];
  return [
    type === 'select'
      ? `await ${code}.selectOption({ label: ${literal(text)} });`
      : `await ${code}.fill(${literal(text)});`,
  ];
}

/** So that the spec follows baseURL, also to a subpath. */
function relativeAddress(text: string, around: Surroundings): string {
  const address = addressOf(text, around);
  if (!address.startsWith(around.scope)) return address;
  if (around.url === `${new URL(address).origin}/`) return `/${address.slice(around.scope.length)}`;
  return address === around.url ? '' : `./${address.slice(around.scope.length)}`;
}

/** On any host, and with any query or anchor that the step does not name. */
function urlPattern(address: string): string {
  const { pathname, search, hash } = new URL(address);
  const path = escapeRegExp(pathname.replace(/\/(index\.html)?$/, ''));
  const rest = (search ? escapeRegExp(search) : '(\\?[^#]*)?') + (hash ? escapeRegExp(hash) : '(#.*)?');
  return String(new RegExp(`^[^/]*//[^/]*${path}(/|/index\\.html)?${rest}$`));
}
