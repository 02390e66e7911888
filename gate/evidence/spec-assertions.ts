// What a generated test watches and asserts, for each symptom.
import type { Symptom } from '../rules/shared/rule.js';
import type { Step } from '../record/trail.js';
import { NOT_A_COPY } from '../record/view.js';
import { literal, locatorOf } from './spec-steps.js';

/** Lines to go before the last step, in its place, and after it. */
interface Assertion {
  before?: string[];
  instead?: string[];
  after: string[];
}

const TEXT = `(await page.locator('body').ariaSnapshot()) + dialogs.texts.join()`;

/** What can be read on the page, and how it looks. Pointing and focusing change neither. */
export const LOOK = `[${TEXT}, await page.evaluate(() => (document.body.style.pointerEvents = 'none', (document.activeElement as HTMLElement).blur())).then(() => page.screenshot({ fullPage: true, animations: 'disabled' })).then((png) => png.toString('base64')).finally(() => page.evaluate(() => document.body.style.removeProperty('pointer-events')))].join()`;

const FAILURES = [
  `const failed: string[] = [];`,
  `page.on('requestfailed', (request) => failed.push(request.url()));`,
  `page.on('response', (response) => response.status() >= 400 && !/favicon/.test(response.url()) && failed.push(response.url()));`,
];

export const WATCHERS: Partial<Record<Symptom['kind'], string[]>> = {
  error: [
    `const errors: string[] = [];`,
    `page.on('pageerror', (error) => errors.push(error.message));`,
    `page.on('console', (message) => message.type() === 'error' && !message.text().startsWith('Failed to load resource') && errors.push(message.text()));`,
  ],
  'failed-request': FAILURES,
  'empty-claim': [
    ...FAILURES,
    `let requests = 0;`,
    `page.on('request', (request) => /fetch|xhr/.test(request.resourceType()) && requests++);`,
    `page.on('download', () => requests++);`,
  ],
  hang: [
    `test.setTimeout(20_000);`,
    `const noise = { messages: 0, windows: 0 };`,
    `page.on('console', () => noise.messages++).on('popup', () => noise.windows++);`,
  ],
};

export function assertionFor(symptom: Symptom, last: Step): Assertion {
  const idle = `await page.waitForLoadState('networkidle');`;
  switch (symptom.kind) {
    case 'custom':
      return symptom;
    case 'error':
      return { after: [idle, `expect(errors).toEqual([]);`] };
    case 'failed-request':
      return {
        after: [
          `await page.waitForTimeout(500);`,
          `expect(failed.filter((url) => url.includes(${literal(symptom.part)}))).toEqual([]);`,
        ],
      };
    case 'blank':
      return {
        after: [
          `await pass(6000);`,
          `await expect(page.locator('body :is(:text-matches("."), img, svg, canvas, input, button):visible').first()).toBeVisible();`,
        ],
      };
    case 'hang':
      return {
        after: [
          `expect(await page.evaluate(() => 'answers')).toBe('answers');`,
          `expect(noise.messages).toBeLessThan(10_000);`,
          `expect(noise.windows).toBeLessThanOrEqual(10);`,
        ],
      };
    case 'no-change':
      return changeAfter(last);
    case 'unreachable':
      return {
        instead: [`await pass(6000);`],
        after: [`await ${locatorOf(last.element)}.click({ trial: true, timeout: 3000 });`],
      };
    case 'overflow':
      return {
        after: [
          `await expect.poll(() => page.evaluate(() => document.scrollingElement!.scrollWidth - document.scrollingElement!.clientWidth)).toBeLessThanOrEqual(1);`,
        ],
      };
    case 'font':
      return {
        after: [
          `expect(await page.evaluate(async () => [...(await document.fonts.ready)].filter((face) => face.status === 'error').map((face) => face.family))).toEqual([]);`,
        ],
      };
    case 'text':
      return { after: [`expect(${TEXT}).not.toContain(${literal(symptom.word)});`] };
    case 'empty-claim':
      return {
        before: [
          `const copied = async () => (await page.evaluate(() => navigator.clipboard.readText())).replace(${String(NOT_A_COPY)}, '');`,
          `const traces = async () => [requests, await copied(), await page.context().storageState({ indexedDB: true }), await page.evaluate(() => ({ ...sessionStorage }))];`,
          `await page.evaluate(() => navigator.clipboard.writeText(''));`,
          `const before = await traces();`,
        ],
        after: [
          `await page.waitForTimeout(500);`,
          `const claims = (${TEXT}).includes(${literal(symptom.claim)});`,
          `const isDone = failed.length === 0 && JSON.stringify(await traces()) !== JSON.stringify(before);`,
          `expect(claims && !isDone, 'The page claims what it has not done').toBe(false);`,
        ],
      };
    case 'lost':
      if (symptom.text)
        return { after: [`await expect.poll(async () => ${TEXT}).toContain(${literal(symptom.text)});`] };
      return {
        after: [`expect((${LOOK}) === untouched, 'The page is as if nothing was saved').toBe(false);`],
      };
  }
}

/** On a page that ticks no time passes, so that its clock cannot pass for an answer. */
function changeAfter({ action, element, view, elapsedMs }: Step): Assertion {
  const it = locatorOf(element);
  const act =
    action.kind === 'fill'
      ? `fill(${literal(action.value)})`
      : action.kind === 'choose'
        ? `selectOption({ label: ${literal(action.option)} })`
        : 'click()';
  return {
    before: [
      `const look = async () => ${LOOK};`,
      `await ${it}.scrollIntoViewIfNeeded();`,
      `const before = await look();`,
    ],
    instead: [`await ${it}.${act};`, ...(view.timers ? [] : [`await pass(${Math.max(elapsedMs, 1000)});`])],
    after: [`await expect.poll(async () => (await look()) !== before, 'The page should change').toBe(true);`],
  };
}
