// Spends a budget of actions on what is new. It goes on from where it stands while that promises something,
// and otherwise goes back for a move that it left behind.
import type { Action } from '../record/action.js';
import { crashesOnMadeUpData } from '../record/made-up.js';
import { seededRandom } from '../record/random.js';
import { shortcutTo } from '../record/routes.js';
import type { Screen, Step, Trail } from '../record/trail.js';
import type { View } from '../record/view.js';
import { AppMap, type Known } from './app-map.js';
import { FollowUps } from './follow-ups.js';
import { COMMON_KEYS, keysIn } from './keys.js';
import type { Move } from './move.js';
import { movesIn } from './moves.js';
import { GAIN, Novelty } from './novelty.js';
import type { Driver } from '../driver/driver.js';
import type { Attention } from '../driver/step-watcher.js';
import type { Walker } from './walker.js';

/** A move that promises less is not worth going back for. */
const WORTHWHILE = 0.12;
/** How many fruitless moves are made before a screen is given up. The desktop only adds to what the phone found. */
const PATIENCE = { phone: 24, desktop: 12 };
const LONGEST_TRAIL = 150;
const LAST_MOVES = 12;
/** A shortcut is tried in place of a longer route than this. */
const SHORT_ROUTE = 4;
/** Blocks of the page's code that one wait may take, and that count as one action of the budget. */
const WORK = { wait: 500_000, action: 150_000 };

export class Search implements Walker {
  readonly novelty = new Novelty();
  /** A page that has run away once is not explored further: each time costs the whole limit. */
  hasHung = false;
  private readonly map = new AppMap(seededRandom(1));
  private readonly followUps = new FollowUps(this, this.map, () => this.look());
  private keys: { scripts: number; list: string[] } = { scripts: -1, list: [] };
  private offered: Move[] = [];
  private readonly retried = new Set<string>();
  private boredom = 0;
  private lastSeed = 1;

  constructor(
    readonly driver: Driver,
    readonly trails: Trail[],
    private readonly onStep: (step: Step) => Promise<void>,
  ) {}

  get spent(): number {
    return this.driver.actions + Math.floor(this.driver.watcher.work / WORK.action);
  }

  /** Takes in a trail that was made without it. */
  adopt(trail: Trail): void {
    for (const step of trail.steps) this.absorb(step, trail.screen);
  }

  /** Returns whether it ran out of things to try before it ran out of actions, or of its share of the time. */
  async run(screen: Screen, budget: number, timeShare: number): Promise<boolean> {
    if (this.hasHung) return true;
    this.boredom = 0;
    if (this.driver.trail.screen !== screen || this.driver.stranded) await this.restart(screen, 1);
    else this.look();
    const hasTime = (): boolean => !this.hasHung && !this.driver.deadline.isPast(timeShare);
    const mayGoOn = (): boolean => this.spent < budget && !this.driver.deadline.isPast(timeShare);
    while (mayGoOn() && !this.hasHung && (await this.advance(screen, budget)));
    // A few heavy steps can spend the budget. They are no reason to leave a control in view untried.
    for (let count = 0; count < LAST_MOVES && this.driver.actions < budget && hasTime(); count++) {
      const move = this.offered.find((one) => this.map.isFirstOfItsSort(one, screen));
      if (!move || this.driver.stranded) break;
      await this.make(move, budget);
    }
    // To make the same moves yet again is not something left to try.
    return mayGoOn() || (this.map.bestElsewhere([], screen, Infinity)?.score ?? 0) < WORTHWHILE / 2;
  }

  async restart(screen: Screen, seed: number, route: readonly Action[] = []): Promise<void> {
    if (this.hasHung) return;
    const opened = await this.driver.open(screen, seed);
    this.trails.push(this.driver.trail);
    this.absorb(opened, screen);
    for (const action of route) await this.act(action, 'passing');
    this.look();
  }

  async act(action: Action, attention: Attention = 'close'): Promise<{ step?: Step; gain: number }> {
    if (this.driver.stranded) return { gain: GAIN.none };
    const { view, trail } = this.driver;
    const step = await this.driver.act(action, { attention });
    const gain = this.absorb(step, trail.screen, view);
    await this.onStep(step);
    return { step, gain };
  }

