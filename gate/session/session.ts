// Keeps one check logged in: each fresh page gets the session, and one that has ended is noticed and renewed.
import { UserError } from '../../config/errors.js';
import { harmOfText } from '../../language/harms.js';
import { LOGIN_PATH } from '../../language/logins.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { GateBrowser } from '../browser/launch.js';
import type { Tab } from '../driver/tab.js';
import { targetOf, type Action } from '../record/action.js';
import { maskNumbers } from '../record/text.js';
import { isData, notesOf, type Step } from '../record/trail.js';
import type { View } from '../record/view.js';
import type { Site } from '../target/site.js';
import { restore, store, withoutShowing } from './in-tab.js';
import { logIn, LoginOutage } from './log-in.js';
import { type Login } from './login.js';
import { AREAS, isCredential, movedTo, tokensIn } from './state.js';
import { asksForLogin, describeRequest, isServerFailure, offersLogin, refusedIn, wallIn } from './wall.js';

/** How often a session may end by itself in one check. */
const MOST_ENDINGS = 50;

export class Session {
  /** There was no way in, since a server is down. If the check does not fail on that, this is its outcome. */
  outage?: UserError;
  /** A reset or a logout may have ended the session, which is then no fault of the app. */
  mayHaveEnded = false;
  private readonly origin: string;
  private renewals = 0;
  private endings = 0;
  /** No page has been opened with this session yet. */
  private isNew: boolean;
  /** What looks like the end of a session, but has been seen in a live one. */
  private readonly harmless = new Set<string>();
  /** For each tab, which session it was given, and the names of its credential cookies after its last step. */
  private readonly tabs = new WeakMap<Tab, { renewals: number; cookies: string[] }>();
  /** Steps in which the page lost a credential. */
  private readonly bereft = new WeakSet<Step>();

  /** `peek` opens the app in another tab, by way of `enter` and `isRenewedAfter`. */
  constructor(
    readonly login: Login,
    private readonly browser: GateBrowser,
    private readonly site: Site,
    private readonly peek: () => Promise<void>,
  ) {
    this.origin = new URL(site.url).origin;
    this.isNew = !login.state || login.source.kind === 'state';
    if (site.folder && login.state) login.begin(movedTo(site.url, login.state));
  }

  /** Throws UserError if there is no way in. */
  async begin(): Promise<void> {
    if (!this.login.state) await this.renew(say.logins.noSession);
    await this.peek();
  }

  /** Readies a tab for a fresh visit. */
  async enter(tab: Tab): Promise<void> {
    const { login, renewals } = this;
    this.tabs.set(tab, { renewals, cookies: [] });
    if (!login.state) return;
    await restore(tab, login.state, this.origin).catch((error: Error) => {
      if (login.source.kind !== 'state' || !this.isNew || tab.page.isClosed()) throw error;
      throw new UserError(say.logins.stateRefusedByBrowser(login.source.path), say.logins.saveAnew);
    });
  }

  /** A request may have rotated a cookie since the last step. */
  async leave(tab: Tab): Promise<void> {
    const cookies = await tab.context.cookies().catch(() => []);
    if (this.tabs.get(tab)?.renewals === this.renewals) this.login.follow({ cookies, origins: [] });
  }

  /** A saved session cannot be had again, so it is never logged out of. */
  forbids(action: Action): boolean {
    return this.login.source.kind === 'state' && isLogout(action);
  }

  /** Takes over what the server has rotated in a step, and masks the step. */
  async absorb(tab: Tab, step: Step): Promise<void> {
    const { login, origin } = this;
    const cookies = await tab.context.cookies();
    const stores = notesOf([step], 'store');
    const itemsOf = (area: string) =>
      stores.flatMap(({ key, value }) =>
        key.startsWith(`${area}:`) ? { name: key.slice(area.length + 1), value: value ?? '' } : [],
      );
    const stored = { origin, localStorage: itemsOf('localStorage'), sessionStorage: itemsOf('sessionStorage') };
    const own = login.state?.origins.find((one) => one.origin === origin);
    const held = cookies.filter(isCredential).map(({ name }) => name);
    const isCookieGone = this.tabs.get(tab)?.cookies.some((name) => !held.includes(name));
    this.tabs.set(tab, { renewals: this.renewals, cookies: held });
    const isTokenGone = AREAS.some((area) =>
      own?.[area]?.some(({ name, value }) => {
        const now = stored[area].findLast((item) => item.name === name);
        return now && tokensIn(name, value).length > 0 && tokensIn(name, now.value).length === 0;
      }),
    );
    login.follow({ cookies, origins: [stored] });
    Object.assign(step, login.maskAll(step));
    if (isCookieGone || isTokenGone) this.bereft.add(step);
  }

