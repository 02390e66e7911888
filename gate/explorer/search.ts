// Spends a budget of actions on what is new. It goes on from where it stands while that promises something,
// and otherwise goes back for a move that it left behind.
import type { Action } from '../record/action.js';
import { seededRandom } from '../record/random.js';
import { routeOf, type Screen, type Step, type Trail } from '../record/trail.js';
import { AppMap, GAIN, stateOf, type Known } from './app-map.js';
import { keysIn } from './keys.js';
import { movesIn, type Move } from './moves.js';
import { SaveErrand } from './save-errand.js';
import type { Visitor } from './visitor.js';

/** A move that promises less is not worth staying for. */
const WORTHWHILE = 0.12;
/** How many fruitless actions are spent on moves that promise little. */
const PATIENCE = 24;
const LONGEST_TRAIL = 150;
/** A click that counts something up is repeated so often, and for longer while a control waits to be unlocked. */
const REPEATS = { plain: 11, locked: 60 };
/** Blocks of the page's code that one wait may take, and that count as one action of the budget. */
const WORK = { wait: 1_500_000, action: 400_000 };

export class Search {
  readonly map = new AppMap();
  readonly trails: Trail[] = [];
  /** A page that has run away once is not explored further: each time costs the whole limit. */
  hasHung = false;
  private readonly random = seededRandom(1);
  private readonly errand = new SaveErrand();
  private readonly repeated = new Set<string>();
  private keys: { scripts: number; list: string[] } = { scripts: -1, list: [] };
  private offered: Move[] = [];
  private boredom = 0;
  private lastSeed = 1;

  constructor(
    private readonly visitor: Visitor,
    private readonly onStep: (step: Step) => Promise<void>,
  ) {}

  /** Actions so far, with heavy ones counted as several. */
  get spent(): number {
    return this.visitor.actions + Math.floor(this.visitor.work / WORK.action);
  }

  /** Takes in a trail that was made without it. */
  adopt(trail: Trail): void {
    this.trails.push(trail);
    for (const step of trail.steps) this.map.absorb(step, trail.screen);
    if (trail.steps.some(({ hang }) => hang)) this.hasHung = true;
  }

  /** Returns whether it ran out of things to try before it ran out of budget. */
  async run(screen: Screen, budget: number): Promise<boolean> {
    this.boredom = 0;
    if (this.hasHung) return true;
    if (this.visitor.trail.screen !== screen || this.visitor.stranded) await this.restart(screen, 1);
    else this.look();
    while (this.spent < budget && !this.hasHung) {
      if (!(await this.advance(screen, budget))) break;
    }
    const finished = this.spent < budget;
    if (!this.hasHung)
      await this.errand.run(
        this.trails,
        screen,
        this.visitor,
        (seed) => this.restart(screen, seed),
        (action) => this.act(action),
      );
    return finished;
  }

  private async advance(screen: Screen, budget: number): Promise<boolean> {
    const isStuck = this.visitor.stranded || this.visitor.trail.steps.length > LONGEST_TRAIL;
    const here = isStuck ? undefined : this.bestHere(screen);
    const away = this.bestAway(screen, budget - this.spent);
    const isBored = this.boredom >= PATIENCE;
    if (away && away.score > WORTHWHILE && away.score > (here?.score ?? 0) * 1.5)
      await this.goBackFor(away.known, screen);
    else if (here && (here.isUntried ? here.score > WORTHWHILE / 2 || !isBored : !isBored))
      await this.make(here.move, budget);
    else if (!isBored && this.map.moves.size > 0) {
      this.boredom += PATIENCE / 4;
      await this.restart(screen, ++this.lastSeed);
    } else return false;
    return true;
  }

  private bestHere(screen: Screen): { move: Move; score: number; isUntried: boolean } | undefined {
    const state = stateOf(this.visitor.view);
    const available = new Set(this.offered.map(({ id }) => id));
    // A move that reveals untried ones, like a tab, promises nearly what they do.
    const behind = new Map<string | undefined, number>();
    for (const [id, known] of this.map.moves) {
      const way = known.ways[screen];
      if (!way || available.has(id) || way.failures > 0) continue;
      behind.set(way.opener, Math.max(behind.get(way.opener) ?? 0, this.map.promise(known) * 0.6));
    }
    let best;
    for (const move of this.offered) {
      const known = this.map.moves.get(move.id);
      if (!known) continue;
      const promise = Math.max(this.map.promise(known), behind.get(move.id) ?? 0);
      const score = Math.max(promise, this.map.echo(known, state)) * (1 + this.random() * 0.1);
      if (score > (best?.score ?? 0.004)) best = { move, score, isUntried: promise > 0 };
    }
    return best;
  }

