// From the record of a page to the few findings that a person is told. It holds no page: all replays go through a lab.
import type { GateSettings } from '../../config/gate-settings.js';
import { say } from '../../language/say.js';
import { whileThereIsTime } from '../driver/deadline.js';
import type { Lab } from '../experiment/lab.js';
import { SCREENS } from '../record/trail.js';
import { severityOf, sightingsIn } from '../rules/shared/registry.js';
import type { Sighting } from '../rules/shared/rule.js';
import { confirm } from './confirm.js';
import type { Investigation } from './investigate.js';
import { limitsOf } from './limits.js';

const SHORTENED_ERRORS = 2;
/** A fault that does not show again by its shortest way is tried by so many ways in all. */
const WAYS = 3;
const MOST_FAILED_REPLAYS = 24;
const MOST_WARNINGS_OF_A_RULE = 5;

export interface Judgement {
  errors: Sighting[];
  warnings: Sighting[];
}

export async function judge(
  { exploration, proofs }: Investigation,
  lab: Lab,
  settings: GateSettings,
): Promise<Judgement> {
  const { errors, warnings }: Judgement = { errors: [], warnings: [] };
  const countOf = (sightings: Sighting[], { rule }: Sighting): number =>
    sightings.filter((other) => other.rule === rule).length;
  const seen = exploration.trails.flatMap((trail) => firstOfEachSpell(sightingsIn(trail, exploration, settings)));
  const most = limitsOf(settings);
  let failedReplays = 0;

  for (const sightings of groupByFault([...seen, ...proofs])) {
    const grave = sightings.filter((sighting) => severityOf(sighting, settings) === 'error');
    const [first = sightings[0]] = grave;
    if (!first || (grave.length > 0 && (errors.length >= most.errors || countOf(errors, first) >= most.of(first.rule))))
      continue;

    let confirmed = grave.find((one) => proofs.includes(one));
    let doubt = first.suspicion.doubt;
    // However many replays have failed, a page is not passed while a fault has had none.
    const ways = failedReplays < MOST_FAILED_REPLAYS ? WAYS : Number(errors.length === 0);
    for (const one of grave.slice(0, ways)) {
      if (confirmed) break;
      const shorten = errors.length < SHORTENED_ERRORS;
      const replayed = await whileThereIsTime(
        confirm(one, { exploration, lab, settings, shorten }).then((shown) => ({ shown })),
      );
      // With no time left, what was plainly seen stands. What needed a second look does not.
      confirmed = replayed ? replayed.shown : one.suspicion.followUp ? undefined : one;
      doubt = replayed ? say.findings.notAgain : say.findings.notReplayed;
      if (!confirmed) failedReplays++;
    }
    if (grave.length > 0) doubt ??= say.findings.notReplayed;
    if (confirmed) errors.push(confirmed);
    else if (
      countOf(warnings, first) < MOST_WARNINGS_OF_A_RULE &&
      !(doubt === say.findings.notAgain && first.suspicion.tentative)
    )
      warnings.push({ ...first, suspicion: { ...first.suspicion, doubt } });
  }
  for (const sighting of [...errors, ...warnings]) await addWidths(sighting, lab);
  return { errors, warnings };
}

async function addWidths(sighting: Sighting, lab: Lab): Promise<void> {
  const { rule, suspicion, trail } = sighting;
  if (!rule.measure || suspicion.widths) return;
  const { width } = SCREENS[trail.screen];
  sighting.suspicion = {
    ...suspicion,
    widths: (await whileThereIsTime(rule.measure(sighting, lab))) ?? [width, width],
  };
}

/** What stays on the screen from step to step is one sighting. What goes and comes back may have another cause. */
function firstOfEachSpell(sightings: Sighting[]): Sighting[] {
  const lastSeen = new Map<string, number>();
  return sightings.filter(({ rule, suspicion: { id, doubt, step } }) => {
    const sort = `${rule.name} ${id} ${doubt?.en}`;
    const isNew = step - (lastSeen.get(sort) ?? -2) > 1;
    lastSeen.set(sort, step);
    return isNew;
  });
}

/** For each fault, one sighting for each action that brings it about, the shortest way first. */
function groupByFault(all: Sighting[]): Sighting[][] {
  const faults = new Map<string, Map<string, Sighting>>();
  for (const sighting of all.toSorted((a, b) => a.rule.rank - b.rule.rank || a.suspicion.step - b.suspicion.step)) {
    const { rule, suspicion, trail } = sighting;
    const causes = faults.get(`${rule.name} ${suspicion.id}`) ?? new Map<string, Sighting>();
    const cause = `${trail.screen} ${suspicion.doubt?.en} ${JSON.stringify(trail.steps[suspicion.step]?.action)}`;
    faults.set(`${rule.name} ${suspicion.id}`, causes.has(cause) ? causes : causes.set(cause, sighting));
  }
  return [...faults.values()].map((causes) => [...causes.values()]);
}
