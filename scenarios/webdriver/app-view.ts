// An app's screen and its controls, as the finder sees them. The inspector runs here, over the page source.
import type { Client } from 'webdriver';
import { unsupported, type Answer, type Control, type Query, type View } from '../driver/driver.js';
import { Inspector } from '../inspector/inspector.js';
import { intersection } from '../tree/native/geometry.js';
import type { Box } from '../tree/node.js';
import type { AppScreen } from './app-screen.js';
import type { System } from './app-system.js';
import { doubleTap, flick, longPress } from './app-touch.js';

export class AppView implements View {
  constructor(
    private readonly screen: AppScreen,
    private readonly system: System,
  ) {}

  async ask<Name extends Query>(query: Name, ...args: Parameters<Inspector[Name]>): Promise<Answer<Name>> {
    const inspector = new Inspector(await this.screen.read());
    return Reflect.apply(inspector[query], inspector, args) as Answer<Name>;
  }

  control(ref: string): Control {
    const { screen, system } = this;
    return {
      click: () => this.reach(ref, (id, client) => client.elementClick(id)),
      doubleClick: () => this.touch(ref, doubleTap),
      longPress: () => this.touch(ref, longPress),
      swipe: (direction) => this.touch(ref, (box) => flick(box, screen.nodeOf(ref).tree.root.box, direction)),
      hover: () => unsupported('hover'),
      fill: (text, isSecret) =>
        system.fill(ref, text).catch((error: Error) => Promise.reject(isSecret ? withoutSecret(error, text) : error)),
      press: (key) => system.press(key, ref),
      select: (label) => screen.use(ref, (id, client) => client.elementSendKeys(id, label)),
    };
  }

  /** A web view is a context of its own, and no frame. */
  frame(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  /** The element is found first, since it may move once the keyboard is gone. */
  private reach(ref: string, action: (id: string, client: Client) => Promise<unknown>): Promise<unknown> {
    return this.screen.use(ref, async (id, client) => {
      const { node, tree } = this.screen.nodeOf(ref);
      await this.system.makeWay(tree, node);
      return action(id, client);
    });
  }

  private touch(ref: string, gesture: (box: Box) => object[]): Promise<unknown> {
    return this.reach(ref, async (id, client) => {
      const box = intersection(await client.getElementRect(id), this.screen.nodeOf(ref).tree.root.box);
      return client.performActions(gesture(box));
    });
  }
}

/** A driver quotes the text that it could not set. */
function withoutSecret(error: Error, secret: string): Error {
  for (const form of secret ? [JSON.stringify(secret).slice(1, -1), secret] : []) {
    error.message = error.message.replaceAll(form, '***');
    error.stack = error.stack?.replaceAll(form, '***');
  }
  return error;
}
