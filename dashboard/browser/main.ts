// The dashboard's one script. Pages are drawn by the server: this keeps them current, and works the buttons.
import { Idiomorph } from 'idiomorph';
import { clock } from '../views/clock.js';

const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** What the reader has folded or unfolded is no longer the server's to decide. */
const toggled = new WeakSet<Element>();
let events: EventSource | undefined;
let latest = byId('page').dataset.version;
let isRefreshing = false;
let isStarting = false;

/** A browser allows a host six connections, so a tab that is out of sight gives its own back. */
function listen(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource('/app/events');
  events.onerror = () => (byId('offline').hidden = false);
  events.onmessage = ({ data }: MessageEvent<string>) => {
    byId('offline').hidden = true;
    latest = data;
    void refresh();
  };
}

/** One request at a time, and one more if anything changed meanwhile. */
async function refresh(): Promise<void> {
  if (isRefreshing || latest === byId('page').dataset.version) return;
  const wanted = latest;
  isRefreshing = true;
  try {
    const response = await fetch(location.href);
    show(new DOMParser().parseFromString(await response.text(), 'text/html'));
  } catch {
    byId('offline').hidden = false;
  }
  isRefreshing = false;
  if (latest !== wanted) await refresh();
}

/** In place, so that the focus, the scroll, what was typed or unfolded, and a page in a frame all stay as they are. */
function show(fresh: Document): void {
  const page = fresh.getElementById('page');
  if (!page) return location.reload();
  document.title = fresh.title;
  void Idiomorph.morph(byId('page'), page, {
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof HTMLInputElement),
      beforeAttributeUpdated: (name, node) => !(name === 'open' && toggled.has(node)),
    },
  });
  tick();
}

function tick(): void {
  for (const element of document.querySelectorAll<HTMLElement>('[data-since]'))
    element.textContent = clock(Date.now() - Date.parse(element.dataset.since ?? ''));
}

async function start(button: HTMLElement): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  const toast = byId('toast');
  const { starting = '', busy = '', unreachable = '' } = toast.dataset;
  const { route = '/api/runs' } = button.dataset;
  if (route === '/api/runs') toast.textContent = starting;
  try {
    const headers = { 'content-type': 'application/json', 'cyclegate-language': document.documentElement.lang };
    const request = { method: 'POST', headers, body: button.dataset.order };
    const response = await fetch(route, request);
    const { page, error, remedy } = (await response.json()) as { page?: string; error?: string; remedy?: string };
    if (page === location.pathname) location.reload();
    else if (page) location.assign(page);
    else toast.textContent = response.status === 409 ? busy : [error, remedy].join(' ');
  } catch {
    toast.textContent = unreachable;
  }
  isStarting = false;
}

document.addEventListener('click', ({ target }) => {
  if (!(target instanceof Element)) return;
  const details = target.closest('summary')?.parentElement;
  if (details) toggled.add(details);
  const button = target.closest<HTMLElement>('button[data-order]');
  if (button) void start(button);
  else if (!isStarting) byId('toast').textContent = '';
});
document.addEventListener('visibilitychange', listen);
// The browser may keep a page that was left, to show it again on "back".
window.addEventListener('pagehide', () => {
  events?.close();
  byId('toast').textContent = '';
});
window.addEventListener('pageshow', listen);
setInterval(tick, 1000);
