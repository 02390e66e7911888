// An error counts only if it shows again on a fresh page.
import type { RuleSettings } from '../../config/gate-settings.js';
import { whileThereIsTime } from '../driver/deadline.js';
import type { Lab } from '../experiment/lab.js';
import { targetOf, type Action } from '../record/action.js';
import { waysThrough } from '../record/routes.js';
import { maskNumbers } from '../record/text.js';
import { actionsOf, type Exploration } from '../record/trail.js';
import { severityOf, sightingsIn } from '../rules/shared/registry.js';
import type { Sighting } from '../rules/shared/rule.js';
import { shrink } from './shrink.js';

/** Cutting the steps of one error stops after so many replays, or so many actions. */
const SHRINKING = { replays: 16, actions: 160 };
/** Keeps these replays apart from the experiments in which a fault may first have shown. */
const CONFIRMING_RUN = 9;

interface Means {
  exploration: Exploration;
  lab: Lab;
  settings: RuleSettings;
  shorten: boolean;
}

/** The sighting as a replay gave it, with the fewest steps that were found. Undefined if it did not show again. */
export async function confirm(sighting: Sighting, means: Means): Promise<Sighting | undefined> {
  const { rule, suspicion, trail } = sighting;
  const whole = suspicion.route ?? actionsOf(trail.steps.slice(0, suspicion.step + 1));
  // Most faults need only the way to their last action, and trying that first spares the long replay.
  const [shortcut = whole] =
    suspicion.route || suspicion.step === 0 ? [whole.slice(-1)] : waysThrough(trail.steps, suspicion.step);
  let route = shortcut;
  let best = shortcut.length < whole.length ? await replay(sighting, shortcut, means) : undefined;
  best ??= await replay(sighting, (route = whole), means);
  if (!best || !means.shorten) return best;

  // Every replay that hangs costs the whole time limit.
  let hangsLeft = rule.name === 'hang' ? 1 : Infinity;
  let actionsLeft = SHRINKING.actions;
  const stillShows = async (fewer: Action[]): Promise<boolean> => {
    const shown = hangsLeft > 0 && (actionsLeft -= fewer.length) > 0 ? await replay(sighting, fewer, means) : undefined;
    if (shown) [best, hangsLeft] = [shown, hangsLeft - 1];
    return shown !== undefined;
  };
  const sortOf = (action: Action): string => `${action.kind} ${maskNumbers(targetOf(action)?.name ?? '')}`;
  await whileThereIsTime(shrink(route, sortOf, stillShows, SHRINKING.replays));
  return best;
}

async function replay(
  wanted: Sighting,
  route: Action[],
  { exploration, lab, settings }: Means,
): Promise<Sighting | undefined> {
  const { id, followUp = [], lasting, drawn } = wanted.suspicion;
  const { screen, seed } = wanted.trail;
  const trail = await lab.replay({ screen, seed, drawn, actions: [...route, ...followUp], run: CONFIRMING_RUN });
  const known = { ...exploration, trails: [...exploration.trails, trail] };
  const same = sightingsIn(trail, known, settings, [wanted.rule]).filter(
    (found) => found.suspicion.id === id && severityOf(found, settings) === 'error',
  );
  return lasting && same.at(-1)?.suspicion.step !== trail.steps.length - 1 ? undefined : same[0];
}
