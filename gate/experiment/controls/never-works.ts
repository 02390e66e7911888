// A control that has shown no effect: is there any state in which the page differs with it and without it?
import { BEGINS, UNDOES } from '../../../language/words.js';
import { clickOn, type Action } from '../../record/action.js';
import { isTickable, isUnheard, isUsable, peersOf } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { FULL_REACH, LOOK_ON, lookForEffect } from './futures.js';
import { restsInOneState } from './in-force.js';
import { repeatMove, type Lab, type Run } from '../lab.js';
import { isOffered, standsForEnter } from './offers.js';
import { doubtByCode, doubtByLooks } from './open-questions.js';
import type { Outcome } from './outcome.js';
import { hasAnotherJob, mattersWithStorage, mattersWithUntidyText, readsFields } from './other-states.js';
import { hadEffect } from '../known-moves.js';
import { endsAnEdit, isStill, isUnproven } from './incidental.js';
import { onlyRaisesNotice, withoutRoutine } from './routine.js';
import { isTwoWay, mayDrawOnlyOnce } from './second-uses.js';
import { itemsOf, openerOf, renamingOf, useAgain, usesByControl, usesOf, type Use } from './uses.js';
import { runsCode } from './works-once.js';
import { compareWithout, type Comparison } from './without.js';

/** How far it is looked for a state in which a control matters. One that nothing hears needs less. */
const REACH = { heard: { ...FULL_REACH, reloads: true }, unheard: { moves: 2, trips: 0 } };
/** Reset has work to do only after a few other moves, so its steps show those. */
const MOVES_BEFORE_AN_UNDO = 3;
const TRACED_USES = 5;
const MOST_RECHECKS = 2;

/** A closer look at the use that ends a run may show an effect that the search did not see. */
export async function hasEffectAfterAll(run: Run, lab: Lab, exploration: Exploration): Promise<boolean> {
  const { steps } = run.trail;
  const { control } = run.last;
  if (!control || !hadEffect(withoutRoutine(run.last, exploration))) return !control;
  if (!isUnproven(run.last, steps.at(-2) as Step)) return true;
  return (await compareWithout(run, control, steps.length - 1, lab)).differs;
}

/** Whether one of the uses that seemed to work, beside this quiet one, holds up on a fresh page. */
export async function workedElsewhere({ control, page }: Use, lab: Lab, exploration: Exploration): Promise<boolean> {
  const uses = usesByControl(exploration).get(control.key) ?? [];
  const edits = uses.filter(
    (use) => use.worked && use.page === page && endsAnEdit(use.step, use.trail.steps[use.index - 1] as Step),
  );
  for (const { trail, index } of edits.slice(0, MOST_RECHECKS)) {
    const run = await repeatMove(lab, trail, index, hadEffect);
    if (!run || (await hasEffectAfterAll(run, lab, exploration))) return true;
  }
  return false;
}

/** `run` ends with a use that did nothing. Undefined if the control matters after all. */
export async function neverWorks(
  use: Use,
  run: Run,
  lab: Lab,
  exploration: Exploration,
  page?: string,
): Promise<Outcome | undefined> {
  // A toast that was showing during the search listens to the whole page. The fresh run has none.
  const control = use.control.wiring === 'ambient' ? (run.last.control ?? use.control) : use.control;
  const [{ plan }, first, { view }] = [run, run.trail.steps.length - 1, run.last];
  const isHeard = !isUnheard(control);
  const opener = openerOf(run.trail.steps, first);
  const reach =
    isHeard && (control.wiring !== 'ambient' || control.native || view.hasOpaqueParts) ? 'heard' : 'unheard';
  const strips = (step: Step): Step => withoutRoutine(step, exploration);
  const compare = (): Promise<Comparison> => compareWithout(run, control, first, lab, { strips });
  const confirm = async (step: Step): Promise<boolean> => {
    const own = strips(step);
    const before = run.trail.steps[run.trail.steps.indexOf(step) - 1] as Step;
    return hadEffect(own) && (isPlainEffect(own, before) || (await compare()).differs);
  };
  const trial = { control, opener, page, confirm, use: useAgain(use), ...REACH[reach] };
  if ((await lookForEffect(run, trial, exploration)) || restsInOneState(control, [run.trail], exploration)) return;
  const { steps } = run.trail;
  const uses = usesOf(control, steps, first);
  // The open tab, where no other could be opened. Pause is marked too once it has become Play, and is no tab.
  const isLoneSwitch = peersOf(control, view).length === 1 && renamingOf(steps, first) !== undefined;
  if (uses.every((step) => step.control?.chosen) && !isTickable(control) && !isLoneSwitch) return;
  // The run without it would lack that notice, and so differ.
  if (uses.some((step) => onlyRaisesNotice(step, exploration))) return { fault: 'stuck', step: uses[0] };
  const { differs, isBlurred, hasTooltip } = await compare();
  if (differs) return (isTwoWay(control) ? switchesOnlyOnce : makesOnlyOnce)(run, control, first, lab);

  const isOnlyWay =
    view.controls.filter(isUsable).every(({ key, role }) => key === control.key || role === 'page') &&
    !(view.listensForKeys || view.hasOpaqueParts || view.takesFiles || run.last.view.timers);
  const missed = notesOf(uses, 'lookup-missed').find(({ selector }) =>
    uses.every((step) => notesOf([step], 'lookup-missed').some((note) => note.selector === selector)),
  )?.selector;
  const hasEntry = ({ view: { controls } }: Step): boolean =>
    controls.some(({ form, field }) => form === control.form && markersIn(field?.value ?? '').length > 0);
  const isDue =
    isOnlyWay ||
    missed !== undefined ||
    isOffered(control, steps, first, opener !== undefined, exploration) ||
    (uses.some(hasEntry) && standsForEnter(control, view, exploration));
  let doubt = doubtByLooks(use, steps, exploration) ?? (isBlurred ? 'blurred' : undefined);
  // Only its tooltip says what it is for, and that may be as Expand all is: right to rest in every state that was tried.
  if (isHeard && hasTooltip && !control.name && !isDue) doubt ??= 'state';
  if (isHeard && !control.idleForm && !doubt) {
    const traced = await trace(run, uses, opener, lab);
    if (!traced[first]?.done) return { fault: 'idle', step: uses[0], doubt: 'state' };
    // Cancel rightly does what Escape does. A question is at fault only if its other answer does the same.
    if (opener && control.role === 'button' && hadEffect(traced.at(-1) as Step)) return;
    doubt = doubtByCode(control, traced, first, isDue, exploration);
    // Tracing is dear, so the later uses are traced only if they may have taken the branch that is left.
    if (doubt === 'state' && !opener && uses.length > TRACED_USES + 1)
      doubt = doubtByCode(control, (await lab.replay({ ...run.plan, traced: true })).steps, first, isDue, exploration);
  }
  if (!doubt && isHeard && !control.field) {
    // React takes what a field holds from its events alone.
    const mayCalculate = control.kind === 'button' && !control.managed && !hasAnotherJob(steps, first, exploration);
    if (mayCalculate && (await readsFields(plan, steps[first] as Step, lab, exploration))) return;
    if (await mattersWithStorage(plan, lab, exploration)) return;
    if (await mattersWithUntidyText(plan, steps[first] as Step, lab, exploration)) return;
  }
  const step = UNDOES.test(control.name) || control.chosen ? (uses[MOVES_BEFORE_AN_UNDO] ?? uses.at(-1)) : uses[0];
  if (opener) return { fault: 'dismisses', step: uses[0], doubt };
  if (control.field || isTickable(control)) return { fault: 'stuck', step, doubt, missed };
  const fault = control.idleForm ? 'reloads' : !isHeard ? 'unheard' : isOnlyWay ? 'onlyWay' : 'idle';
  return { fault, step, doubt, missed };
}

