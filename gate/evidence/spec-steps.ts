// Each step as lines of a Playwright test.
import {
  CACHE_BUSTER,
  HOLD_MS,
  SERVER_ERROR,
  SLOW_ANSWER_MS,
  STROKE_POINTS,
  type EmptiedList,
} from '../record/action.js';
import { compositionCalls } from '../record/composition.js';
import { isMadeUp, type ChosenFile } from '../record/files.js';
import { laterDice } from '../record/random.js';
import type { Step } from '../record/trail.js';
import type { ElementRef, Spot } from '../record/view.js';
import { block, literal } from './spec-file.js';

const SESSION = 'const cdp = await page.context().newCDPSession(page);';
/** For work that does not go by the page's clock. */
const REAL_PAUSE = 'await page.waitForTimeout(500);';

export function locatorOf(element: ElementRef | undefined): string {
  const selector = element?.path.at(-1);
  if (!element || !selector) return `page.getByText(${literal(element?.name ?? '')}).first()`;
  const frames = element.path.slice(0, -1).map((frame) => `.frameLocator(${literal(frame)})`);
  return `page${frames.join('')}.locator(${literal(selector)})`;
}

export function codeFor(step: Step, address: string): string[] {
  const { action, elapsedMs, files } = step;
  const held = action.kind === 'press' ? (action.held?.ms ?? 0) : 0;
  const input = files ? choosing(files, inputFor(step, address)) : inputFor(step, address);
  const realWork = (files ?? action.emptied) ? [REAL_PAUSE] : [];
  return [...input, ...realWork, ...seeding(step, laterDice), `await pass(${Math.max(50, elapsedMs - held)});`];
}

/** Gives the page the random numbers that it had for a step, or for the time after it. */
export function seeding({ dice, loaded }: Step, seedFor = (seed: number) => seed): string[] {
  return dice === undefined || loaded ? [] : [`await page.evaluate('seedRandom(${seedFor(dice)})');`];
}

/** Lines that make a step's request, save or copy fail, keep its request waiting, or empty its list. */
export function sabotageFor({ action: { sabotage, drops, emptied } }: Step): string[] {
  if (emptied) return emptyListFor(emptied);
  const inPage = (...lines: string[]): string[] => block('await page.evaluate(() => {', lines, '});');
  if (sabotage === 'store-fails')
    return inPage(
      ...block('Storage.prototype.setItem = () => {', [`throw new DOMException('Full', 'QuotaExceededError');`], '};'),
    );
  if (sabotage === 'copy-fails')
    return inPage(
      `const refuse = () => Promise.reject(new DOMException('Denied', 'NotAllowedError'));`,
      'Object.assign(navigator.clipboard, { write: refuse, writeText: refuse });',
      'document.execCommand = () => false;',
    );
  if (sabotage === 'request-lags') {
    const hold = [
      `if (route.request().method() === 'GET') return route.fallback();`,
      `await new Promise((resolve) => setTimeout(resolve, ${SLOW_ANSWER_MS * 3}));`,
      'await route.fulfill({ json: {} }).catch(() => undefined);',
    ];
    return block(`await page.route('**', async (route) => {`, hold, '});');
  }
  if (!drops && sabotage !== 'request-fails') return [];
  const failure = drops
    ? `abort('connectionfailed')`
    : `fulfill({ status: 500, json: ${JSON.stringify(SERVER_ERROR)} })`;
  const answer = `route.request().method() === 'GET' ? route.fallback() : route.${failure},`;
  return block(`await page.route('**', (route) =>`, [answer], ');');
}

/** `input` opens the chooser, maybe from a timer. */
function choosing(files: readonly ChosenFile[], input: string[]): string[] {
  const chosen = files.map((file) =>
    isMadeUp(file)
      ? `{ name: ${literal(file.name)}, mimeType: ${literal(file.type)}, buffer: Buffer.from(${literal(file.base64)}, 'base64') },`
      : `${literal(file.path)},`,
  );
  const choice = block('await (await chooser).setFiles([', chosen, ']);');
  return block('{', [`const chooser = page.waitForEvent('filechooser');`, ...input, 'await pass(50);', ...choice], '}');
}

function emptyListFor({ call, json }: EmptiedList): string[] {
  const answer = [
    'const { pathname, search } = new URL(route.request().url());',
    `const isList = pathname + search.replace(${String(CACHE_BUSTER)}, '') === ${literal(call)};`,
    `if (!isList || route.request().method() !== 'GET' || route.request().isNavigationRequest()) return route.fallback();`,
    `return route.fulfill({ contentType: 'application/json', body: ${literal(json)} });`,
  ];
  return block(`await page.route('**', (route) => {`, answer, '});');
}

