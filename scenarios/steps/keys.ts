const NAMES = (
  'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight ' +
  'Shift Control Alt Meta ControlOrMeta F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12'
).split(' ');

// prettier-ignore
const ALIASES: Record<string, string> = {
  esc: 'Escape', return: 'Enter', del: 'Delete', spacebar: 'Space', ctrl: 'Control', cmd: 'Meta', option: 'Alt',
  up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight',
  엔터: 'Enter', 탭: 'Tab', 스페이스: 'Space', 백스페이스: 'Backspace',
  위: 'ArrowUp', 아래: 'ArrowDown', 왼쪽: 'ArrowLeft', 오른쪽: 'ArrowRight',
};

const KEYS = new Map([...NAMES.map((name) => [name.toLowerCase(), name] as const), ...Object.entries(ALIASES)]);

/** Playwright's name for a key or a chord such as "ctrl+z". Undefined for what is no key. */
export function keyNamed(text: string): string | undefined {
  const keys = text
    .split(/\+(?!$)/)
    .map((part) => (/^[ -~]$/.test(part) ? part : KEYS.get(part.toLowerCase().replaceAll(' ', ''))));
  return keys.every(Boolean) ? keys.join('+') : undefined;
}
