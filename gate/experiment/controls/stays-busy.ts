// A button that turns into "Saving…" must turn back, also if its form closes meanwhile.
import { BEGINS, DESTROYS, RESTARTS } from '../../../language/words.js';
import { waitFor, type Action } from '../../record/action.js';
import { findUsable, moveAt } from '../../record/routes.js';
import { maskNumbers, without } from '../../record/text.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import { revisit, withoutMove } from '../sampling.js';
import { LONG_WAIT } from './futures.js';
import { trying, type Failure } from './outcome.js';
import { firstUses, type Use } from './uses.js';

/** A game's own loop may count the work off, frame by frame. */
const MANY_FRAMES = waitFor(10_000, 600);

export const busyButtons = trying(busyUses, staysBusy);

/** The uses after which their button was seen busy: at once, or when it next showed. */
function busyUses(exploration: Exploration): Use[] {
  return firstUses(exploration, (use) => busyIn(use.step.view, use.control) ?? busyReturnOf(use));
}

/** The move with which the button came back busy, after its use had taken it away. */
function busyReturnOf({ trail: { steps }, index, control, worked }: Use): Action[] | undefined {
  if (!worked || control.kind !== 'button') return undefined;
  const left = steps.findIndex(({ view }, at) => at >= index && !busyIn(view, control));
  if (left < 0 || standsIn((steps[left] as Step).view, control)) return undefined;
  const back = steps.findIndex(({ loaded, view }, at) => at > left && (loaded || standsIn(view, control)));
  const step = steps[back];
  return step && !step.loaded && busyIn(step.view, control) ? moveAt(steps, back) : undefined;
}

/** Whether it is busy still, once the page has nothing left to wait for. */
async function staysBusy(use: Use, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { trail, index, control } = use;
  const run = await repeatMove(lab, trail, index, ({ view }) => !!busyIn(view, control) || !standsIn(view, control));
  if (!run) return undefined;
  const [step, first] = [run.last, run.trail.steps.length - 1];
  await run.do(LONG_WAIT);
  const comeback = standsIn(run.last.view, control) ? undefined : busyReturnOf(use);
  const shown = comeback ? (await run.do(...comeback, LONG_WAIT)).at(-2) : step;
  const busy = shown && busyIn(shown.view, control);
  if (!busy || asksForInput(busy, control, exploration)) return undefined;
  const since = run.trail.steps.slice(first);
  // The end of a sound, a worker's answer or a request comes in real time, if it comes at all here.
  const waitsOnTheWorld =
    notesOf(since, 'effect').some(({ what }) => /sound|message|device|window/.test(what)) ||
    notesOf(since, 'missing-device').length > 0 ||
    since.some(({ requests }) => requests.some(({ blocked, type }) => blocked && type !== 'image'));
  if (waitsOnTheWorld || !(await hasComeToRest(run, first, lab)) || !busyIn(run.last.view, control)) return undefined;
  // One that is still resting after a reload is meant to, as with one go a day.
  if ((await revisit(run, first)).some(({ view }) => busyIn(view, control))) return undefined;
  const doubt = BEGINS.test(control.name) ? 'state' : undefined;
  return [run, { fault: 'busy', step, shown, busyName: busy.name, doubt }];
}

/** "Pick an answer…" is there from the start, or gives way at once to a choice or an entry. */
function asksForInput(busy: Control, used: Control, { trails }: Exploration): boolean {
  const shows = (step?: Step): boolean => !!step?.view.controls.some(({ name }) => name === busy.name);
  const endsIt = (step: Step, before?: Step): boolean =>
    !!step.control &&
    !(step.loaded || DESTROYS.test(step.control.name) || RESTARTS.test(step.control.name)) &&
    before?.view.timers === 0 &&
    shows(before) &&
    !shows(step) &&
    !!findUsable(step.view, used.key) &&
    step.view.url === before.view.url;
  return trails.some(({ steps }) => shows(steps[0]) || steps.some((step, at) => endsIt(step, steps[at - 1])));
}

/** No timer is left; or only those that always run, and they change no more than they do without the use. */
async function hasComeToRest(run: Run, first: number, lab: Lab): Promise<boolean> {
  const before = run.trail.steps[first - 1] as Step;
  const { timers } = run.last.view;
  if (run.isOver || timers === 0) return !run.isOver;
  if (timers !== before.view.timers) return false;
  await run.do(MANY_FRAMES);
  if (run.isOver) return false;
  const changes = lastChangesIn(run.trail.steps);
  if (changes.length === 0) return true;
  const unused = await withoutMove(run, first, lab);
  return changes.every((change) => lastChangesIn(unused).includes(change));
}

function lastChangesIn(steps: readonly Step[]): string[] {
  const [earlier = [], later = []] = steps.slice(-2).map(({ view }) => view.texts);
  return without(later, earlier).map(maskNumbers);
}

function standsIn({ controls }: View, { family, place }: Control): boolean {
  return controls.some((one) => one.family === family && one.place === place);
}

/** The button in its place, if that is disabled and busy. */
function busyIn({ controls }: View, used: Control): Control | undefined {
  // An answer of a quiz may end in dots of its own.
  const isOwnWording = (name: string): boolean => name === used.name && /(\.\.\.|…)$/.test(name);
  return controls.find(
    ({ busy, family, place, name }) => busy && family === used.family && place === used.place && !isOwnWording(name),
  );
}
