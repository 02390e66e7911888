// Keys and the mouse, as WebDriver's actions.
import { LONG_PRESS_MS } from '../driver/driver.js';
import { elementOf } from './session.js';

// prettier-ignore
const CODES: Record<string, number | undefined> = {
  Backspace: 0x03, Tab: 0x04, Enter: 0x06, Shift: 0x08, Control: 0x09, Alt: 0x0a, Escape: 0x0c, Space: 0x0d,
  PageUp: 0x0e, PageDown: 0x0f, End: 0x10, Home: 0x11, ArrowLeft: 0x12, ArrowUp: 0x13, ArrowRight: 0x14,
  ArrowDown: 0x15, Insert: 0x16, Delete: 0x17, Meta: 0x3d,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 0x31 + index])),
};
/** The protocol keeps its keys in Unicode's private use area. */
const FIRST_CODE = 0xe000;

const keys = (actions: object[]) => [{ type: 'key', id: 'keyboard', actions }];
const down = (value: string) => ({ type: 'keyDown', value });
const up = (value: string) => ({ type: 'keyUp', value });

/** By Playwright's names, as "Control+k". */
export function chord(text: string, isApple: boolean): object[] {
  const values = text
    .replace('ControlOrMeta', isApple ? 'Meta' : 'Control')
    .split(/\+(?!$)/)
    .map((key) => (CODES[key] === undefined ? key : String.fromCodePoint(FIRST_CODE + CODES[key])));
  return keys([...values.map(down), ...values.toReversed().map(up)]);
}

export function typing(text: string): object[] {
  return keys([...text].flatMap((letter) => [down(letter), up(letter)]));
}

const [PRESS, RELEASE] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
const AFTER_MOVE = {
  hover: [],
  click: [PRESS, RELEASE],
  doubleClick: [PRESS, RELEASE, PRESS, RELEASE],
  longPress: [PRESS, { type: 'pause', duration: LONG_PRESS_MS }, RELEASE],
};

/** At the middle of an element, or at a point of the window. */
export function mouse(what: keyof typeof AFTER_MOVE, at: string | { x: number; y: number }): object[] {
  const place = typeof at === 'string' ? { origin: elementOf(at), x: 0, y: 0 } : { origin: 'viewport', ...at };
  const actions = [{ type: 'pointerMove', duration: 0, ...place }, ...AFTER_MOVE[what]];
  return [{ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions }];
}
