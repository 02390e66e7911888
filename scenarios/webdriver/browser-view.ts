import type { Client } from 'webdriver';
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { Interrupted, unsupported, type Answer, type Control, type Query, type View } from '../driver/driver.js';
import { chord, mouse } from './browser-input.js';
import type { BrowserWindow, FramePath } from './browser-window.js';
import { idOf } from './session.js';

const NEVER_LANDED = ['element click intercepted', 'stale element reference', 'no such element', 'no such frame'];

/** One frame of a browser's tab. */
export class BrowserView implements View {
  constructor(
    private readonly window: BrowserWindow,
    private readonly isApple: boolean,
    private readonly path: FramePath = [],
  ) {}

  /** As text, since the protocol would turn every `undefined` into `null`. */
  async ask<Name extends Query>(query: Name, ...args: unknown[]): Promise<Answer<Name> | undefined> {
    const reply = await this.window.run(
      this.path,
      (inPage, name: Query, given: string) =>
        JSON.stringify({ answer: inPage.ask(name, JSON.parse(given) as unknown[]) }),
      query,
      JSON.stringify(args),
    );
    return reply === undefined ? undefined : (JSON.parse(reply) as { answer: Answer<Name> }).answer;
  }

  control(ref: string): Control {
    const point = (what: Parameters<typeof mouse>[0]) =>
      this.act(this.idOf(ref), (client, id) => client.performActions(mouse(what, id)));
    return {
      click: () => this.click(ref),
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

  private async click(ref: string): Promise<void> {
    const aimed = this.window.run(this.path, (inPage, one: string) => inPage.aimAt(inPage.elementOf(one)), ref);
    const endAim = () => this.window.run(this.path, (inPage) => inPage.endAim());
    await this.act(aimed.then(idOf), (client, id) => client.elementClick(id)).catch(async (error: unknown) => {
      await endAim();
      throw error;
    });
    if (await endAim()) throw new Interrupted(say.devices.coveredOnClick);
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
    if (wasTaken === undefined) throw new Interrupted(say.steps.elementGone);
    if (!wasTaken) throw new TranslatedError(say.devices.textNotTaken);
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
    if (!hasFocus) throw new Interrupted(say.steps.elementGone);
    await this.window.send(this.path, (client) => client.performActions(chord(key, this.isApple)));
  }

  private async idOf(ref: string): Promise<string | undefined> {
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
    if (id === undefined) throw new Interrupted(say.steps.elementGone);
    await this.window
      .send(this.path, (client) => action(client, id))
      .catch((error: Error) =>
        Promise.reject(NEVER_LANDED.includes(error.name) ? new Interrupted(error.message) : error),
      );
  }
}
