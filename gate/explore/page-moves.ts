// The moves that need no control: keys, waits, scrolling.
import { HOLD_MS, waitFor, type Action } from '../record/action.js';
import { pageOf } from '../record/routes.js';
import { maskNumbers } from '../record/text.js';
import type { View } from '../record/view.js';
import type { Circumstances, Move } from './move.js';

export const CLOSE_POPUP = 'close the popup';

/** Each wait with its share of the frames that a page can afford. The long one is for a game to be lost. */
const WAITS = [
  { ms: 4000, share: 0.25 },
  { ms: 65_000, share: 1 },
  { ms: 31 * 60_000, share: 4 },
];

export function pageMoves(view: View, { keys, guessesKeys, frames }: Circumstances): Omit<Move, 'sort'>[] {
  if (view.hasPopup)
    return [
      {
        id: CLOSE_POPUP,
        family: CLOSE_POPUP,
        appeal: 0.3,
        variants: 1,
        actions: () => [{ kind: 'press', key: 'Escape' }],
      },
    ];
  const moves: Omit<Move, 'sort'>[] = [];
  // Keys mean something else on each screen, and a screen is known by its controls.
  const families = new Set(view.controls.filter(({ covered }) => !covered).map(({ family }) => family));
  // A framework's libraries listen for keys on every screen, so there each key is tried once for each page.
  const screen = guessesKeys && !view.hasOpaqueParts ? pageOf(view) : families.size;
  if (view.listensForKeys) {
    for (const key of keys) {
      const holds = [
        undefined,
        { ms: HOLD_MS, frames: Math.min(50, frames) },
        { ms: 5000, frames: Math.min(300, frames) },
      ];
      const press = (round: number): Action[] => [{ kind: 'press', key, held: holds[round] ?? holds[round % 2] }];
      // In a game that runs, a key is also held, and for long enough to walk off an edge.
      const variants = view.timers && /^Arrow|^Space$/.test(key) ? holds.length : 1;
      moves.push({
        id: `press ${key} ${screen}`,
        family: guessesKeys ? 'press' : `press ${screen}`,
        appeal: /^(Escape|[pr])$/.test(key) || (guessesKeys && !view.hasOpaqueParts) ? 0.35 : 0.7,
        variants,
        actions: press,
      });
    }
    const word = (round: number): Action[] => [
      { kind: 'type', text: ['house', 'crane', 'about'][round % 3] ?? '' },
      { kind: 'press', key: 'Enter' },
    ];
    // A page with nothing to click and no canvas is played with letters.
    const isOnlyKeys = view.controls.length === 0 && !view.hasOpaqueParts;
    if (keys.includes('Backspace') || isOnlyKeys)
      moves.push({ id: 'type', family: 'type', appeal: 0.6, variants: isOnlyKeys ? 3 : 1, actions: word });
  }
  if (view.timers) {
    const wait = (round: number): Action[] => {
      const { ms, share } = WAITS[round] ?? { ms: 10_000, share: 0.5 };
      return [waitFor(ms, Math.ceil(frames * share))];
    };
    moves.push({ id: `wait ${view.timers}`, family: 'wait', appeal: 0.55, variants: WAITS.length, actions: wait });
  }
  if (view.listensForResize) {
    moves.push({ id: 'resize', family: 'resize', appeal: 0.3, variants: 1, actions: () => [{ kind: 'resize' }] });
  }
  if (view.listensForScroll) {
    moves.push({
      id: `scroll ${maskNumbers(view.url)}`,
      family: 'scroll',
      appeal: 0.6,
      variants: 3,
      actions: () => [{ kind: 'scroll' }],
    });
  }
  return moves;
}
