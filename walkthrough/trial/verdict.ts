// From all that the browser did and saw to the status of one lead.
import type { Lab } from '../../gate/experiment/lab.js';
import { describeElement } from '../../gate/record/describe.js';
import { unverified, type Trial } from '../lead.js';
import { claimsOn } from './belonging.js';
import { layoutAfter } from './driver.js';
import type { Sighting } from './fault.js';
import { hindranceIn, type Scene } from './faults.js';
import { reproduce } from './reproduce.js';
import type { Subject } from './subject.js';
import type { Use } from './uses.js';

const MOST_REPLAYS = 3;

export interface Evidence extends Scene {
  uses: Use[];
  sightings: Sighting[];
}

/** The sighting that confirms the lead, or else its status. */
export async function judge(subject: Subject, lab: Lab, evidence: Evidence): Promise<Sighting | Trial> {
  const claims = claimsOn(subject, evidence);
  const sortOf = ({ fault, use }: Sighting): string => `${fault.rule} ${fault.id} ${use.who}`;
  const firsts = new Map(claims.toReversed().map((claim) => [sortOf(claim), claim]));
  const distinct = claims.filter((claim) => firsts.get(sortOf(claim)) === claim);
  const isWorthAReplay = ({ fault, use }: Sighting): boolean =>
    !fault.doubt ||
    (!hindranceIn(use.steps, evidence) &&
      fault.doubt.en === hindranceIn(use.trail.steps.slice(1, use.index), evidence)?.en);
  const open = new Set(distinct);
  for (const claim of distinct.filter(isWorthAReplay).slice(0, MOST_REPLAYS)) {
    const shown = await reproduce(claim, subject, lab, evidence);
    if (typeof shown === 'object') return shown;
    if (shown === 'cleared') open.delete(claim);
  }
  const [unsettled] = open;
  if (unsettled) {
    const doubt = unsettled.fault.doubt?.en ?? 'a fault that showed once did not show again on a fresh page';
    return unverified(`It could not be shown, as ${doubt}.`);
  }
  // Its words name no kind of fault, so one that its control has may yet be the one that it means.
  const other = evidence.sightings.find(
    (one) => subject.reached.some(({ who }) => who === one.use.who) && !one.fault.doubt && !firsts.has(sortOf(one)),
  );
  if (other && subject.complaints.length === 0)
    return unverified(`The browser saw a fault there, but cannot tell if it is this one. ${other.fault.message.en}`);
  return withoutFault(subject, evidence);
}

/** Seeing no fault refutes a lead only if the browser got to the place, and could have seen one. */
function withoutFault(subject: Subject, evidence: Evidence): Trial {
  const { reached, controls, cited, complaints, hasRun } = subject;
  const hindrance = evidence.uses
    .filter(({ who }) => controls.has(who) && subject.by !== 'persona')
    .map(({ steps }) => hindranceIn(steps, evidence))
    .find(Boolean);
  if (hindrance) return unverified(`It could not be tried, as ${hindrance.en}.`);
  if (subject.missesItems) return unverified('What the cited code draws is no control, so nothing clicked it.');
  if (complaints.includes('cut') && cited.shortens)
    return unverified('The browser saw no text that it knew to be longer.');

  const element = reached.find(({ step }) => step.element)?.step.element;
  if (reached.length > 0) {
    const what = element ? describeElement(element) : 'the keyboard';
    const hadEffect = ({ step }: Use): boolean =>
      step.changed || step.texts.length + step.notes.length + step.requests.length > 0 || step.view.hasOpaqueParts;
    return reached.some(hadEffect) || !complaints.includes('dead')
      ? notReproduced(`The browser used ${what}, and saw no such fault.`)
      : unverified(`The browser used ${what} with no effect, but it may wait for a state that was not reached.`);
  }
  const shown = cited.selectors.find((selector) =>
    evidence.uses.some(({ steps }) => steps.some((step) => layoutAfter(step).showing.includes(selector))),
  );
  return shown && hasRun && (cited.styles.length > 0 || complaints.some((kind) => kind === 'cut' || kind === 'value'))
    ? notReproduced(`The browser saw ${shown} with its text, and no such fault.`)
    : unverified('Nothing that the browser did reached the cited code.');
}

const notReproduced = (reason: string): Trial => ({ status: 'not-reproduced', reason });
