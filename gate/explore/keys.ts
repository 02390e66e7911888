// The keys that a page listens for, read from its scripts.

const NAMED = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Escape', 'Backspace', 'Delete', 'Tab', 'Home', 'End', 'PageUp', 'PageDown', 'Shift']; // prettier-ignore
const BY_CODE: Record<string, string> = { 8: 'Backspace', 13: 'Enter', 27: 'Escape', 32: 'Space', 37: 'ArrowLeft', 38: 'ArrowUp', 39: 'ArrowRight', 40: 'ArrowDown', 46: 'Delete' }; // prettier-ignore
const MOST_KEYS = 28;

/** A test of a key against one character: `key === 'p'`, `case 'p'`, `keys['p']`, `keys.p`, `'KeyP'`. */
const CHARACTER =
  /(?:\bk(?:ey)?\w*(?:\.to\w+\(\))?\s*===?\s*|case\s+|keys?\w*\[)['"]([ -~])['"]|\bkeys?\w*\.([a-z])\b|\b(?:Key|Digit)([A-Z\d])\b/gi;

/** A bundle names every key there is, so for one these are tried instead. */
export const COMMON_KEYS = ['ArrowRight', 'Space', 'ArrowUp', 'ArrowLeft', 'ArrowDown', 'Enter', 'a'];

export function keysIn(scripts: Iterable<string>): string[] {
  const text = [...scripts].join('\n');
  const named = NAMED.filter((key) => new RegExp(key.startsWith('Arrow') ? key : `['".]${key}\\b`, 'i').test(text));
  const characters = [...text.matchAll(CHARACTER)].map((match) =>
    (match[1] ?? match[2] ?? match[3] ?? '').toLowerCase(),
  );
  const codes = /keyCode|\.which/.test(text)
    ? [...text.matchAll(/(?:[=[:]\s*|case\s+)(\d\d?)\b/g)].map(([, code = '']) => keyOfCode(code))
    : [];
  const shortcuts = /ctrlKey|metaKey/.test(text)
    ? ['z', 'y', 's'].filter((key) => characters.includes(key)).map((key) => `Control+${key}`)
    : [];
  const arrows = /['"]Arrow['"]/.test(text) ? NAMED.slice(0, 4) : [];
  const keys = [...named, ...arrows, ...characters, ...codes, ...shortcuts].map((key) => (key === ' ' ? 'Space' : key));
  // A page may compute its keys, so a few common ones are always tried.
  return [...new Set([...keys.filter(Boolean), 'Space', 'Enter', 'a', '1'])].slice(0, MOST_KEYS);
}

function keyOfCode(code: string): string {
  return BY_CODE[code] ?? (Number(code) >= 65 && Number(code) <= 90 ? String.fromCharCode(Number(code) + 32) : '');
}
