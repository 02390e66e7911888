// What a Then step asks. Nothing here takes a similar text, and an absence never has anything dismissed for it.
import type { Frame, Locator } from '@playwright/test';
import { distance } from 'fastest-levenshtein';
import { cut } from '../../config/text.js';
import { shownFrames, unlessNavigating } from '../finder/look.js';
import type { Check, Phrase } from '../steps/command.js';
import type { Tools } from './actions.js';
import { addressOf } from './plan.js';
import type { Visit } from './visit.js';

const STATES = {
  checked: (control: Locator) => control.isChecked(),
  unchecked: async (control: Locator) => !(await control.isChecked()),
  enabled: (control: Locator) => control.isEnabled(),
  disabled: (control: Locator) => control.isDisabled(),
};

export async function verify(check: Check, tools: Tools): Promise<void> {
  const { visit, finder, find } = tools;
  const { page, plan } = visit;
  const equals = async (what: string, read: () => Promise<string> | string, fits: (actual: string) => boolean) => {
    let actual = '';
    await finder.until(
      async () => fits((actual = (await read()).normalize('NFC'))),
      () => `${what} is "${cut(actual, 200)}".`,
    );
  };
  switch (check.do) {
    case 'see':
      return see(check, tools);
    case 'not-see':
      return notSee(check, tools);
    case 'url':
      return equals(
        'The URL',
        () => page.url(),
        (url) => isSameAddress(url, addressOf(check.text, plan)),
      );
    case 'url-part':
      return equals(
        'The URL',
        () => page.url(),
        (url) => [url, decoded(url)].some((form) => form.includes(check.text)),
      );
    case 'title':
      return equals(
        'The title',
        () => page.title(),
        (title) => title === check.text,
      );
    case 'value': {
      const { locator } = await find(check, 'value');
      const isSecret = (await locator.getAttribute('type')) === 'password';
      if (isSecret)
        return finder.until(
          async () => (await valueOf(locator)) === check.text,
          () => `"${check.name}" has another value.`,
        );
      return equals(
        `"${check.name}"`,
        () => valueOf(locator),
        (value) => value === check.text,
      );
    }
    case 'state': {
      const { locator } = await find(check, 'any');
      return finder.until(
        () => STATES[check.state](locator),
        () => `"${check.name}" is not ${check.state}.`,
      );
    }
  }
}

async function see(phrase: Phrase, { visit, finder }: Tools): Promise<void> {
  const look = () => read(phrase, visit, true);
  let seen = await finder.waitFor(look);
  if (seen.state === 'absent' && (await finder.clearDialog())) seen = await finder.waitFor(look);
  if (seen.state === 'covered')
    throw finder.failure(`${quoted(phrase)} is covered, by something that could not be dismissed.`);
  if (seen.state === 'absent')
    throw finder.failure(`${quoted(phrase)} is not on the page.`, await nearestLine(phrase.text, visit));
}

async function notSee(phrase: Phrase, { visit, finder }: Tools): Promise<void> {
  await visit.rest();
  let isBlank = false;
  const isAbsent = async () => {
    isBlank = await visit.page.evaluate(() => __scenario.isBlank()).catch(unlessNavigating(true));
    return !isBlank && (await read(phrase, visit, false)).state === 'absent';
  };
  await finder.until(isAbsent, () =>
    isBlank ? 'The page is blank, so an absence proves nothing.' : `${quoted(phrase)} is on the page.`,
  );
}

async function read(
  { text, area }: Phrase,
  visit: Visit,
  affirmed: boolean,
): Promise<{ state: string; frame?: Frame }> {
  if (!area && visit.hasAlerted(text, affirmed)) return { state: 'ready' };
  let covered: Frame | undefined;
  for (const frame of await shownFrames(visit.page)) {
    const state = await frame
      .evaluate((given) => __scenario.read(...given), [text, area, affirmed] as const)
      .catch(unlessNavigating(affirmed ? 'absent' : 'shown'));
    if (state === 'shown') return { state: 'ready' };
    if (state === 'covered') covered ??= frame;
  }
  return { state: covered ? 'covered' : 'absent', frame: covered };
}

/** Only for the message. */
async function nearestLine(text: string, { page, alerts }: Visit): Promise<string> {
  const lines = [...alerts, ...(await page.evaluate(() => __scenario.linesOfPage()).catch(() => []))];
  const away = (line: string) => distance(text, line) / Math.max(text.length, line.length);
  const [nearest] = lines
    .slice(0, 2000)
    .map((line) => cut(line, 160))
    .sort((a, b) => away(a) - away(b));
  return nearest ? `The nearest text is "${nearest}".` : 'The page has no text.';
}

function valueOf(field: Locator): Promise<string> {
  return field.evaluate((element) => {
    if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
    return element.matches('input, textarea')
      ? (element as HTMLInputElement).value
      : (element as HTMLElement).innerText.trim();
  });
}

/** A query or a fragment counts only if the step names one. */
function isSameAddress(actual: string, expected: string): boolean {
  const [now, wanted] = [new URL(actual), new URL(expected)];
  const placeOf = ({ origin, pathname }: URL) => origin + pathname.replace(/\/(index\.html)?$/, '');
  const isRoute = /^#!?\/./.test(now.hash);
  return (
    placeOf(now) === placeOf(wanted) &&
    (!wanted.search || wanted.search === now.search) &&
    ((!wanted.hash && !isRoute) || wanted.hash === now.hash)
  );
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

function quoted({ text, area }: Phrase): string {
  return area ? `"${text}" in "${area}"` : `"${text}"`;
}
