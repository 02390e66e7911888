// Finds the controls that work on a list, from what the exploration shows of them.
import { clickOn, targetFor } from '../../record/action.js';
import { isSearch, isTickable, isUsable, saysRemove } from '../../record/controls.js';
import { once } from '../../record/once.js';
import { findUsable, pageOf } from '../../record/routes.js';
import { kinOf, listsIn, looksOf, rowOf, rowsGone } from '../../record/rows.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { choicesOf, filtersIn } from '../controls/filters.js';
import { persists } from '../saving/reload.js';
import {
  isCalledASort,
  isOfRow,
  isReady,
  isReordered,
  pageOfTool,
  rowsEdited,
  saysOrder,
  viewOf,
  type Option,
  type Tool,
} from './tools.js';

const ORDER: Tool['kind'][] = ['search', 'filter', 'sort', 'edit', 'tick', 'change', 'remove'];
const MOST_OF_A_KIND = 2;
const MOST_REMOVERS = 4;

/** A heading gets an arrow once the list is sorted by it. */
const wordsOf = (label: string): string => label.replace(/\s*[▲▼]/, '');

/** Page by page, and on each the ones that leave the list as it was come first. */
export const toolsIn = once(collect);

function collect(exploration: Exploration): Tool[] {
  const tools = new Map<string, Tool>();
  const costOf = (tool: Tool): number => tool.trail.steps.length + (isReady(tool, viewOf(tool)) ? 0 : 1000);
  for (const tool of [
    ...filtersAsTools(exploration),
    ...exploration.trails.flatMap((one) => [...toolsOn(one), ...removersOn(one)]),
  ]) {
    const id = `${tool.kind} ${idOf(tool)}`;
    const known = tools.get(id) ?? tool;
    const options = [...known.options, ...tool.options];
    tools.set(id, {
      ...(costOf(tool) < costOf(known) ? tool : known),
      options: options.filter((one) => options.find(({ label }) => wordsOf(label) === wordsOf(one.label)) === one),
      hasFailed: known.hasFailed === true || tool.hasFailed,
    });
  }
  const rankOf = (tool: Tool): number => costOf(tool) + (tool.isGuessed ? 2000 : 0);
  const cheapest = [...tools.values()].sort((a, b) => rankOf(a) - rankOf(b));
  const chosen = ORDER.flatMap((kind) =>
    cheapest.filter((one) => one.kind === kind).slice(0, kind === 'remove' ? MOST_REMOVERS : MOST_OF_A_KIND),
  );
  const pages = chosen.map(pageOfTool);
  return chosen.sort((a, b) => pages.indexOf(pageOfTool(a)) - pages.indexOf(pageOfTool(b)));
}

function filtersAsTools(exploration: Exploration): Tool[] {
  return filtersIn(exploration).map(({ control, trail, isUnset }) => {
    const choices = choicesOf({ control, isUnset }, (trail.steps.at(-1) as Step).view);
    return {
      kind: 'filter',
      control,
      trail,
      options: choices.map((actions, place) => ({ label: String(place), actions })),
    };
  });
}

/** The search need not have used them. */
function removersOn(trail: Trail): Tool[] {
  const seen = new Set<string>();
  return trail.steps.flatMap(({ view }, index) =>
    view.controls.flatMap((control): Tool[] => {
      const isNew = control.kind === 'button' && isUsable(control) && !seen.has(control.family) && saysRemove(control);
      if (!isNew || !rowOf(control, view, 2)) return [];
      seen.add(control.family);
      return [{ kind: 'remove', control, trail: { ...trail, steps: trail.steps.slice(0, index + 1) }, options: [] }];
    }),
  );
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
      { kind, control: owner, trail: { ...trail, steps: steps.slice(0, home + 1) }, options: [], ...more },
    ];
    if (isSearch(control)) {
      // A filter may have hidden every row by then.
      const full = steps.slice(0, index).findIndex((one) => findUsable(one.view, control.key));
      return pageOf(view) === pageOf(from)
        ? [...tool('search'), ...tool('search', { trail: { ...trail, steps: steps.slice(0, full + 1) } })]
        : [];
    }
    if (step.action.kind !== 'click' && step.action.kind !== 'choose' && step.action.kind !== 'double-click') return [];

    const place = rowOf(owner, from);
    const isOneARow = place && place.row.controls.filter(({ family }) => family === owner.family).length <= 4;
    if (isOneARow && owner.kind !== 'link') {
      const item = isItem ? control.name : undefined;
      const later = steps[index + 1];
      const ends = [view, ...(later?.control && !findUsable(before, later.control.key) ? [later.view] : [])];
      const removes = ends.some((end) => pageOf(end) === pageOf(from) && rowsGone(place.list, from, end).length === 1);
      const isIcon =
        control.kind === 'button' &&
        !place.row.texts.some((text) => /\p{L}/u.test(text) && control.name.startsWith(text));
      if (isTickable(control)) return tool('tick');
      if (rowsEdited(place.list, from, view).length > 0)
        return step.action.kind === 'click' ? tool('edit', { item }) : [];
      if (saysRemove(control) || (removes && isIcon))
        return tool('remove', { item, hasFailed: !removes, isGuessed: !saysRemove(control) });
      const now = listsIn(view)
        .flatMap(({ rows }) => rows)
        .find(({ title }) => title === place.row.title);
      if (persists(step) && now && looksOf(now) === looksOf(place.row))
        return tool('change', { item, hasFailed: true });
    }
    const options = optionsOf(owner, isItem ? before : undefined);
    const isSort =
      isReordered(from, step) || isCalledASort(owner, from) || options.some(({ label }) => saysOrder(label));
    return isSort && !(isOneARow && place.list.rows.length > 1) ? tool('sort', { options }) : [];
  });
}

/** Buttons that each choose an order are the options of one tool. */
function idOf(tool: Tool): string {
  const { kind, control, options } = tool;
  if (kind === 'sort' && !control.field && options[0]?.actions.length === 1) return pageOfTool(tool);
  return isOfRow(tool) ? `${kinOf(control)} ${control.icon}` : control.key;
}

/** `open` is the view in which its own list of options is open. */
function optionsOf(control: Control, open: View | undefined): Option[] {
  const target = targetFor(control);
  if (control.field)
    return (control.field.options ?? []).map((label) => ({
      label,
      actions: [{ kind: 'choose', target, option: label }],
    }));
  // A click on a list only opens it, whatever order it is named after.
  if (!open) return control.picker ? [] : [{ label: control.name, actions: [clickOn(control)] }];
  const items = open.controls.filter((one) => isUsable(one) && /^(option|menuitem)/.test(one.role));
  return items.map((item) => ({ label: item.name, actions: [clickOn(control), clickOn(item)] }));
}