  private async advance(screen: Screen, budget: number): Promise<boolean> {
    const { stranded, trail, view } = this.driver;
    const offered = stranded || trail.steps.length > LONGEST_TRAIL ? [] : this.offered;
    const here = this.map.bestAmong(offered, view, screen);
    const away = this.map.bestElsewhere(offered, screen, budget - this.spent);
    const isBored = this.boredom >= PATIENCE[screen];
    if (away && away.score > Math.max(WORTHWHILE, (here?.score ?? 0) * 1.5)) {
      await this.goBackFor(away.known, screen, budget);
    } else if (here && (!isBored || (here.isUntried && here.score > WORTHWHILE / 2))) {
      await this.make(here.move, budget);
    } else if (!isBored && trail.steps.some(({ changed }, index) => changed && index > 0)) {
      // The end of a game or a quiz. Other dice may lead another way.
      this.boredom += 6;
      await this.restart(screen, ++this.lastSeed);
    } else {
      return false;
    }
    return true;
  }

  private async goBackFor(known: Known, screen: Screen, budget: number): Promise<void> {
    const way = known.ways[screen];
    if (!way) return;
    const { seed, route, steps } = way;
    const shortcut = route.length > SHORT_ROUTE ? shortcutTo(steps, known.move.control?.key) : route;
    for (const actions of shortcut.length * 2 < route.length ? [shortcut, route] : [route]) {
      await this.restart(screen, seed, actions);
      const move = this.offered.find(({ id }) => id === known.move.id);
      if (move) return this.make(move, budget);
    }
    this.map.closeRoute(route, screen);
  }

  private async make(move: Move, budget: number): Promise<void> {
    const { view, trail } = this.driver;
    const actions = move.actions(this.map.roundOf(move, trail.screen));
    // Counting code is the dearest part of a step, and a move seldom runs new code once all its variants are made.
    const isCounted = this.map.triesOf(move) < move.variants || actions[0]?.kind === 'wait';
    let gain: number = GAIN.none;
    const steps: Step[] = [];
    for (const action of actions) {
      const result = await this.act(action, isCounted && action === actions.at(-1) ? 'close' : 'passing');
      gain = Math.max(gain, result.gain);
      if (result.step) steps.push(result.step);
    }
    const triesHere = this.map.credit(move, view, trail.screen, gain, steps.at(-1));
    // A generator of random lines has something new to show for ever.
    this.boredom = gain >= GAIN.progress ? 0 : this.boredom + 1 - (gain * 1.6) / (1 + triesHere / 8);
    this.look(move.id);
    if (crashesOnMadeUpData(trail.steps, trail.steps.length - 1)) await this.retryWithoutFile(trail);
    else if (await this.followUps.after(move, view, steps, budget)) this.look(move.id);
  }

  /** A made-up file may have broken the page. So the last action is taken once more, on a fresh one. */
  private async retryWithoutFile({ screen, seed, steps }: Trail): Promise<void> {
    const { action, control } = steps.at(-1) as Step;
    if (!control || this.retried.has(control.key)) return;
    this.retried.add(control.key);
    await this.restart(screen, seed, shortcutTo(steps, control.key));
    await this.act(action);
    this.look();
  }

  private absorb(step: Step, screen: Screen, from?: View): number {
    this.hasHung ||= step.hang !== undefined || step.notes.some(({ kind }) => kind === 'flood');
    return this.novelty.gainOf(step, from, screen);
  }

  private look(opener?: string): Move[] {
    const { view, trail, options, watcher, stranded } = this.driver;
    const { scripts, isCostly: guessesKeys } = options.code;
    if (!guessesKeys && this.keys.scripts !== scripts.size)
      this.keys = { scripts: scripts.size, list: keysIn(scripts.values()) };
    const frames = Math.round(Math.max(12, WORK.wait / (watcher.workPerCallback + 800)));
    const before = this.offered;
    const { asks, loners, random } = this.map;
    this.offered = stranded
      ? []
      : movesIn(view, { keys: guessesKeys ? COMMON_KEYS : this.keys.list, guessesKeys, frames, asks, loners, random });
    this.map.offer(this.offered, trail, opener === undefined ? undefined : { opener, before });
    return this.offered;
  }
}
