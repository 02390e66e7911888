import type { Client } from 'webdriver';
import { Interrupted, unsupported, type Answer, type Control, type Query, type View } from '../driver/driver.js';
import { chord, mouse } from './browser-input.js';
import type { BrowserWindow, FramePath } from './browser-window.js';
import { idOf } from './session.js';

const NEVER_LANDED = ['element click intercepted', 'stale element reference', 'no such element', 'no such frame'];
const GONE = 'The element left the page before it could be used.';

/** One frame of a browser's tab. */
export class BrowserView implements View {
  /** What the last answer pointed at, which saves asking for it again. */
  private last?: { ref?: string; id?: string };

  constructor(
    private readonly window: BrowserWindow,
    private readonly isApple: boolean,
    private readonly path: FramePath = [],
  ) {}

  /** As text, since the protocol would turn every `undefined` into `null`. */
  async ask<Name extends Query>(query: Name, ...args: unknown[]): Promise<Answer<Name> | undefined> {
    const reply = await this.window.run(
      this.path,
      (inPage, name, given) => {
        const answer = inPage.ask(name as Query, JSON.parse(String(given)) as unknown[]);
        const ref = (answer as { target?: string } | undefined)?.target;
        return { json: JSON.stringify({ answer }), ref, element: ref && inPage.elementOf(ref) };
      },
      query,
      JSON.stringify(args),
    );
    this.last = reply && { ref: reply.ref, id: idOf(reply.element) };
    return reply && (JSON.parse(reply.json) as { answer: Answer<Name> }).answer;
  }

  control(ref: string): Control {
    const point = (what: Parameters<typeof mouse>[0]) =>
      this.act(this.idOf(ref), (client, id) => client.performActions(mouse(what, id)));
    return {
      click: () => this.act(this.idOf(ref), (client, id) => client.elementClick(id)),
      doubleClick: () => point('doubleClick'),
      longPress: () => point('longPress'),
      hover: () => point('hover'),
      swipe: () => unsupported('swipe'),
      fill: (text) => this.fill(ref, text),
      press: (key) => this.press(ref, key),
      select: (label) => this.act(this.optionOf(ref, label), (client, id) => client.elementClick(id)),
    };
  }

  async frame(ref: string): Promise<View | undefined> {
    const id = await this.idOf(ref);
    return id === undefined ? undefined : new BrowserView(this.window, this.isApple, [...this.path, id]);
  }

  /** From within the page, as Playwright does it: WebDriver's own way to clear a field tells a framework nothing. */
  private async fill(ref: string, text: string): Promise<void> {
    const wasTaken = await this.window.run(
      this.path,
      (inPage, one: string, value: string) => {
        const field = inPage.elementOf(one);
        return field && inPage.fill(field as HTMLElement, value);
      },
      ref,
      text,
    );
    if (wasTaken === undefined) throw new Interrupted(GONE);
    if (!wasTaken) throw new Error('The field did not take the text.');
  }

  private async press(ref: string, key: string): Promise<void> {
    const hasFocus = await this.window.run(
      this.path,
      (inPage, one: string) => {
        const field = inPage.elementOf(one) as HTMLElement | undefined;
        field?.focus();
        return field !== undefined;
      },
      ref,
    );
    if (!hasFocus) throw new Interrupted(GONE);
    await this.window.send(this.path, (client) => client.performActions(chord(key, this.isApple)));
  }

  private async idOf(ref: string): Promise<string | undefined> {
    if (this.last?.ref === ref) return this.last.id;
    return idOf(await this.window.run(this.path, (inPage, one: string) => inPage.elementOf(one), ref));
  }

  private async optionOf(ref: string, label: string): Promise<string | undefined> {
    const option = await this.window.run(
      this.path,
      (inPage, one: string, name: string) => {
        const select = inPage.elementOf(one);
        return select && inPage.optionOf(select as HTMLSelectElement, name);
      },
      ref,
      label,
    );
    return idOf(option);
  }

  private async act(
    element: Promise<string | undefined>,
    action: (client: Client, id: string) => Promise<unknown>,
  ): Promise<void> {
    const id = await element;
    if (id === undefined) throw new Interrupted(GONE);
    await this.window
      .send(this.path, (client) => action(client, id))
      .catch((error: Error) =>
        Promise.reject(NEVER_LANDED.includes(error.name) ? new Interrupted(error.message) : error),
      );
  }
}
