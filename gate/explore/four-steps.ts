// The first look at a page, taken with Playwright MCP's own tools.
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { actOnControl } from '../driver/input.js';
import { connectMcp, type McpTools } from '../driver/mcp.js';
import { targetFor } from '../record/action.js';
import { isUsable } from '../record/controls.js';
import { SCREENS, type LoggedError, type Screen, type Step, type Trail } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { STARTS } from '../../language/words.js';
import type { Hands } from '../driver/perform.js';
import type { Driver } from '../driver/driver.js';

export const FIRST_SEED = 1;

/** Adds its trails to `trails` as they begin. The driver is left on a fresh page on the phone. */
export async function takeFourSteps(
  driver: Driver,
  trails: Trail[],
  onOpen: (screen: Screen) => Promise<void>,
): Promise<void> {
  const mcp = await connectMcp((await driver.currentTab()).context);
  const hands: Hands = {
    navigate: async (url) => void (await mcp.call('browser_navigate', { url })),
    resize: async (screen) => void (await mcp.call('browser_resize', SCREENS[screen])),
  };
  try {
    // 1. Navigate and take a snapshot.
    const opened = await driver.open('desktop', FIRST_SEED, { hands });
    trails.push(driver.trail);
    requireArrival(opened, driver.options.site.url);
    if (driver.stranded) return;
    await requireSelectors(driver);
    await onOpen('desktop');
    const snapshot = await mcp.call('browser_snapshot');

    // 2. Read the console.
    const messages = parseWarnings(await mcp.call('browser_console_messages', { level: 'warning' }));
    opened.errors.push(...messages.filter(({ message }) => !opened.errors.some((error) => error.message === message)));

    // 3. Click the main interaction, and what it reveals.
    const first = await clickMain(driver, mcp, opened.view.controls, snapshot);
    const known = new Set(opened.view.controls.filter(({ covered }) => !covered).map(({ key }) => key));
    const revealed = first?.view.controls.filter(({ key }) => !known.has(key)) ?? [];
    if (revealed.length > 0 && !driver.stranded)
      await clickMain(driver, mcp, revealed, await mcp.call('browser_snapshot'));

    // 4. Resize to a phone and load the page again, since a phone lays it out at its own width.
    await driver.open('phone', FIRST_SEED, driver.stranded ? {} : { hands });
    trails.push(driver.trail);
    await onOpen('phone');
    // Or every count of code coverage would go through the scripts that MCP has put into the page.
    await driver.unlessHung(({ cdp }) => cdp.send('HeapProfiler.collectGarbage'));
  } finally {
    await mcp.close();
  }
}

function requireArrival({ requests, hang }: Step, url: string): void {
  const failure = requests.find(({ type }) => type === 'document')?.failure;
  if (failure && !hang) throw new UserError(say.gate.answeredWith(url, failure), say.gate.checkAddress);
}

/** Only a browser can tell, so this is not checked with the other settings. */
async function requireSelectors(driver: Driver): Promise<void> {
  const { probe } = await driver.currentTab();
  for (const { selector } of driver.options.settings.ignore) {
    if (selector === undefined || (await probe.call('isSelector', selector))) continue;
    throw new UserError(say.gate.badIgnoreSelector(selector), say.gate.writeAsCss);
  }
}

async function clickMain(
  driver: Driver,
  mcp: McpTools,
  controls: Control[],
  snapshot: string,
): Promise<Step | undefined> {
  const usable = controls.filter((control) => isUsable(control) && /button|box/.test(control.kind));
  const main =
    usable.find(({ name }) => STARTS.test(name)) ?? usable.find(({ kind }) => kind === 'button') ?? usable[0];
  if (!main) return undefined;
  const action = { kind: 'click', target: targetFor(main) } as const;
  const hands: Hands = {
    async click(grip) {
      const { path, name } = grip.aim.element;
      const target = refOf(snapshot, name) ?? path.join(' >> internal:control=enter-frame >> ');
      try {
        await mcp.call('browser_click', { target, element: name || main.role });
      } catch (error) {
        // Playwright will not click what it takes for moving or covered, although a user can.
        if (!/performing click action/.test(String(error).split('retrying click action').at(-1) ?? '')) {
          await actOnControl(await driver.currentTab(), action, grip);
        }
      }
    },
  };
  return driver.act(action, { hands });
}

/** The snapshot's reference to the only button of that name. A plain element with a listener has none. */
function refOf(snapshot: string, name: string): string | undefined {
  const lines = snapshot.split('\n').filter((line) => line.includes(`- button ${JSON.stringify(name)} `));
  return lines.length === 1 ? /\[ref=(\w+)\]/.exec(lines[0] ?? '')?.[1] : undefined;
}

/** Errors are taken from the debugger instead, which tells an uncaught one from a logged one and names its line. */
function parseWarnings(text: string): LoggedError[] {
  return [...text.matchAll(/^\[WARNING\] (.*?)(?: @ \S*)?$/gm)]
    .slice(0, 10)
    .map(([, message = '']) => ({ kind: 'console-warning', message }));
}
