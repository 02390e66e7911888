// Runs first in each generated page. A sandbox has no storage of its own, and merely naming localStorage there throws.
// So the page is lent one, kept in the window's name: that lasts through a reload, and ends with the tab.

const MARK = 'cyclegate-storage ';
/** The page's own key, so that a tab does not hand one page's data to the next. */
const owner = location.pathname.split('/')[2] ?? '';

const areas = {
  local: new Map<string, string>(),
  session: new Map<string, string>(),
  cookie: new Map<string, string>(),
};
type Saved = Partial<Record<keyof typeof areas, [string, string][]>>;

function restore(): void {
  if (!window.name.startsWith(MARK + owner)) return;
  const saved = JSON.parse(window.name.slice((MARK + owner).length)) as Saved;
  for (const area of ['local', 'session', 'cookie'] as const) areas[area] = new Map(saved[area]);
}

function save(): void {
  const saved: Saved = { local: [...areas.local], session: [...areas.session], cookie: [...areas.cookie] };
  window.name = MARK + owner + JSON.stringify(saved);
}

/** Items are also properties, as in `localStorage.best = 7` and `Object.keys(localStorage)`. */
function storageOver(items: Map<string, string>): Storage {
  const methods = {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => (items.set(String(key), String(value)), save()),
    removeItem: (key: unknown) => (items.delete(String(key)), save()),
    clear: () => (items.clear(), save()),
  };
  const isItem = (key: string | symbol): key is string => typeof key === 'string' && items.has(key);
  return new Proxy(Object.create(methods) as Storage, {
    get: (storage, key): unknown => (isItem(key) && !(key in storage) ? items.get(key) : Reflect.get(storage, key)),
    set: (_, key, value) => (methods.setItem(key, value), true),
    deleteProperty: (_, key) => (methods.removeItem(key), true),
    has: (storage, key) => isItem(key) || key in storage,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
}

function setCookie(cookie: string): void {
  const [, name = '', value = ''] = /^([^=;]*)=?([^;]*)/.exec(cookie) ?? [];
  const hasExpired =
    /;\s*max-age=(0|-)/i.test(cookie) || Date.parse(/;\s*expires=([^;]*)/i.exec(cookie)?.[1] ?? '') < Date.now();
  if (hasExpired) areas.cookie.delete(name.trim());
  else areas.cookie.set(name.trim(), value.trim());
  save();
}

restore();
const lent = (value: unknown) => ({ value, configurable: true, enumerable: true });
Object.defineProperties(window, {
  localStorage: lent(storageOver(areas.local)),
  sessionStorage: lent(storageOver(areas.session)),
});
Object.defineProperty(document, 'cookie', {
  get: () => [...areas.cookie].map(([name, value]) => `${name}=${value}`).join('; '),
  set: setCookie,
  configurable: true,
});
// Pages ask `'serviceWorker' in navigator` before they use it, and here the use would throw.
Reflect.deleteProperty(Navigator.prototype, 'serviceWorker');

export {};
