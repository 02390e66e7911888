// Writes a plain Playwright test that fails on a fault and passes once it is mended. It needs nothing of Cyclegate.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Symptom } from '../checks/check.js';
import { describeStep } from '../record/describe.js';
import { seededRandom } from '../record/random.js';
import { SCREENS } from '../record/trail.js';
import type { Site } from '../target/site.js';
import type { Sighting } from './replay.js';
import { assertionFor, WATCHERS } from './spec-assertions.js';
import { codeFor, literal } from './spec-steps.js';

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
    `  if (dialog.type() !== 'confirm') dialogs.texts.push(dialog.message());`,
    `  return dialogs.answer === false ? dialog.dismiss() : dialog.accept(dialog.defaultValue() || dialogs.answer);`,
    `});`,
    ...(WATCHERS[symptom.kind] ?? []),
  ];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
