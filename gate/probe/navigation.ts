// Keeps the visit within the app.
import { FILE_PATH, noteDownload } from './downloads.js';
import { noteEffect, sendNotes } from './journal.js';
import { around, real, type Realm } from './patch.js';
import { trackUntil } from './pending.js';

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
  sourceElement?: Element | null;
}

interface AppHistory {
  currentEntry: { index: number };
  entries(): { sameDocument: boolean }[];
}

const NOT_A_PAGE = /\.(?!html?$|xhtml$|php$|aspx?$|jsp$)[a-z][a-z\d]{1,4}$/i;

let scope = '';
let leaving = false;

/** Whether a link leads to another page of the app, and not to a file, a new scheme or the world outside. */
export function leadsWithinApp(link: Element): boolean {
  const written = link.getAttribute('href') ?? '';
  if (/^\s*(#|javascript:|$)/i.test(written)) return true;
  const url = addressWithinApp(link);
  return url !== undefined && !link.hasAttribute('download') && !NOT_A_PAGE.test(url.pathname);
}

/** Whether a link hands over a file of the app's own. */
export function leadsToFile(link: Element): boolean {
  const url = addressWithinApp(link);
  if (!link.hasAttribute('download')) return url !== undefined && FILE_PATH.test(url.pathname);
  return url !== undefined || /^(blob|data):/.test(link.getAttribute('href') ?? '');
}

function addressWithinApp(link: Element): URL | undefined {
  const written = link.getAttribute('href') ?? '';
  if (!URL.canParse(written, link.baseURI)) return undefined;
  const url = new URL(written, link.baseURI);
  // At the root of a site, `..` stays where it is, yet the author meant a place outside the folder.
  const depth = link.baseURI.slice(scope.length).split(/[?#]/)[0]?.split('/').length ?? 1;
  const climbs = /^(\.\.\/)*/.exec(written)?.[0].length ?? 0;
  return url.href.startsWith(scope) && climbs / 3 < depth ? url : undefined;
}

/** The page is about to be replaced by a fresh one, and gets no say in it. */
export function leaveQuietly(): void {
  leaving = true;
}

export function isLeaving(): boolean {
  return leaving;
}

/** The history beyond this document belongs to earlier visits. */
function traverse(delta: number, proceed: () => unknown): void {
  const history = Reflect.get(window, 'navigation') as AppHistory;
  if (!history.entries()[history.currentEntry.index + delta]?.sameDocument) return noteEffect('leave');
  trackUntil(window, ['popstate']);
  proceed();
}

export function containNavigation(realm: Realm, appScope: string): void {
  scope = appScope;
  for (const type of ['beforeunload', 'pagehide', 'unload', 'visibilitychange']) {
    const silence = (event: Event): void => (leaving ? event.stopImmediatePropagation() : sendNotes());
    real.listen(realm, type, silence, { capture: true });
  }
  // The screen is changed for the next visit while this one is still there.
  real.listen(realm, 'resize', (event) => leaving && event.stopImmediatePropagation(), { capture: true });
  real.listen(realm, 'error', (event) => leaving && event.preventDefault());
  // A drag by the operating system would never end.
  const stopRealDrag = (event: Event): void => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  real.listen(realm, 'dragstart', stopRealDrag, { capture: true });
  around(realm.HTMLElement.prototype, 'click', (proceed, _, element) => {
    const { href, download } = element as HTMLAnchorElement;
    if (element.matches('a[download]')) return noteDownload(href, download);
    if (element.matches('a[target=_blank]')) return noteEffect('window');
    if (element.matches('input[type=color]')) return noteEffect('device');
    return proceed();
  });
  if (realm !== window) return;
  around(realm.History.prototype, 'back', (proceed) => traverse(-1, proceed));
  around(realm.History.prototype, 'go', (proceed, [delta]) => (delta ? traverse(Number(delta), proceed) : proceed()));
  around(realm, 'close', () => noteEffect('leave'));
  real.listen<NavigateEvent>(Reflect.get(realm, 'navigation'), 'navigate', (event) => {
    const { destination, downloadRequest, sourceElement } = event;
    const isDownload = downloadRequest !== null || (sourceElement?.localName === 'a' && leadsToFile(sourceElement));
    if (!isDownload && (destination.sameDocument || destination.url.startsWith(scope))) return;
    if (isDownload) noteDownload(destination.url, downloadRequest ?? '');
    else noteEffect('leave');
    event.preventDefault();
  });
}
