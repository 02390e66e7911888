// Writes a plain Playwright test that fails on a fault and passes once it is mended. It needs nothing of Cyclegate.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Symptom } from '../checks/check.js';
import { describeStep } from '../record/describe.js';
import { seededRandom } from '../record/random.js';
import { SCREENS, type Step } from '../record/trail.js';
import type { Site } from '../target/site.js';
import type { Sighting } from './replay.js';
import { codeFor, literal, locatorOf } from './spec-steps.js';

const ORIGIN = 'http://localhost:4173';

/** The conditions under which the fault was found. */
interface Setting {
  site: Site;
  settings: GateSettings;
  epoch: number;
}

export function specFor({ suspicion, trail }: Sighting, setting: Setting): string | undefined {
  const { site } = setting;
  const { symptom } = suspicion;
  if (!symptom) return undefined;
  const steps = trail.steps.slice(0, suspicion.step + 1).filter(({ done }) => done);
  const last = steps.at(-1);
  if (!last) return undefined;
  const address = site.folder ? ORIGIN + new URL(site.url).pathname : site.url;
  const { before = [], instead, after } = assertionFor(symptom, last);
  const body = steps.flatMap((step) => {
    const comment = `// ${describeStep(trail.screen, step).replace(/[\n\r\u2028\u2029]/g, ' ')}`;
    const code = step === last && instead ? instead : codeFor(step, address);
    const fresh =
      step.action.kind === 'open' && symptom.kind === 'lost' && !symptom.text
        ? [`const fresh = await page.locator('body').innerHTML();`]
        : [];
    return [comment, ...(step === last ? before : []), ...code, ...fresh];
  });
  const isPhone = trail.screen === 'phone';
  const { width, height } = SCREENS[trail.screen];
  return [
    `import { expect, test } from '@playwright/test';`,
    '',
    ...(site.folder ? [`const FOLDER = process.env.PAGE_FOLDER ?? ${literal(site.folder)};`, ''] : []),
    'test.use({',
    `  viewport: { width: ${width}, height: ${height} },`,
    `  hasTouch: ${isPhone},`,
    `  permissions: ['clipboard-read', 'clipboard-write'],`,
    `  launchOptions: { executablePath: process.env.CYCLEGATE_BROWSER${isPhone ? '' : `, ignoreDefaultArgs: ['--hide-scrollbars']`} },`,
    '});',
    '',
    `test(${literal(`${suspicion.rule}: ${suspicion.message}`)}, async ({ page }) => {`,
    ...indent([...setUp(setting, trail.seed, symptom), '', ...body, '', ...after]),
    '});',
    '',
  ].join('\n');
}

function setUp({ site, settings, epoch }: Setting, seed: number, symptom: Symptom): string[] {
  const base = new URL(site.scope).pathname;
  const hosts = JSON.stringify(settings.allowHosts.map((host) => host.replace(/^\*/, '')));
  const serve = [
    `await page.route('**', (route) => {`,
    `  const url = new URL(route.request().url());`,
    `  const file = decodeURIComponent(url.pathname.replace(/\\/$/, '/index.html').slice(${base.length}));`,
    ...(settings.allowHosts.length > 0
      ? [`  if (${hosts}.some((host) => url.host.endsWith(host))) return route.continue();`]
      : []),
    `  if (url.origin !== '${ORIGIN}') return route.abort();`,
    `  if (route.request().method() !== 'GET' || !url.pathname.startsWith(${literal(base)})) return route.fulfill({ status: 404 });`,
    `  return route.fulfill({ path: \`\${FOLDER}/\${file}\` }).catch(() => route.fulfill({ status: 404 }));`,
    `});`,
  ];
  const blockWrites = [
    `await page.route('**', (route) => (route.request().method() === 'GET' ? route.continue() : route.abort()));`,
  ];
  return [
    ...(site.folder ? serve : settings.allowWrites ? [] : blockWrites),
    `// The clock throws what a timer throws. It is handed back to the page's console.`,
    `const pass = (ms: number) => page.clock.runFor(ms).catch((error) => page.evaluate((text) => console.error(text), error.message));`,
    `await page.clock.install({ time: ${epoch - 60_000} });`,
    `await page.clock.pauseAt(${epoch});`,
    `await page.addInitScript(${literal(`Math.random = (${seededRandom.toString().replace(/\s+/g, ' ')})(${seed});`)});`,
    `const dialogs = { answer: undefined as string | false | undefined, texts: [] as string[] };`,
    `page.on('dialog', (dialog) => {`,
    `  dialogs.texts.push(dialog.message());`,
    `  return dialogs.answer === false ? dialog.dismiss() : dialog.accept(dialog.defaultValue() || dialogs.answer);`,
    `});`,
    ...(WATCHERS[symptom.kind] ?? []),
  ];
}

const FAILURES = [
  `const failed: string[] = [];`,
  `page.on('requestfailed', (request) => failed.push(request.url()));`,
  `page.on('response', (response) => response.status() >= 400 && !/favicon/.test(response.url()) && failed.push(response.url()));`,
];

const WATCHERS: Partial<Record<Symptom['kind'], string[]>> = {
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
  ],
  hang: [
    `test.setTimeout(20_000);`,
    `const noise = { messages: 0, windows: 0 };`,
    `page.on('console', () => noise.messages++).on('popup', () => noise.windows++);`,
  ],
};

function assertionFor(symptom: Symptom, last: Step): { before?: string[]; instead?: string[]; after: string[] } {
  const idle = `await page.waitForLoadState('networkidle');`;
  const text = `(await page.locator('body').ariaSnapshot()) + dialogs.texts.join()`;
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
      return {
        // No time passes, so a page that ticks by itself cannot pass for an answer.
        before: [
          `const look = async () => [${text}, await page.locator('body').innerHTML(), await page.locator('canvas').evaluateAll((all) => all.map((one) => (one as HTMLCanvasElement).toDataURL()))];`,
          `const before = await look();`,
        ],
        instead: [`await ${locatorOf(last.element)}.click();`],
        after: [`await expect.poll(look).not.toEqual(before);`],
      };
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
      return { after: [`expect(${text}).not.toContain(${literal(symptom.word)});`] };
    case 'empty-claim':
      return {
        before: [
          `const traces = async () => [requests, await page.evaluate(() => navigator.clipboard.readText()), await page.context().storageState({ indexedDB: true }), await page.evaluate(() => ({ ...sessionStorage }))];`,
          `await page.evaluate(() => navigator.clipboard.writeText(''));`,
          `const before = await traces();`,
        ],
        after: [
          `await page.waitForTimeout(500);`,
          `const claims = (${text}).includes(${literal(symptom.claim)});`,
          `const isDone = failed.length === 0 && JSON.stringify(await traces()) !== JSON.stringify(before);`,
          `expect(claims && !isDone, 'The page claims what it has not done').toBe(false);`,
        ],
      };
    case 'lost':
      if (symptom.text)
        return { after: [`await expect.poll(async () => ${text}).toContain(${literal(symptom.text)});`] };
      return {
        after: [
          `await expect.poll(() => page.locator('body').innerHTML(), 'The page is as if nothing was saved').not.toBe(fresh);`,
        ],
      };
  }
}

function indent(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
