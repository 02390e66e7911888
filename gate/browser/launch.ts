import type { EventEmitter } from 'node:events';
import type { Browser } from 'playwright';
import { messageOf, UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { LIMITS } from '../record/limits.js';
import { openDeadEnd } from './dead-end.js';

// Chromium reads only the last --disable-features, so the ones that Playwright relies on are named again.
const DISABLED_FEATURES = [
  'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable', 'LensOverlay', 'MediaRouter', 'PaintHolding', 'ThirdPartyStoragePartitioning',
  'OptimizationHints', 'NetworkTimeServiceQuerying', 'AimEnabled', 'PreconnectToSearch', 'Translate',
  'msForceBrowserSignIn', 'msEdgeUpdateLaunchServicesPreferredVersion',
  // Without these, a new tab and a reload each cost half as much.
  'RenderDocument', 'BackForwardCache', 'InitialWebUI', 'WebUIReloadButton', 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup',
]; // prettier-ignore

const ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-gpu',
  '--disable-smooth-scrolling',
  '--autoplay-policy=no-user-gesture-required',
  '--enable-precise-memory-info',
  `--js-flags=--max-old-space-size=${LIMITS.memoryMegabytes * 2}`,
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
];

export interface GateBrowser {
  browser: Browser;
  /** The proxy to which blocked requests go. */
  deadEnd: string;
  close(): Promise<void>;
}

/** `meanwhile` is called once the browser's process is on its way, for work that can overlap its start. */
export async function launchBrowser(executablePath: string, meanwhile?: () => void): Promise<GateBrowser> {
  const { chromium } = await import('playwright');
  const deadEnd = await openDeadEnd();
  try {
    const starting = chromium.launch({
      executablePath,
      args: ARGUMENTS,
      // A desktop's scrollbar takes room, and `100vw` overflows beside it.
      ignoreDefaultArgs: ['--hide-scrollbars'],
      proxy: { server: deadEnd.url },
    });
    if (meanwhile) setTimeout(meanwhile, 50);
    const browser = await starting;
    // Each page under test listens for the browser's end.
    (browser as unknown as EventEmitter).setMaxListeners(0);
    return { browser, deadEnd: deadEnd.url, close: () => browser.close().finally(deadEnd.close) };
  } catch (error) {
    deadEnd.close();
    throw new UserError(
      say.gate.browserNotStarted(executablePath, messageOf(error).split('\n')[0]),
      say.gate.checkBrowser,
      { cause: error },
    );
  }
}

/** Playwright never answers a call that was opening a tab when the browser died. */
export async function unlessItDies<Value>({ browser }: GateBrowser, work: Promise<Value>): Promise<Value> {
  let onDeath = (): void => undefined;
  const died = new Promise<never>((_, reject) => (onDeath = () => reject(new Error('The browser died.'))));
  browser.once('disconnected', onDeath);
  return Promise.race([work, died]).finally(() => browser.off('disconnected', onDeath));
}
