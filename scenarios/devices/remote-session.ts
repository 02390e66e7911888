// One open session: passes commands to the `webdriver` client, and tells a refusal from a server that is gone.
import type { Dispatcher } from 'undici';
import WebDriver, { CommandRuntimeOptions, type Client } from 'webdriver';
import { isObject } from '../../config/endpoint.js';
import type { UserError } from '../../config/errors.js';
import { dispatcherFor } from '../../config/http.js';
import { mask, maskAll } from '../../config/secrets.js';
import { say } from '../../language/say.js';
import type { Text, Words } from '../../language/text.js';
import type { Device } from './device.js';
import {
  createSession,
  deleteSession,
  faultOf,
  headersOf,
  requireServer,
  withoutMarkup,
  type Means,
  type Opened,
} from './server.js';
import type { Reply } from './wire.js';

/** What the client calls an answer that is no error of the protocol, or no answer at all. */
const NO_ANSWER = ['Error', 'WebDriver Error'];
const ENDED = ['invalid session id', 'disconnected', 'chrome not reachable'];
/** Appium and chromedriver have no code for a device that went away behind them. */
const DEVICE_GONE =
  /could not proxy command|instrumentation process is not running|^(\w+ error: )?(disconnected|chrome not reachable|session deleted)/i;

const INPUT = ['elementClick', 'performActions'];
const BRIEF_SECONDS = 10;
/** A screenshot of a tablet comes in base64. */
const MAX_ANSWER_BYTES = 100_000_000;
const MASKED = new CommandRuntimeOptions({ mask: true });

type Command = (...args: unknown[]) => Promise<unknown>;

export class RemoteSession {
  /** Once it is set, the scenario says nothing about the app. */
  fault?: UserError;
  /** A command has had no answer. */
  private isStuck = false;
  private readonly client: Client;
  private readonly dispatcher: Dispatcher;

  static async open(device: Device, means: Means, typed: string[]): Promise<RemoteSession> {
    return new RemoteSession(device, means, typed, await createSession(device, means));
  }

  private constructor(
    private readonly device: Device,
    private readonly means: Means,
    private readonly typed: string[],
    readonly opened: Opened,
  ) {
    const { protocol, hostname, port, pathname, searchParams } = new URL(device.url);
    const dispatcher = (this.dispatcher = dispatcherFor(means.env, MAX_ANSWER_BYTES));
    // The client would send even loopback through HTTP_PROXY, and has no option against it.
    const keepDispatcher = { enumerable: true, get: () => dispatcher, set: () => undefined };
    this.client = WebDriver.attachToSession({
      sessionId: opened.sessionId,
      // Classic WebDriver only, and nothing else that the client would act on.
      capabilities: { browserName: opened.capabilities.browserName as string | undefined },
      ...(device.platform.name !== 'web' && { isMobile: true }),
      protocol: protocol.slice(0, -1),
      hostname,
      port: Number(port || (protocol === 'https:' ? 443 : 80)),
      path: pathname,
      queryParams: Object.fromEntries(searchParams),
      headers: headersOf(device),
      logLevel: 'silent',
      // A click that is sent again may land twice.
      connectionRetryCount: 0,
      // Later than the limit in `run`.
      connectionRetryTimeout: Math.ceil(means.commandSeconds * 1000) + 60_000,
      transformRequest: (init) => Object.defineProperty(init, 'dispatcher', keepDispatcher),
    });
  }

  /** Never rejects, and ends within the time for a command. */
  async run(name: string, args: unknown[]): Promise<Reply> {
    const command = (this.client as unknown as Record<string, Command | undefined>)[name];
    if (this.fault || this.isStuck) return this.refusal();
    if (typeof command !== 'function' || name.endsWith('Session'))
      return { error: { name: 'unknown command', message: `${this.device.name} has no command "${name}".` } };
    // Appium then keeps the text out of its own log.
    const isSecret = name === 'elementSendKeys' && this.typed.includes(args[1] as string);
    const answer = command.call(this.client, ...args, ...(isSecret ? [MASKED] : [])).then(
      // The client returns "no such element" as a value.
      (value): Reply => ({ value: isObject(value) && value.error ? maskAll(value, this.device.secrets) : value }),
      (error: Error) => this.hear(error),
    );
    // The client's own limit is a signal that Node 20 may collect as garbage before it fires.
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<void>((resolve) => (timer = setTimeout(resolve, this.means.commandSeconds * 1000)));
    const reply = await Promise.race([answer, silence]).finally(() => clearTimeout(timer));
    return reply ?? this.hearSilence(name);
  }

  /** After trouble it waits only briefly, as the request may queue behind a command that hangs. */
  async close(isCutOff: boolean): Promise<void> {
    const { commandSeconds } = this.means;
    const seconds = this.fault || this.isStuck || isCutOff ? Math.min(BRIEF_SECONDS, commandSeconds) : commandSeconds;
    await this.dispatcher.destroy();
    await deleteSession(this.device, { ...this.means, commandSeconds: seconds }, this.opened.sessionId);
  }

  /** chromedriver waits ten minutes for a page that hangs in a handler. All else has a limit at the server. */
  private async hearSilence(command: string): Promise<Reply> {
    this.isStuck = true;
    const mayBeThePage = this.device.platform.driver === 'browser' && INPUT.includes(command);
    if (
      !mayBeThePage ||
      !(await requireServer(this.device, this.means).then(
        () => true,
        () => false,
      ))
    )
      this.blame(say.devices.stoppedAnswering, say.devices.noAnswerIn(this.means.commandSeconds));
    return this.refusal();
  }

  private hear(error: Error & { code?: string; statusCode?: number; body?: unknown }): Reply {
    const { name, code, statusCode, body } = error;
    const said = error.message.replace(/^WebDriverError: | when running "[^"]*" with method "\w+"$/g, '');
    const wasSent = 'url' in error;
    if (wasSent && NO_ANSWER.includes(name))
      this.blame(
        say.devices.stoppedAnswering,
        code ?? (statusCode ? `HTTP ${statusCode} ${withoutMarkup(String(body))}` : said),
      );
    else if (ENDED.includes(name) || (name === 'unknown error' && DEVICE_GONE.test(said)))
      this.blame(say.devices.lostSession, said);
    return this.fault ? this.refusal() : { error: { name, message: mask(said, this.device.secrets) } };
  }

  private blame(what: Text, words: Words): void {
    const remedy = say.devices.checkDevice;
    this.fault ??= faultOf(this.device, what, words, remedy);
  }

  private refusal(): Reply {
    const name = this.fault ? 'invalid session id' : 'timeout';
    return { error: { name, message: this.fault?.message ?? 'The page stopped answering.' } };
  }
}
