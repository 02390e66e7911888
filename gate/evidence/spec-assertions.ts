// What a generated test watches and asserts, for each symptom.
import type { Symptom } from '../checks/check.js';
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
        after: [
          `await expect.poll(() => page.locator('body').innerHTML(), 'The page is as if nothing was saved').not.toBe(fresh);`,
        ],
      };
  }
}

/** No time passes, so a page that ticks by itself cannot pass for an answer. */
function changeAfter({ action, element, notes }: Step): Assertion {
  const it = locatorOf(element);
  const between = (look: string, act: string): Assertion => ({
    before: [`const look = async () => ${look};`, `const before = await look();`],
    instead: [`await ${it}.${act};`],
    after: [`await expect.poll(look).not.toEqual(before);`],
  });
  if (action.kind === 'fill')
    return between(`${it}.locator('xpath=../..').innerText()`, `fill(${literal(action.value)})`);
  // The markup changes but the picture does not. A real click would change that by its hover and its focus.
  if (notes.some(({ kind }) => kind === 'hidden-edit' || kind === 'unstyled-class')) {
    const picture = `(await page.screenshot({ fullPage: true, animations: 'disabled' })).toString('base64')`;
    return between(`[${TEXT}, ${picture}]`, `dispatchEvent('click')`);
  }
  const canvases = `await page.locator('canvas').evaluateAll((all) => all.map((one) => (one as HTMLCanvasElement).toDataURL()))`;
  return between(`[${TEXT}, await page.locator('body').innerHTML(), ${canvases}]`, 'click()');
}
