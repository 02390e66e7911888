// Some frameworks hear every event at their root, and keep each element's handlers in a property of it.
// Knowing that only helps to find controls. Whether one works is decided by using it.

type Handler = [type: string, callback: unknown];

const REACT_ROOT = '_reactListening';

/** Whether it is one of the hundred listeners with which React hears everything, or the empty one that it adds for Safari. */
export function isRootListener(target: EventTarget, source: string): boolean {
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
