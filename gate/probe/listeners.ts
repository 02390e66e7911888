// Who listens for what. Unlike a query to the debugger, this also remembers listeners that were taken away.
import { delegatedHandlersOf, isRootListener } from './frameworks.js';
import { afterSet, around, type Realm } from './patch.js';

export const PRESS = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'touchstart', 'touchend'];
export const HOVER = ['mouseenter', 'mouseover', 'pointerenter', 'pointerover'];
export const LEAVE = ['mouseleave', 'mouseout', 'pointerleave', 'pointerout'];
export const KEYS = ['keydown', 'keyup', 'keypress'];

/** The `on…` properties and attributes that matter to the explorer. */
const HANDLERS = [
  ...PRESS, ...KEYS,
  'dblclick', 'contextmenu', 'mouseenter', 'mouseover', 'mouseleave', 'mouseout', 'mousemove', 'pointermove', 'touchmove', 'wheel', 'scroll', 'resize',
  'focus', 'dragstart', 'dragover', 'drop', 'submit', 'change', 'input', 'animationend', 'transitionend',
]; // prettier-ignore

/** A handler that only keeps a click from what lies around it promises the user nothing. */
const SHIELD = /^\s*(function\s*\w*\s*\(\w*\)|\(?\w*\)?\s*=>)?[\s{]*\w+\.stopPropagation\(\)[\s;}]*$/;

export interface Listener {
  type: string;
  /** The function's text, or the attribute's. */
  source: string;
}

interface Registered {
  type: string;
  callback: unknown;
  capture: boolean;
}

const registered = new WeakMap<EventTarget, Registered[]>();
const assigned = new WeakMap<EventTarget, Map<string, unknown>>();
const everPressable = new WeakSet<EventTarget>();
const shields = new WeakSet<EventTarget>();
const sources = new WeakMap<object, string>();
const typesHeard = new Set<string>();
const NONE: Listener[] = [];

export function listenersOf(
  target: EventTarget,
  names = (target as Partial<Element>).getAttributeNames?.(),
): Listener[] {
  const attributes = names?.filter((name) => name.startsWith('on')) ?? [];
  const delegated = delegatedHandlersOf(target);
  if (!attributes.length && !delegated.length && !registered.has(target) && !assigned.has(target)) return NONE;
  if (delegated.some(([type]) => PRESS.includes(type))) everPressable.add(target);

  const handlers = new Map<string, unknown>();
  for (const name of attributes) {
    const code = (target as Element).getAttribute(name);
    handlers.set(name.slice(2), SHIELD.test(code ?? '') ? undefined : code);
  }
  for (const [type, callback] of assigned.get(target) ?? []) handlers.set(type, callback);
  // React gives each element that has an onClick an empty onclick too.
  for (const [type, callback] of delegated) handlers.set(type, SHIELD.test(sourceOf(callback)) ? undefined : callback);
  for (const type of handlers.keys()) typesHeard.add(type);
  return [
    ...[...handlers].filter(([, callback]) => callback).map(([type, callback]) => ({ type, callback })),
    ...(registered.get(target) ?? []),
  ].map(({ type, callback }) => ({ type, source: sourceOf(callback) }));
}

export function hears(listeners: readonly Listener[], types: readonly string[]): boolean {
  return listeners.some(({ type }) => types.includes(type));
}

export function anyListener(types: readonly string[]): boolean {
  return types.some((type) => typesHeard.has(type));
}

export function wasPressable(target: EventTarget): boolean {
  return everPressable.has(target);
}

/** Whether a click on it goes no further. */
export function isShield(element: Element): boolean {
  return shields.has(element) || SHIELD.test(element.getAttribute('onclick') ?? '');
}

/** Returns whether the handler is a shield, and so is not kept as a listener. */
function noteShield(target: EventTarget, type: string, source: string): boolean {
  if (!SHIELD.test(source)) return false;
  if (type === 'click') shields.add(target);
  return true;
}

function sourceOf(callback: unknown): string {
  if (typeof callback === 'string') return callback;
  if (typeof callback !== 'function') return '[native code]';
  const source = sources.get(callback) ?? Function.prototype.toString.call(callback);
  sources.set(callback, source);
  return source;
}

export function trackListeners(realm: Realm): void {
  const parse = ([type, callback, options]: unknown[]): Registered => ({
    type: String(type),
    callback,
    capture: Boolean(typeof options === 'object' ? (options as AddEventListenerOptions | null)?.capture : options),
  });
  const without = (target: EventTarget, one: Registered): Registered[] =>
    (registered.get(target) ?? []).filter(
      (other) => other.type !== one.type || other.callback !== one.callback || other.capture !== one.capture,
    );
  const heard = (target: EventTarget, type: string): void => {
    typesHeard.add(type);
    if (PRESS.includes(type)) everPressable.add(target);
  };

  around<EventTarget>(
    realm.EventTarget.prototype,
    'addEventListener',
    (proceed, args, self: EventTarget | undefined) => {
      proceed();
      const [target, listener] = [self ?? realm, parse(args)];
      const source = sourceOf(listener.callback);
      // Playwright adds listeners of its own when it first acts in a document.
      if (!listener.callback || source.includes('_hitTargetInterceptor') || isRootListener(target, source)) return;
      if (noteShield(target, listener.type, source)) return;
      registered.set(target, [...without(target, listener), listener]);
      heard(target, listener.type);
    },
  );
  around<EventTarget>(
    realm.EventTarget.prototype,
    'removeEventListener',
    (proceed, args, self: EventTarget | undefined) => {
      proceed();
      registered.set(self ?? realm, without(self ?? realm, parse(args)));
    },
  );
  for (const owner of [realm, realm.Document.prototype, realm.HTMLElement.prototype, realm.SVGElement.prototype]) {
    for (const type of HANDLERS) {
      afterSet<EventTarget>(owner, `on${type}`, (self: EventTarget | undefined, callback) => {
        const target = self ?? realm;
        const handlers = assigned.get(target) ?? new Map<string, unknown>();
        const listens =
          typeof callback === 'function' &&
          !isRootListener(target, sourceOf(callback)) &&
          !noteShield(target, type, sourceOf(callback));
        assigned.set(target, handlers.set(type, listens ? callback : undefined));
        if (listens) heard(target, type);
      });
    }
  }
}
