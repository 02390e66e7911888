// From all that the checks suspect to the few findings that a person is told.
import type { GateSettings } from '../../config/gate-settings.js';
import { severityOf, suspicionsIn } from '../checks/index.js';
import type { Exploration } from '../record/trail.js';
import type { Replayer, Sighting } from './replay.js';

/** One error blocks a page. More help whoever mends it, up to a point. */
const MOST_ERRORS = 8;
const MOST_OF_A_RULE = 3;
const SHORTENED_ERRORS = 2;
/** A fault that does not show again by its shortest way is tried by so many ways in all. */
const WAYS = 3;
const MOST_FAILED_REPLAYS = 24;
const MOST_WARNINGS_OF_A_RULE = 5;

export interface Judgement {
  errors: Sighting[];
  warnings: Sighting[];
}

export async function judge(exploration: Exploration, replayer: Replayer, settings: GateSettings): Promise<Judgement> {
  const judgement: Judgement = { errors: [], warnings: [] };
  const countOf = (sightings: Sighting[], { suspicion }: Sighting): number =>
    sightings.filter((other) => other.suspicion.rule === suspicion.rule).length;
  let failedReplays = 0;

  for (const sightings of groupByFault(exploration, settings)) {
    const proofs = sightings.filter(({ suspicion }) => severityOf(suspicion, settings) === 'error');
    const [first = sightings[0]] = proofs;
    if (!first) continue;
    const { errors, warnings } = judgement;
    if (proofs.length > 0 && (errors.length >= MOST_ERRORS || countOf(errors, first) >= MOST_OF_A_RULE)) continue;

    let confirmed: Sighting | undefined;
    // However many replays have failed, a page is not passed while a fault has had none.
    const ways = failedReplays < MOST_FAILED_REPLAYS ? WAYS : Number(errors.length === 0);
    for (const proof of proofs.slice(0, ways)) {
      confirmed = await replayer.confirm(proof, { shorten: errors.length < SHORTENED_ERRORS });
      if (confirmed) break;
      failedReplays++;
    }
    if (confirmed) errors.push(confirmed);
    else if (countOf(warnings, first) < MOST_WARNINGS_OF_A_RULE && !(proofs.length > 0 && isCleared(first))) {
      const doubt = proofs.length > 0 ? 'it did not show again on a fresh page' : first.suspicion.doubt;
      warnings.push({ ...first, suspicion: { ...first.suspicion, doubt } });
    }
  }
  return judgement;
}

/** These were only questions, and the replay has answered them: the page was still loading, or saved a moment later. */
function isCleared({ suspicion }: Sighting): boolean {
  return suspicion.rule === 'blank' || suspicion.rule === 'false-success';
}

/** For each fault, where each trail first shows it, the shortest way first. */
function groupByFault(exploration: Exploration, settings: GateSettings): Sighting[][] {
  const faults = new Map<string, Sighting[]>();
  for (const trail of exploration.trails) {
    const lastSeen = new Map<string, number>();
    for (const suspicion of suspicionsIn(trail, exploration, settings)) {
      const fault = `${suspicion.rule} ${suspicion.id}`;
      const sort = `${fault} ${suspicion.doubt}`;
      // What stays on the screen from step to step is one sighting. What goes and comes back may have another cause.
      const isNew = suspicion.step - (lastSeen.get(sort) ?? -2) > 1;
      lastSeen.set(sort, suspicion.step);
      if (isNew) faults.set(fault, [...(faults.get(fault) ?? []), { suspicion, trail }]);
    }
  }
  return [...faults.values()].map((sightings) => {
    const causeOf = ({ suspicion, trail }: Sighting): string =>
      `${trail.screen} ${suspicion.doubt} ${JSON.stringify(trail.steps[suspicion.step]?.action)}`;
    const longestFirst = sightings.toSorted((a, b) => b.suspicion.step - a.suspicion.step);
    return [...new Map(longestFirst.map((one) => [causeOf(one), one])).values()].sort(
      (a, b) => a.suspicion.step - b.suspicion.step,
    );
  });
}