  private bestAway(screen: Screen, left: number): { known: Known; score: number } | undefined {
    const available = new Set(this.visitor.stranded ? [] : this.offered.map(({ id }) => id));
    let best;
    for (const [id, known] of this.map.moves) {
      const way = known.ways[screen];
      if (!way || available.has(id) || way.failures > 1 || way.route.length >= left) continue;
      const score = this.map.promise(known) / (1.6 + way.route.length / 12);
      if (score > (best?.score ?? 0)) best = { known, score };
    }
    return best;
  }

  private async goBackFor(known: Known, screen: Screen): Promise<void> {
    const way = known.ways[screen];
    if (!way) return;
    await this.restart(screen, way.seed);
    for (const action of way.route) if (!this.visitor.stranded) await this.act(action);
    this.look();
    const move = this.offered.find(({ id }) => id === known.move.id);
    if (move) return this.make(move, 0);
    // Whatever else lay at the end of this route is not there either.
    for (const { ways } of this.map.moves.values()) if (ways[screen]?.route === way.route) ways[screen].failures = 2;
  }

  private async make(move: Move, budget: number): Promise<void> {
    const { view } = this.visitor;
    const actions = move.actions(this.map.moves.get(move.id)?.tries ?? 0);
    let gain: number = GAIN.none;
    let last: Step | undefined;
    for (const action of actions) {
      if (this.visitor.stranded) break;
      const result = await this.act(action);
      [gain, last] = [Math.max(gain, result.gain), result.step];
    }
    this.map.credit(move, view, gain, last ?? this.visitor.trail.steps.at(-1));
    this.boredom = gain === GAIN.discovery ? 0 : this.boredom + 1 - gain * 1.6;
    this.look(move.id);
    this.giveUpOnClosedDoors(move);
    if (last) await this.repeat(move, last, budget);
  }

  /** A move that no longer reveals what it once did is not made again for that. */
  private giveUpOnClosedDoors(opener: Move): void {
    const available = new Set(this.offered.map(({ id }) => id));
    for (const [id, { ways }] of this.map.moves) {
      const way = ways[this.visitor.trail.screen];
      if (way?.opener === opener.id && !available.has(id)) way.failures ||= 1;
    }
  }

  /** Goes on with a click or a key for as long as it leads to a look that it has not had. */
  private async repeat(move: Move, first: Step, budget: number): Promise<void> {
    const { action } = first;
    const sort = `${move.family} ${move.control?.key.replace(/\d+/g, '') ?? move.id}`;
    if (
      (action.kind !== 'click' && action.kind !== 'press') ||
      move.appeal < 0.6 ||
      move.id.startsWith('submit') ||
      move.id.startsWith('fill')
    )
      return;
    if (!first.changed || this.repeated.has(sort) || (this.map.moves.get(move.id)?.tries ?? 0) < 2) return;
    this.repeated.add(sort);
    const looks = new Set([first.view.look]);
    for (let count = 0; this.spent < budget && !this.visitor.stranded; count++) {
      const { controls } = this.visitor.view;
      const isLocked = controls.some(({ disabled }) => disabled);
      if (count >= (isLocked ? REPEATS.locked : REPEATS.plain)) break;
      const { step } = await this.act(action);
      const usableFamilies = (all: typeof controls): string =>
        [...new Set(all.filter(({ disabled }) => !disabled).map(({ key }) => key.replace(/\d+/g, '')))].join();
      if (!step.changed || looks.has(step.view.look) || usableFamilies(controls) !== usableFamilies(step.view.controls))
        break;
      looks.add(step.view.look);
    }
    this.look(move.id);
  }

  private async restart(screen: Screen, seed: number): Promise<void> {
    const step = await this.visitor.open(screen, seed);
    this.trails.push(this.visitor.trail);
    await this.take(step);
    this.look();
  }

  private async act(action: Action): Promise<{ step: Step; gain: number }> {
    const step = await this.visitor.act(action);
    return { step, gain: await this.take(step) };
  }

  private async take(step: Step): Promise<number> {
    if (step.hang || step.notes.some(({ kind }) => kind === 'flood')) this.hasHung = true;
    const gain = this.map.absorb(step, this.visitor.trail.screen);
    await this.onStep(step);
    return gain;
  }

  private look(opener?: string): void {
    const { view, trail, options, workPerCallback } = this.visitor;
    const { scripts } = options.code;
    if (view.listensForKeys && this.keys.scripts !== scripts.size)
      this.keys = { scripts: scripts.size, list: keysIn(scripts.values()) };
    const frames = Math.round(Math.min(600, Math.max(12, WORK.wait / (workPerCallback + 1000))));
    const before = new Set(this.offered.map(({ id }) => id));
    this.offered = this.visitor.stranded
      ? []
      : movesIn(view, { keys: this.keys.list, frames, asks: this.map.asks, random: this.random });
    this.map.offer(
      this.offered,
      trail,
      () => routeOf(trail.steps),
      ({ id }) => (before.has(id) ? undefined : opener),
    );
  }
}
