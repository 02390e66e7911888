// Writes a plain Playwright test that fails on a fault and passes once it is mended. It needs nothing of Cyclegate.
import { basename } from 'node:path';
import type { GateSettings } from '../../config/gate-settings.js';
import { restraintFor } from '../../page/restraint.js';
import type { Sighting, Symptom } from '../rules/shared/rule.js';
import { describeStep } from '../record/describe-step.js';
import type { Display } from '../record/display.js';
import { seededRandom } from '../record/random.js';
import { notesOf, SCREENS, type PageRequest, type Screen, type Step, type Trail } from '../record/trail.js';
import { morningIn, type Zone } from '../record/zones.js';
import type { Login } from '../session/login.js';
import type { Site } from '../target/site.js';
import { assertionFor } from './spec-assertions.js';
import { block, comment, literal, specFile, testBlock } from './spec-file.js';
import { codeFor, sabotageFor, seeding } from './spec-steps.js';

const ORIGIN = 'http://localhost:4173';

const DIALOGS = [
  `const dialogs = { answer: undefined as string | false | undefined, edited: '', texts: [] as string[] };`,
  `page.on('dialog', (dialog) => {`,
  `  if (dialog.type() !== 'confirm') dialogs.texts.push(dialog.message());`,
  `  const offered = dialog.defaultValue() === dialogs.edited ? '' : dialog.defaultValue();`,
  `  return dialogs.answer === false ? dialog.dismiss() : dialog.accept(offered || dialogs.answer);`,
  `});`,
];

/** The conditions under which the fault was found. */
interface Setting {
  site: Site;
  settings: GateSettings;
  epoch: number;
  login?: Login;
}

export function specFor({ rule, suspicion, trail }: Sighting, setting: Setting): string | undefined {
  const { site } = setting;
  const { symptom } = suspicion;
  if (!symptom) return undefined;
  const steps = trail.steps.slice(0, suspicion.step + 1).filter(({ done }) => done);
  const last = steps.at(-1);
  if (!last || steps.some((step) => wouldDoHarm(step, setting))) return undefined;
  const address = site.folder ? ORIGIN + new URL(site.url).pathname : site.url;
  const opening = trail.steps[0]?.action;
  const { zone, display } = opening?.kind === 'open' ? opening : {};
  const assertion = assertionFor(symptom, last);
  const { earlier, before = [], instead, after } = assertion;
  const body = steps.flatMap((step) => [
    ...(earlier && step === trail.steps[earlier.step] ? earlier.lines : []),
    comment(describeStep(trail.screen, step)),
    ...(step === last ? before : []),
    ...seeding(step),
    ...sabotageFor(step),
    ...(step === last && instead ? instead : codeFor(step, address)),
  ]);
  const [routes, loggingIn] = [routesFor(setting, trail, symptom), loginFor(setting)];
  const parts = [
    // A folder must be served first, and the login's own write must not be blocked.
    ...(site.folder ? [routes, loggingIn] : [loggingIn, routes]),
    clockAt(zone ? morningIn(zone, setting.epoch) : setting.epoch),
    steps.some(({ dice }) => dice !== undefined) ? diceFrom(trail.seed) : [],
    DIALOGS,
    assertion.setUp ?? [],
    body,
    after,
  ];
  const paragraphs = parts.filter((lines) => lines.length > 0).flatMap((lines) => ['', ...lines]);
  return specFile(
    ['expect', 'test'],
    [
      '',
      ...(site.folder ? [`const FOLDER = process.env.PAGE_FOLDER ?? ${literal(site.folder)};`, ''] : []),
      ...optionsFor(trail.screen, zone, display, [...loginOptionsFor(setting, address), permissionsFor(setting)]),
      '',
      ...testBlock(`${rule.name}: ${suspicion.message.en}`, paragraphs.slice(1)),
    ],
  );
}

