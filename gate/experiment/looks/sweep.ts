// Looks at each distinct screen at every width and in both colour schemes, and keeps the flaws that pixels bear out.
import { DEVICE_WIDTHS, displayAt, type Display, type Scheme, type Widths } from '../../record/display.js';
import type { Flaw } from '../../record/sight.js';
import { maskNumbers } from '../../record/text.js';
import { SCREENS, type Exploration } from '../../record/trail.js';
import { Run, type Lab } from '../lab.js';
import { distinctScreens, reach, type DistinctScreen } from '../screens.js';
import { gravityOf, type Gravity } from './visible.js';
import { rangeAround, widthsToTry } from './widths.js';

export const MOST_SCREENS = 16;
/** Keeps these replays apart from those of other experiments, as resizing may change a page. */
const SWEEPING_RUN = 7;
/** So many suspects of one kind have their pictures taken, on a screen and in a check. */
const MOST_PICTURED = { aScreen: 6, inAll: 24 };
const MOST_LEADS_OF_A_KIND = 5;

/** A flaw that showed while a window was resized. It has yet to show on a page that is loaded at that width. */
export interface Lead {
  screen: DistinctScreen;
  flaw: Flaw;
  gravity: Gravity;
  display: Display;
  widths: Widths;
}

interface Sighted {
  flaw: Flaw;
  display: Display;
}

const sweeps = new WeakMap<Exploration, Promise<Lead[]>>();

/** One sweep serves all the rules that ask for it. */
export function leadsIn(exploration: Exploration, lab: Lab): Promise<Lead[]> {
  const leads = sweeps.get(exploration) ?? new Sweep(exploration, lab).run();
  sweeps.set(exploration, leads);
  return leads;
}

/** The widths at which a flaw shows on the screen where a run ends. */
export async function widthsOf(run: Run, id: string, { width, scheme }: Display): Promise<Widths> {
  const tried = widthsToTry((await run.look({ ask: 'queries' }))?.breakpoints ?? []);
  return rangeAround(width, tried, async (one) => (await flawAt(run, id, displayAt(one, scheme))) !== undefined);
}

export async function flawAt(run: Run, id: string, display: Display): Promise<Flaw | undefined> {
  return (await run.look({ ask: 'flaws', display }))?.find((flaw) => flaw.id === id);
}

class Sweep {
  private readonly leads: Lead[] = [];
  /** The suspects whose pictures have been taken. */
  private readonly pictured = new Map<string, Flaw['kind']>();

  constructor(
    private readonly exploration: Exploration,
    private readonly lab: Lab,
  ) {}

  async run(): Promise<Lead[]> {
    for (const screen of distinctScreens(this.exploration.trails).slice(0, MOST_SCREENS)) {
      const run = await reach(this.lab, screen, { run: SWEEPING_RUN });
      const queries = await run?.look({ ask: 'queries' });
      if (!run || !queries) continue;
      const at = (scheme: Scheme): Display => displayAt(SCREENS[screen.trail.screen].width, scheme);
      await this.sweep(screen, run, [
        at('light'),
        at('dark'),
        ...widthsToTry(queries.breakpoints).map((one) => displayAt(one)),
      ]);
      const dark = queries.scriptReadsScheme && (await Run.start(this.lab, { ...run.plan, display: at('dark') }));
      if (dark) await this.sweep(screen, dark, [at('dark')]);
    }
    return this.leads;
  }

  private async sweep(screen: DistinctScreen, run: Run, displays: Display[]): Promise<void> {
    const sighted: Sighted[] = [];
    for (const display of displays) {
      for (const flaw of (await run.look({ ask: 'flaws', display })) ?? []) sighted.push({ flaw, display });
    }
    const before = new Map(this.pictured);
    for (const id of new Set(sighted.map(({ flaw }) => flaw.id))) {
      const sightings = sighted.filter(({ flaw }) => flaw.id === id && !this.comesAndGoes(flaw));
      for (const { flaw, display } of bestOf(sightings)) {
        const key = `${id} ${flaw.subject.element.path.join()} ${maskNumbers(flaw.subject.text)} ${display.width}`;
        if (this.pictured.has(key) || !this.wants(flaw, display, before)) continue;
        this.pictured.set(key, flaw.kind);
        const gravity = gravityOf(
          flaw,
          flaw.kind === 'wide' ? undefined : await run.look({ ask: 'pixels', display, id }),
        );
        if (gravity) this.leads.push({ screen, flaw, gravity, display, widths: await widthsOf(run, id, display) });
        if (gravity === 'grave') break;
      }
    }
  }

  private wants({ id, kind, subject }: Flaw, { width }: Display, before: Map<string, Flaw['kind']>): boolean {
    const count = (kinds: Iterable<Flaw['kind']>): number => [...kinds].filter((one) => one === kind).length;
    const pictured = count(this.pictured.values());
    const isDevice = DEVICE_WIDTHS.includes(width);
    const same = this.leads.filter(
      ({ flaw }) =>
        flaw.id === id && (kind !== 'wide' || flaw.subject.element.path.join() === subject.element.path.join()),
    );
    const isStrong = ({ gravity, display }: Lead): boolean =>
      gravity === 'grave' && DEVICE_WIDTHS.includes(display.width);
    return (
      // A second screen may show what the first was only too narrow for, or showed by the explorer's doing.
      same.length < (isDevice && !same.some(isStrong) ? 3 : 1) &&
      pictured < Math.min(MOST_PICTURED.inAll, count(before.values()) + MOST_PICTURED.aScreen) &&
      count(this.leads.filter(isStrong).map(({ flaw }) => flaw.kind)) < MOST_LEADS_OF_A_KIND
    );
  }

  /** A menu, a banner or a toast: the search has seen the text that it covers with it, and without it. */
  private comesAndGoes({ floating, subject }: Flaw): boolean {
    if (!floating?.length) return false;
    const shape = (text: string): string => maskNumbers(text).replace(/\s+/g, '').toLowerCase().slice(0, 24);
    const [covered, cover] = [shape(subject.text), floating.map(shape)];
    return Object.keys(SCREENS).some((screen) => {
      const steps = this.exploration.trails.filter((trail) => trail.screen === screen).flatMap((trail) => trail.steps);
      const counts = [...new Map(steps.map(({ view }) => [view.texts, view])).values()]
        .map(({ texts, controls }) => ({ all: texts.map(shape), names: controls.map(({ name }) => name) }))
        .filter(({ all, names }) =>
          covered ? all.some((text) => text.includes(covered.slice(0, 12))) : names.includes(subject.element.name),
        )
        .map(
          ({ all }) =>
            cover.filter((text) => all.some((one) => one && (one.includes(text) || text.startsWith(one)))).length,
        );
      return Math.min(...counts) < Math.max(...counts) / 2;
    });
  }
}

/** Where a flaw is best looked at: on the commonest device that has it, and then on the one where it is worst. */
function bestOf(sightings: Sighted[]): Sighted[] {
  const light = sightings.filter(({ display }) => display.scheme === 'light');
  const all = light.length > 0 ? light : sightings;
  const onDevices = DEVICE_WIDTHS.flatMap((width) => all.filter(({ display }) => display.width === width));
  const [worst] = (onDevices.length > 0 ? onDevices : all).toSorted((a, b) => b.flaw.amount - a.flaw.amount);
  return [...new Set([...onDevices.slice(0, 1), ...(worst ? [worst] : [])])];
}
