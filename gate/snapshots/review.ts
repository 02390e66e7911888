// Holds the page against its snapshots: which screens have changed, which are gone, and which are new.
import { maskAll } from '../../config/secrets.js';
import { whileThereIsTime } from '../driver/deadline.js';
import { distinctScreens, showsScreen, type DistinctScreen } from '../experiment/screens.js';
import { describeSteps } from '../record/describe.js';
import type { Box, Omissions } from '../record/still.js';
import type { Screen, Step, Trail } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Route, Shot } from './camera.js';
import { Features } from './features.js';
import { MOST_SCREENS, packFeatures, pictureName, unpackFeatures, type Snapshot } from './manifest.js';
import { areaOf, differenceOf, grown, holds } from './pixels.js';
import { study, type Studio, type Study } from './study.js';
import { boxesOf } from './volatile.js';
import { isSameWay, Ways } from './ways.js';

const DEVICES = ['phone', 'desktop'] as const;
/** New screens are sought until this share of the time has gone, so that later there is time to compare them all. */
const SEARCH_TIME_SHARE = { phone: 0.4, desktop: 0.8 };

export interface Taken {
  snapshot: Snapshot;
  png: Buffer;
}

export type Change =
  | { kind: 'changed'; old: Taken; now: Taken; ignored: Box[]; bounds: Box; element?: ElementRef }
  | { kind: 'gone'; old: Taken; now?: undefined; stoppedAt?: Buffer }
  | { kind: 'new'; old?: undefined; now: Taken };

interface Wishes {
  masks: string[];
  /** Selectors within which no change counts. */
  ignored: string[];
}

export class Review {
  readonly changes: Change[] = [];
  /** Screens of which most is left out. */
  readonly unsteady: Snapshot[] = [];
  /** How many snapshots there was time for. */
  compared = 0;
  tallest = 0;
  /** How many screens there was no room or no time for. */
  unsaved = 0;
  private readonly features: Features;
  private readonly trails: Trail[];
  private readonly ways: Ways;

  constructor(
    private readonly studio: Studio,
    explored: readonly Trail[],
    private readonly saved: Taken[],
    private readonly wishes: Wishes,
  ) {
    this.features = new Features(explored);
    this.trails = explored.map((trail) => this.features.addTo(trail));
    this.ways = new Ways(this.features.around(studio.camera));
  }

  /** All that the search came across. */
  get seen(): number[] {
    return this.trails.flatMap(({ steps }) => steps.flatMap(({ view }) => view.kinds));
  }

  /** `outdated` are only taken anew. Throws OutOfTime if there is no time for them, or for all of `saved`. */
  async run(known: number[], outdated: Snapshot[]): Promise<void> {
    const covered = { phone: new Set(known), desktop: new Set(known) };
    for (const device of DEVICES) {
      const shown = [];
      for (const old of this.saved.filter(({ snapshot }) => snapshot.device === device)) {
        shown.push(await this.compare(old));
        this.compared++;
      }
      for (const snapshot of outdated) if (snapshot.device === device) shown.push(await this.retake(snapshot));
      for (const feature of shown.flat()) covered[device].add(feature);
    }
    for (const device of DEVICES) await this.seekNew(device, covered[device]);
  }

  /** The snapshots as they will be, once these of the changes are accepted. */
  accepting(changes: readonly Change[] = this.changes): Taken[] {
    const kept = this.saved.flatMap((one) => {
      const change = changes.find(({ old }) => old === one);
      return change ? (change.now ?? []) : one;
    });
    return [...kept, ...changes.flatMap(({ old, now }) => (old ? [] : now))];
  }

  private async retake(snapshot: Snapshot): Promise<number[]> {
    const { masks } = this.wishes;
    const studied = await study(this.studio, snapshot, { volatile: snapshot.volatile, masks, ignored: [] });
    if (!studied) return [];
    this.changes.push({ kind: 'new', now: this.take(snapshot, studied, masks, snapshot.features) });
    return this.note(studied.shot);
  }

  /** Returns the features that the screen has now. */
  private async compare(old: Taken): Promise<number[]> {
    const { snapshot } = old;
    const { masks, volatile } = snapshot;
    const omissions = { volatile, masks, ignored: [...this.wishes.ignored, ...this.wishes.masks] };
    const first = await this.studio.camera.visit(snapshot, omissions);
    if (snapshot.isUnsteady) this.unsteady.push(snapshot);
    if (first && !differenceOf(old.png, first.png, [...snapshot.noise, ...first.ignored])) return this.note(first);

    const studied = await study(this.studio, snapshot, omissions, first);
    if (studied && !this.endsShort(studied.shot, snapshot)) return this.judge(old, snapshot, studied);
    if (studied && this.isSame(old, studied)) return this.note(studied.shot);
    const stoppedAt = await this.studio.camera.screenshot();
    const detour = await this.findDetour(snapshot);
    const another = detour && (await study(this.studio, detour, omissions));
    if (another) return this.judge(old, detour, another);
    this.changes.push({ kind: 'gone', old, stoppedAt });
    return [];
  }

