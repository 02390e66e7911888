// A filter always shows that it was chosen. Does the list, whose rows bear its options as labels, ever follow?
import { EVERYTHING } from '../../../language/words.js';
import { clickOn, pick, targetFor, WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { isModal, isUsable } from '../../record/controls.js';
import { findUsable, shortcutTo } from '../../record/routes.js';
import { maskNumbers, without } from '../../record/text.js';
import { allSteps, routeOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';

const MOST_FILTERS = 4;
const MOST_OPTIONS = 4;
const FEWEST_ROWS = 3;
/** So many buttons after a filter are pressed, as one of them may apply it. */
const MOST_READERS = 3;

export interface Filter {
  /** The list of options, or the button that shows everything. */
  control: Control;
  /** The visit as far as the fullest screen that had it. */
  trail: Trail;
  /** It shows only a prompt, such as "Location", and has "All" for its first option. */
  isUnset: boolean;
}

export interface IdleFilter {
  run: Run;
  /** The step that chose an option, after which `label`, another option, still shows `count` times. */
  step: Step;
  option: string;
  label: string;
  count: number;
}

export function filtersIn(exploration: Exploration): Filter[] {
  const fullest = new Map<string, Filter & { size: number }>();
  const opensOnAll = new Set(allSteps(exploration).flatMap(pickerOfAll));
  for (const trail of exploration.trails) {
    for (const [index, { view }] of trail.steps.entries()) {
      if (isModal(view)) continue;
      for (const control of view.controls) {
        const isUnset = control.picker === 'empty' && opensOnAll.has(control.key);
        if (choicesOf({ control, isUnset }, view).length < 2) continue;
        const id = `${control.key} ${maskNumbers(control.name)}`;
        if (view.texts.length <= (fullest.get(id)?.size ?? 0)) continue;
        const steps = trail.steps.slice(0, index + 1);
        fullest.set(id, { control, isUnset, trail: { ...trail, steps }, size: view.texts.length });
      }
    }
  }
  return [...fullest.values()].slice(0, MOST_FILTERS);
}

/** The key of the list that a step opened, if that begins with "All". */
function pickerOfAll({ control, view }: Step): string[] {
  const first = view.controls.find((one) => one.role === 'option' && isUsable(one));
  return control?.picker && first && EVERYTHING.test(first.name) ? [control.key] : [];
}

/** Undefined if the filter works, or if no rows were seen that it should have hidden. */
export async function tryFilter(
  { control, isUnset, trail: { screen, seed, steps } }: Filter,
  lab: Lab,
): Promise<IdleFilter | undefined> {
  // The short way clears most filters. Only the fullest screen can convict one.
  const whole = routeOf(steps);
  for (const actions of [shortcutTo(steps, control.key), whole]) {
    const run = await Run.start(lab, { screen, seed, actions });
    // A toast that goes must not be taken for a row.
    if (run.last.view.timers && actions === whole) await run.do(WAIT_FOR_CALM);
    const [{ plan }, { view }] = [run, run.last];
    const found = findUsable(view, control.key);
    if (!found || maskNumbers(found.name) !== maskNumbers(control.name) || run.isOver) continue;
    const chosen = new Map<string, Step>();
    const ownTexts = view.texts.filter((text) => EVERYTHING.test(text) || (isUnset && text === found.name));
    const isSame = (one: View, other: View): boolean => {
      const [mine, theirs] = [one, other].map(({ texts }) => texts.filter((text) => !ownTexts.includes(text)).join());
      return mine === theirs && one.drawing === other.drawing;
    };
    for (const choice of choicesOf({ control: found, isUnset }, view)) {
      const [option, step] = (await choose(run, choice)) ?? [];
      if (!option || !step) return undefined;
      ownTexts.push(option);
      if (!isSame(run.last.view, view)) return undefined;
      chosen.set(option, step);
    }
    const proof = labelsLeft(chosen, view);
    if (!proof || (actions !== whole && view.texts.length < (steps.at(-1) as Step).view.texts.length)) continue;

    const readers = readersOf(found, view);
    const withFilter = await run.do(...readers);
    const unfiltered = (await lab.replay({ ...plan, actions: [...plan.actions, ...readers] })).steps.slice(
      plan.actions.length + 1,
    );
    const isUnread = withFilter.every((step, at) => unfiltered[at] && isSame(step.view, unfiltered[at].view));
    return isUnread ? { run, ...proof } : undefined;
  }
  return undefined;
}

/** The ways to choose each option but "All", if this is a filter that shows everything. */
export function choicesOf({ control, isUnset }: Omit<Filter, 'trail'>, { controls }: View): Action[][] {
  const { field, name, picker } = control;
  if (!isUsable(control) || !(isUnset || EVERYTHING.test(field?.value ?? name)) || control.kind === 'text') return [];
  const target = targetFor(control);
  if (field) {
    const others = (field.options ?? []).filter((option) => option !== field.value).slice(0, MOST_OPTIONS);
    return others.map((option) => [{ kind: 'choose', target, option }]);
  }
  if (picker) return Array.from({ length: MOST_OPTIONS }, (_, place) => pick(control, place + 1));
  const following = controls.slice(controls.indexOf(control) + 1).slice(0, MOST_OPTIONS);
  const options = following.filter(({ family, role }) => family === following[0]?.family && role === control.role);
  return options.map((option) => [clickOn(option)]);
}

/** Makes one of those choices. Returns the option's name, and the step that chose it. */
export async function choose(run: Run, choice: Action[]): Promise<[string, Step] | undefined> {
  const [first, second] = await run.do(...choice);
  const step = second ?? first;
  const option = step?.action.kind === 'choose' ? step.action.option : step?.control?.name;
  return step?.done && option && !run.isOver ? [option, step] : undefined;
}

/** Whether a text of a row is the name of an option, as "Projector" is of "Projectors (2)". */
export function isLabelOf(option: string, text: string): boolean {
  const plain = (one: string): string => one.toLowerCase().replace(/^\P{L}+|s?\P{L}*$/gu, '');
  return plain(text) !== '' && plain(text) === plain(option);
}

/** A summary names each option once. Rows name one of them several times. */
function labelsLeft(chosen: Map<string, Step>, { texts, controls }: View): Omit<IdleFilter, 'run'> | undefined {
  const labels = without(
    texts,
    controls.flatMap(({ name, field }) => (field ? [] : name)),
  );
  const shown = [...chosen.keys()]
    .map((option) => ({ option, found: labels.filter((label) => isLabelOf(option, label)) }))
    .filter(({ found }) => found.length > 0)
    .sort((a, b) => b.found.length - a.found.length);
  const [label, repeat] = shown[0]?.found ?? [];
  const option = [...chosen.keys()].find((other) => other !== shown[0]?.option && !EVERYTHING.test(other));
  const hasRows =
    shown.flatMap(({ found }) => found).length >= FEWEST_ROWS ||
    controls.some(({ sort }) => controls.filter((other) => other.sort === sort).length >= FEWEST_ROWS);
  if (!label || !repeat || !option || !hasRows) return undefined;
  return { step: chosen.get(option) as Step, option, label, count: texts.filter((text) => text === label).length };
}

export function readersOf(filter: Control, { controls }: View): Action[] {
  const after = controls.slice(controls.indexOf(filter) + 1);
  const options = filter.field || filter.picker ? undefined : after[0]?.family;
  const buttons = after.filter(
    (one) => one.kind === 'button' && isUsable(one) && !one.picker && one.family !== options,
  );
  return buttons.slice(0, MOST_READERS).map((button) => clickOn(button));
}
