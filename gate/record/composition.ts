// What Chrome on a Mac tells a page when Hangul is typed and Enter follows, as calls of the DevTools protocol.
import type { Action } from './action.js';

type Call =
  | ['Input.insertText', { text: string }]
  | ['Input.imeSetComposition', { text: string; selectionStart: number; selectionEnd: number }]
  | [
      'Input.dispatchKeyEvent',
      { type: 'rawKeyDown' | 'keyDown' | 'keyUp'; windowsVirtualKeyCode: number } & typeof ENTER,
    ];

const ENTER: { key: string; code: string; text?: string } = { key: 'Enter', code: 'Enter' };
/** The key code of a key that the input method has taken. */
const PROCESS_KEY = 229;

/** The input method takes the key to end the syllable, and then hands it on. So the page hears it twice. */
export function compositionCalls({ text, committed }: Action & { kind: 'compose' }): Call[] {
  const syllable = text.slice(-1);
  const key = (type: 'rawKeyDown' | 'keyDown' | 'keyUp', windowsVirtualKeyCode: number): Call => [
    'Input.dispatchKeyEvent',
    { type, ...ENTER, windowsVirtualKeyCode, ...(type === 'keyDown' && { text: '\r' }) },
  ];
  const commit: Call = ['Input.insertText', { text: syllable }];
  return [
    ['Input.insertText', { text: text.slice(0, -1) }],
    ['Input.imeSetComposition', { text: syllable, selectionStart: 1, selectionEnd: 1 }],
    ...(committed ? [commit] : [key('rawKeyDown', PROCESS_KEY), commit, key('keyUp', PROCESS_KEY)]),
    key('keyDown', 13),
    key('keyUp', 13),
  ];
}
