// Drives any browser, or an app's web view, through WebDriver.
import type { Client } from 'webdriver';
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Dialogs } from '../driver/dialogs.js';
import { unsupported, type Driver, type Waiter } from '../driver/driver.js';
import { CORNER } from '../driver/geometry.js';
import { settlePage } from '../driver/page-script.js';
import type { Direction, LearnedCall, ScreenAction } from '../steps/command.js';
import { chord, mouse, typing } from './browser-input.js';
import { BrowserView } from './browser-view.js';
import { BrowserWindow } from './browser-window.js';
import type { Session } from './session.js';

interface Size {
  width: number;
  height: number;
}

export class BrowserDriver implements Driver {
  readonly view: BrowserView;
  needsPage = true;

  readonly gestures = {
    'pointer-away': () => this.input(mouse('hover', { x: 0, y: 0 })),
    escape: () => this.input(chord('Escape', this.isApple)),
    'click-beside': () => this.input(mouse('click', CORNER)),
  };

  private readonly window: BrowserWindow;
  private readonly isApple: boolean;
  private readonly isPhone: boolean;
  /** Oldest first, which WebDriver's own list need not be. */
  private tabs: string[] = [];
  private readonly shortfalls: Text[] = [];

  constructor(
    { client, capabilities, platform }: Session,
    private readonly dialogs: Dialogs,
  ) {
    this.isApple = /mac|ios/i.test(String(capabilities.platformName));
    this.isPhone = platform.name !== 'web';
    this.window = new BrowserWindow(client, dialogs);
    this.view = new BrowserView(this.window, this.isApple);
  }

  begin(): Promise<{ shortfalls: Text[] }> {
    return Promise.resolve({ shortfalls: this.shortfalls });
  }

  async perform(action: ScreenAction | LearnedCall, waiter: Waiter): Promise<unknown> {
    switch (action.do) {
      case 'open':
        this.needsPage = false;
        return this.load((client) => client.navigateTo(action.text));
      case 'reload':
        return this.load((client) => client.refresh());
      case 'back':
        return this.load((client) => client.back());
      case 'forward':
        return this.load((client) => client.forward());
      case 'viewport':
        return this.setViewport(action);
      case 'type':
        return this.input(typing(action.text));
      case 'press':
        return this.input(chord(action.text, this.isApple));
      case 'answer-dialog':
        return waiter.until(
          async () => (await this.view.ask('frames'), this.dialogs.wasGiven(action)),
          () => say.steps.noDialog,
        );
      case 'switch-tab':
        return this.switchTab(waiter);
      case 'close-tab':
        return this.closeTab();
      default:
        return unsupported(action.do);
    }
  }

  scroll(direction: Direction): Promise<unknown> {
    return this.window.run([], (inPage, way: Direction) => inPage.scroll(way), direction);
  }

  settle(): Promise<void> {
    return settlePage(
      () => this.window.run([], (inPage) => inPage.timersLeft()),
      async () => (await this.window.run([], (inPage) => inPage.requestsUnderWay())) !== 0,
    );
  }

  /** Gives the page's status, in a browser that tells its pages. */
  private async load(command: (client: Client) => Promise<unknown>): Promise<number | undefined> {
    await this.window.navigate(command);
    return this.window.run([], () => {
      const [entry] = performance.getEntriesByType('navigation');
      return (entry as PerformanceNavigationTiming | undefined)?.responseStatus;
    });
  }

  private input(actions: object[]): Promise<unknown> {
    return this.window.send([], (client) => client.performActions(actions));
  }

  /** "I use a phone" makes do with the narrowest window, and says so. A size in figures is met, or fails. */
  private async setViewport({ isPhone, ...wanted }: Size & { isPhone?: true }): Promise<void> {
    const { width } = await this.resize(wanted);
    if (width === wanted.width) return;
    const shortfall = say.devices.widthRefused(wanted.width, width);
    if (!isPhone) throw new TranslatedError(shortfall);
    this.shortfalls.push(shortfall);
  }

  /** Gives the size that the page got. Chromium can give it any, whatever its window. */
  private async resize({ width, height }: Size): Promise<Size> {
    if (this.isPhone) return { width, height };
    const metrics = { width, height, deviceScaleFactor: 0, mobile: false };
    await this.window
      .send([], (client) => client.sendCommand('Emulation.setDeviceMetricsOverride', metrics))
      .catch(() => this.resizeWindow({ width, height }));
    return this.measure();
  }

  /** A window is larger than its page, by its frame and its bars. */
  private async resizeWindow(wanted: Size): Promise<void> {
    const [outer, inner] = [await this.window.send([], (client) => client.getWindowRect()), await this.measure()];
    const [width, height] = [wanted.width + outer.width - inner.width, wanted.height + outer.height - inner.height];
    await this.window.send([], (client) => client.setWindowRect(null, null, width, height));
  }

  private async measure(): Promise<Size> {
    return (await this.window.run([], () => ({ width: innerWidth, height: innerHeight }))) ?? { width: 0, height: 0 };
  }

  private async listTabs(): Promise<{ current: string; others: string[] }> {
    const current = await this.window.send([], (client) => client.getWindowHandle());
    const open = await this.window.send([], (client) => client.getWindowHandles());
    this.tabs = [...new Set([...this.tabs, current, ...open])].filter((tab) => open.includes(tab));
    return { current, others: this.tabs.filter((tab) => tab !== current) };
  }

  private async switchTab(waiter: Waiter): Promise<void> {
    await waiter.until(
      async () => (await this.listTabs()).current !== this.tabs.at(-1),
      () => say.steps.noNewTab,
    );
    await this.load((client) => client.switchToWindow(this.tabs.at(-1) ?? ''));
  }

  /** To close the last one would end the session. */
  private async closeTab(): Promise<void> {
    const [next] = (await this.listTabs()).others.slice(-1);
    this.needsPage = next === undefined;
    if (next === undefined) return this.window.navigate((client) => client.navigateTo('about:blank'));
    await this.window.send([], (client) => client.closeWindow());
    await this.load((client) => client.switchToWindow(next));
  }
}
