/** The top window or a frame of the same origin. Each has its own set of built-ins. */
export type Realm = Window & typeof globalThis;

type Method = (this: unknown, ...args: unknown[]) => unknown;
type Around<Self> = (proceed: () => unknown, args: unknown[], self: Self) => unknown;

/** Puts code around a built-in method, if this browser has it. A proxy keeps its name, length and native look. */
export function around<Self extends object>(owner: Self | undefined, name: string, advice: Around<Self>): void {
  const original = (owner as Record<string, unknown> | undefined)?.[name];
  if (!owner || typeof original !== 'function') return;
  const value = new Proxy(original as Method, {
    apply: (method, self: Self, args: unknown[]) => advice(() => Reflect.apply(method, self, args), args, self),
  });
  Object.defineProperty(owner, name, { value, writable: true, configurable: true, enumerable: true });
}

/** Calls `listener` after each assignment to a built-in property. */
export function afterSet<Self extends object>(
  owner: Self,
  name: string,
  listener: (self: Self, value: unknown) => void,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.set) return;
  Object.defineProperty(owner, name, {
    ...original,
    set(this: Self, value: unknown) {
      original.set?.call(this, value);
      listener(this, value);
    },
  });
}

/** Calls `listener` after each read of a built-in property. */
export function afterGet<Self extends object>(owner: Self, name: string, listener: (self: Self) => void): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.get) return;
  Object.defineProperty(owner, name, {
    ...original,
    get(this: Self): unknown {
      const value: unknown = original.get?.call(this);
      listener(this);
      return value;
    },
  });
}

/** The prototype of a class that not every browser has. */
export function prototypeOf(realm: Realm, className: string): object | undefined {
  return (realm as unknown as Record<string, { prototype?: object } | undefined>)[className]?.prototype;
}

// Taken before the page, or the probe itself, replaces them.
export const real = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  queueMicrotask: queueMicrotask.bind(window),
  now: performance.now.bind(performance),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  scrollBy: Function.prototype.call.bind(Reflect.get(window.Element.prototype, 'scrollBy') as Method) as (
    element: Element,
    by: ScrollToOptions,
  ) => void,
  stringify: JSON.stringify,
  listen: Function.prototype.call.bind(Reflect.get(EventTarget.prototype, 'addEventListener') as Method) as <
    Kind extends Event,
  >(
    target: EventTarget,
    type: string,
    listener: (event: Kind) => void,
    options?: AddEventListenerOptions,
  ) => void,
};

const MEASURES = ['innerWidth', 'innerHeight', 'scrollX', 'scrollY'] as const;

/** The window's own measures. A page may have variables of these names. */
export const viewport = {} as Record<(typeof MEASURES)[number], number>;
for (const name of MEASURES) {
  Object.defineProperty(viewport, name, { get: Object.getOwnPropertyDescriptor(window, name)?.get?.bind(window) });
}
