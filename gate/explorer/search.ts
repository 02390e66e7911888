// Spends a budget of actions on what is new. It goes on from where it stands while that promises something,
// and otherwise goes back for a move that it left behind.
import type { Action } from '../record/action.js';
import { seededRandom } from '../record/random.js';
import { maskNumbers } from '../record/text.js';
import { routeOf, type Screen, type Step, type Trail } from '../record/trail.js';
import type { View } from '../record/view.js';
import { AppMap, type Known } from './app-map.js';
import { keysIn } from './keys.js';
import { movesIn, type Move } from './moves.js';
import { GAIN, Novelty } from './novelty.js';
import { SaveErrand } from './save-errand.js';
import type { Visitor } from './visitor.js';

/** A move that promises less is not worth going back for. */
const WORTHWHILE = 0.12;
/** How many fruitless moves are made before a screen is given up. The desktop only adds to what the phone found. */
const PATIENCE = { phone: 24, desktop: 12 };
const LONGEST_TRAIL = 150;
/** A click that counts something up is repeated so often, and for longer while a control waits to be unlocked. */
const REPEATS = { plain: 11, locked: 60, drag: 2 };
/** Blocks of the page's code that one wait may take, and that count as one action of the budget. */
const WORK = { wait: 500_000, action: 150_000 };

export class Search {
  readonly novelty = new Novelty();
  readonly trails: Trail[] = [];
  /** A page that has run away once is not explored further: each time costs the whole limit. */
  hasHung = false;
  private readonly map = new AppMap(seededRandom(1));
  private readonly errand = new SaveErrand();
  private readonly repeated = new Set<string>();
  private keys: { scripts: number; list: string[] } = { scripts: -1, list: [] };
  private offered: Move[] = [];
  private boredom = 0;
  private lastSeed = 1;

  constructor(
    readonly visitor: Visitor,
    private readonly onStep: (step: Step) => Promise<void>,
  ) {}

  /** Actions so far, with heavy ones counted as several. */
  private get spent(): number {
    return this.visitor.actions + Math.floor(this.visitor.work / WORK.action);
  }

  /** Takes in a trail that was made without it. */
  adopt(trail: Trail): void {
    this.trails.push(trail);
    for (const step of trail.steps) this.absorb(step, trail.screen);
  }

  /** Returns whether it ran out of things to try before it ran out of budget. */
  async run(screen: Screen, budget: number): Promise<boolean> {
    if (this.hasHung) return true;
    this.boredom = 0;
    if (this.visitor.trail.screen !== screen || this.visitor.stranded) await this.restart(screen, 1);
    else this.look();
    while (this.spent < budget && !this.hasHung && (await this.advance(screen, budget)));
    const finished = this.spent < budget;
    if (!this.hasHung) await this.errand.run(this, screen);
    return finished;
  }

  async restart(screen: Screen, seed: number, route: readonly Action[] = []): Promise<void> {
    const opened = await this.visitor.open(screen, seed);
    this.trails.push(this.visitor.trail);
    this.absorb(opened, screen);
    for (const action of route) await this.act(action, { counted: false });
    this.look();
  }

  /** Does nothing on a page that is gone. */
  async act(action: Action, { counted } = { counted: true }): Promise<{ step?: Step; gain: number }> {
    if (this.visitor.stranded) return { gain: GAIN.none };
    const { view, trail } = this.visitor;
    const step = await this.visitor.act(action, { counted });
    const gain = this.absorb(step, trail.screen, view);
    await this.onStep(step);
    return { step, gain };
  }

