// What a step asks of the phone itself. Appium's two drivers each have their own commands for it.
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { unsupported, type Driver, type Waiter } from '../driver/driver.js';
import type { NativeNode } from '../tree/native/node.js';
import type { NativeTree } from '../tree/native/tree.js';
import type { AppScreen } from './app-screen.js';
import type { Session } from './session.js';

/** As it stands it serves any other driver, which has only the standard's commands. */
export class System {
  readonly gestures: Driver['gestures'] = {};

  constructor(
    protected readonly session: Session,
    protected readonly screen: AppScreen,
  ) {}

  /** Before the screen is first read. */
  async prepare(): Promise<void> {}

  /** Before a touch on the node, or on the screen as a whole. */
  async makeWay(_tree: NativeTree, _node?: NativeNode): Promise<void> {}

  /** The button that answers the system's prompt, if one shows. */
  permissionButton(_tree: NativeTree, _allow: boolean): Promise<NativeNode | undefined> {
    return unsupported('permission');
  }

  back(_waiter: Waiter): Promise<unknown> {
    return this.screen.change((client) => client.back());
  }

  hideKeyboard(): Promise<unknown> {
    return unsupported('hide-keyboard');
  }

  restart(): Promise<unknown> {
    return unsupported('restart');
  }

  openLink(_url: string): Promise<unknown> {
    return unsupported('deep-link');
  }

  fill(ref: string, text: string): Promise<unknown> {
    return this.screen.use(ref, async (id, client) => {
      await client.elementClear(id);
      if (text !== '') await client.elementSendKeys(id, text);
    });
  }

  /** At the cursor. */
  type(_text: string): Promise<unknown> {
    return unsupported('type');
  }

  /** In the field, or else at the cursor. */
  press(_key: string, _ref?: string): Promise<unknown> {
    return unsupported('press');
  }

  /** Of the names of a session's web views, the app's own. */
  webViewAmong(contexts: string[]): string | undefined {
    return contexts.at(-1);
  }

  protected mobile(command: string, args: object = {}): Promise<unknown> {
    return this.screen.change((client) => client.executeScript(`mobile: ${command}`, [args]));
  }

  protected capability(name: string): string | undefined {
    const { capabilities } = this.session;
    const value = capabilities[name] ?? capabilities[`appium:${name}`];
    return typeof value === 'string' && value !== '' ? value : undefined;
  }
}

export function unknownApp(capability: string): UserError {
  return new UserError(say.devices.appUnknown, say.devices.addCapability(capability));
}
