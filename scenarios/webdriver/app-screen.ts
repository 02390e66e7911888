// Reads an app's screen, and finds the element behind a node of it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'webdriver';
import { say } from '../../language/say.js';
import { Interrupted } from '../driver/driver.js';
import { locatorsOf } from '../tree/native/locator.js';
import type { NativeNode } from '../tree/native/node.js';
import { readPageSource, type NativeTree } from '../tree/native/tree.js';
import { idOf } from './session.js';

/** A page source takes a phone up to seconds, so questions that follow each other at once share one. */
const FRESH_MS = 25;
const SETTLE_PAUSE_MS = 150;
const MOST_SETTLE_MS = 2000;
const STALE = ['stale element reference', 'no such element'];

export class AppScreen {
  private last?: { xml: string; tree: NativeTree };
  private freshUntil = 0;

  constructor(private readonly client: Client) {}

  async read(): Promise<NativeTree> {
    if (this.last && performance.now() < this.freshUntil) return this.last.tree;
    const xml = await this.client.getPageSource();
    if (xml !== this.last?.xml) this.last = { xml, tree: readPageSource(xml) };
    this.freshUntil = performance.now() + FRESH_MS;
    return this.last.tree;
  }

  /** A clock or a progress bar never rests, so it gives up soon. */
  async settle(): Promise<void> {
    const deadline = performance.now() + MOST_SETTLE_MS;
    for (let before = await this.read(); performance.now() < deadline;) {
      await sleep(SETTLE_PAUSE_MS);
      const now = await this.read();
      if (now === before) return;
      before = now;
    }
  }

  /** For whatever may change the screen. */
  async change<Value>(action: (client: Client) => Promise<Value>): Promise<Value> {
    try {
      return await action(this.client);
    } finally {
      this.freshUntil = 0;
    }
  }

  touch(actions: object[]): Promise<unknown> {
    return this.change((client) => client.performActions(actions));
  }

  /** The node as it was last read. */
  nodeOf(ref: string): { node: NativeNode; tree: NativeTree } {
    const node = this.last?.tree.byRef(ref);
    if (!this.last || !node) throw new Interrupted(say.devices.screenChanged);
    return { node, tree: this.last.tree };
  }

  /** Hands `action` the id of the element. */
  use<Value>(ref: string, action: (id: string, client: Client) => Promise<Value>): Promise<Value> {
    return this.change(async (client) => action(await this.find(ref), client)).catch((error: Error) =>
      Promise.reject(STALE.includes(error.name) ? new Interrupted(say.devices.screenChanged, { cause: error }) : error),
    );
  }

  tap(ref: string): Promise<unknown> {
    return this.use(ref, (id, client) => client.elementClick(id));
  }

  private async find(ref: string): Promise<string> {
    const { node, tree } = this.nodeOf(ref);
    for (const { using, value, count, index } of locatorsOf(node, tree)) {
      const found = await this.client.findElements(using, value);
      const id = found.length === count ? idOf(found[index]) : undefined;
      if (id !== undefined) return id;
    }
    throw new Interrupted(say.devices.screenChanged);
  }
}