  /** For the step that opens a page. If it was turned away, this logs in again, and the page must be opened anew. */
  async isRenewedAfter(step: Step): Promise<boolean> {
    // A login that has failed is not tried again.
    if (this.outage instanceof LoginOutage) return false;
    this.outage = undefined;
    const refused = refusedIn(step);
    const isAtLogin = LOGIN_PATH.test(step.view.url) && say.logins.goesToLogin;
    const hints = [
      refused && describeRequest(refused),
      isAtLogin,
      offersLogin(step.view) && say.logins.signInOffered,
    ].filter((hint): hint is Text => Boolean(hint) && !this.harmless.has((hint as Text).en));
    // Beside a session that was made a moment ago, a hint is how the app always is. Of a saved one that is not known.
    const isSaved = this.login.source.kind === 'state';
    const doubts = this.isNew ? hints.filter((hint) => isSaved && hint !== say.logins.signInOffered) : hints;
    const sign = wallIn(step, this.origin) ?? doubts[0];
    if (sign === undefined) {
      for (const hint of hints) this.harmless.add(hint.en);
      this.isNew = this.mayHaveEnded = false;
      return false;
    }
    const down = step.requests.find(isServerFailure);
    if (down) this.outage = this.login.refusal(describeRequest(down), say.logins.checkServer);
    else await this.renew(sign, remedyFor(step));
    return !this.outage;
  }

  /**
   * For any later step. If the session is over after it, says whether the step `ended` it on purpose or was `lost`.
   * A step can only raise the doubt, since a live session may meet a password field or a 401. A fresh page decides.
   */
  async endingIn(tab: Tab, step: Step, before: View): Promise<'ended' | 'lost' | undefined> {
    const isCredentialGone = this.bereft.has(step);
    const signs = this.outage ? [] : signsIn(step, before, this.origin);
    if (isLogout(step.action) && (signs.length > 0 || isCredentialGone)) {
      this.mayHaveEnded = true;
      return 'ended';
    }
    if (isCredentialGone && asksForLogin(step.view) && signs.length > 0) return 'lost';
    if (signs.every((sign) => this.harmless.has(sign))) return undefined;
    const [renewals, state] = [this.renewals, this.login.state];
    await this.peek();
    if (this.renewals !== renewals) return 'lost';
    for (const sign of signs) this.harmless.add(sign);
    if (this.login.state !== state) await this.catchUp(tab, step);
    return undefined;
  }

  picture<Picture>(tab: Tab, take: () => Promise<Picture>): Promise<Picture> {
    const texts = this.login.secrets.map(({ value }) => value);
    return withoutShowing(tab, texts, take);
  }

  /** Gives a tab the credentials that were rotated in another. */
  private async catchUp(tab: Tab, { view }: Step): Promise<void> {
    const { cookies = [], origins = [] } = this.login.state ?? {};
    await tab.context.addCookies(cookies.filter(isCredential));
    const own = origins.find(({ origin }) => origin === this.origin);
    if (!own || !view.url.startsWith(this.origin)) return;
    const [localStorage = [], sessionStorage] = AREAS.map((area) =>
      own[area]?.filter(({ name, value }) => tokensIn(name, value).length > 0),
    );
    await store(tab, { ...own, localStorage, sessionStorage });
  }

  private async renew(sign: Text, remedy?: Text): Promise<void> {
    const { login, site } = this;
    const { source } = login;
    const isFirst = !login.state;
    this.renewals++;
    if (source.kind === 'state') {
      const next = source.states.shift();
      const afterReset = say.logins.endedByReset;
      if (!next) throw login.refusal(sign, this.mayHaveEnded && !this.isNew ? afterReset : remedy);
      return login.begin(site.folder ? movedTo(site.url, next) : next);
    }
    if (this.isNew && !isFirst) throw login.refusal(sign, remedy);
    if (!isFirst && !this.mayHaveEnded && ++this.endings > MOST_ENDINGS)
      throw new UserError(say.logins.keepsEnding(source.path, MOST_ENDINGS), say.logins.lengthenSessions);
    await logIn(login, source, this.browser, site).catch((error: unknown) => {
      if (!(error instanceof LoginOutage)) throw error;
      this.outage = error;
    });
    this.isNew = true;
  }
}

function isLogout(action: Action): boolean {
  return !action.dry && harmOfText(targetOf(action)?.name ?? '') === 'logs out';
}

/** The gate itself may have kept the page from learning that it is logged in. */
function remedyFor({ requests }: Step): Text | undefined {
  const blocked = requests.filter((request) => request.blocked && isData(request) && request.type !== 'websocket');
  const own = blocked.find(({ blocked }) => blocked === 'write') ?? blocked[0];
  if (!own) return undefined;
  const flag = own.blocked === 'write' ? '--allow-writes' : `--allow-host ${new URL(own.url).host}`;
  return say.logins.requestBlocked(own.method, own.url.split('?')[0], flag);
}

/** All in a step that the end of a session could have caused. */
function signsIn({ action, view, requests, errors }: Step, before: View, origin: string): string[] {
  const name = `${action.kind} ${maskNumbers(targetOf(action)?.name ?? '')}`;
  const turnedAway = [
    asksForLogin(view) && !asksForLogin(before) && 'form',
    offersLogin(view) && !offersLogin(before) && 'offer',
    !view.url.startsWith(origin) && !requests.some(({ blocked }) => blocked === 'write') && 'left',
    ...requests.map(
      ({ url, failure = '' }) => (/^HTTP 4(0[13]|19|40)/.test(failure) || LOGIN_PATH.test(url)) && 'refused',
    ),
  ];
  return [
    ...turnedAway.flatMap((sign) => (sign ? `${sign} at ${name}` : [])),
    ...(action.sabotage ? [] : errors.map(({ message }) => maskNumbers(message))),
  ];
}
