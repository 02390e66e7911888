// Goes to a screen on a fresh page, with the clock and the dice of its snapshot, and photographs the whole of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { CodeCoverage } from '../driver/code-coverage.js';
import type { Deadline } from '../driver/deadline.js';
import { Driver, type DriverOptions } from '../driver/driver.js';
import { parkMouse } from '../driver/input.js';
import { Replayer } from '../driver/replay.js';
import { settle } from '../driver/settle.js';
import type { Tab } from '../driver/tab.js';
import type { Replaying, Plan } from '../experiment/lab.js';
import type { Action } from '../record/action.js';
import { TALLEST_PICTURE, type Omissions, type Still } from '../record/still.js';
import { SCREENS, type Screen, type Step, type Trail } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Manifest, Snapshot } from './manifest.js';

const MOST_REDIRECTS = 2;

export type Route = Pick<Snapshot, 'device' | 'seed' | 'actions'>;

export interface Shot extends Still {
  png: Buffer;
  trail: Trail;
}

export class Camera implements Replaying {
  private driver?: Driver;
  private visits = 0;
  /** Drawing every step is slow, and only a canvas keeps what was drawn before the last. */
  private hasCanvas = false;

  constructor(
    private readonly options: DriverOptions,
    private readonly clock: Manifest['clock'],
    readonly deadline: Deadline,
  ) {}

  async replay(plan: Plan): Promise<Trail> {
    const driver = await this.driverFor(plan.screen);
    return new Replayer(driver).replay(plan);
  }

  /** Undefined if a step could not be taken. `delayMs` of real time pass before the picture. */
  async visit({ device, seed, actions }: Route, omissions: Omissions, delayMs = 0): Promise<Shot | undefined> {
    const trail = await this.replay({ screen: device, seed, actions, drawn: this.hasCanvas });
    if (!this.hasCanvas && trail.steps.some(({ view }) => view.hasOpaqueParts)) {
      this.hasCanvas = true;
      return this.visit({ device, seed, actions }, omissions, delayMs);
    }
    const driver = this.driver as Driver;
    if (driver.stranded || !isWhole(trail, actions)) return undefined;
    const isPointing = actions.at(-1)?.kind === 'hover';
    return driver.unlessHung(async (tab) => {
      if (this.visits++ === 0) await requireSelectors(tab, [...omissions.masks, ...omissions.ignored]);
      // The mouse would give the last control its colours of hover.
      if (!isPointing) await parkMouse(tab);
      return { ...(await photograph(driver, tab, device, omissions, { isPointing, delayMs })), trail };
    });
  }

  /** An element of the last shot. */
  async referTo(path: number): Promise<ElementRef | undefined> {
    return this.driver?.unlessHung(({ probe }) => probe.call('referToPart', path));
  }

  /** Wherever the last visit ended. */
  async screenshot(): Promise<Buffer | undefined> {
    return this.driver?.screenshot();
  }

  async close(): Promise<void> {
    await this.driver?.close().catch(() => undefined);
  }

  /** A tab that has been the other device would not draw as a new one does. */
  private async driverFor(device: Screen): Promise<Driver> {
    if (this.driver?.trail.screen === device && !this.driver.stranded) return this.driver;
    await this.close();
    const code = Object.assign(new CodeCoverage(), { isCounting: false });
    this.driver = new Driver({ ...this.options, code }, this.deadline, this.clock.epoch);
    const { cdp, requests } = await this.driver.currentTab();
    requests.arePicturesInstant = true;
    await cdp.send('Emulation.setTimezoneOverride', { timezoneId: this.clock.timeZone });
    // A picture of the whole page has no scrollbar, and must be laid out as it was measured.
    await cdp.send('Emulation.setScrollbarsHidden', { hidden: true });
    return this.driver;
  }
}

/** Every action was taken, but for a click that closes a list which has closed by itself. */
export function isWhole({ steps }: Trail, actions: readonly Action[]): boolean {
  const wasTaken = ({ done, hang, action }: Step) => !hang && (done || (action.kind === 'click' && action.closes));
  return steps.length > actions.length && steps.every(wasTaken);
}

async function photograph(
  driver: Driver,
  tab: Tab,
  device: Screen,
  omissions: Omissions,
  { isPointing, delayMs }: { isPointing: boolean; delayMs: number },
): Promise<Still & { png: Buffer }> {
  const { width, height } = SCREENS[device];
  const { page, probe } = tab;
  let still = await holdStill(tab, omissions, isPointing);
  const isStretched = still.paneOverflow > 0;
  if (isStretched) {
    await page.setViewportSize({ width, height: Math.min(height + still.paneOverflow, TALLEST_PICTURE) });
    await probe.call('awaitTouches');
    const stretched = await holdStill(tab, omissions, isPointing);
    const moved = new Map(stretched.parts.map(({ path, box, block }) => [path, { box, block }]));
    const parts = still.parts.map((part) => ({ ...part, ...moved.get(part.path) }));
    still = { ...stretched, parts, height: Math.max(stretched.height, height + still.paneOverflow) };
  }
  await sleep(delayMs);
  const clip = { x: 0, y: 0, width, height: Math.min(still.height, TALLEST_PICTURE) };
  const png = await driver.withoutSecrets(tab, () =>
    page.screenshot({ fullPage: true, clip, caret: 'hide', animations: 'disabled', timeout: 0 }),
  );
  if (isStretched) await page.setViewportSize({ width, height });
  return { ...still, png };
}

/** A page that sends itself on while it comes to rest is photographed where it arrives. */
async function holdStill(tab: Tab, omissions: Omissions, isPointing: boolean): Promise<Still> {
  const { probe, loading, requests } = tab;
  for (let left = MOST_REDIRECTS; ; left--) {
    const { documents } = loading;
    const hasMovedOn = (): boolean => left > 0 && (loading.underWay || loading.documents !== documents);
    try {
      await probe.call('bringToRest', { staysPut: isPointing, atOnce: left === 0 });
      await requests.untilIdle();
      const still = await probe.call('leaveOut', omissions);
      if (!hasMovedOn()) return still;
    } catch (error) {
      if (!hasMovedOn()) throw error;
    }
    // One that keeps reloading is given no time to do it again.
    await (left > 1 ? settle(tab, { frames: 3, dim: false, isCompared: false }) : loading.untilDone());
  }
}

/** Only a browser can tell, so this is not checked with the other settings. */
async function requireSelectors({ probe }: Tab, selectors: string[]): Promise<void> {
  for (const selector of selectors) {
    if (await probe.call('isSelector', selector)) continue;
    throw new UserError(say.snapshots.badMask(selector), say.gate.writeAsCss);
  }
}