  private async advance(screen: Screen, budget: number): Promise<boolean> {
    const { stranded, trail, view } = this.visitor;
    const offered = stranded || trail.steps.length > LONGEST_TRAIL ? [] : this.offered;
    const here = this.map.bestAmong(offered, view, screen);
    const away = this.map.bestElsewhere(offered, screen, budget - this.spent);
    const isBored = this.boredom >= PATIENCE[screen];
    if (away && away.score > Math.max(WORTHWHILE, (here?.score ?? 0) * 1.5)) {
      await this.goBackFor(away.known, screen);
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

  private async goBackFor(known: Known, screen: Screen): Promise<void> {
    const way = known.ways[screen];
    if (!way) return;
    await this.restart(screen, way.seed, way.route);
    const move = this.offered.find(({ id }) => id === known.move.id);
    if (move) await this.make(move, 0);
    else this.map.closeRoute(way.route, screen);
  }

  private async make(move: Move, budget: number): Promise<void> {
    const { view, trail } = this.visitor;
    const actions = move.actions(this.map.triesOf(move));
    let gain: number = GAIN.none;
    let last: Step | undefined;
    for (const action of actions) {
      const result = await this.act(action, { counted: action === actions.at(-1) });
      [gain, last] = [Math.max(gain, result.gain), result.step];
    }
    const triesHere = this.map.credit(move, view, trail.screen, gain, last);
    // A generator of random lines has something new to show for ever.
    this.boredom = gain >= GAIN.progress ? 0 : this.boredom + 1 - (gain * 1.6) / (1 + triesHere / 8);
    this.look(move.id);
    if (last?.done && actions.length === 1)
      await (last.changed ? this.repeat(move, last, budget) : this.insist(move, last, budget));
  }

  /** An egg cracks only after several taps, and on a canvas no tap shows. */
  private async insist(move: Move, { action, view, control }: Step, budget: number): Promise<void> {
    const isSurface = control?.kind === 'surface';
    const isCentral = control?.wiring === 'own' && (isSurface || view.controls.length <= 3);
    const sort = `${move.id} ${action.kind === 'drag' ? action.to.join() : ''}`;
    const times = { click: REPEATS.plain, drag: isSurface && this.map.triesOf(move) <= 4 ? REPEATS.drag : 0 }[
      action.kind as string
    ];
    if (!isCentral || !times || this.repeated.has(sort)) return;
    this.repeated.add(sort);
    for (let count = 0; count < times && this.spent < budget; count++) {
      if ((await this.act(action)).step?.changed !== false) break;
    }
    this.look(move.id);
  }

  /** Goes on with a click or a key for as long as it leads to a look that it has not had. */
  private async repeat(move: Move, { action, view }: Step, budget: number): Promise<void> {
    const sort = maskNumbers(move.id);
    const isRepeatable = (action.kind === 'click' || action.kind === 'press') && move.appeal >= 0.6;
    if (!isRepeatable || this.repeated.has(sort) || this.map.triesOf(move) < 2) return;
    this.repeated.add(sort);
    const isLocked = view.controls.some(({ disabled }) => disabled) || this.map.hasSilentButton(this.offered);
    const looks = new Set([view.look]);
    while (looks.size <= (isLocked ? REPEATS.locked : REPEATS.plain) && this.spent < budget) {
      const { step } = await this.act(action);
      if (!step?.changed || looks.has(step.view.look)) break;
      looks.add(step.view.look);
      if (offerOf(step.view) === offerOf(view)) continue;
      // It has unlocked one thing, and may unlock the next.
      if (isLocked && looks.size > 3) this.repeated.delete(sort);
      break;
    }
    if (looks.size > 3) this.map.reconsiderSilent();
    this.look(move.id);
  }

  private absorb(step: Step, screen: Screen, from?: View): number {
    this.hasHung ||= step.hang !== undefined || step.notes.some(({ kind }) => kind === 'flood');
    return this.novelty.gainOf(step, from, screen);
  }

  private look(opener?: string): void {
    const { view, trail, options, workPerCallback, stranded } = this.visitor;
    const { scripts } = options.code;
    if (this.keys.scripts !== scripts.size) this.keys = { scripts: scripts.size, list: keysIn(scripts.values()) };
    const frames = Math.round(Math.max(12, WORK.wait / (workPerCallback + 800)));
    const before = this.offered;
    const { asks, random } = this.map;
    this.offered = stranded ? [] : movesIn(view, { keys: this.keys.list, frames, asks, random });
    this.map.offer(this.offered, trail, routeOf(trail.steps), opener === undefined ? undefined : { opener, before });
  }
}

function offerOf({ controls }: View): string {
  return [...new Set(controls.filter(({ disabled }) => !disabled).map(({ key }) => maskNumbers(key)))].join();
}
