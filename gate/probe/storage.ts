// Notes what the page keeps and what it reads back. Keys are written as `localStorage:name`.
import { note } from './journal.js';
import { afterSet, around, real, type Realm } from './patch.js';
import { isSabotaged } from './sabotage.js';

const LONGEST_VALUE = 200_000;
const AREAS = ['localStorage', 'sessionStorage'] as const;

let frozen = false;

/** From now on nothing is stored, so that a page which saves as it is left cannot reach the next visit. */
export function freezeStorage(): void {
  frozen = true;
  for (const area of AREAS) window[area].clear();
}

export function plant(key: string, value: string): void {
  const [, area, name = ''] = /^(\w+):(.*)$/s.exec(key) ?? [];
  window[area === 'sessionStorage' ? area : 'localStorage'].setItem(name, value);
}

export function trackStorage(realm: Realm): void {
  for (const area of AREAS) {
    try {
      const watched = watch(realm, area);
      Object.defineProperty(realm, area, { get: () => watched, configurable: true, enumerable: true });
    } catch {
      // A sandboxed frame has no storage.
    }
  }
  afterSet(realm.Document.prototype, 'cookie', (_, value) => stored('cookie:', String(value)));
  for (const method of ['delete', 'clear']) {
    around(
      realm.IDBObjectStore.prototype,
      method,
      (proceed, _, store) => (stored(`indexedDB:${store.name}`, null), proceed()),
    );
  }
  for (const method of ['add', 'put']) {
    around(realm.IDBObjectStore.prototype, method, (proceed, [value], store) => {
      const request = noteFailure(proceed) as IDBRequest;
      real.listen(request, 'error', () => note({ kind: 'failed', what: 'store', reason: String(request.error) }));
      stored(`indexedDB:${store.name}`, describe(value));
      return request;
    });
  }
}

function watch(realm: Realm, area: (typeof AREAS)[number]): Storage {
  const storage = realm[area];
  if (realm === window) {
    for (const name of Object.keys(storage))
      note({ kind: 'found', key: `${area}:${name}`, value: cut(storage.getItem(name)) });
  }
  const methods = {
    getItem(name: unknown): string | null {
      const value = storage.getItem(String(name));
      note({ kind: 'read', key: `${area}:${String(name)}`, value: value && '' });
      return value;
    },
    setItem(name: unknown, given: unknown): void {
      if (frozen) return;
      const [before, value] = [storage.getItem(String(name)), String(given)];
      noteFailure(() => storage.setItem(String(name), value));
      stored(`${area}:${String(name)}`, value, before === value);
    },
    removeItem(name: unknown): void {
      stored(`${area}:${String(name)}`, null, storage.getItem(String(name)) === null);
      storage.removeItem(String(name));
    },
    clear: () => Object.keys(storage).forEach((name) => methods.removeItem(name)),
    key(index: number): string | null {
      listed();
      return storage.key(index);
    },
  };
  const listed = (): void => note({ kind: 'read', key: `${area}:*`, value: '' });
  const replaced = new Map<PropertyKey, unknown>(Object.entries(methods));
  return new Proxy(storage, {
    get(target, name) {
      if (replaced.has(name)) return replaced.get(name);
      if (typeof name === 'symbol' || name in realm.Storage.prototype) return Reflect.get(target, name) as unknown;
      return methods.getItem(name) ?? undefined;
    },
    set(_, name, value) {
      if (replaced.has(name)) replaced.set(name, value);
      else methods.setItem(name, value);
      return true;
    },
    deleteProperty(_, name) {
      methods.removeItem(name);
      return true;
    },
    ownKeys(target) {
      listed();
      return Reflect.ownKeys(target);
    },
  });
}

function stored(key: string, value: string | null, same = false): void {
  note({ kind: 'store', key, value: cut(value), ...(same && { same }) });
}

/** A longer value is cut, and ends in an ellipsis so that nobody takes it for the whole. */
function cut(value: string | null): string | null {
  return value !== null && value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
}

function noteFailure(write: () => unknown): unknown {
  try {
    if (isSabotaged('store-fails')) throw new window.DOMException('The quota has been exceeded.', 'QuotaExceededError');
    return write();
  } catch (error) {
    note({ kind: 'failed', what: 'store', reason: String(error) });
    throw error;
  }
}

function describe(value: unknown): string {
  try {
    return real.stringify(value) ?? '';
  } catch {
    return '';
  }
}
