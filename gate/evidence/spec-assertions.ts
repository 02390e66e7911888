// What a generated test watches and asserts, for each symptom.
import type { Symptom } from '../rules/shared/rule.js';
import type { Step } from '../record/trail.js';
import { NOT_A_COPY } from '../record/view.js';
import { block, literal, type Assertion } from './spec-file.js';
import { assertionAcrossReload, assertionOnRefusal, assertionOnTexts } from './spec-lists.js';
import { assertionOnFlaw } from './spec-looks.js';
import { locatorOf } from './spec-steps.js';
import { assertionForOtherUsers } from './spec-users.js';

const READ = [`const read = async () => (await page.locator('body').ariaSnapshot()) + dialogs.texts.join();`];

const LOOK = [
  ...READ,
  '// What the page says and how it looks, with nothing focused or under the mouse.',
  ...block(
    'async function look() {',
    [
      'await page.mouse.move(-1, -1);',
      'await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());',
      `const picture = await page.screenshot({ fullPage: true, animations: 'disabled' });`,
      `return (await read()) + picture.toString('base64');`,
    ],
    '}',
  ),
];

const ERRORS = [
  `const errors: string[] = [];`,
  `page.on('pageerror', (error) => errors.push(error.message));`,
  ...block(
    `page.on('console', (message) => {`,
    [
      `if (message.type() === 'error' && !/^Failed to load resource/.test(message.text())) errors.push(message.text());`,
    ],
    '});',
  ),
];

const FAILURES = [
  `const failed: string[] = [];`,
  `page.on('requestfailed', (request) => failed.push(request.url()));`,
  ...block(
    `page.on('response', (response) => {`,
    ['if (response.status() >= 400 && !/favicon/.test(response.url())) failed.push(response.url());'],
    '});',
  ),
];

const TRACES = [
  `let requests = 0;`,
  `page.on('request', (request) => /fetch|xhr/.test(request.resourceType()) && requests++);`,
  `page.on('download', () => requests++);`,
  '// All that the page has sent, copied or stored.',
  ...block(
    'async function traces() {',
    [
      `const copied = (await page.evaluate(() => navigator.clipboard.readText())).replace(${String(NOT_A_COPY)}, '');`,
      'const stored = await page.context().storageState({ indexedDB: true });',
      'return JSON.stringify([requests, copied, stored, await page.evaluate(() => ({ ...sessionStorage }))]);',
    ],
    '}',
  ),
];

export function assertionFor(symptom: Symptom, last: Step): Assertion {
  const idle = `await page.waitForLoadState('networkidle');`;
  switch (symptom.kind) {
    case 'custom':
      return symptom;
    case 'texts':
    case 'order':
      return assertionOnTexts(symptom);
    case 'unsteady':
      return assertionAcrossReload(symptom.text);
    case 'flaw':
      return assertionOnFlaw(symptom.flaw);
    case 'refusal':
      return assertionOnRefusal(symptom, last);
    case 'error':
      return { setUp: ERRORS, after: [idle, `expect(errors).toEqual([]);`] };
    case 'failed-request':
      return {
        setUp: FAILURES,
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
        setUp: [
          `test.setTimeout(20_000);`,
          `const noise = { messages: 0, windows: 0 };`,
          `page.on('console', () => noise.messages++).on('popup', () => noise.windows++);`,
        ],
        after: [
          `expect(await page.evaluate(() => 'answers')).toBe('answers');`,
          `expect(noise.messages).toBeLessThan(10_000);`,
          `expect(noise.windows).toBeLessThanOrEqual(10);`,
        ],
      };
    case 'no-change':
      return changeAfter(last);
    case 'busy':
      return {
        after: [
          idle,
          `await pass(60_000);`,
          `await expect(page.getByRole('button', { name: ${literal(symptom.name)}, exact: true, disabled: true })).toBeHidden();`,
        ],
      };
    case 'dismissal':
      return {
        setUp: READ,
        earlier: { step: symptom.openedAt, lines: ['const before = await read();'] },
        after: [
          `await expect(${locatorOf(last.element)}).toBeHidden();`,
          `await expect.poll(read, 'The page should change').not.toBe(before);`,
        ],
      };
    case 'unreachable':
      return {
        instead: [`await pass(6000);`],
        after: [`await ${locatorOf(last.element)}.click({ trial: true, timeout: 3000 });`],
      };
    case 'overflow':
      return {
        after: [
          `const excess = () => page.evaluate(() => document.scrollingElement!.scrollWidth - document.scrollingElement!.clientWidth);`,
          `await expect.poll(excess, 'Pixels by which the page is too wide').toBeLessThanOrEqual(1);`,
        ],
      };
    case 'font':
      return {
        after: [
          `const fonts = await page.evaluate(async () => [...(await document.fonts.ready)].map(({ family, status }) => ({ family, status })));`,
          `expect(fonts.filter(({ status }) => status === 'error')).toEqual([]);`,
        ],
      };
    case 'text':
      return { setUp: READ, after: [`expect(await read()).not.toContain(${literal(symptom.word)});`] };
    case 'empty-claim':
      return {
        setUp: [...READ, ...FAILURES, ...TRACES],
        before: [`await page.evaluate(() => navigator.clipboard.writeText(''));`, `const before = await traces();`],
        after: [
          `await page.waitForTimeout(500);`,
          `const claims = (await read()).includes(${literal(symptom.claim)});`,
          `const isDone = failed.length === 0 && (await traces()) !== before;`,
          `expect(claims && !isDone, 'The page claims what it has not done').toBe(false);`,
        ],
      };
    case 'surplus':
    case 'resent':
    case 'running':
    case 'unfollowed':
    case 'unoffered':
      return assertionForOtherUsers(symptom);
    case 'lost':
      if (symptom.text) return { setUp: READ, after: [`await expect.poll(read).toContain(${literal(symptom.text)});`] };
      return {
        setUp: LOOK,
        earlier: { step: (symptom.keptAt ?? 2) - 1, lines: ['const untouched = await look();'] },
        after: [`expect((await look()) === untouched, 'The page is as if nothing was saved').toBe(false);`],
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
        : action.kind === 'press'
          ? `press(${literal(action.key)})`
          : 'click()';
  return {
    setUp: LOOK,
    before: [`await ${it}.scrollIntoViewIfNeeded();`, `const before = await look();`],
    instead: [`await ${it}.${act};`, ...(view.timers ? [] : [`await pass(${Math.max(elapsedMs, 1000)});`])],
    after: [`await expect.poll(async () => (await look()) !== before, 'The page should change').toBe(true);`],
  };
}
