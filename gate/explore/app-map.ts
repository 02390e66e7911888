// What the search has learnt of the app: its moves, the ways to them, and what each has been worth.
import type { Action } from '../record/action.js';
import { hadEffect } from '../experiment/known-moves.js';
import { isTickable } from '../record/controls.js';
import { maskNumbers } from '../record/text.js';
import { routeOf, type Screen, type Step, type Trail } from '../record/trail.js';
import type { View } from '../record/view.js';
import type { Move } from './move.js';
import { CLOSE_POPUP } from './page-moves.js';
import { GAIN, stateOf } from './novelty.js';

/** "Level 31" may be a new button, but "Clicks: 31" is not. */
const MOST_NUMBERED = 30;

/** A button that has done nothing is tried so often, each time after something else has changed the page. */
const SILENT_TRIES = 3;

/** Every sort of control is tried once before anything is tried in depth. */
const FIRST_OF_ITS_SORT = 2;
/** After so many rows of a list, the rest promise little. */
const SAMPLED_ROWS = 2;

interface Score {
  tries: number;
  /** Recent gains, with older ones fading. */
  worth: number;
}

/** The shortest known way to where a move can be made. */
interface Way {
  screen: Screen;
  seed: number;
  route: Action[];
  /** The steps that the route was taken from. */
  steps: Step[];
  isClosed?: boolean;
  /** How often it was offered but out of reach. */
  misses: number;
}

export interface Known extends Score {
  move: Move;
  /** Its clicks have done nothing, the very first perhaps aside, so it is worth trying in other states. */
  silent: boolean;
  /** The variant of it that led to a new part of the app, which is worth seeing on each screen. */
  leadingRound?: number;
  /** The visit on which it was last made. */
  visit?: Trail;
  /** The moves that it brought up when it was last made. */
  reveals?: string[];
  ways: Partial<Record<Screen, Way>>;
}

export class AppMap {
  /** Controls whose click has opened a dialog with a choice. */
  readonly asks = new Set<string>();
  readonly loners = new Set<string>();
  private readonly moves = new Map<string, Known>();
  private readonly families = new Map<string, Score>();
  private readonly triesOfSort = new Map<string, number>();
  /** By screen. */
  private readonly sortsMade = new Set<string>();
  private readonly triesInState = new Map<string, number>();
  private readonly triesOfNumbered = new Map<string, number>();
  /** What one family of moves has been worth right after another, as Submit is after choosing an answer. */
  private readonly habits = new Map<string, Score>();
  private visit?: Trail;
  private lastFamily = '';
  private lastChanged = false;

  constructor(readonly random: () => number) {}

  /** Notes where these moves can be made, and which of them the last move revealed. */
  offer(moves: readonly Move[], trail: Trail, last?: { opener: string; before: readonly Move[] }): void {
    const { screen, seed } = (this.visit = trail);
    const [steps, route] = [[...trail.steps], routeOf(trail.steps)];
    for (const move of moves) {
      const known = this.moves.get(move.id) ?? { move, tries: 0, worth: 0, silent: false, ways: {} };
      this.moves.set(move.id, Object.assign(known, { move }));
      const way = (known.ways[screen] ??= { screen, seed, route, steps, misses: 0 });
      if (route.length < way.route.length) Object.assign(way, { seed, route, steps });
    }
    if (!last) return;
    const [before, now] = [new Set(last.before.map(({ id }) => id)), new Set(moves.map(({ id }) => id))];
    const reveal = (id: string, reveals: string[]): object => Object.assign(this.moves.get(id) ?? {}, { reveals });
    reveal(
      last.opener,
      [...now].filter((id) => !before.has(id)),
    );
    // Closing a popup gives back what it has just covered.
    if (now.has(CLOSE_POPUP) && !before.has(CLOSE_POPUP)) reveal(CLOSE_POPUP, [...before]);
  }

