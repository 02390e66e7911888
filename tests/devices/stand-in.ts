// Stands in for an Appium server with an Android phone and an iPhone. It was written from the drivers' docs and source.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { NOTES, type App } from './stand-in/app.js';
import { APP_ID, Phone, type Platform } from './stand-in/phone.js';
import { AppSession, Refusal } from './stand-in/session.js';

export * from './stand-in/app.js';

export const CAPABILITIES = {
  android: { platformName: 'Android', 'appium:automationName': 'UiAutomator2', 'appium:appPackage': APP_ID },
  ios: { platformName: 'iOS', 'appium:automationName': 'XCUITest', 'appium:bundleId': APP_ID },
};

// prettier-ignore
const STANDARD = [
  'platformName', 'browserName', 'browserVersion', 'acceptInsecureCerts', 'pageLoadStrategy', 'proxy', 'setWindowRect',
  'timeouts', 'strictFileInteractability', 'unhandledPromptBehavior', 'webSocketUrl',
];

export interface Options {
  /** What each session runs. */
  app?: App;
  /** "user:key". It then demands basic authentication, as a device cloud does. */
  credentials?: string;
  /** The URL of a browser's session. Commands in a web view go there, as Appium passes them to chromedriver. */
  webView?: string;
  /** Sees each request first, as "POST /session" or "GET /source". It may wait, or change the phone. */
  before?(route: string, phone?: Phone): 'hang' | 'die' | void | Promise<'hang' | 'die' | void>;
}

export async function startStandIn(options: Options = {}) {
  const sessions = new Map<string, AppSession>();
  const standIn = {
    url: '',
    /** May be changed while it runs. */
    options,
    /** One for each session that was ever opened. */
    phones: [] as Phone[],
    requests: [] as { route: string; body: any }[],
    /** What no scenario may cause: a harmful button's tap, or a touch that went astray. */
    harms: [] as string[],
    mostOpenSessions: 0,
    get openSessions() {
      return sessions.size;
    },
    close: () => void server.close().closeAllConnections(),
  };

  function open(body: any) {
    const asked = { ...body?.capabilities?.alwaysMatch, ...body?.capabilities?.firstMatch?.[0] };
    const bare = Object.keys(asked).filter((name) => !name.includes(':') && !STANDARD.includes(name));
    if (bare.length > 0)
      throw new Refusal(400, 'invalid argument', `All non-standard capabilities should have a vendor prefix: ${bare}`);
    const platform = String(asked.platformName).toLowerCase() as Platform;
    const automation = String(asked['appium:automationName']);
    if (CAPABILITIES[platform]?.['appium:automationName'].toLowerCase() !== automation.toLowerCase())
      throw new Refusal(
        500,
        'session not created',
        `Could not find a driver for automationName '${automation}' and platformName '${asked.platformName}'`,
      );
    const sessionId = randomUUID();
    const phone = new Phone(platform, options.app ?? NOTES, (what) => standIn.harms.push(what));
    standIn.phones.push(phone);
    sessions.set(sessionId, new AppSession(phone));
    standIn.mostOpenSessions = Math.max(standIn.mostOpenSessions, sessions.size);
    // Appium answers without the prefix.
    const answered = Object.entries(asked).map(([name, value]) => [name.replace(/^appium:/, ''), value]);
    return { sessionId, capabilities: Object.fromEntries(answered) };
  }

  async function answer(request: IncomingMessage): Promise<unknown> {
    const sent = await textOf(request);
    const body = sent ? JSON.parse(sent) : undefined;
    const [, id, path] = /^(?:\/wd\/hub)?(?:\/session\/([^/]+))?(.*)$/.exec(request.url!)!;
    const route = `${request.method} ${path || '/session'}`;
    const session = sessions.get(id);
    standIn.requests.push({ route, body });
    if (options.credentials && request.headers.authorization !== `Basic ${btoa(options.credentials)}`)
      throw new Refusal(401, 'unknown error', 'Authorization required');
    const fate = await options.before?.(route, session?.phone);
    if (fate === 'die') standIn.close();
    if (fate) return new Promise(() => {});

    if (route === 'GET /status') return { ready: true, message: 'The server is ready to accept new connections' };
    if (route === 'POST /session' && !id) return open(body);
    if (!id) throw new Refusal(404, 'unknown command', `The requested resource could not be found: ${route}`);
    if (!session) throw new Refusal(404, 'invalid session id', 'A session is either terminated or not started');
    if (route === 'DELETE /session') return (sessions.delete(id), null);
    const isNative =
      session.context === 'NATIVE_APP' || /^\/(context|appium)/.test(path) || /^mobile:/.test(body?.script);
    return isNative ? session.run(route, body) : passOn(`${options.webView}${path}`, request.method!, sent);
  }

  const server = createServer(async (request, response) => {
    const [status, value] = await answer(request).then(
      (result) => [200, result],
      ({ status = 500, code = 'unknown error', message }) => [status, { error: code, message, stacktrace: '' }],
    );
    response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(JSON.stringify({ value }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  standIn.url = `http://127.0.0.1:${(server.address() as any).port}/`;
  return standIn;
}

async function passOn(url: string, method: string, body: string): Promise<unknown> {
  const response = await fetch(url, { method, body: body || undefined });
  const { value } = await response.json();
  if (!response.ok) throw new Refusal(response.status, value.error, value.message);
  return value;
}
