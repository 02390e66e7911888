// Whether a flaw is there for a user: on a page that is loaded at that width, at rest, and with no way to undo it.
import { waitFor, type Action } from '../../record/action.js';
import { DEVICE_WIDTHS, deviceOf, displayAt, type Display, type Widths } from '../../record/display.js';
import { waysThrough } from '../../record/routes.js';
import type { Flaw, Pixels } from '../../record/sight.js';
import { actionsOf, type Trail } from '../../record/trail.js';
import { deviceWidthsIn } from '../../record/widths.js';
import { Run, type Lab } from '../lab.js';
import { flawAt, widthsOfFlaw } from './ranges.js';
import { canBeUndone, whereaboutsOf } from './undoing.js';
import { gravityOf, type Gravity } from './visible.js';

/** A toast and an entrance are over after these waits. Text that cannot be read for the first is at fault already. */
const WAITS_MS = [1300, 5000];
/** In pixels. Centred text shifts a little as its digits change. */
const STILL = 12;
/** A tall phone has so much more room than the one that is looked at. */
const TALLER = 1.25;

/** A flaw that showed in the sweep, at the end of `trail`. */
export interface Lead {
  trail: Trail;
  flaw: Flaw;
  display: Display;
  /** Clicks that may undo it. */
  levers: Action[];
}

export interface Confirmed extends Omit<Lead, 'levers'> {
  pixels?: Pixels;
  gravity: Gravity;
  widths: Widths;
  /** A taller screen of the same width does not have it. */
  needsShortScreen: boolean;
}

/** No way of more than `mostSteps` is tried. */
export async function confirmLead(lead: Lead, lab: Lab, mostSteps: number): Promise<Confirmed | undefined> {
  const confirmed = await confirmAt(lead, lab, mostSteps);
  const [width] = confirmed && !DEVICE_WIDTHS.includes(lead.display.width) ? deviceWidthsIn(confirmed.widths) : [];
  const onDevice =
    width && (await confirmAt({ ...lead, display: displayAt(width, lead.display.scheme) }, lab, mostSteps));
  return onDevice || confirmed;
}

async function confirmAt(lead: Lead, lab: Lab, mostSteps: number): Promise<Confirmed | undefined> {
  const {
    flaw: { id, kind },
    display,
  } = lead;
  const run = await load(lead, lab, mostSteps);
  const flaw = run && (await flawAt(run, id, display));
  if (!run || !flaw) return undefined;
  const pixels = kind === 'wide' ? undefined : await run.look({ ask: 'pixels', display, id });
  const gravity = gravityOf(flaw, pixels);
  const later = await Run.start(lab, run.plan);
  const before = await whereaboutsOf(flaw, run);
  if (!gravity || !(await stays(flaw, later, display))) return undefined;
  const taller = { ...display, height: Math.round(display.height * TALLER) };
  const needsShortScreen = !/faint|wide/.test(kind) && !(await flawAt(later, id, taller));
  const widths = await widthsOfFlaw(later, id, display);
  if (before && (await canBeUndone({ ...lead, flaw }, before, run, lab))) return undefined;
  return { flaw, pixels, gravity, display, widths, trail: run.trail, needsShortScreen };
}

/** By the shortest way on which the flaw shows. */
async function load(
  { trail: { seed, steps }, flaw, display }: Lead,
  lab: Lab,
  mostSteps: number,
): Promise<Run | undefined> {
  const screen = deviceOf(display.width) === 'desktop' ? 'desktop' : 'phone';
  const ways = [...(steps.length > 1 ? waysThrough(steps, steps.length - 1) : []), actionsOf(steps)];
  for (const actions of ways.filter(({ length }) => length <= mostSteps)) {
    const run = await Run.start(lab, { screen, seed, actions, display });
    if (!run.isOver && (await flawAt(run, flaw.id, display))) return run;
  }
  return undefined;
}

async function stays({ id, kind, offset, amount }: Flaw, run: Run, display: Display): Promise<boolean> {
  for (const ms of WAITS_MS.slice(0, kind === 'faint' ? 1 : undefined)) {
    await run.do(waitFor(ms, 20));
    const later = await flawAt(run, id, display);
    if (!later || (kind === 'faint' && Math.abs(later.amount - amount) > 0.1)) return false;
    const shift = Math.hypot(later.offset[0] - offset[0], later.offset[1] - offset[1]);
    if (kind !== 'wide' && kind !== 'faint' && shift > STILL) return false;
  }
  return true;
}
