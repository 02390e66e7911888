// Puts a session into a tab, and keeps it out of the tab's pictures.
import type { CDPSession } from 'playwright';
import type { Tab } from '../driver/tab.js';
import { AREAS, forPlaywright, type OriginState, type StorageState } from './state.js';

/** For a tab whose storage is empty. */
export async function restore(tab: Tab, state: StorageState, origin: string): Promise<void> {
  const { context, page } = tab;
  const stored = state.origins.find((one) => one.origin === origin);
  // Only Playwright can fill IndexedDB, and it opens a page for that.
  if (stored?.indexedDB?.length) await context.setStorageState(forPlaywright({ ...state, origins: [stored] }));
  else await context.clearCookies().then(() => context.addCookies(state.cookies));
  if (!stored || !AREAS.some((area) => stored[area]?.length)) return;
  if (!page.url().startsWith(origin)) {
    const blank = `${origin}/cyclegate-blank`;
    await page.route(blank, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(blank).finally(() => page.unroute(blank));
  }
  await store(tab, stored);
}

export async function store({ cdp, topFrame }: Tab, stored: OriginState): Promise<void> {
  const areas = AREAS.map((area) => [area, stored[area] ?? []] as const);
  await callUnseen(cdp, topFrame, areas, (given) => {
    for (const [area, items] of given) for (const { name, value } of items) window[area].setItem(name, value);
  });
}

/** Takes a picture in which these texts are blacked out, wherever the page shows them. */
export async function withoutShowing<Picture>(
  { cdp, topFrame }: Pick<Tab, 'cdp' | 'topFrame'>,
  texts: string[],
  take: () => Promise<Picture>,
): Promise<Picture> {
  // A page that is on its way to another has nothing to call.
  const cover = (hidden: string[]) => callUnseen(cdp, topFrame, hidden, blackOut).catch(() => undefined);
  await cover(texts);
  return take().finally(() => cover([]));
}

/** Runs in the page. It changes no markup, and first takes back what it did last time. */
export function blackOut(texts: string[]): void {
  const memory = window as { uncover?: (() => void)[] };
  for (const undo of memory.uncover ?? []) undo();
  const undos: (() => void)[] = (memory.uncover = []);
  const highlights = new Map<Document, Highlight>();
  const visit = (root: Document | ShadowRoot): void => {
    const owner = root.ownerDocument ?? root;
    const realm = owner.defaultView as typeof window;
    const walker = owner.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    const ranges: Range[] = [];
    while (walker.nextNode()) {
      const node = walker.currentNode as Partial<HTMLInputElement & Pick<HTMLIFrameElement, 'contentDocument'>> & Node;
      for (const inner of [node.shadowRoot, node.contentDocument]) if (inner) visit(inner);
      const shown = node.nodeValue ?? (typeof node.value === 'string' && node.type !== 'password' ? node.value : '');
      // Text may be cut short.
      if (!texts.some((text) => shown.includes(text.slice(0, 24)))) continue;
      if (node.animate) {
        const animation = node.animate({ filter: ['contrast(0)', 'contrast(0)'] }, { fill: 'both' });
        undos.push(() => animation.cancel());
      } else ranges[ranges.push(owner.createRange()) - 1]?.selectNodeContents(node);
    }
    if (ranges.length === 0) return;
    const highlight = highlights.get(owner) ?? new realm.Highlight();
    for (const range of ranges) highlight.add(range);
    highlights.set(owner, highlight);
    realm.CSS.highlights.set('secret', highlight);
    const sheet = new realm.CSSStyleSheet();
    sheet.replaceSync('::highlight(secret) { color: #000; background: #000; text-shadow: none }');
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undos.push(() => {
      realm.CSS.highlights.delete('secret');
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  };
  if (texts.length > 0) visit(document);
}

/** In a world of its own, where neither the page nor the probe notices. */
async function callUnseen<Given>(cdp: CDPSession, frameId: string, given: Given, run: (given: Given) => void) {
  const world = await cdp.send('Page.createIsolatedWorld', { frameId, worldName: 'cyclegate-session' });
  const { exceptionDetails } = await cdp.send('Runtime.callFunctionOn', {
    functionDeclaration: run.toString(),
    arguments: [{ value: given }],
    executionContextId: world.executionContextId,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
}
