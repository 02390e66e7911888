// What the search has learnt of the app: its states, its moves, and what each move has been worth.
import type { Action } from '../record/action.js';
import { hash, maskNumbers } from '../record/text.js';
import type { Screen, Step, Trail } from '../record/trail.js';
import type { View } from '../record/view.js';
import type { Move } from './moves.js';

/** What a step is worth, from something never seen down to nothing at all. */
export const GAIN = { discovery: 1, newText: 0.5, newLook: 0.15, none: 0 } as const;

interface Record {
  tries: number;
  /** Recent gains, with older ones fading. */
  worth: number;
}

export interface Known extends Record {
  move: Move;
  misses: number;
  /** The last click changed nothing, so it is worth trying in other states until it does. */
  silent: boolean;
  /** For each screen: the shortest known way to where it can be made, and the move that revealed it there. */
  ways: Partial<globalThis.Record<Screen, { seed: number; route: Action[]; opener?: string; failures: number }>>;
}

export class AppMap {
  readonly moves = new Map<string, Known>();
  readonly states = new Set<number>();
  /** Controls whose click has opened a dialog with a choice. */
  readonly asks = new Set<string>();
  private readonly families = new Map<string, Record>();
  private readonly triesInState = new Map<string, number>();
  private readonly seen = new Set<string | number>();

  /** Takes in what a step showed, and returns how new that was. */
  absorb(step: Step, screen: Screen): number {
    const { view, texts, newCode, changed, control, notes } = step;
    if (!step.done) return GAIN.none;
    if (control && notes.some((note) => note.kind === 'dialog' && note.type !== 'alert')) this.asks.add(control.key);
    this.states.add(stateOf(view));
    const usable = view.controls.filter(({ disabled, covered }) => !disabled && !covered);
    const newSort = this.meet(usable.map(({ family }) => `${screen} ${family}`));
    const newText = this.meet(
      [...texts.map(maskNumbers), ...usable.map(({ key }) => maskNumbers(key))].map((text) => hash(screen + text)),
    );
    const newLook = this.meet([view.look]);
    if (newCode > 0 || newSort) return GAIN.discovery;
    // A page that changes by itself would make every step look new.
    if (!changed && step.action.kind !== 'wait') return GAIN.none;
    return newText ? GAIN.newText : newLook ? GAIN.newLook : GAIN.none;
  }

  /** Notes where the moves of a view can be made. `opener` is the move that led here. */
  offer(
    moves: readonly Move[],
    { screen, seed }: Trail,
    route: () => Action[],
    opener: (move: Move) => string | undefined,
  ): void {
    let way: Action[] | undefined;
    for (const move of moves) {
      const known = this.moves.get(move.id) ?? { move, tries: 0, worth: 0, misses: 0, silent: false, ways: {} };
      this.moves.set(move.id, Object.assign(known, { move }));
      const earlier = known.ways[screen];
      way ??= route();
      if (!earlier || way.length < earlier.route.length) {
        known.ways[screen] = {
          seed,
          route: way,
          opener: earlier?.opener ?? opener(move),
          failures: earlier?.failures ?? 0,
        };
      }
    }
  }

  credit(move: Move, view: View, gain: number, last: Step | undefined): void {
    const known = this.moves.get(move.id);
    if (!known) return;
    const place = `${stateOf(view)} ${move.id}`;
    this.triesInState.set(place, (this.triesInState.get(place) ?? 0) + 1);
    if (!last?.done) {
      known.misses++;
      return;
    }
    known.silent =
      (known.tries === 0 || known.silent) && last.action.kind === 'click' && !last.changed && last.notes.length === 0;
    const family = this.familyOf(move);
    for (const record of [known, family]) {
      record.worth = record.tries === 0 ? gain : (record.worth + gain) / 2;
      record.tries++;
    }
  }

  /** How much a move promises before it has been made in all its ways; 0 after that. */
  promise({ move, tries, misses }: Known): number {
    if (tries >= move.variants || misses > 2) return 0;
    const family = this.familyOf(move);
    // The fortieth cell of a board is not the discovery that the first was.
    const freshness = family.tries === 0 ? 1 : Math.max(family.worth, 1 / (1 + family.tries / 2));
    return (move.appeal * freshness * (tries === 0 ? 1 : 0.5)) / (1 + misses * 3);
  }

  /** How much it promises to make a move again, here. */
  echo({ move, worth, silent, tries, misses }: Known, state: number): number {
    const here = this.triesInState.get(`${state} ${move.id}`) ?? 0;
    const hope = Math.max(worth, this.familyOf(move).worth / 2, silent && here === 0 && tries < 5 ? 0.4 : 0.02);
    return (move.appeal * hope * 0.6) / (1 + here * (1.05 - worth)) / (1 + misses);
  }

  private familyOf(move: Move): Record {
    const family = this.families.get(move.family) ?? { tries: 0, worth: 0 };
    this.families.set(move.family, family);
    return family;
  }

  private meet(things: (string | number)[]): boolean {
    const before = this.seen.size;
    for (const thing of things) this.seen.add(thing);
    return this.seen.size > before;
  }
}

const statesByControls = new WeakMap<object, number>();

/** Two views are one state if they offer the same controls, numbers aside. */
export function stateOf({ controls }: View): number {
  let state = statesByControls.get(controls);
  if (state === undefined) {
    const keys = controls.filter(({ disabled, covered }) => !disabled && !covered).map(({ key }) => maskNumbers(key));
    state = hash([...new Set(keys)].join());
    statesByControls.set(controls, state);
  }
  return state;
}
