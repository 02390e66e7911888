// Writes a plain Playwright test that fails on a fault and passes once it is mended. It needs nothing of Cyclegate.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Sighting, Symptom } from '../rules/shared/rule.js';
import { describeStep } from '../record/describe.js';
import { seededRandom } from '../record/random.js';
import { SCREENS, type Trail } from '../record/trail.js';
import type { Site } from '../target/site.js';
import { assertionFor, LOOK, WATCHERS } from './spec-assertions.js';
import { codeFor, literal, sabotageFor } from './spec-steps.js';

const ORIGIN = 'http://localhost:4173';

/** The conditions under which the fault was found. */
interface Setting {
  site: Site;
  settings: GateSettings;
  epoch: number;
}

export function specFor({ rule, suspicion, trail }: Sighting, setting: Setting): string | undefined {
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
    const dice = step.dice !== undefined && !step.loaded ? [`await page.evaluate('seedRandom(${step.dice})');`] : [];
    const isBaseline = symptom.kind === 'lost' && !symptom.text && step === trail.steps[(symptom.keptAt ?? 2) - 2];
    const baseline = isBaseline ? [`const untouched = ${LOOK};`] : [];
    return [comment, ...(step === last ? before : []), ...dice, ...sabotageFor(step), ...code, ...baseline];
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
    `test(${literal(`${rule.name}: ${suspicion.message.en}`)}, async ({ page }) => {`,
    ...indent([...setUp(setting, trail, symptom), '', ...body, '', ...after]),
    '});',
    '',
  ].join('\n');
}

function setUp({ site, settings, epoch }: Setting, { seed, steps }: Trail, symptom: Symptom): string[] {
  const isRouted =
    symptom.kind !== 'failed-request' &&
    steps.some(({ loaded, view }) => !loaded && view.url.split(/[?#]/)[0] !== steps[0]?.view.url.split(/[?#]/)[0]);
  const base = new URL(site.scope).pathname;
  const hosts = JSON.stringify(settings.allowHosts.map((host) => host.replace(/^\*/, '')));
  // A single-page app answers its own routes with its one document.
  const missing = isRouted
    ? `route.request().isNavigationRequest() ? { path: \`\${FOLDER}/index.html\` } : { status: 404 }`
    : '{ status: 404 }';
  const serve = [
    `await page.route('**', (route) => {`,
    `  const url = new URL(route.request().url());`,
    `  const file = decodeURIComponent(url.pathname.replace(/\\/$/, '/index.html').slice(${base.length}));`,
    ...(settings.allowHosts.length > 0
      ? [`  if (${hosts}.some((host) => url.host.endsWith(host))) return route.continue();`]
      : []),
    `  if (url.origin !== '${ORIGIN}') return route.abort();`,
    `  if (route.request().method() !== 'GET' || !url.pathname.startsWith(${literal(base)})) return route.fulfill({ status: 404 });`,
    `  return route.fulfill({ path: \`\${FOLDER}/\${file}\` }).catch(() => route.fulfill(${missing}));`,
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
    `await page.addInitScript(${literal(`seedRandom = (seed) => { Math.random = (${seededRandom.toString().replace(/\s+/g, ' ')})(seed); }; seedRandom(${seed});`)});`,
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
