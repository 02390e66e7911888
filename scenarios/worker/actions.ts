import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle, Locator } from '@playwright/test';
import type { Finder } from '../finder/finder.js';
import { namePattern, type Sighting } from '../finder/look.js';
import { readLogin, saveLogin } from '../logins.js';
import type { Kind } from '../page/survey.js';
import { meansChecked, type Action, type Named } from '../steps/command.js';
import { addressOf } from './plan.js';
import type { Visit } from './visit.js';

/** What one command works with. */
export interface Tools {
  visit: Visit;
  finder: Finder;
  find: (wanted: Named, kind: Kind) => Promise<Sighting>;
}

export async function perform(action: Action, tools: Tools): Promise<unknown> {
  const { visit, find, finder } = tools;
  const { page, plan, context } = visit;
  switch (action.do) {
    case 'open':
      return open(action, visit);
    case 'reload':
      return page.reload();
    case 'back':
      return page.goBack();
    case 'forward':
      return page.goForward();
    case 'viewport':
      return page.setViewportSize({ width: action.width, height: action.height });
    case 'wait':
      return sleep(action.seconds * 1000);
    case 'click':
      return (await pointAt(await find(action, 'button'))).click();
    case 'double-click':
      return (await pointAt(await find(action, 'pointer'))).dblclick();
    case 'hover':
      return (await pointAt(await find(action, 'pointer'))).hover();
    case 'check':
    case 'uncheck':
      return (await pointAt(await find(action, 'toggle'))).setChecked(action.do === 'check');
    case 'fill':
    case 'select':
      return setField(action, tools);
    case 'fill-variable':
      return fillUnseen((await find(action, 'field')).locator, action.text, plan.variables);
    case 'type':
      return page.keyboard.type(action.text);
    case 'press':
      return page.keyboard.press(action.text);
    case 'press-in':
      return (await find(action, 'field')).locator.press(action.text);
    case 'answer-dialog':
      return finder.until(
        () => visit.answered.has(action),
        () => 'No dialog opened.',
      );
    case 'switch-tab':
      await finder.until(
        () => context.pages().at(-1) !== page,
        () => 'No new tab opened.',
      );
      visit.page = context.pages().at(-1) ?? page;
      return visit.page.waitForLoadState();
    case 'close-tab':
      visit.page = context.pages().findLast((other) => other !== page) ?? (await context.newPage());
      return page.close();
    case 'save-login':
      return saveLogin(action.text, await context.storageState({ indexedDB: true }), plan);
    case 'use-login':
      await context.setStorageState(readLogin(action.text, plan));
      return page.url() === 'about:blank' || page.reload();
  }
}

export async function open({ text, status }: { text: string; status?: number }, { page, plan }: Visit): Promise<void> {
  const address = addressOf(text, plan);
  if (!/^https?:/.test(address)) throw new Error(`"${text}" is no path and no http address.`);
  const answered = (await page.goto(address))?.status() ?? 200;
  if (status === undefined ? answered >= 400 : answered !== status)
    throw new Error(`"${text}" answers with HTTP ${answered}.`);
}

async function pointAt({ locator, hasStandIn }: Sighting): Promise<Locator | ElementHandle<Element>> {
  return hasStandIn ? locator.evaluateHandle((control) => __scenario.standInFor(control)) : locator;
}

/** Each sort of field takes a value in its own way. */
async function setField({ text, ...wanted }: Named & { text: string; do: string }, { find }: Tools): Promise<unknown> {
  const field = await find(wanted, 'field');
  if (field.type === 'toggle') return (await pointAt(field)).setChecked(meansChecked(text));
  if (field.type === 'group') return (await pointAt(await find({ name: text, area: wanted.name }, 'toggle'))).check();
  if (field.type === 'select') return selectOption(field.locator, text, wanted.name);
  if (field.type !== 'list' && wanted.do === 'fill') return field.locator.fill(text);
  await field.locator.click();
  return (await find({ name: text }, 'option')).locator.click();
}

async function selectOption(select: Locator, text: string, name: string): Promise<unknown> {
  const options = select.locator('option');
  const label = await options
    .filter({ hasText: namePattern(text) })
    .first()
    .evaluate((option: HTMLOptionElement) => option.label)
    .catch(() => undefined);
  if (label !== undefined) return select.selectOption({ label });
  const labels = (await options.allTextContents()).slice(0, 20).map((option) => `"${option.trim()}"`);
  throw new Error(`"${name}" has no option "${text}". It has: ${labels.join(', ')}.`);
}

/** Playwright's fill would write the value into every report. */
async function fillUnseen(field: Locator, variable: string, variables = process.env): Promise<void> {
  const value = variables[variable];
  if (value === undefined) throw new Error(`The variable ${variable} is not set, or scenarios.env does not name it.`);
  await field.clear();
  await field.evaluate((_, text) => document.execCommand('insertText', false, text), value);
}
