// Plays a login in a browser context of its own. The user wrote it, so nothing that it sends is held back.
import type { Request } from 'playwright';
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { joined, mapText } from '../../language/text.js';
import type { GateBrowser } from '../browser/launch.js';
import { SCREENS } from '../record/trail.js';
import type { Address } from '../target/address.js';
import type { Login, ScriptedLogin } from './login.js';
import type { StorageState } from './state.js';
import { describeRequest, isServerFailure } from './wall.js';

/** A login that failed because a server did. */
export class LoginOutage extends UserError {}

export async function logIn(login: Login, source: ScriptedLogin, browser: GateBrowser, app: Address): Promise<void> {
  const { origin } = new URL(app.url);
  const context = await browser.browser.newContext({
    viewport: SCREENS.desktop,
    acceptDownloads: false,
    serviceWorkers: 'block',
    httpCredentials: app.login && { ...app.login, origin },
    proxy: { server: browser.deadEnd, bypass: '<-loopback>,*' },
  });
  const failed: { method: string; url: string; type: string; failure: string }[] = [];
  const note = (request: Request, failure: string): void => {
    const type = request.resourceType();
    if (/^(document|fetch|xhr)$/.test(type) && failure !== 'net::ERR_ABORTED')
      failed.push({ method: request.method(), url: request.url(), type, failure });
  };
  context.on('requestfailed', (request) => note(request, request.failure()?.errorText ?? 'failed'));
  context.on('response', (answer) => answer.status() >= 400 && note(answer.request(), `HTTP ${answer.status()}`));
  try {
    const page = await context.newPage();
    login.code = await source.play(page, app);
    const state: StorageState = await context.storageState({ indexedDB: true });
    const items = page.url().startsWith(origin)
      ? await page.evaluate(() => Object.entries<string>(sessionStorage))
      : [];
    const own = state.origins.find((one) => one.origin === origin) ?? { origin, localStorage: [] };
    const sessionItems = items.map(([name, value]) => ({ name, value }));
    const others = state.origins.filter((one) => one !== own);
    login.begin({ ...state, origins: [{ ...own, sessionStorage: sessionItems }, ...others] });
  } catch (error) {
    const last = failed.at(-1);
    if (!(error instanceof UserError) || !last) throw error;
    const message = login.maskAll(joined([error.text, mapText(describeRequest(last), (said) => `${said}.`)]));
    throw isServerFailure(last)
      ? new LoginOutage(message, say.logins.checkServer)
      : new UserError(message, error.remedyText);
  } finally {
    await context.close();
  }
}