function inputFor({ action, element, destination, touched, notes }: Step, address: string): string[] {
  const it = locatorOf(element);
  const at = ([across, down]: Spot): string => `box.x + box.width * ${across}, box.y + box.height * ${down}`;
  const withBox = (...lines: string[]): string[] =>
    block('{', [`await ${it}.scrollIntoViewIfNeeded();`, `const box = (await ${it}.boundingBox())!;`, ...lines], '}');
  switch (action.kind) {
    case 'open':
      return [`await page.goto(${literal(address)});`];
    case 'reload':
      return ['await page.reload();'];
    case 'back':
      return ['await page.goBack();'];
    case 'click': {
      if (action.again) return [`if (await ${it}.isVisible()) await ${it}.click({ force: true });`];
      const answer = notes.some(({ kind }) => kind === 'dialog')
        ? [`dialogs.answer = ${typeof action.answer === 'string' ? literal(action.answer) : action.answer};`]
        : [];
      return [
        ...answer,
        ...notes.flatMap((note) =>
          note.kind === 'dialog' && note.edited ? `dialogs.edited = ${literal(note.edited)};` : [],
        ),
        ...(action.at
          ? withBox(`await page.mouse.click(${at(action.at)});`)
          : [`await ${it}.${touched ? 'tap' : 'click'}();`]),
      ];
    }
    case 'double-click':
      if (!action.gapMs) return [`await ${it}.dblclick();`];
      return [
        `await ${it}.click();`,
        `await pass(${action.gapMs});`,
        'await page.mouse.down({ clickCount: 2 });',
        'await page.mouse.up({ clickCount: 2 });',
      ];
    case 'right-click':
      return [`await ${it}.click({ button: 'right' });`];
    case 'hover':
      return [`await ${it}.hover();`];
    case 'hold':
      return [`await ${it}.hover();`, 'await page.mouse.down();', `await pass(${HOLD_MS});`, 'await page.mouse.up();'];
    case 'wheel':
      return [`await ${it}.hover();`, 'await page.mouse.wheel(0, 120);'];
    case 'drag': {
      const finger = (type: string, spot?: Spot): string =>
        `await cdp.send('Input.dispatchTouchEvent', { type: '${type}', touchPoints: [${spot ? `{ x: box.x + box.width * ${spot[0]}, y: box.y + box.height * ${spot[1]} }` : ''}] });`;
      return touched
        ? withBox(SESSION, finger('touchStart', action.from), finger('touchMove', action.to), finger('touchEnd'))
        : withBox(
            `await page.mouse.move(${at(action.from)});`,
            'await page.mouse.down();',
            `await page.mouse.move(${at(action.to)}, { steps: ${STROKE_POINTS} });`,
            'await page.mouse.up();',
          );
    }
    // Only a finger's stroke is ever at fault.
    case 'stroke':
      return withBox(
        SESSION,
        `const [x, y] = [${at(action.from)}];`,
        `await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });`,
        ...block(
          `for (let step = 1; step <= ${STROKE_POINTS}; step++) {`,
          [
            `const point = { x: x + step * ${action.offset[0] / STROKE_POINTS}, y: y + step * ${action.offset[1] / STROKE_POINTS} };`,
            `await cdp.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point] });`,
            'await pass(16);',
          ],
          '}',
        ),
        `await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });`,
      );
    case 'point':
      return [`await ${it}.${action.by === 'mouse' ? 'hover' : 'tap'}();`];
    case 'compose': {
      const calls = compositionCalls(action).flatMap(([method, params]) => [
        `await cdp.send('${method}', ${JSON.stringify(params)});`,
        'await pass(1);',
      ]);
      return block('{', [SESSION, `await ${it}.fill('');`, ...calls], '}');
    }
    case 'carry':
      return [`await ${it}.dragTo(${locatorOf(destination)});`];
    case 'fill':
      return action.slowly
        ? [`await ${it}.fill('');`, `await ${it}.pressSequentially(${literal(action.value)});`]
        : [`await ${it}.fill(${literal(action.value)});`];
    case 'choose':
      return [`await ${it}.selectOption({ label: ${literal(action.option)} });`];
    case 'press': {
      const key = literal(action.key);
      const focus = element
        ? [`await ${it}.focus();`]
        : ['await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());'];
      if (!action.held) return [...focus, `await page.keyboard.press(${key});`];
      return [
        ...focus,
        `await page.keyboard.down(${key});`,
        `await pass(${action.held.ms});`,
        `await page.keyboard.up(${key});`,
      ];
    }
    case 'type':
      return [`await page.keyboard.type(${literal(action.text)});`];
    case 'scroll':
      return ['await page.evaluate(() => scrollBy(0, innerHeight * 0.9));'];
    case 'resize':
      return [`await page.evaluate(() => dispatchEvent(new Event('resize')));`];
    case 'plant':
    case 'wait':
      return [];
  }
}
