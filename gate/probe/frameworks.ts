// Some frameworks hear every event at their root, and keep each element's handlers in a property of it.
// Knowing that only helps to find controls. Whether one works is decided by using it.

import type { Realm } from './patch.js';

type Handler = [type: string, callback: unknown];

const REACT_ROOT = '_reactListening';

/** Svelte's and Solid's listener walks the event's path, and poses as each element's own in turn. */
const DISPATCHER = /^(?=.*composedPath)(?=.*['"`]currentTarget['"`])/s;

/** React has a hundred bound listeners, and adds an empty one for Safari. */
export function isRootListener(target: EventTarget, source: string): boolean {
  if (DISPATCHER.test(source)) return true;
  return /\[native code\]|\{\s*\}$/.test(source) && Object.keys(target).some((key) => key.startsWith(REACT_ROOT));
}

export function isManagedByFramework(element: Element): boolean {
  return Object.keys(element).some((key) => key.startsWith('__reactProps$'));
}

export function delegatedHandlersOf(target: EventTarget): Handler[] {
  if (!(target as Partial<Element>).localName) return [];
  const handlers: Handler[] = [];
  for (const key of Reflect.ownKeys(target)) {
    const name = typeof key === 'symbol' ? key.description : key;
    const held = name?.startsWith('__reactFiber') ? undefined : (Reflect.get(target, key) as unknown);
    if (!held || !name) continue;
    if (name.startsWith('__reactProps$')) handlers.push(...reactHandlersIn(held));
    // Svelte keeps them in one table, or as `__click`. Solid has `$$click`.
    else if (typeof key === 'symbol' && name === 'events') handlers.push(...Object.entries(held));
    else if (/^(__|\$\$)(click|dblclick|input|change|(key|mouse|pointer|touch)[a-z]+)$/.test(name))
      handlers.push([name.slice(2), Array.isArray(held) ? held[0] : held]);
  }
  return handlers;
}

function reactHandlersIn(props: object): Handler[] {
  const handlers: Handler[] = [];
  for (const prop in props) {
    const callback = prop.startsWith('on') && (Reflect.get(props, prop) as unknown);
    if (typeof callback !== 'function') continue;
    const type = prop.slice(2).toLowerCase().replace('double', 'dbl').replace('capture', '');
    // React's onChange hears every keystroke.
    handlers.push([type === 'change' ? 'input' : type, callback]);
  }
  return handlers;
}

/** Vue catches what a handler throws and only logs it, unless the app has a handler for errors. Elsewhere it is uncaught. */
export function reportVueErrors(realm: Realm): void {
  const report = realm.reportError.bind(realm);
  Object.defineProperty(realm.Element.prototype, '__vue_app__', {
    configurable: true,
    set(this: Element, app: { config?: { errorHandler?: unknown } }) {
      Object.defineProperty(this, '__vue_app__', { value: app, configurable: true, writable: true });
      if (app.config) app.config.errorHandler ??= (error: unknown) => report(error);
    },
  });
}
