// Drives a native app through Appium, and hands its web view to the browser's driver.
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Dialogs } from '../driver/dialogs.js';
import { unsupported, type Driver, type View, type Waiter } from '../driver/driver.js';
import { popupOf } from '../inspector/popups.js';
import { isField } from '../inspector/roles.js';
import type { DialogAnswer, Direction, LearnedCall, ScreenAction } from '../steps/command.js';
import type { NativeNode } from '../tree/native/node.js';
import { scrollArea, touchArea } from '../tree/native/scrolling.js';
import { AndroidSystem } from './app-android.js';
import { alertButton, buttonsOf, dialogOf } from './app-dialogs.js';
import { IosSystem } from './app-ios.js';
import { AppScreen } from './app-screen.js';
import { System } from './app-system.js';
import { scroll, swipe } from './app-touch.js';
import { AppView } from './app-view.js';
import { BrowserDriver } from './browser.js';
import type { Session } from './session.js';

const NATIVE = 'NATIVE_APP';
const SYSTEMS: Record<string, typeof System | undefined> = { android: AndroidSystem, ios: IosSystem };

type Action = ScreenAction | LearnedCall;
/** They are for the phone, even while the steps are in a web view. */
const DEVICE_STEPS: Action['do'][] = ['swipe', 'hide-keyboard', 'permission'];
const LEAVE_WEB_VIEW: Action['do'][] = ['context', 'restart', 'deep-link'];

export class AppDriver implements Driver {
  readonly needsPage = false;

  private readonly screen: AppScreen;
  private readonly system: System;
  private readonly native: AppView;
  private web?: { context: string; driver: BrowserDriver };

  constructor(
    private readonly session: Session,
    private readonly dialogs: Dialogs,
  ) {
    this.screen = new AppScreen(session.client);
    this.system = new (SYSTEMS[session.platform.name] ?? System)(session, this.screen);
    this.native = new AppView(this.screen, this.system);
  }

  get view(): View {
    return this.web?.driver.view ?? this.native;
  }

  get gestures(): Driver['gestures'] {
    return (this.web?.driver ?? this.system).gestures;
  }

  async begin(): Promise<object> {
    await this.system.prepare();
    return {};
  }

  async perform(action: Action, waiter: Waiter): Promise<unknown> {
    if (this.web && LEAVE_WEB_VIEW.includes(action.do)) {
      await this.switchTo(NATIVE);
      this.web = undefined;
    }
    if (!this.web) return this.performNatively(action, waiter);
    if (action.do === 'open') {
      // An app has no target for a path to begin from.
      const text = new URL(action.text, (await this.view.ask('screen'))?.address).href;
      return this.web.driver.perform({ ...action, text }, waiter);
    }
    if (!DEVICE_STEPS.includes(action.do)) return this.web.driver.perform(action, waiter);
    await this.switchTo(NATIVE);
    await this.performNatively(action, waiter);
    return this.switchTo(this.web.context);
  }

  async scroll(direction: Direction): Promise<unknown> {
    if (this.web) return this.web.driver.scroll(direction);
    await this.system.makeWay(await this.screen.read());
    const area = scrollArea((await this.screen.read()).root, direction);
    return area && this.screen.touch(scroll(area, direction));
  }

  settle(): Promise<void> {
    return (this.web?.driver ?? this.screen).settle();
  }

  private async performNatively(action: Action, waiter: Waiter): Promise<unknown> {
    const { screen, system } = this;
    switch (action.do) {
      // The session has opened the app, on a phone's screen.
      case 'open':
      case 'viewport':
        return undefined;
      case 'back':
        return system.back(waiter);
      case 'hide-keyboard':
        return system.hideKeyboard();
      case 'restart':
        return system.restart();
      case 'deep-link':
        return system.openLink(action.text);
      case 'type':
        return system.type(action.text);
      case 'press':
        return system.press(action.text);
      case 'swipe':
        await system.makeWay(await screen.read());
        return screen.touch(swipe(touchArea((await screen.read()).root), action.direction));
      case 'permission':
        return this.answerPermission(action.allow, waiter);
      case 'answer-dialog':
        return this.answerAlert(action, waiter);
      case 'context':
        return action.to === 'web-view' ? this.enterWebView(waiter) : undefined;
      default:
        return unsupported(action.do);
    }
  }

  private async answerPermission(allow: boolean, waiter: Waiter): Promise<unknown> {
    let prompt: NativeNode | undefined;
    const button = await awaited(
      waiter,
      async () => {
        const tree = await this.screen.read();
        prompt = dialogOf(tree);
        return this.system.permissionButton(tree, allow);
      },
      () => say.devices.noPermissionDialog(prompt && buttonsIn(prompt)),
    );
    return this.screen.tap(button.ref);
  }

  private async answerAlert({ accept, text }: DialogAnswer, waiter: Waiter): Promise<unknown> {
    const { screen, system } = this;
    const find = async () => dialogOf(await screen.read());
    const dialog = await awaited(waiter, find, () => say.steps.noDialog);
    const { prose } = popupOf(await screen.read(), dialog);
    const [only, ...more] = buttonsOf(dialog);
    // Android's dialogs need no button to be cancelled. A notice's one button is both answers, as in a browser.
    const back = accept ? undefined : system.gestures.back;
    const button = alertButton(dialog, accept) ?? (back || more.length > 0 ? undefined : only);
    if (!button && !back) throw new TranslatedError(say.devices.answerUnclear(buttonsIn(dialog)));
    if (text !== undefined) {
      const field = dialog.all().find(isField);
      if (!field) throw new TranslatedError(say.devices.dialogHasNoField);
      await system.fill(field.ref, text);
      await screen.read();
    }
    await (button ? this.native.control(button.ref).click() : back?.());
    return this.dialogs.answerTo(prose);
  }

  private async enterWebView(waiter: Waiter): Promise<void> {
    const find = async () => {
      // With `fullContextList` each is an object.
      const all = (await this.session.client.getAppiumContexts()) as (string | { id: string })[];
      const names = all.map((one) => (typeof one === 'string' ? one : one.id));
      return this.system.webViewAmong(names.filter((name) => name !== NATIVE));
    };
    const context = await awaited(waiter, find, () => say.devices.noWebView);
    await this.switchTo(context);
    this.web = { context, driver: new BrowserDriver(this.session, this.dialogs) };
  }

  private switchTo(context: string): Promise<unknown> {
    return this.screen.change((client) => client.switchAppiumContext(context));
  }
}

async function awaited<Value>(
  waiter: Waiter,
  find: () => Promise<Value | undefined>,
  complaint: () => Text,
): Promise<Value> {
  let found: Value | undefined;
  await waiter.until(async () => (found = await find()) !== undefined, complaint);
  return found as Value;
}

function buttonsIn(dialog: NativeNode): Text {
  const names = buttonsOf(dialog).map(({ name }) => `"${name}"`);
  return names.length > 0 ? say.devices.tapByName(names.join(', ')) : say.devices.dialogHasNoButton;
}
