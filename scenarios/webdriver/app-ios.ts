// iOS, through Appium's XCUITest driver.
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { unsupported, type Waiter } from '../driver/driver.js';
import { Inspector } from '../inspector/inspector.js';
import { takesClicks } from '../inspector/roles.js';
import { middleOf } from '../tree/native/geometry.js';
import type { NativeNode } from '../tree/native/node.js';
import type { NativeTree } from '../tree/native/tree.js';
import { dialogOf, iosPromptButton } from './app-dialogs.js';
import { System, unknownApp } from './app-system.js';
import { stroke } from './app-touch.js';
import { idOf } from './session.js';

const KEYS: Record<string, string | undefined> = { Enter: '\n', Backspace: '\b', Tab: '\t', Space: ' ' };
const SPRINGBOARD = 'com.apple.springboard';

export class IosSystem extends System {
  override readonly gestures = { 'hide-keyboard': () => this.hideKeyboard() };

  /** Otherwise the source shows the app as usable while the system's prompt takes every touch. */
  override async prepare(): Promise<void> {
    await this.session.client.updateSettings({ respectSystemAlerts: true });
  }

  /** An app's own alert looks the same, and is not for this step to answer. */
  override async permissionButton(tree: NativeTree, allow: boolean): Promise<NativeNode | undefined> {
    const prompt = dialogOf(tree);
    const isSystem = prompt && (tree.isPartial || (await this.appInFront()) === SPRINGBOARD);
    return isSystem ? iosPromptButton(prompt, allow) : undefined;
  }

  /** The driver's own command taps the title bar's first button, even "Delete", and hides its failure. */
  override async back(waiter: Waiter): Promise<void> {
    const tree = await this.screen.read();
    const bar = tree.root.all().findLast((node) => node.role === 'banner' && isFree(node));
    const leading = bar?.all().filter(({ role, box }) => role === 'button' && box.x < middleOf(bar.box).x) ?? [];
    const button = leading.find(({ ids, name }) => ids.includes('BackButton') || /^(back|뒤로( ?가기)?)$/i.test(name));
    const complaint = say.devices.noWayBack;
    if (dialogOf(tree) || (bar && leading.length === 0)) throw new TranslatedError(complaint);
    const [y, before] = [0.4 * tree.size.height, new Inspector(tree).layout()];
    if (button) await this.screen.tap(button.ref);
    else await this.screen.touch(stroke({ x: 1, y }, { x: 0.8 * tree.size.width, y }));
    await waiter.until(
      async () => new Inspector(await this.screen.read()).layout() !== before,
      () => complaint,
    );
  }

  /** An iPhone has no key for it. The driver presses "Done", which may send a form, so a tap on the title comes first. */
  override async hideKeyboard(): Promise<void> {
    const isUp = async () => (await this.screen.read()).root.has((node) => node.role === 'keyboard' && isFree(node));
    if (!(await isUp())) return;
    const { root } = await this.screen.read();
    const title = root.all().find((node) => node.role === 'heading' && isFree(node) && !node.closest(takesClicks));
    if (title) await this.screen.tap(title.ref);
    if (await isUp()) await this.mobile('hideKeyboard');
  }

  override async restart(): Promise<unknown> {
    const bundleId = this.capability('bundleId') ?? (await this.appInFront());
    if (bundleId === SPRINGBOARD) throw unknownApp('bundleId');
    await this.mobile('terminateApp', { bundleId });
    return this.mobile('activateApp', { bundleId });
  }

  override openLink(url: string): Promise<unknown> {
    return this.mobile('deepLink', { url, bundleId: this.capability('bundleId') });
  }

  override fill(ref: string, text: string): Promise<unknown> {
    const isSlider = this.screen.nodeOf(ref).node.role === 'slider';
    return isSlider ? this.screen.use(ref, (id, client) => client.elementSendKeys(id, text)) : super.fill(ref, text);
  }

  override type(text: string): Promise<unknown> {
    return this.screen.change(async (client) => {
      const id = idOf(await client.getActiveElement());
      if (id === undefined) throw new TranslatedError(say.devices.noFocusedField);
      return client.elementSendKeys(id, text);
    });
  }

  override press(key: string, ref?: string): Promise<unknown> {
    const text = KEYS[key] ?? unsupported(`press ${key}`);
    return ref === undefined ? this.type(text) : this.screen.use(ref, (id, client) => client.elementSendKeys(id, text));
  }

  private async appInFront(): Promise<string> {
    return ((await this.mobile('activeAppInfo')) as { bundleId: string }).bundleId;
  }
}

function isFree(node: NativeNode): boolean {
  return node.is('placed') && !node.cover();
}
