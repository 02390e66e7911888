// States that no user's steps led to, and in which a quiet control may matter after all.
import { CALCULATES } from '../../../language/lists.js';
import { areInverses } from '../../../language/opposites.js';
import { RESTARTS, SWAPS, TAKES_BACK } from '../../../language/words.js';
import type { Action } from '../../record/action.js';
import { isModal, isUsable, labelOf, saysRemove } from '../../record/controls.js';
import { arrivalOf } from '../../record/routes.js';
import { allSteps, notesOf, withoutPress, type Exploration, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { differences } from '../compare.js';
import { fill } from '../forms/submissions.js';
import { Run, type Lab, type Plan } from '../lab.js';
import { hadEffect } from '../known-moves.js';
import { withoutRoutine } from './routine.js';
import { usesByControl } from './uses.js';

const MOST_FIELDS = 4;
const MOST_KEYS = 4;
/** No page needs so many buttons side by side that only calculate again. */
const FEWEST_PRESETS = 3;
const UNTIDY_TEXT =
  '  pear  Tree \n\n10 figs,\tcafé\nApple\nApple\n2 <b>“plums”</b> &amp; a%20b 🙂\nhttps://example.com/ 배';

/** The keys that the page looks for in storage, and that nothing was seen to write. */
export function unwrittenKeys(exploration: Exploration): string[] {
  const steps = allSteps(exploration);
  const written = new Set(notesOf(steps, 'store').flatMap(({ key, value }) => (value === null ? [] : key)));
  const missed = notesOf(steps, 'read').filter(({ key, value }) => value === null && !written.has(key));
  return [...new Set(missed.map(({ key }) => key))].slice(0, MOST_KEYS);
}

/** `plan` ends with a use of the control. Tries that use on a page that finds something under those keys. */
export async function mattersWithStorage(plan: Plan, lab: Lab, exploration: Exploration): Promise<boolean> {
  const plants = unwrittenKeys(exploration).map((key): Action => ({ kind: 'plant', key, value: '1' }));
  const actions: Action[] = [...plants, { kind: 'reload' }, ...plan.actions];
  return plants.length > 0 && (await effectAtEnd(actions, plan, lab, exploration)) !== undefined;
}

/** Calculate has nothing to do on a page that calculates as one types. It has, once a field changes unnoticed. */
export async function readsFields(plan: Plan, idle: Step, lab: Lab, exploration: Exploration): Promise<boolean> {
  const entries = idle.view.controls.flatMap(({ key, field }): Action[] => {
    for (const { action, control, done } of field ? allSteps(exploration) : []) {
      const value = action.kind === 'fill' ? action.value : action.kind === 'choose' ? action.option : '';
      if (done && control?.key === key && 'target' in action && action.target && value && value !== field?.value)
        return [{ kind: 'fill', target: action.target, value, unnoticed: true }];
    }
    return [];
  });
  const actions = plan.actions.toSpliced(-1, 0, ...entries.slice(0, MOST_FIELDS));
  const use = entries.length > 0 ? await effectAtEnd(actions, plan, lab, exploration) : undefined;
  // A framework that draws the page again only puts the old values back.
  if (!use || differences([use], [idle]).every((fact) => fact.startsWith('paint'))) return false;
  // A field may be read as it loses the focus.
  const unused = { ...plan, actions: actions.with(-1, withoutPress(use)), compareFrom: actions.length - 1 };
  const { last } = await Run.start(lab, unused);
  return use.view.texts.join() !== last.view.texts.join() || differences([use], [last]).length > 0;
}

/** Any button of a page that draws itself anew after each would pass for Calculate. Some plainly have another job. */
export function hasAnotherJob(steps: readonly Step[], at: number, exploration: Exploration): boolean {
  const { control, view } = steps[at] as Step;
  if (!control || CALCULATES.test(control.name)) return false;
  const label = labelOf(control);
  const hasWorked = ({ key }: Control): boolean =>
    !!usesByControl(exploration)
      .get(key)
      ?.some(({ worked }) => worked);
  const isIdlePeer = (one: Control): boolean => one.family === control.family && !hasWorked(one);
  const startsPresets = (_: Control, at: number): boolean =>
    view.controls.slice(at, at + FEWEST_PRESETS).filter(isIdlePeer).length === FEWEST_PRESETS;
  // Only an entry gives Calculate something to do.
  const offer = arrivalOf(control, steps.slice(0, at), true);
  const isOfferedByPress =
    steps[offer]?.control?.kind === 'button' && steps[offer - 1]?.view.controls.some(({ key }) => key === control.key);
  return (
    (isOfferedByPress && !isModal((steps[offer - 1] as Step).view)) ||
    [SWAPS, TAKES_BACK, RESTARTS].some((words) => words.test(label)) ||
    saysRemove(control) ||
    view.controls.some((one) => areInverses(label, labelOf(one))) ||
    view.controls.some(startsPresets)
  );
}

/** Sort, Trim or Decode has nothing to do on one plain line. */
export async function mattersWithUntidyText(
  plan: Plan,
  { view }: Step,
  lab: Lab,
  exploration: Exploration,
): Promise<boolean> {
  const areas = view.controls.filter((one) => isUsable(one) && /textarea|editable/.test(one.field?.type ?? ''));
  const fills = areas.slice(0, MOST_FIELDS).map((one) => fill(one, UNTIDY_TEXT));
  return (
    fills.length > 0 &&
    (await effectAtEnd(plan.actions.toSpliced(-1, 0, ...fills), plan, lab, exploration)) !== undefined
  );
}

/** The last step, if it had an effect. To choke on what was planted is none. */
async function effectAtEnd(
  actions: Action[],
  { screen, seed }: Plan,
  lab: Lab,
  exploration: Exploration,
): Promise<Step | undefined> {
  const run = await Run.start(lab, { screen, seed, actions, compareFrom: actions.length - 1 });
  return !run.isOver && run.last.done && hadEffect(withoutRoutine({ ...run.last, errors: [] }, exploration))
    ? run.last
    : undefined;
}