/** The gate held something back in this step, and a plain test would not. */
function wouldDoHarm(step: Step, { settings }: Setting): boolean {
  const isHeldByTest = ({ method }: PageRequest): boolean =>
    restraintFor(settings).holdsWrites && /^P|DELETE/.test(method);
  return (
    notesOf([step], 'effect').some(({ what }) => what === 'withheld') ||
    step.requests.some((request) => request.blocked === 'write' && !isHeldByTest(request))
  );
}

function optionsFor(screen: Screen, zone: Zone | undefined, display: Display | undefined, more: string[]): string[] {
  const isPhone = screen === 'phone';
  const { width, height } = display ?? SCREENS[screen];
  const options = [
    ...more,
    `viewport: { width: ${width}, height: ${height} },`,
    `hasTouch: ${isPhone},`,
    ...(display?.scheme === 'dark' ? [`colorScheme: 'dark',`] : []),
    ...(zone ? [`timezoneId: ${literal(zone)},`] : []),
    `launchOptions: { executablePath: process.env.CYCLEGATE_BROWSER${isPhone ? '' : `, ignoreDefaultArgs: ['--hide-scrollbars']`} },`,
  ];
  return block('test.use({', options, '});');
}

/** To the browser, a page that the test serves comes from the internet, and may not call this machine unasked. */
function permissionsFor({ site, settings }: Setting): string {
  const local = site.folder && settings.allowHosts.length > 0 ? `, 'local-network-access'` : '';
  return `permissions: ['clipboard-read', 'clipboard-write'${local}],`;
}

/** The test holds no password and no cookie. It types variables, or reads the user's own file. */
function loginFor({ login }: Setting): string[] {
  if (!login?.code.length) return [];
  return [comment(`Logs in as ${basename(login.source.path)} does.`), ...login.code, `await page.goto('about:blank');`];
}

function loginOptionsFor({ login }: Setting, address: string): string[] {
  if (login?.source.kind === 'state')
    return [`storageState: process.env.STORAGE_STATE ?? ${literal(login.source.path)},`];
  return login ? [`baseURL: ${literal(address)},`] : [];
}

function routesFor({ site, settings }: Setting, { steps }: Trail, symptom: Symptom): string[] {
  const isRouted =
    symptom.kind !== 'failed-request' &&
    steps.some(({ loaded, view }) => !loaded && view.url.split(/[?#]/)[0] !== steps[0]?.view.url.split(/[?#]/)[0]);
  const base = new URL(site.scope).pathname;
  const hosts = literal(settings.allowHosts.map((host) => host.replace(/^\*/, '')));
  // A single-page app answers its own routes with its one document.
  const missing = isRouted
    ? `route.request().isNavigationRequest() ? { path: \`\${FOLDER}/index.html\` } : { status: 404 }`
    : '{ status: 404 }';
  const serve = [
    '// The page is served from its folder.',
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
    '// Nothing is written to the app.',
    `await page.route('**', (route) => (route.request().method() === 'GET' ? route.continue() : route.abort()));`,
  ];
  return site.folder ? serve : restraintFor(settings).holdsWrites ? blockWrites : [];
}

function clockAt(epoch: number): string[] {
  return [
    `// Time moves only by pass(). What a timer throws is handed back to the page's console.`,
    'const pass = (ms: number) =>',
    '  page.clock.runFor(ms).catch((error) => page.evaluate((text) => console.error(text), error.message));',
    `await page.clock.install({ time: ${epoch - 60_000} });`,
    `await page.clock.pauseAt(${epoch});`,
  ];
}

function diceFrom(seed: number): string[] {
  const script = [
    ...`const generator = ${seededRandom.toString()};`.split('\n'),
    'window.seedRandom = (seed) => void (Math.random = generator(seed));',
    `seedRandom(${seed});`,
  ];
  return [
    '// The page draws the random numbers with which the fault showed.',
    ...block('await page.addInitScript(`{', script, '}`);'),
  ];
}
