import type { GateSettings } from '../config/gate-settings.js';
import { launchBrowser, unlessItDies, type GateBrowser } from './browser/launch.js';
import { Deadline } from './driver/deadline.js';
import { Driver } from './driver/driver.js';
import { loadMcp } from './driver/mcp.js';
import { Replayer } from './driver/replay.js';
import { tabOptionsFor, type TabOptions } from './driver/tab.js';
import { checkPage, type CheckOptions } from './check-page.js';
import type { Lab } from './experiment/lab.js';
import type { GateResult } from './result.js';
import { openSite } from './target/site.js';

export type { CheckOptions, GateResult, TabOptions };

export interface Gate {
  /** Checks a folder, an HTML file or a URL. Throws UserError if it could not. Several checks may run at once. */
  check(target: string, options?: CheckOptions): Promise<GateResult>;
  /** Opens a target for a caller that leads the explorer and reads its record itself. */
  visit<Value>(target: string, basePath: string | undefined, use: (page: TabOptions) => Promise<Value>): Promise<Value>;
  /** Opens a target for replays alone. They throw OutOfTime once the time of one check has gone. */
  experiment<Value>(target: string, basePath: string | undefined, use: (lab: Lab) => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

/** Starts one browser for any number of pages. */
export async function openGate({
  executablePath,
  settings,
}: {
  executablePath: string;
  settings: GateSettings;
}): Promise<Gate> {
  let launched = launchBrowser(executablePath, () => void loadMcp().catch(() => undefined));
  await launched;
  // A page that takes the browser down must not take the pages after it too.
  const liveBrowser = (): Promise<GateBrowser> =>
    (launched = launched.then(async (current) => {
      if (current.browser.isConnected()) return current;
      await current.close();
      return launchBrowser(executablePath);
    }));
  const gate: Gate = {
    check: async (target, options = {}) =>
      checkPage(await liveBrowser(), options.settings ?? settings, target, options),
    async visit(target, basePath, use) {
      const browser = await liveBrowser();
      const site = await openSite(target, settings.allowHosts, basePath);
      return unlessItDies(browser, use(tabOptionsFor(browser, site, settings))).finally(() => site.close());
    },
    experiment: (target, basePath, use) =>
      gate.visit(target, basePath, (page) => {
        const driver = new Driver(page, new Deadline(settings.maxSeconds));
        return use(new Replayer(driver)).finally(() => driver.close().catch(() => undefined));
      }),
    close: () =>
      launched.then(
        (current) => current.close(),
        () => undefined,
      ),
  };
  return gate;
}
