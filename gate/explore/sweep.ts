// Looks at each new screen at every width and in both colour schemes, and takes pictures of what seems wrong.
import type { Driver } from '../driver/driver.js';
import { answer, unnoticed } from '../driver/looking.js';
import type { Tab } from '../driver/tab.js';
import { distinctScreens } from '../record/screens.js';
import { DEVICE_WIDTHS, displayAt, type Display } from '../record/display.js';
import { comesAndGoes } from '../record/floating.js';
import { waysThrough } from '../record/routes.js';
import type { Flaw, Looks, Sight } from '../record/sight.js';
import { maskNumbers } from '../record/text.js';
import { SCREENS, type Trail } from '../record/trail.js';
import { widthsToTry } from '../record/widths.js';

/** A screen with fewer new kinds of thing is much like one that has been swept, and gets only one width for each device. */
const MUCH_NEW = 6;
const FEW_WIDTHS = [375, 768, 1280];
/** How many looks the sweep may take: so many at once, and so many more for each action of the search. */
const LOOKS = { atOnce: 60, anAction: 0.4 };
/** How many suspects have their pictures taken. */
const PICTURED = { ofAnId: 3, ofAKindOnAScreen: 5, ofAKind: 16 };
/** A flaw that is off by fewer letters on the commonest device is also looked at where it is worst. */
const SMALL = 1.5;
/** So many screens are loaded again for a script that lays out or colours the page itself. */
const RELOADED_SCREENS = 4;

type Place = Pick<Sight, 'trail' | 'step'>;
type Suspected = Pick<Sight, 'flaw' | 'display'>;

export class Sweep {
  private readonly kinds = new Set<number>();
  private readonly pictured = new Set<string>();
  private looked = 0;
  private scriptReadsScheme = false;

  constructor(
    private readonly driver: Driver,
    private readonly trails: Trail[],
    private readonly looks: Looks,
  ) {}

  /** Sweeps the screen on which the driver stands, if it shows something new. */
  async ifNew(): Promise<void> {
    const { driver, looks } = this;
    const { view, trail } = driver;
    const novel = view.kinds.filter((kind) => !this.kinds.has(kind));
    const isOverdrawn =
      this.looked > LOOKS.atOnce + driver.actions * LOOKS.anAction * (novel.length < MUCH_NEW ? 1 : 2);
    if (driver.stranded || !view.shown || novel.length === 0 || isOverdrawn) return;
    for (const kind of novel) this.kinds.add(kind);
    looks.swept++;
    const own = displayAt(SCREENS[trail.screen].width);
    await driver.unlessHung((tab) =>
      unnoticed(tab, own, async () => {
        const { breakpoints, hasSchemes, scriptReadsScheme } = await tab.probe.call('queries');
        this.scriptReadsScheme ||= scriptReadsScheme;
        const widths = novel.length < MUCH_NEW && looks.swept > 1 ? FEW_WIDTHS : widthsToTry(breakpoints);
        const others = widths.filter((width) => width !== own.width).map((width) => displayAt(width));
        await this.look(tab, [own, ...others, ...(hasSchemes ? [displayAt(375, 'dark')] : [])], {
          trail: this.trails.indexOf(trail),
          step: trail.steps.length - 1,
        });
      }),
    );
  }

  /** A script that sees to the width or the colours itself has not heard of the sweep. So the page is loaded for it. */
  async finish(): Promise<void> {
    const { driver, trails, looks } = this;
    const screens = distinctScreens(trails);
    looks.missed = screens.filter(({ novel }) => novel.some((kind) => !this.kinds.has(kind))).length;
    const markupOn = (screen: string) => trails.find((trail) => trail.screen === screen)?.steps[0]?.view.look;
    const displays = [
      ...(markupOn('phone') === markupOn('desktop') ? [] : [displayAt(768), displayAt(1280)]),
      ...(this.scriptReadsScheme ? [displayAt(375, 'dark')] : []),
    ];
    for (const display of displays) {
      const isDark = display.scheme === 'dark';
      for (const {
        trail: { seed, steps },
      } of screens.slice(0, isDark ? RELOADED_SCREENS : 1)) {
        const opened = await driver.open('phone', seed, { display, attention: 'passing' });
        if (isDark && opened.view.look === markupOn('phone')) break;
        const [way = []] = steps.length > 1 ? waysThrough(steps, steps.length - 1) : [];
        for (const action of way) if (!driver.stranded) await driver.act(action, { attention: 'passing' });
        const place = { trail: trails.findIndex((trail) => trail.steps[0] === steps[0]), step: steps.length - 1 };
        if (!driver.stranded) await driver.unlessHung((tab) => this.look(tab, [display], place));
      }
    }
  }

  private async look(tab: Tab, displays: Display[], place: Place): Promise<void> {
    const suspected: Suspected[] = [];
    for (const display of displays) {
      const flaws = (await answer(tab, { ask: 'flaws', display })) ?? [];
      suspected.push(...flaws.map((flaw) => ({ flaw, display })));
    }
    this.looked += displays.length;
    const { sights } = this.looks;
    const before = sights.length;
    for (const id of new Set(suspected.map(({ flaw }) => flaw.id))) {
      for (const { flaw, display } of bestOf(suspected.filter((one) => one.flaw.id === id))) {
        const { element, text } = flaw.subject;
        const key = [id, element.path, maskNumbers(text), display.width].join();
        if (this.pictured.has(key) || !wants(flaw, sights, before) || comesAndGoes(flaw, this.trails)) continue;
        this.pictured.add(key);
        const pixels = flaw.kind === 'wide' ? undefined : await answer(tab, { ask: 'pixels', display, id });
        sights.push({ ...place, flaw, display, pixels });
      }
    }
  }
}

/** `before` of the sights are from earlier screens. */
function wants({ id, kind }: Flaw, sights: readonly Sight[], before: number): boolean {
  const ofKind = (some: readonly Sight[]): number => some.filter(({ flaw }) => flaw.kind === kind).length;
  return (
    (kind === 'wide' || sights.filter(({ flaw }) => flaw.id === id).length < PICTURED.ofAnId) &&
    ofKind(sights.slice(before)) < PICTURED.ofAKindOnAScreen &&
    ofKind(sights) < PICTURED.ofAKind
  );
}

/** Where a flaw is best looked at: on the commonest device that has it, and in the light if it shows there. */
function bestOf(suspected: Suspected[]): Suspected[] {
  const light = suspected.filter(({ display }) => display.scheme === 'light');
  const all = light.length > 0 ? light : suspected;
  const onDevices = DEVICE_WIDTHS.flatMap((width) => all.filter(({ display }) => display.width === width));
  const [first = all[0]] = onDevices;
  const [worst] = onDevices.toSorted((a, b) => b.flaw.amount - a.flaw.amount);
  // The page may be too wide on a phone for one reason, and on a tablet for another.
  const other =
    first?.flaw.kind === 'wide'
      ? onDevices[1]
      : first?.flaw.kind !== 'faint' && (first?.flaw.amount ?? 0) < SMALL && worst;
  return [...new Set([first, other])].filter((one) => !!one);
}
