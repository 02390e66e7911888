// What the listeners around a control say about how to use it.
import type { ControlKind, Gesture, Wiring } from '../record/view.js';
import { hears, HOVER, KEYS, listenersOf, PRESS, type Listener } from './listeners.js';
import type { Seen } from './scan.js';

const MOVES = ['mousemove', 'pointermove', 'touchmove'];
const DOWNS = ['mousedown', 'pointerdown', 'touchstart'];
const MOST_INNER = 20;

const wordsBySource = new Map<string, Set<string>>();

export function wiringOf({ element, listeners, above, pageWide }: Seen, kind: ControlKind): Wiring {
  const inner = (): Listener[] =>
    [...element.querySelectorAll('*')].slice(0, MOST_INNER).flatMap((one) => listenersOf(one));
  // What listens within a box is a control of its own.
  if (hears(listeners, PRESS) || (kind !== 'box' && hears(inner(), PRESS))) return 'own';
  if (hears(above, PRESS) || isMentioned(element, pageWide)) return 'delegated';
  return hears(pageWide, PRESS) ? 'ambient' : 'none';
}

/** Whether a handler of presses quotes the element's id, a class, its tag or one of its data attributes. */
export function isMentioned(element: Element, listeners: readonly Listener[]): boolean {
  const quoting = listeners.filter(({ type, source }) => PRESS.includes(type) && quotedWords(source).size > 0);
  if (quoting.length === 0) return false;
  const data = element.getAttributeNames().filter((name) => name.startsWith('data-'));
  const names = [element.id, element.localName, ...element.classList, ...data].map((name) => name.toLowerCase());
  return quoting.some(({ source }) => names.some((name) => quotedWords(source).has(name)));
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
    hover: hears(own, HOVER),
    hold: hears(near, DOWNS),
    drag: (kind === 'box' || kind === 'surface') && hears(near, [...DOWNS, ...MOVES]),
    carry: element.getAttribute('draggable') === 'true' || hears(own, ['dragstart']),
    drop: hears(kind === 'button' ? own : [...own, ...seen.above], ['drop']),
    wheel: hears(near, ['wheel']),
    keys: hears(kind === 'text' ? all : own, KEYS),
    'own-keys': kind === 'text' && hears(own, KEYS),
  };
  return (Object.keys(wanted) as Gesture[]).filter((gesture) => wanted[gesture]);
}
