// Holds the page against its snapshots: which screens have changed, which are gone, and which are new.
import { maskAll } from '../../config/secrets.js';
import { withTranslations } from '../../language/translations.js';
import { whileThereIsTime } from '../driver/deadline.js';
import { showsScreen } from '../record/screens.js';
import { targetOf } from '../record/action.js';
import { stepTexts } from '../record/describe-step.js';
import type { Box } from '../record/still.js';
import type { Screen, Step, Trail } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Route, Shot } from './camera.js';
import { Features } from './features.js';
import { MOST_SCREENS, packFeatures, pictureName, unpackFeatures, type Snapshot } from './manifest.js';
import { areaOf, differenceOf, grown, holds } from './pixels.js';
import { Scout, type Lead } from './scout.js';
import { study, type Studio, type Study } from './study.js';
import { boxesOf } from './volatile.js';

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
  /** There were screens that there was no room or no time for. */
  isPartial = false;
  private readonly features: Features;
  private readonly trails: Trail[];

  constructor(
    private readonly studio: Studio,
    explored: readonly Trail[],
    private readonly saved: Taken[],
    private readonly wishes: Wishes,
  ) {
    this.features = new Features(explored);
    this.trails = explored.map((trail) => this.features.addTo(trail));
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
    for (const device of DEVICES) {
      const isWhole = await whileThereIsTime(this.seekNew(device, covered[device]).then(() => true));
      this.isPartial ||= !isWhole;
    }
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
    const lead = trail && novel.length > 0 ? await this.scoutOn(device, new Set()).find({ trail, novel }) : undefined;
    return lead && lead.novel.length >= novel.length / 2 ? maskAll(lead.route, this.studio.secrets) : undefined;
  }

  private async seekNew(device: Screen, covered: Set<number>): Promise<void> {
    const own = (): Taken[] => this.accepting().filter(({ snapshot }) => snapshot.device === device);
    const borrowed = this.changes.flatMap(({ kind, now }) =>
      kind === 'new' && now.snapshot.device !== device ? now.snapshot : [],
    );
    const scout = this.scoutOn(device, covered);
    for await (const lead of scout.leads(this.trails, borrowed)) {
      if (own().length >= MOST_SCREENS || this.studio.camera.deadline.isPast(SEARCH_TIME_SHARE[device])) {
        this.isPartial = true;
        return;
      }
      for (const feature of await this.takeNew(lead, own())) covered.add(feature);
    }
    this.isPartial ||= scout.hasGivenUp;
  }

  /** Returns the features of the screen. One that has a snapshot already gets no second. */
  private async takeNew({ route: found, novel }: Lead, kept: Taken[]): Promise<number[]> {
    // Masked now, so that the steps which are tried are those which are stored.
    const route = maskAll(found, this.studio.secrets);
    if (kept.some(({ snapshot }) => outlineOf(snapshot) === outlineOf(route))) return novel;
    const { masks } = this.wishes;
    const studied = await study(this.studio, route, { volatile: [], masks, ignored: [] });
    if (!studied) return novel;
    const now = this.take(route, studied, masks, packFeatures(novel));
    if (!kept.some(({ png }) => png.equals(now.png))) {
      this.changes.push({ kind: 'new', now });
      if (studied.isUnsteady) this.unsteady.push(now.snapshot);
    }
    return [...novel, ...this.note(studied.shot)];
  }

  private scoutOn(device: Screen, covered: Set<number>): Scout {
    return new Scout(this.features.around(this.studio.camera), device, covered);
  }

  private take({ device, seed, actions }: Route, studied: Study, masks: string[], features: string): Taken {
    const { shot, volatile, noise, isUnsteady } = studied;
    const told = maskAll(withTranslations({ steps: stepTexts(device, shot.trail.steps) }), this.studio.secrets);
    const picture = pictureName(device, shot.png);
    return {
      png: shot.png,
      snapshot: { device, ...told, picture, seed, actions, features, masks, volatile, noise, isUnsteady },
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

/** A way as a person would tell it. The key of a control changes with its markup. */
function outlineOf({ actions }: Route): string {
  return JSON.stringify(
    actions.map((action) => ({ ...action, target: [targetOf(action)?.name, targetOf(action)?.place] })),
  );
}
