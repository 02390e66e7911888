// An error counts only if it shows again on a fresh page.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Suspicion } from '../checks/check.js';
import { severityOf, suspicionsIn } from '../checks/index.js';
import type { Driver } from '../driver/driver.js';
import { targetOf, type Action } from '../record/action.js';
import { maskNumbers } from '../record/text.js';
import { actionsOf, type Exploration, type Trail } from '../record/trail.js';
import { shrink } from './shrink.js';

/** Cutting the steps of one error stops after so many replays, or so many actions. */
const SHRINKING = { replays: 24, actions: 240 };

/** A suspicion and the trail in which it shows. */
export interface Sighting {
  suspicion: Suspicion;
  trail: Trail;
}

export class Replayer {
  constructor(
    private readonly driver: Driver,
    private readonly exploration: Exploration,
    private readonly settings: GateSettings,
  ) {}

  /** The sighting as a replay gave it, with the fewest steps that were found. Undefined if it did not show again. */
  async confirm(sighting: Sighting, { shorten }: { shorten: boolean }): Promise<Sighting | undefined> {
    const { suspicion, trail } = sighting;
    const route = suspicion.route ?? actionsOf(trail.steps.slice(0, suspicion.step + 1));
    // A lost state ends with a save, a wait and a reload, which mean nothing apart.
    const ending = route.splice(suspicion.rule === 'lost-state' ? -2 : route.length);
    const show = (actions: Action[]): Promise<Sighting | undefined> => this.replay(sighting, [...actions, ...ending]);

    // Most faults need only their last action, and trying that first spares the long replay.
    const alone = route.length > 1 ? await show(route.slice(-1)) : undefined;
    let best = alone ?? (await show(route));
    if (!best || alone || !shorten) return best;
    // Every replay that hangs costs the whole time limit.
    let hangsLeft = suspicion.rule === 'hang' ? 1 : Infinity;
    const limit = this.driver.actions + SHRINKING.actions;
    await shrink(
      route,
      (action) => `${action.kind} ${maskNumbers(targetOf(action)?.name ?? '')}`,
      async (fewer) => {
        const shown = fewer.length > 1 && hangsLeft > 0 && this.driver.actions < limit ? await show(fewer) : undefined;
        if (shown) [best, hangsLeft] = [shown, hangsLeft - 1];
        return shown !== undefined;
      },
      SHRINKING.replays,
    );
    return best;
  }

  /** Plays the steps of a sighting once more, for their pictures. A step that hung has none. */
  async photograph({ suspicion, trail }: Sighting, most: number): Promise<(Buffer | undefined)[]> {
    const steps = trail.steps.slice(0, suspicion.step + 1).filter(({ done }) => done);
    const pictures = [];
    this.driver.drawing = true;
    for (const [index, { action, hang }] of steps.entries()) {
      if (hang || (index > 0 && this.driver.stranded)) break;
      await (action.kind === 'open'
        ? this.driver.open(trail.screen, trail.seed)
        : this.driver.act(action, { counted: false }));
      pictures.push(index === 0 || index > steps.length - most ? await this.driver.screenshot() : undefined);
    }
    return pictures;
  }

  private async replay(
    { suspicion: wanted, trail: { screen, seed } }: Sighting,
    actions: Action[],
  ): Promise<Sighting | undefined> {
    const { driver, settings } = this;
    // These two rules look at the pixels of a canvas.
    driver.drawing = wanted.rule === 'blank' || wanted.rule === 'blocked-control';
    await driver.open(screen, seed);
    for (const action of [...actions, ...(wanted.followUp ?? [])]) {
      if (driver.stranded) break;
      await driver.act(action, { counted: wanted.rule === 'dead-control' });
    }
    const { trail } = driver;
    const exploration = { ...this.exploration, trails: [...this.exploration.trails, trail] };
    const same = suspicionsIn(trail, exploration, settings).filter(
      (found) => found.rule === wanted.rule && found.id === wanted.id && severityOf(found, settings) === 'error',
    );
    if (wanted.lasting && same.at(-1)?.step !== trail.steps.length - 1) return undefined;
    return same[0] && { suspicion: same[0], trail };
  }
}
