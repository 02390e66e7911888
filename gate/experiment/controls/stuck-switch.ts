// A control that takes the opposite name, as Lock becomes Unlock, must give it up when it is used again.
import { areOpposites, startsOrHalts } from '../../../language/opposites.js';
import { clickOn } from '../../record/action.js';
import { isUsable, labelOf } from '../../record/controls.js';
import { maskNumbers } from '../../record/text.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { calm } from '../forms/entering.js';
import { repeatMove, type Lab } from '../lab.js';
import { lacksData } from './open-questions.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, usesByControl, type Use } from './uses.js';

const MOST_SWITCHES = 4;
const LONGEST_WAY = 16;

export const oneWaySwitches = trying(unreturnedSwitches, staysTurned);

/** The uses that turned a button round, where nothing was seen to turn it back. */
function unreturnedSwitches(exploration: Exploration): Use[] {
  const turnsBack = ({ trail, index, step, control }: Use): boolean =>
    countLike(control, step.view) < countLike(control, (trail.steps[index - 1] as Step).view);
  return firstUses(exploration, ({ trail, index }) => {
    const other = otherSideAt(trail.steps, index);
    if (!other) return false;
    // Both sides of a button that has only an icon bear one key.
    const uses = usesByControl(exploration).get(other.key) ?? [];
    return !uses.some((use) => labelOf(use.control) === labelOf(other) && turnsBack(use));
  }).slice(0, MOST_SWITCHES);
}

/** Whatever else it does, such as a sound or a second timer. */
async function staysTurned({ trail, index, control }: Use, lab: Lab): Promise<Failure | undefined> {
  const run = await repeatMove(lab, trail, index, ({ changed }) => changed, { longest: LONGEST_WAY });
  const other = run && otherSideAt(run.trail.steps, run.trail.steps.length - 1);
  if (!run || !other) return undefined;
  const turned = run.last;
  const since = await run.do(clickOn(other), clickOn(other));
  await calm(run);
  const isAsTurned = ({ view }: Step): boolean =>
    [control, other].every((side) => countLike(side, view) === countLike(side, turned.view));
  const isUsed = since.every((step) => step.done && !step.obstruction && step.control?.key === other.key);
  // Once all has halted, "Paused" is no reason to go on offering Pause.
  const hasHalted = startsOrHalts(labelOf(other)) && turned.view.timers !== 0 && since[0]?.view.timers === 0;
  const hasAnswered = hasHalted ? answers(since.slice(1), (since[0] as Step).view) : answers(since, turned.view);
  if (run.isOver || !isUsed || ![...since, run.last].every(isAsTurned) || hasAnswered) return undefined;
  const { steps } = run.trail;
  if (notesOf(steps, 'missing-device').length > 0) return [run, { fault: 'side', step: since[0], doubt: 'device' }];
  // A player that has been told to halt may wait for word from a recording or a voice that does not play here.
  const effects = notesOf(since, 'effect').flatMap(({ what, background }) => (background ? [] : what));
  const isPlayer =
    startsOrHalts(labelOf(other)) && effects.some((what) => /sound|message/.test(what)) && !effects.includes('tone');
  return [
    run,
    { fault: 'side', step: since[0], doubt: isPlayer || lacksData([turned, ...since]) ? 'state' : undefined },
  ];
}

/** The button that a click has put in its own place, under the opposite name. */
function otherSideAt(steps: readonly Step[], index: number): Control | undefined {
  const [before, { control, action, view, loaded }] = [steps[index - 1]?.view, steps[index] as Step];
  if (!before || !control || !isButton(control) || action.kind !== 'click' || loaded || view.url !== before.url) return;
  const at = before.controls.findIndex(({ key, place }) => key === control.key && place === control.place);
  const candidates = view.controls.filter(
    (one, place) => place === at || (one.family === control.family && one.place === control.place),
  );
  const hasGone = countLike(control, view) < countLike(control, before);
  return candidates.find(
    (one) => hasGone && isButton(one) && isUsable(one) && areOpposites(labelOf(control), labelOf(one)),
  );
}

/** A box is named by all its text, so only one word can stand for a side of it. */
function isButton({ role, kind, wiring, name }: Control): boolean {
  return role === 'button' || (kind === 'box' && wiring === 'own' && !/\p{L}\s+\p{L}/u.test(name));
}

function countLike(control: Control, { controls }: View): number {
  return controls.filter((one) => labelOf(one) === labelOf(control) && isUsable(one)).length;
}

/** The page asks something, or says why not. */
function answers(steps: readonly Step[], before: View): boolean {
  const known = new Set(before.texts.map(maskNumbers));
  const isNews = (text: string): boolean => /\p{L}{2}/u.test(text) && !known.has(maskNumbers(text));
  return notesOf(steps, 'dialog').length > 0 || steps.some(({ texts, errors }) => errors[0] ?? texts.some(isNews));
}

/** A link or a form had turned its name into the opposite, and now it only loads the very same page. */
export function isStuckSwitch(steps: readonly Step[], { trails }: Exploration): boolean {
  const [before, step] = steps.slice(-2);
  if (!before || !step?.control || !loadsByClick(step) || step.view.url !== before.view.url) return false;
  const { name, family, place } = step.control;
  const turnedIt = (use: Step): boolean =>
    use.control?.family === family &&
    use.control.place === place &&
    loadsByClick(use) &&
    use.view.url === step.view.url &&
    areOpposites(use.control.name, name) &&
    !use.view.controls.some((other) => other.name === use.control?.name);
  return (
    contentOf(before.view).join() === contentOf(step.view).join() && trails.some((one) => one.steps.some(turnedIt))
  );
}

function loadsByClick({ action, loaded, requests }: Step): boolean {
  return action.kind === 'click' && loaded && requests.every(({ method }) => method === 'GET');
}
