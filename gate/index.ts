import type { GateSettings } from '../config/gate-settings.js';
import { launchBrowser, type GateBrowser } from './browser/launch.js';
import { loadMcp } from './browser/mcp.js';
import { checkPage, type CheckOptions } from './check-page.js';
import type { GateResult } from './result.js';

export type { CheckOptions, GateResult };

export interface Gate {
  /** Checks a folder, an HTML file or a URL. Throws UserError if it could not. Several checks may run at once. */
  check(target: string, options?: CheckOptions): Promise<GateResult>;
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
  return {
    check: async (target, options = {}) => checkPage(await liveBrowser(), settings, target, options),
    close: () =>
      launched.then(
        (current) => current.close(),
        () => undefined,
      ),
  };
}
