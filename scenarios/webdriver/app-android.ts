// Android, through Appium's UiAutomator2 driver.
import { unsupported } from '../driver/driver.js';
import { isField } from '../inspector/roles.js';
import { bottomOf } from '../tree/native/geometry.js';
import type { NativeNode } from '../tree/native/node.js';
import type { NativeTree } from '../tree/native/tree.js';
import { System, unknownApp } from './app-system.js';

const KEYCODES: Record<string, number | undefined> = { Enter: 66, Backspace: 67, Tab: 61, Space: 62 };
/** No keyboard reaches higher than this share of the screen. */
const ABOVE_KEYBOARDS = 0.4;
const PROMPTER = /permissioncontroller|packageinstaller/;

/** The ids are the same in every language. A lasting answer comes before "only this time". */
const ALLOWS = ['allow', 'allow_foreground_only', 'allow_all', 'allow_always', 'allow_one_time'];
const DENIES = ['deny', 'deny_and_dont_ask_again', 'no_upgrade', 'no_upgrade_and_dont_ask_again'];

export class AndroidSystem extends System {
  override readonly gestures = { back: () => this.back(), 'hide-keyboard': () => this.hideKeyboard() };

  /** Setting a field's text does not give it the focus, which a key that follows expects. */
  private lastFilled?: string;

  /** The keyboard is not in the page source, so the finder cannot know that it is in the way. */
  override async makeWay(tree: NativeTree, node?: NativeNode): Promise<void> {
    this.lastFilled = undefined;
    const isLow = !node || bottomOf(node.box) > ABOVE_KEYBOARDS * tree.size.height;
    if (isLow && tree.root.has(isFocusedField)) await this.hideKeyboard();
  }

  override permissionButton({ root }: NativeTree, allow: boolean): Promise<NativeNode | undefined> {
    const buttons = root.all().filter(({ ids }) => PROMPTER.test(ids[0] ?? ''));
    const named = (name: string) => buttons.filter(({ ids }) => ids.includes(`permission_${name}_button`));
    return Promise.resolve((allow ? ALLOWS : DENIES).flatMap(named)[0]);
  }

  /** The key would only put a keyboard away. */
  override async back(): Promise<unknown> {
    await this.makeWay(await this.screen.read());
    return this.screen.change((client) => client.back());
  }

  override async hideKeyboard(): Promise<void> {
    if (await this.mobile('isKeyboardShown')) await this.mobile('hideKeyboard');
  }

  override async restart(): Promise<unknown> {
    const appId = this.capability('appPackage') ?? String(await this.mobile('getCurrentPackage'));
    if (PROMPTER.test(appId)) throw unknownApp('appPackage');
    this.lastFilled = undefined;
    await this.mobile('terminateApp', { appId });
    return this.mobile('activateApp', { appId });
  }

  override openLink(url: string): Promise<unknown> {
    this.lastFilled = undefined;
    return this.mobile('deepLink', { url, package: this.capability('appPackage') });
  }

  /** With no tap if it can, since a keyboard takes what it covers out of the page source. */
  override async fill(ref: string, text: string): Promise<void> {
    const { node, tree } = this.screen.nodeOf(ref);
    await this.screen.use(ref, async (id, client) => {
      if (node.role === 'slider') return client.elementSendKeys(id, text);
      const set = async () => {
        await client.elementClear(id);
        if (text !== '') await client.elementSendKeys(id, text);
      };
      const isUnchanged = async () => text !== node.value && (await client.getElementText(id)) === before;
      const before = node.source?.attributes.text ?? '';
      // Flutter takes a text only in the field that has the focus, and may not say so.
      if (!(await set().then(isUnchanged, (error: Error) => isRefusal(error) || Promise.reject(error)))) return;
      await this.makeWay(tree, node);
      await client.elementClick(id);
      await set();
      await this.hideKeyboard();
    });
    this.lastFilled = ref;
  }

  override async type(text: string): Promise<unknown> {
    await this.focus(this.lastFilled);
    return this.mobile('type', { text });
  }

  override async press(key: string, ref = this.lastFilled): Promise<unknown> {
    await this.focus(ref);
    return this.mobile('pressKey', { keycode: KEYCODES[key] ?? unsupported(`press ${key}`) });
  }

  /** Chrome's tabs are listed too, if it runs. */
  override webViewAmong(contexts: string[]): string | undefined {
    const appId = this.capability('appPackage');
    const isOwn = (name: string) => (appId ? `${name}:`.startsWith(`WEBVIEW_${appId}:`) : name !== 'WEBVIEW_chrome');
    return contexts.findLast(isOwn);
  }

  private async focus(ref: string | undefined): Promise<void> {
    this.lastFilled = undefined;
    if (ref === undefined) return;
    const tree = await this.screen.read();
    const field = tree.byRef(ref);
    if (!field || isFocusedField(field)) return;
    await this.screen.use(ref, (id, client) => this.makeWay(tree, field).then(() => client.elementClick(id)));
  }
}

const isRefusal = ({ name }: Error) => name === 'invalid element state';

function isFocusedField(node: NativeNode): boolean {
  return isField(node) && node.source?.attributes.focused === 'true';
}