/** What it switches shows only in the frames after it, as on a canvas. Then a second use must show as the first did. */
async function switchesOnlyOnce(run: Run, control: Control, first: number, lab: Lab): Promise<Outcome | undefined> {
  await run.rewind(first);
  if (!(await compareWithout(run, control, first, lab)).differs) return undefined;
  const [second] = await run.do(run.last.action, LOOK_ON);
  const isIdle = second?.done && !(await compareWithout(run, control, first + 1, lab)).differs;
  return isIdle ? { fault: 'once', step: second } : undefined;
}

/** Its first use rolled or set something going, which shows only on a canvas. No later use does, nor anything else. */
async function makesOnlyOnce(run: Run, control: Control, first: number, lab: Lab): Promise<Outcome | undefined> {
  const { steps } = run.trail;
  const [use, ...later] = usesOf(control, steps, first);
  const makes = ({ rolled, loops }: Step): boolean => rolled === true || Boolean(loops?.own);
  if (!use || !makes(use) || later.some(makes) || BEGINS.test(control.name) || control.kind !== 'button') return;
  // While what it began is still going, it is right to rest.
  const hasEnded = ({ loops }: Step): boolean => loops?.all === steps[first - 1]?.loops?.all;
  const idle = later.find((step) => hasEnded(step) && !step.control?.chosen);
  if (!idle || (await compareWithout(run, control, first + 1, lab)).differs) return undefined;
  const mayBeMeant = !use.loops?.own && mayDrawOnlyOnce(use) && (await runsCode(run, idle, lab));
  return { fault: 'once', step: idle, doubt: mayBeMeant ? 'drawn' : undefined };
}

/** The run once more, as far as its first few uses, with the code that ran in each step. */
async function trace({ plan, trail }: Run, uses: Step[], opener: Step | undefined, lab: Lab): Promise<Step[]> {
  const [first, last] = [uses[0] as Step, uses[opener ? 0 : TRACED_USES] ?? (uses.at(-1) as Step)];
  const actions = plan.actions.slice(0, trail.steps.indexOf(last));
  // What another item of the popup runs too is the code of its library.
  const others = opener ? itemsOf(opener.view, first).filter(({ key }) => key !== first.control?.key) : [];
  const other = others.find(({ role }) => role === first.control?.role);
  const more: Action[] = opener && other ? [opener.action, clickOn(other)] : [];
  return (await lab.replay({ ...plan, actions: [...actions, ...more], traced: true })).steps;
}

/**
 * What only goes or changes its looks may follow from the scrolling or the pointing, and a screen that has timers
 * or loads as it scrolls changes at any click. Only the run without the click can tell those from an effect.
 */
function isPlainEffect(step: Step, before: Step): boolean {
  if (endsAnEdit(step, before)) return false;
  return hadEffect({ ...step, response: 'none' }) || (step.texts.length > 0 && isStill(before.view));
}
