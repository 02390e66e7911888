// One browser context with one page in it, and everything that watches that page.
import type { BrowserContext, CDPSession, Page, Request } from 'playwright';
import { isHostAllowed, type GateSettings } from '../../config/gate-settings.js';
import { restraintFor } from '../../page/restraint.js';
import { deviceOf, displayAt, type Display } from '../record/display.js';
import { SCREENS, type PageRequest, type Screen } from '../record/trail.js';
import type { Zone } from '../record/zones.js';
import type { Site } from '../target/site.js';
import { CodeCoverage, type CodeWatch } from './code-coverage.js';
import { ErrorLog } from './error-log.js';
import { watchFiles } from './files.js';
import type { GateBrowser } from '../browser/launch.js';
import { Loading } from './loading.js';
import { ProbeClient } from './probe-client.js';
import { RequestLog } from './request-log.js';
import { Watchdog } from './watchdog.js';
import { WriteGuard } from './write-guard.js';
import { WriteLog } from './write-log.js';

export interface TabOptions {
  browser: GateBrowser;
  site: Site;
  settings: GateSettings;
  code: CodeCoverage;
  documents: Map<string, string>;
  writes: WriteLog;
}

export interface Tab {
  context: BrowserContext;
  page: Page;
  cdp: CDPSession;
  topFrame: string;
  probe: ProbeClient;
  errors: ErrorLog;
  requests: RequestLog;
  loading: Loading;
  watchdog: Watchdog;
  codeWatch: CodeWatch;
  /** A folder has none. */
  guard?: WriteGuard;
  screen?: Screen;
  zone?: Zone;
  display?: Display;
  isWindowFitted?: boolean;
}

/** For one check, whose tabs all share them. */
export function tabOptionsFor(browser: GateBrowser, site: Site, settings: GateSettings): TabOptions {
  return { browser, site, settings, code: new CodeCoverage(), documents: new Map(), writes: new WriteLog(site.url) };
}

export async function openTab({ browser, site, settings, code, documents, writes }: TabOptions): Promise<Tab> {
  const home = new URL(site.url);
  const guard = site.folder === undefined ? new WriteGuard(restraintFor(settings), writes) : undefined;
  const isOutside = (url: URL): boolean => url.host !== home.host && !isHostAllowed(url, settings.allowHosts);
  const blockOf = (url: string, request?: Request): PageRequest['blocked'] =>
    isOutside(new URL(url)) ? 'outside' : request && guard?.hasHeld(request) ? 'write' : undefined;
  const homePort = home.port || (home.protocol === 'https:' ? 443 : 80);
  const context = await browser.browser.newContext({
    viewport: SCREENS.desktop,
    acceptDownloads: false,
    httpCredentials: site.login && { ...site.login, origin: home.origin },
    permissions: ['clipboard-read', 'clipboard-write', 'geolocation', 'notifications'],
    geolocation: { latitude: 37.5665, longitude: 126.978 },
    proxy: {
      server: browser.deadEnd,
      bypass: ['<-loopback>', `${home.hostname}:${homePort}`, ...settings.allowHosts].join(','),
    },
  });
  try {
    const isFirstPage = (request: Request): boolean => request.method() === 'GET' && request.url() === site.url;
    await guard?.watch(context, (request) => isFirstPage(request) || isOutside(new URL(request.url())));
    const tab = await watchPage(context, { blockOf, documents }, code);
    tab.cdp.on('Page.navigatedWithinDocument', ({ url }) => site.addRoute(url));
    await watchFiles(tab, settings.uploads);
    return Object.assign(tab, { guard });
  } catch (error) {
    await context.close();
    throw error;
  }
}

async function watchPage(
  context: BrowserContext,
  policy: ConstructorParameters<typeof RequestLog>[1],
  code: CodeCoverage,
): Promise<Tab> {
  const page = await context.newPage();
  const ignore = (): void => undefined;
  context.on('page', (popup) => void popup.close().catch(ignore));
  // The probe answers the page's dialogs. What is left is "Leave this site?" and frames of other origins.
  page.on('dialog', (dialog) => void dialog.accept().catch(ignore));
  page.on('filechooser', ignore);

  const cdp = await context.newCDPSession(page);
  const [errors, watchdog, requests] = [new ErrorLog(cdp), new Watchdog(page, cdp), new RequestLog(page, policy)];
  const [{ frameTree }, codeWatch] = await Promise.all([
    cdp.send('Page.getFrameTree'),
    code.follow(cdp),
    cdp.send('Page.enable'),
    cdp.send('Runtime.enable'),
    cdp.send('Log.enable'),
    cdp.send('Performance.enable'),
  ]);
  const topFrame = frameTree.frame.id;
  const loading = new Loading(cdp, topFrame, () => requests.forgetSubresources());
  return { context, page, cdp, topFrame, probe: new ProbeClient(cdp), errors, requests, loading, watchdog, codeWatch };
}

/** Without a zone, the tab goes back to the machine's own. */
export async function setZone(tab: Tab, zone: Zone | undefined): Promise<void> {
  if (tab.zone !== zone) await tab.cdp.send('Emulation.setTimezoneOverride', { timezoneId: zone ?? '' });
  tab.zone = zone;
}

/** Makes the tab a phone or a desktop. `setDisplay` must follow. */
export async function setScreen(tab: Tab, screen: Screen, resize: (screen: Screen) => Promise<void>): Promise<void> {
  if ((tab.screen ?? 'desktop') === screen) return;
  const isPhone = screen === 'phone';
  const version = tab.context.browser()?.version() ?? '';
  const userAgent = isPhone
    ? `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version} Mobile Safari/537.36`
    : '';
  await Promise.all([
    resize(screen),
    tab.cdp.send('Emulation.setTouchEmulationEnabled', { enabled: isPhone }),
    tab.cdp.send('Emulation.setUserAgentOverride', { userAgent }),
  ]);
  Object.assign(tab, { screen, isWindowFitted: false });
}

/**
 * Returns whether anything has changed. Only a desktop's scrollbar takes room.
 * Unless `isUsed`, the page is only laid out at that size and the window stays, which takes half the time.
 */
export async function setDisplay(tab: Tab, display: Display, isUsed = false): Promise<boolean> {
  const { width, height, scheme } = display;
  const was = tab.display ?? displayAt(SCREENS.desktop.width);
  const hidden = deviceOf(width) !== 'desktop';
  const metrics = { width, height, deviceScaleFactor: 1, mobile: false, dontSetVisibleSize: !isUsed };
  const isResized = width !== was.width || height !== was.height || (isUsed && tab.isWindowFitted === false);
  const changes = [
    hidden !== (deviceOf(was.width) !== 'desktop') && tab.cdp.send('Emulation.setScrollbarsHidden', { hidden }),
    isResized && tab.cdp.send('Emulation.setDeviceMetricsOverride', metrics),
    scheme !== was.scheme && tab.page.emulateMedia({ colorScheme: scheme }),
  ].filter((change) => change !== false);
  await Promise.all(changes);
  Object.assign(tab, { display }, isResized && { isWindowFitted: isUsed });
  return changes.length > 0;
}
