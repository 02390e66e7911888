// Finds ways to the screens that have no snapshot yet. The shorter a way, the fewer changes to the app can break it.
import { shrink } from '../evidence/shrink.js';
import type { Replaying } from '../experiment/lab.js';
import { distinctScreens, type DistinctScreen } from '../record/screens.js';
import { targetOf, type Action } from '../record/action.js';
import { waysThrough } from '../record/routes.js';
import { actionsOf, type Screen, type Step, type Trail } from '../record/trail.js';
import { isWhole, type Route } from './camera.js';

/** A way of up to so many actions is tried at once. */
const SHORT_WAY = 8;
/** So many actions may be spent on the screens that need a longer one. */
const LONG_WAYS_BUDGET = 200;
const SHRINKING_TRIES = 10;

export interface Lead {
  route: Route;
  /** What it shows that no snapshot does. */
  novel: number[];
}

export class Scout {
  /** There were screens that it had no budget left for. */
  hasGivenUp = false;
  private budget = LONG_WAYS_BUDGET;
  private readonly ends = new Map<string, number[]>();

  /** The caller adds to `covered` what each snapshot shows. */
  constructor(
    private readonly lab: Replaying,
    private readonly device: Screen,
    private readonly covered: ReadonlySet<number>,
  ) {}

  /** First by the ways of the other device, then those that are near, and last those that are far. */
  async *leads(trails: readonly Trail[], borrowed: readonly Route[]): AsyncIterable<Lead> {
    for (const { seed, actions } of borrowed) {
      const novel = this.uncovered(await this.featuresAfter(seed, actions));
      if (novel.length > 0) yield { route: { device: this.device, seed, actions }, novel };
    }
    const own = trails.filter(({ screen }) => screen === this.device);
    const far = yield* this.near(own);
    yield* this.near(trails.filter((trail) => !own.includes(trail)));
    for (const { trail, novel } of far) {
      if (this.uncovered(novel).length === 0) continue;
      const lead = await this.byLongWay({ trail, novel: this.uncovered(novel) });
      if (lead) yield lead;
    }
  }

  async find(screen: DistinctScreen): Promise<Lead | undefined> {
    return (await this.byShortWay(screen)) ?? this.byLongWay(screen);
  }

  /** Returns the screens to which no short way leads. */
  private async *near(trails: readonly Trail[]): AsyncGenerator<Lead, DistinctScreen[]> {
    const far: DistinctScreen[] = [];
    const tried = new Set<number>();
    const isLeft = (feature: number): boolean => !this.covered.has(feature) && !tried.has(feature);
    const leftOf = (step: Step): Step => ({ ...step, view: { ...step.view, kinds: step.view.kinds.filter(isLeft) } });
    for (;;) {
      // Anew each time, since a short way may show only a part of what the search saw there.
      const left = distinctScreens(trails.map((trail) => ({ ...trail, steps: trail.steps.map(leftOf) })));
      const screen = left.find(({ novel }) => novel.length > 0);
      if (!screen) return far;
      const lead = await this.byShortWay(screen);
      for (const feature of (lead ?? screen).novel) tried.add(feature);
      if (lead) yield lead;
      else far.push(screen);
    }
  }

  private async byShortWay({ trail: { seed, steps }, novel }: DistinctScreen): Promise<Lead | undefined> {
    const ways = steps.length === 1 ? [[]] : waysThrough(steps, steps.length - 1);
    for (const actions of ways.filter(({ length }) => length <= SHORT_WAY)) {
      const shown = await this.shownOf(novel, seed, actions);
      if (shown.length > 0) return this.shorten(seed, actions, shown);
    }
    return undefined;
  }

  private async byLongWay({ trail: { seed, steps }, novel }: DistinctScreen): Promise<Lead | undefined> {
    this.hasGivenUp ||= this.budget <= 0;
    if (this.budget <= 0) return undefined;
    const actions = actionsOf(steps);
    this.budget -= actions.length;
    // What the server varies is not there a second time, and the rest is the screen.
    const shown = await this.shownOf(novel, seed, actions);
    return shown.length > 0 ? this.shorten(seed, actions, shown) : undefined;
  }

  private async shorten(seed: number, way: Action[], novel: number[]): Promise<Lead> {
    const sortOf = (action: Action): string =>
      action.kind === 'click' ? `click ${targetOf(action)?.key}` : action.kind;
    const stillShows = async (fewer: Action[]): Promise<boolean> => {
      if (fewer.length > SHORT_WAY && (this.budget -= fewer.length) < 0) return false;
      return (await this.shownOf(novel, seed, fewer)).length === novel.length;
    };
    const actions = await shrink(way, sortOf, stillShows, SHRINKING_TRIES);
    return { route: { device: this.device, seed, actions }, novel };
  }

  private async shownOf(features: number[], seed: number, actions: Action[]): Promise<number[]> {
    const shown = new Set(await this.featuresAfter(seed, actions));
    return features.filter((feature) => shown.has(feature));
  }

  /** None if a step could not be taken. */
  private async featuresAfter(seed: number, actions: Action[]): Promise<number[]> {
    const key = JSON.stringify([seed, actions]);
    if (!this.ends.has(key)) {
      const trail = await this.lab.replay({ screen: this.device, seed, actions });
      this.ends.set(key, (isWhole(trail, actions) && trail.steps.at(-1)?.view.kinds) || []);
    }
    return this.ends.get(key) ?? [];
  }

  private uncovered(features: number[]): number[] {
    return features.filter((feature) => !this.covered.has(feature));
  }
}
