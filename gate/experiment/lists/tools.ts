// The controls that work on a list, as the exploration shows them.
import * as words from '../../../language/lists.js';
import { pick, targetFor, type Action } from '../../record/action.js';
import { findUsable, pageOf } from '../../record/routes.js';
import { listsIn, rowOf, rowsGone } from '../../record/rows.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import { isTickable, isUsable, type Control, type View } from '../../record/view.js';
import { choicesOf, filtersIn } from '../filters.js';
import { isSearch } from '../forms/submissions.js';

export interface Tool {
  kind: 'search' | 'filter' | 'sort' | 'edit' | 'tick' | 'remove';
  /** The control on the list's screen, and a visit that ends on that screen. */
  control: Control;
  trail: Trail;
  /** For a sort or a filter, the options that it offers. */
  options: Option[];
  /** For a filter, what shows everything again. For a row's control, the item to take in the menu that it opens. */
  then: Action[];
}

export interface Option {
  label: string;
  actions: Action[];
}

const ORDER: Tool['kind'][] = ['search', 'filter', 'sort', 'edit', 'tick', 'remove'];
const MOST_OF_A_KIND = 3;

const click = (control: Control): Action => ({ kind: 'click', target: targetFor(control) });

export function pageOfTool({ trail }: Tool): string {
  return pageOf((trail.steps.at(-1) as Step).view);
}

/** Page by page, and on each the ones that leave the list as it was come first. */
export function toolsIn(exploration: Exploration): Tool[] {
  const tools = new Map<string, Tool>();
  for (const tool of [...filtersAsTools(exploration), ...exploration.trails.flatMap(toolsOn)]) {
    const { kind, control } = tool;
    const id = `${kind} ${/search|filter|sort/.test(kind) ? control.key : `${control.family} ${control.sort}`} ${pageOfTool(tool)}`;
    const known = tools.get(id) ?? tool;
    const options = [...known.options, ...tool.options];
    tools.set(id, {
      ...(tool.trail.steps.length < known.trail.steps.length ? tool : known),
      options: options.filter((one) => options.find(({ label }) => label === one.label) === one),
    });
  }
  const chosen = ORDER.flatMap((kind) =>
    [...tools.values()].filter((one) => one.kind === kind).slice(0, MOST_OF_A_KIND),
  );
  const pages = chosen.map(pageOfTool);
  return chosen.sort((a, b) => pages.indexOf(pageOfTool(a)) - pages.indexOf(pageOfTool(b)));
}

function filtersAsTools(exploration: Exploration): Tool[] {
  return filtersIn(exploration).map(({ control, trail }) => {
    const choices = choicesOf(control, (trail.steps.at(-1) as Step).view);
    const option = control.field?.value;
    const all: Action[] = option ? [{ kind: 'choose', target: targetFor(control), option }] : [click(control)];
    const options = choices.map((actions, place) => ({ label: String(place), actions }));
    return { kind: 'filter', control, trail, options, then: control.picker ? pick(control, 0) : all };
  });
}

function toolsOn(trail: Trail): Tool[] {
  const { steps } = trail;
  return steps.flatMap((step, index): Tool[] => {
    const { control, view, done } = step;
    const before = steps[index - 1]?.view;
    if (!before || !control || !done) return [];
    // An item of a menu stands for the control that opened it.
    const opening = steps[index - 1] as Step;
    const isItem = /^(option|menuitem)/.test(control.role) && opening.control && steps[index - 2];
    const [owner, home] = isItem ? [opening.control as Control, index - 2] : [control, index - 1];
    const from = (steps[home] as Step).view;
    const tool = (kind: Tool['kind'], more?: Partial<Tool>): Tool[] => [
      { kind, control: owner, trail: { ...trail, steps: steps.slice(0, home + 1) }, options: [], then: [], ...more },
    ];
    if (isSearch(control)) return tool('search');
    if (step.action.kind !== 'click' && step.action.kind !== 'choose' && step.action.kind !== 'double-click') return [];

    const place = rowOf(owner, from);
    const isOneARow = place && place.row.controls.filter(({ family }) => family === owner.family).length <= 4;
    if (isOneARow && owner.kind !== 'link') {
      const then = isItem ? [step.action] : [];
      const later = steps[index + 1];
      const ends = [view, ...(later?.control && !findUsable(before, later.control.key) ? [later.view] : [])];
      const removes = ends.some((end) => pageOf(end) === pageOf(from) && rowsGone(place.list, from, end).length === 1);
      if (isTickable(control)) return tool('tick');
      if (editedIn(from, view).some((text) => place.list.rows.some(({ names }) => names.includes(text))))
        return step.action.kind === 'click' ? tool('edit', { then }) : [];
      if (words.REMOVES.test(control.name) || (removes && !/\p{L}/u.test(control.name)))
        return tool('remove', { then });
    }
    const options = optionsOf(owner, isItem ? before : undefined);
    const isSort =
      isReordered(from, step) || [owner.field?.hint ?? '', ...options.map(({ label }) => label)].some(saysOrder);
    return isSort && !isOneARow ? tool('sort', { options }) : [];
  });
}

function saysOrder(label: string): boolean {
  return words.SORTS.test(label) && /\p{L}/u.test(label);
}

/** `open` is the view in which its own list of options is open. */
function optionsOf(control: Control, open: View | undefined): Option[] {
  const target = targetFor(control);
  if (control.field)
    return (control.field.options ?? []).map((label) => ({
      label,
      actions: [{ kind: 'choose', target, option: label }],
    }));
  if (!open) return [{ label: control.name, actions: [click(control)] }];
  const items = open.controls.filter((one) => isUsable(one) && /^(option|menuitem)/.test(one.role));
  return items.map((item) => ({ label: item.name, actions: [click(control), click(item)] }));
}

/** The same rows in another order, and not by chance. */
function isReordered(from: View, { view, dice }: Step): boolean {
  const titlesIn = (one: View): string[][] =>
    listsIn(one).flatMap(({ rows }) => (rows.length >= 3 ? [rows.map(({ title }) => title)] : []));
  const isShuffleOf = (one: string[], other: string[]): boolean =>
    one.join() !== other.join() && one.toSorted().join() === other.toSorted().join();
  return dice === undefined && titlesIn(from).some((one) => titlesIn(view).some((other) => isShuffleOf(one, other)));
}

/** The texts that have come into fields. */
export function editedIn(from: View, to: View): string[] {
  const valuesIn = ({ controls }: View): string[] =>
    controls.flatMap((one) => (one.kind === 'text' && !isSearch(one) ? (one.field?.value ?? []) : []));
  const old = valuesIn(from);
  return valuesIn(to).filter((value) => value && !old.includes(value));
}
