// Sends commands to a browser's current tab. WebDriver has one current frame, and meets a dialog only as an error.
import type { Client } from 'webdriver';
import type { Dialogs } from '../driver/dialogs.js';
import { PAGE_SCRIPT } from '../driver/page-script.js';
import type { InPage } from '../page/main.js';
import { elementOf } from './session.js';

/** The ids of the frame elements that lead to a frame. Empty for the main one. */
export type FramePath = readonly string[];

const MOST_DIALOGS = 20;
const GONE = ['no such frame', 'stale element reference', 'no such element', 'no such window'];
const CUT_SHORT = /unloaded|navigat|execution context|detached|callback was not called/i;

export class BrowserWindow {
  /** Undefined when a switch has failed halfway. */
  private frame: FramePath | undefined = [];

  constructor(
    private readonly client: Client,
    private readonly dialogs: Dialogs,
  ) {}

  /** A command that an open dialog turns away has done nothing, so it is sent again once that is answered. */
  async send<Value>(path: FramePath, command: (client: Client) => Promise<Value>): Promise<Value> {
    for (let dialogs = 0; ; dialogs++)
      try {
        await this.enter(path);
        return await command(this.client);
      } catch (error) {
        if ((error as Error).name !== 'unexpected alert open' || dialogs === MOST_DIALOGS) throw error;
        await this.answerDialog();
      }
  }

  /** For a command after which the main frame is the current one: a navigation, or a switch of tab. */
  async navigate(command: (client: Client) => Promise<unknown>): Promise<void> {
    this.frame = [];
    await this.send([], command);
  }

  /** Runs a function in a frame, where the page script is put on first use. Undefined if a navigation cut it short. */
  async run<Args extends unknown[], Value>(
    path: FramePath,
    script: (inPage: InPage, ...args: Args) => Value,
    ...args: NoInfer<Args>
  ): Promise<Value | undefined> {
    const call = `return window.__scenario ? [(${String(script)})(window.__scenario, ...arguments)] : false;`;
    const execute = (source: string) => this.send(path, (client) => client.executeScript(source, args as string[]));
    const install = `if (!window.__scenario) { ${PAGE_SCRIPT}; window.__scenario.followRequests(); }`;
    try {
      const first = (await execute(call)) as [Value] | false | null;
      const answer = first === false ? ((await execute(install + call)) as [Value] | null) : first;
      return answer?.[0] ?? undefined;
    } catch (error) {
      const { name, message } = error as Error;
      if (GONE.includes(name) || CUT_SHORT.test(message)) return undefined;
      throw error;
    }
  }

  private async enter(path: FramePath): Promise<void> {
    if (this.frame?.join() === path.join()) return;
    this.frame = undefined;
    await this.client.switchToFrame(null);
    for (const id of path) await this.client.switchToFrame(elementOf(id));
    this.frame = path;
  }

  private async answerDialog(): Promise<void> {
    const answer = this.dialogs.answerTo(await this.client.getAlertText());
    if (answer?.text !== undefined) await this.client.sendAlertText(answer.text);
    await (answer?.accept ? this.client.acceptAlert() : this.client.dismissAlert());
  }
}