  private async judge(old: Taken, route: Route, studied: Study): Promise<number[]> {
    const { shot } = studied;
    const ignored = ignoredIn(shot, old.snapshot, studied);
    const bounds = this.isSame(old, studied) ? undefined : differenceOf(old.png, shot.png, ignored)?.bounds;
    if (studied.isUnsteady && !old.snapshot.isUnsteady) this.unsteady.push(old.snapshot);
    if (bounds) {
      // Of two with one box, the later is the inner.
      const around = shot.parts.filter(({ box }) => holds(grown(box, 4), bounds));
      const smallest = around.sort((a, b) => areaOf(b.box) - areaOf(a.box)).at(-1);
      const element = smallest && (await this.studio.camera.referTo(smallest.path));
      const now = this.take(route, studied, old.snapshot.masks, old.snapshot.features);
      this.changes.push({ kind: 'changed', old, now, ignored, bounds, element });
    }
    return this.note(shot);
  }

  /** A change counts only if it shows at every visit. */
  private isSame({ snapshot, png }: Taken, studied: Study): boolean {
    return studied.shots.some((shot) => !differenceOf(png, shot.png, ignoredIn(shot, snapshot, studied)));
  }

  /** The last step no longer does anything. */
  private endsShort({ trail }: Shot, { features }: Snapshot): boolean {
    const [before, last] = this.features.addTo(trail).steps.slice(-2);
    return (
      !!last && before?.view.look === last.view.look && !showsScreen(last.view, { novel: unpackFeatures(features) })
    );
  }

  /** The search may have come to the screen by another way, as when its button has moved into a menu. */
  private async findDetour({ device, features }: Snapshot): Promise<Route | undefined> {
    const novel = unpackFeatures(features);
    const isThere = ({ view }: Step): boolean => showsScreen(view, { novel });
    const [trail] = this.trails
      .map((one) => ({ ...one, steps: one.steps.slice(0, one.steps.findIndex(isThere) + 1) }))
      .filter(({ steps }) => steps.length > 0)
      .sort((a, b) => a.steps.length - b.steps.length);
    return trail && novel.length > 0 ? this.routeTo(device, { trail, novel }) : undefined;
  }

  private async seekNew(device: Screen, covered: Set<number>): Promise<void> {
    const kept = this.accepting().filter(({ snapshot }) => snapshot.device === device);
    const own = this.trails.filter(({ screen }) => screen === device);
    const hasFirst = kept.some(({ snapshot }) => snapshot.actions.length === 0);
    const opening = hasFirst ? [] : distinctScreens(own.length > 0 ? own : this.trails).slice(0, 1);
    for (const screen of [...opening, ...distinctScreens(this.trails), ...distinctScreens(own)]) {
      const novel = opening.includes(screen) ? screen.novel : screen.novel.filter((one) => !covered.has(one));
      if (novel.length === 0) continue;
      const isFull = kept.length >= MOST_SCREENS || this.studio.camera.deadline.isPast(SEARCH_TIME_SHARE[device]);
      const found = isFull ? undefined : await whileThereIsTime(this.takeNew(device, { ...screen, novel }, kept));
      if (!found) this.unsaved++;
      for (const feature of found?.shown ?? novel) covered.add(feature);
      if (!found?.now) continue;
      kept.push(found.now);
      this.changes.push({ kind: 'new', now: found.now });
    }
  }

  /** Without `now` if this device has no way there, or has a snapshot of it already. */
  private async takeNew(
    device: Screen,
    screen: DistinctScreen,
    kept: Taken[],
  ): Promise<{ now?: Taken; shown: number[] }> {
    const route = await this.routeTo(device, screen);
    if (!route || kept.some(({ snapshot }) => isSameWay(snapshot, route))) return { shown: [] };
    const { masks } = this.wishes;
    const omissions: Omissions = { volatile: [], masks, ignored: [] };
    const studied = await study(this.studio, route, omissions);
    if (!studied) return { shown: [] };
    const shown = this.note(studied.shot);
    const now = this.take(route, studied, masks, packFeatures(screen.novel.filter((one) => shown.includes(one))));
    const isCopy = kept.some(({ png }) => png.equals(now.png));
    if (studied.isUnsteady && !isCopy) this.unsteady.push(now.snapshot);
    return { now: isCopy ? undefined : now, shown };
  }

  /** Masked now, so that the steps which are tried are those which are stored. */
  private async routeTo(device: Screen, screen: DistinctScreen): Promise<Route | undefined> {
    const route = await this.ways.find(device, screen);
    return route && maskAll(route, this.studio.secrets);
  }

  private take({ device, seed, actions }: Route, studied: Study, masks: string[], features: string): Taken {
    const { shot, volatile, noise, isUnsteady } = studied;
    const steps = maskAll(describeSteps(device, shot.trail.steps), this.studio.secrets);
    const picture = pictureName(device, shot.png);
    return {
      png: shot.png,
      snapshot: { device, steps, picture, seed, actions, features, masks, volatile, noise, isUnsteady },
    };
  }

  private note({ trail, height }: Shot): number[] {
    this.tallest = Math.max(this.tallest, height);
    return this.features.addTo(trail).steps.at(-1)?.view.kinds ?? [];
  }
}

function ignoredIn(shot: Shot, snapshot: Snapshot, { noise, learnt }: Study): Box[] {
  return [...snapshot.noise, ...noise, ...shot.ignored, ...boxesOf(learnt, shot.parts)];
}
