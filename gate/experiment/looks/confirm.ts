// Whether a flaw is there for a user: on a page that is loaded at that width, at rest, and with no way to undo it.
import { clickOn, targetFor, waitFor, type Action } from '../../record/action.js';
import { deviceOf, displayAt, type Display } from '../../record/display.js';
import type { Flaw, Pixels } from '../../record/sight.js';
import type { Trail } from '../../record/trail.js';
import { gesturesFor, type Control } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';
import { reach } from '../screens.js';
import { flawAt, type Lead } from './sweep.js';
import { gravityOf, type Gravity } from './visible.js';
import { deviceWidthsIn } from './widths.js';

/** A toast and an entrance are over after these waits. Text that cannot be read for the first is at fault already. */
const WAITS_MS = [1300, 5000];
/** In pixels. Centred text shifts a little as its digits change. */
const STILL = 12;
const SLIDE = 30;
/** A tall phone has so much more room than the one that is looked at. */
const TALLER = 1.25;

export interface Confirmed {
  flaw: Flaw;
  pixels?: Pixels;
  gravity: Gravity;
  display: Display;
  trail: Trail;
  /** A taller screen of the same width does not have it. */
  needsShortScreen: boolean;
}

export async function confirmLead(lead: Lead, lab: Lab): Promise<Confirmed | undefined> {
  const {
    screen,
    flaw: { id, kind },
    widths,
  } = lead;
  const devices = deviceWidthsIn(widths);
  const width = devices.includes(lead.display.width) ? lead.display.width : (devices[0] ?? lead.display.width);
  const display = displayAt(width, lead.display.scheme);
  const drawn = screen.trail.steps.some(({ view }) => view.hasOpaqueParts);
  const manner = { screen: deviceOf(width) === 'desktop' ? 'desktop' : 'phone', display, drawn } as const;
  const run = await reach(lab, screen, manner, async (one) => (await flawAt(one, id, display)) !== undefined);
  const flaw = run && (await flawAt(run, id, display));
  if (!run || !flaw) return undefined;
  const pixels = kind === 'wide' ? undefined : await run.look({ ask: 'pixels', display, id });
  const gravity = gravityOf(flaw, pixels);
  if (!gravity || !(await stays(flaw, await Run.start(lab, run.plan), display))) return undefined;
  if (await isRevealed(flaw, run, display, lab)) return undefined;
  const taller = { ...display, height: Math.round(display.height * TALLER) };
  const needsShortScreen = !/faint|wide/.test(kind) && !(await flawAt(run, id, taller));
  return { flaw, pixels, gravity, display, trail: run.trail, needsShortScreen };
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

/** A carousel, a panel and a spoiler each have a control nearby that brings up what is hidden. */
async function isRevealed({ nearby, subject, kind }: Flaw, run: Run, display: Display, lab: Lab): Promise<boolean> {
  const question = { ask: 'whereabouts', display, text: subject.text } as const;
  const before = nearby.length > 0 && (await run.look(question));
  if (!before) return false;
  for (const control of nearby.flatMap((index) => run.last.view.controls[index] ?? [])) {
    const used = await Run.start(lab, { ...run.plan, actions: [...run.plan.actions, useOf(control)] });
    const after = !used.isOver && used.last.done && (await used.look(question));
    if (!after) continue;
    if (kind === 'faint' ? after.contrast > before.contrast * 2 : after.lost < before.lost / 2) return true;
    if (kind === 'cut' && Math.abs(after.x - before.x) > SLIDE) return true;
  }
  return false;
}

function useOf(control: Control): Action {
  return gesturesFor(control).includes('drag') && control.kind !== 'button'
    ? { kind: 'drag', target: targetFor(control), from: [0.8, 0.5], to: [0.2, 0.5] }
    : clickOn(control);
}