  /** Whatever lay at the end of this route is not there any more. */
  closeRoute(route: Action[], screen: Screen): void {
    for (const { way } of this.waysBeyond([], screen)) way.isClosed ||= way.route === route;
  }

  triesOf({ id }: Move): number {
    return this.moves.get(id)?.tries ?? 0;
  }

  isFirstOfItsSort({ id, sort, isPlain }: Move, screen: Screen): boolean {
    return isPlain === true && !this.triesOfSort.has(sort) && this.moves.get(id)?.ways[screen]?.misses === 0;
  }

  /** The variant to make next. On a screen that is new to it, that is the one which led on before. */
  roundOf(move: Move, screen: Screen): number {
    const { leadingRound, tries = 0 } = this.moves.get(move.id) ?? {};
    return this.sortsMade.has(`${screen} ${move.sort}`) ? tries : (leadingRound ?? tries);
  }

  /** Returns how often the move had been made in this state before. */
  credit(move: Move, from: View, screen: Screen, gain: number, last: Step | undefined): number {
    if (move.control && last?.notes.some((note) => note.kind === 'dialog' && note.type !== 'alert'))
      this.asks.add(move.control.key);
    const triesHere = increment(this.triesInState, `${stateOf(from)} ${move.id}`);
    const known = this.moves.get(move.id);
    const way = known?.ways[screen];
    if (!known || !way) return triesHere;
    if (last && !last.done) {
      way.misses++;
      if (move.id.startsWith('submit') && !last.control && move.control?.form === undefined)
        this.loners.add(move.control?.sort ?? '');
      return triesHere;
    }
    if (known.tries === 0) increment(this.triesOfSort, move.sort);
    if (known.tries === 0 && move.control?.name.match(/\d/)) increment(this.triesOfNumbered, maskNumbers(move.id));
    // What a click does to a canvas does not show.
    this.lastChanged = (last?.changed ?? false) || move.control?.kind === 'surface';
    this.sortsMade.add(`${screen} ${move.sort}`);
    known.visit = this.visit;
    const hasMoved = last !== undefined && (stateOf(last.view) !== stateOf(from) || last.texts.length > 2);
    if (hasMoved && gain >= GAIN.newText && scoreIn(this.families, move.family).tries < 8)
      known.leadingRound ??= known.tries;
    known.silent = (known.tries <= 1 || known.silent) && last?.action.kind === 'click' && !hadEffect(last);
    const habit = scoreIn(this.habits, `${this.lastFamily} ${move.family}`);
    this.lastFamily = move.family;
    for (const score of [known, habit, scoreIn(this.families, move.family)]) {
      score.worth = score.tries === 0 ? gain : (score.worth + gain) / 2;
      score.tries++;
    }
    return triesHere;
  }

  hasSilentButton(offered: readonly Move[]): boolean {
    return offered.some(
      ({ id, control }) => this.moves.get(id)?.silent && control?.wiring !== 'none' && /\d/.test(control?.name ?? ''),
    );
  }

  /** Something has been counted up, so a button that could not be afforded is as good as new. */
  reconsiderSilent(): void {
    for (const known of this.moves.values()) if (known.silent && known.move.control?.kind === 'button') known.tries = 0;
  }

  bestAmong(
    offered: readonly Move[],
    view: View,
    screen: Screen,
  ): { move: Move; score: number; isUntried: boolean } | undefined {
    // A move that reveals untried ones, like a tab, promises nearly what they do.
    const beyond = new Map(
      [...this.waysBeyond(offered, screen)].map(({ known, way }) => [known.move.id, this.promise(known, way)]),
    );
    const behind = ({ reveals = [] }: Known): number => Math.max(0, ...reveals.map((id) => beyond.get(id) ?? 0)) * 0.6;
    let best;
    for (const move of offered) {
      const known = this.moves.get(move.id);
      const way = known?.ways[screen];
      if (!known || !way || way.misses > 3) continue;
      const letdowns = way.misses + Math.max(0, (this.triesInState.get(`${stateOf(view)} ${move.id}`) ?? 0) - 1);
      const promise = Math.max(this.promise(known, way), behind(known) / (1 + letdowns * 3));
      const score = Math.max(promise, this.echo(known, stateOf(view)) / (1 + way.misses)) * (1 + this.random() * 0.1);
      if (score > (best?.score ?? 0.004)) best = { move, score, isUntried: promise > 0 };
    }
    return best;
  }

