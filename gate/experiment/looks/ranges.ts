// At which widths something shows on the screen where a run ends.
import { displayAt, type Display, type Widths } from '../../record/display.js';
import type { Flaw } from '../../record/sight.js';
import { actionsOf, SCREENS, type Trail } from '../../record/trail.js';
import { rangeAround, widthsToTry } from '../../record/widths.js';
import { Run, type Lab } from '../lab.js';

type Shows = (run: Run, display: Display) => Promise<unknown>;

export async function flawAt(run: Run, id: string, display: Display): Promise<Flaw | undefined> {
  return (await run.look({ ask: 'flaws', display }))?.find((flaw) => flaw.id === id);
}

export function widthsOfFlaw(run: Run, id: string, display: Display): Promise<Widths> {
  return widthsAround(run, display, (_, other) => flawAt(run, id, other));
}

/** For what showed at a step of a trail, at the width of that trail's own screen. */
export async function widthsAtStep(
  { screen, seed, steps }: Trail,
  step: number,
  lab: Lab,
  shows: Shows,
): Promise<Widths> {
  const run = await Run.start(lab, { screen, seed, actions: actionsOf(steps.slice(0, step + 1)) });
  return widthsAround(run, displayAt(SCREENS[screen].width), shows);
}

async function widthsAround(run: Run, { width, scheme }: Display, shows: Shows): Promise<Widths> {
  const tried = widthsToTry((await run.look({ ask: 'queries' }))?.breakpoints ?? []);
  return rangeAround(width, tried, async (other) => Boolean(await shows(run, displayAt(other, scheme))));
}
