// What the listeners around a control say about it.
import type { ControlKind, Gesture, Wiring } from '../record/view.js';
import { hears, KEYS, listenersOf, PRESS, type Listener } from './listeners.js';
import type { Seen } from './scan.js';

const READS_TARGET = /\btarget\b|composedPath|srcElement|\[native code\]/;
const MOVES = ['mousemove', 'pointermove', 'touchmove'];
const DOWNS = ['mousedown', 'pointerdown', 'touchstart'];

const wordsBySource = new Map<string, Set<string>>();

export function wiringOf({ element, listeners, above, pageWide }: Seen): Wiring {
  const inner = [...element.querySelectorAll('*')].slice(0, 20).flatMap(listenersOf);
  if (hears([...listeners, ...inner], PRESS)) return 'own';
  if (hears(above, PRESS) || isMentioned(element, pageWide)) return 'delegated';
  return hears(pageWide, PRESS) ? 'ambient' : 'none';
}

/** Whether a handler of presses quotes the element's id, a class, its tag or one of its data attributes. */
export function isMentioned(element: Element, listeners: readonly Listener[]): boolean {
  const data = element.getAttributeNames().filter((name) => name.startsWith('data-'));
  const names = [element.id, element.localName, ...element.classList, ...data].map((name) => name.toLowerCase());
  return listeners.some(
    ({ type, source }) => PRESS.includes(type) && names.some((name) => quotedWords(source).has(name)),
  );
}

function quotedWords(source: string): Set<string> {
  let words = wordsBySource.get(source);
  if (!words) {
    const tests =
      /(?:closest|matches|contains|hasAttribute|getAttribute|is)\(\s*['"`][^)]*|(?:\.id|Name)\s*[!=]==?\s*['"`][\w-]+|case\s+['"`][\w-]+/g;
    const quoted = (source.match(tests) ?? []).map((test) => test.replace(/^[^'"`]*/, ''));
    const data = (source.match(/dataset\.\w+/g) ?? []).map((use) => `data-${use.slice(8).replace(/[A-Z]/g, '-$&')}`);
    words = new Set(
      [...quoted, ...data]
        .join(' ')
        .toLowerCase()
        .match(/[\w-]+/g),
    );
    wordsBySource.set(source, words);
  }
  return words;
}

/** A handler that never asks what was clicked may be the app's main input, unless it only unlocks sound. */
export function actsAnywhere(pageWide: readonly Listener[]): boolean {
  return pageWide.some(({ type, source }) => {
    const isBlind = !READS_TARGET.test(source) || source.includes('[native code]');
    return PRESS.includes(type) && isBlind && !/audio|resume\(/i.test(source);
  });
}

export function wordsOf(element: Element): Record<string, string> | undefined {
  const data = [...element.attributes]
    .filter(({ name }) => name.startsWith('data-'))
    .map(({ name, value }) => [name, value]);
  const [, callee = '', argument = ''] =
    /(\w+)\([^'"`)]*['"]([^'"]+)['"]/.exec(element.getAttribute('onclick') ?? '') ?? [];
  const words = [...data, [callee, argument]].filter(([, word = '']) => /^[a-z][a-z_-]+$/i.test(word));
  return words.length > 0 ? (Object.fromEntries(words) as Record<string, string>) : undefined;
}

export function submitsIdleForm({ element, above, pageWide }: Seen): boolean {
  const { form, type } = element as Partial<HTMLButtonElement>;
  if (!form || type !== 'submit' || hears([...listenersOf(form), ...above, ...pageWide], ['submit'])) return false;
  const goesSomewhere =
    form.matches('[action]:not([action=""], [action="#"]), [method]') || element.hasAttribute('formaction');
  return !goesSomewhere && form.querySelector('[name]') === null;
}

export function gesturesOf(seen: Seen, kind: ControlKind): Gesture[] {
  const { element, listeners: own } = seen;
  const all = [...own, ...seen.above, ...seen.pageWide];
  const near = kind === 'surface' ? all : kind === 'box' ? [...own, ...seen.above] : own;
  const wanted: Record<Gesture, boolean> = {
    'double-click': hears(near, ['dblclick']),
    'right-click': hears(near, ['contextmenu']),
    hover: hears(own, ['mouseenter', 'mouseover', 'pointerenter', 'pointerover']),
    hold: hears(near, DOWNS),
    drag: (hears(near, DOWNS) && kind !== 'button') || hears(near, MOVES),
    carry: element.getAttribute('draggable') === 'true' || hears(own, ['dragstart']),
    drop: hears(kind === 'button' ? own : [...own, ...seen.above], ['drop']),
    wheel: hears(near, ['wheel']),
    keys: hears(kind === 'text' ? all : own, KEYS),
  };
  return (Object.keys(wanted) as Gesture[]).filter((gesture) => wanted[gesture]);
}