  bestElsewhere(
    offered: readonly Move[],
    screen: Screen,
    actionsLeft: number,
  ): { known: Known; score: number } | undefined {
    let best;
    for (const { known, way } of this.waysBeyond(offered, screen)) {
      const score = this.promise(known, way) / (1.6 + way.route.length / 12);
      if (!way.isClosed && way.route.length < actionsLeft && score > (best?.score ?? 0)) best = { known, score };
    }
    return best;
  }

  private *waysBeyond(offered: readonly Move[], screen: Screen): Generator<{ known: Known; way: Way }> {
    const available = new Set(offered.map(({ id }) => id));
    for (const [id, known] of this.moves) {
      const way = known.ways[screen];
      if (way && !available.has(id)) yield { known, way };
    }
  }

  /** How much a move promises before it has been made in all its ways; 0 after that. */
  private promise({ move, tries, leadingRound }: Known, { misses, screen }: Way): number {
    const isSeenHere = this.sortsMade.has(`${screen} ${move.sort}`);
    if (leadingRound !== undefined && !isSeenHere && misses === 0) return move.appeal * 0.7;
    if (tries >= move.variants || misses > 2) return 0;
    if (this.triesOfNumbered.size > 0 && (this.triesOfNumbered.get(maskNumbers(move.id)) ?? 0) > MOST_NUMBERED)
      return 0;
    const peersTried = this.triesOfSort.get(move.sort) ?? 0;
    if (peersTried === 0 && move.isPlain) return (move.appeal * FIRST_OF_ITS_SORT) / (1 + misses * 6);
    const family = scoreIn(this.families, move.family);
    const isSampled =
      peersTried >= SAMPLED_ROWS && (move.control?.kind === 'link' || family.worth < GAIN.progress * 0.7);
    // The fortieth cell of a board is not the discovery that the first was.
    const freshness = Math.max(family.worth, 1 / (1 + family.tries / 2));
    return (move.appeal * freshness * (tries === 0 ? 1 : 0.5) * (isSampled ? 0.3 : 1)) / (1 + misses * 3);
  }

  /** How much it promises to make a move again, here. */
  private echo({ move, worth, silent, tries, visit }: Known, state: number): number {
    const here = this.triesInState.get(`${state} ${move.id}`) ?? 0;
    // Reset, Undo or a tab has work to do only after something else has.
    const isDue =
      silent &&
      tries < SILENT_TRIES &&
      this.lastChanged &&
      move.control?.kind === 'button' &&
      move.control.wiring !== 'none' &&
      scoreIn(this.families, move.family).tries < SILENT_TRIES * 4;
    // A second use, on the same visit as the first, shows whether it works only once.
    if (
      isDue ||
      (tries === 1 &&
        !silent &&
        visit === this.visit &&
        move.control &&
        (isTickable(move.control) || (move.control.kind === 'button' && !move.control.chosen)) &&
        this.triesOfSort.get(move.sort) === 1)
    )
      return move.appeal * 0.3 + 0.2 / tries;
    const habit = this.habits.get(`${this.lastFamily} ${move.family}`);
    const hope = Math.max(habit?.worth ?? Math.max(worth, scoreIn(this.families, move.family).worth / 2), 0.02);
    return (move.appeal * hope * 0.6) / (1 + here * (1.05 - hope));
  }
}

function scoreIn(scores: Map<string, Score>, key: string): Score {
  const score = scores.get(key) ?? { tries: 0, worth: 0 };
  scores.set(key, score);
  return score;
}

/** Returns the count before. */
function increment(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}
