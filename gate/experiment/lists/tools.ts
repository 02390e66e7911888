// The controls that work on a list, as the exploration shows them.
import * as words from '../../../language/lists.js';
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { isSearch, isTickable, isUsable, saysRemove } from '../../record/controls.js';
import { findUsable, pageOf } from '../../record/routes.js';
import { kinOf, listsIn, looksOf, rowOf, rowsGone, valuesOf, type List, type Row } from '../../record/rows.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { choicesOf, filtersIn } from '../filters.js';
import { oncePerExploration } from '../once.js';
import { persists } from '../reload.js';

export interface Tool {
  kind: 'search' | 'filter' | 'sort' | 'edit' | 'tick' | 'change' | 'remove';
  /** The control on the list's screen, and a visit that ends on that screen. */
  control: Control;
  trail: Trail;
  /** For a sort or a filter, the options that it offers. */
  options: Option[];
  /** For a row's control that opens a menu, the name of the item to take. */
  item?: string;
  /** A use of it left its row as it was. */
  hasFailed?: boolean;
  /** A row went, but nothing on it says that it removes. It may as well move the row, or open it. */
  isGuessed?: boolean;
  /** It is to be used after a search, a filter or a sort, which needs more rows. */
  followsArranging?: boolean;
}

export interface Option {
  label: string;
  actions: Action[];
}

const ORDER: Tool['kind'][] = ['search', 'filter', 'sort', 'edit', 'tick', 'change', 'remove'];
const MOST_OF_A_KIND = 2;
const MOST_REMOVERS = 4;
export const FEWEST_ROWS = 3;

/** A heading gets an arrow once the list is sorted by it. */
const wordsOf = (label: string): string => label.replace(/\s*[▲▼]/, '');

export function viewOf({ trail }: Tool): View {
  return (trail.steps.at(-1) as Step).view;
}

export function pageOfTool(tool: Tool): string {
  return pageOf(viewOf(tool));
}

function isOfRow({ kind }: Tool): boolean {
  return kind === 'edit' || kind === 'tick' || kind === 'change' || kind === 'remove';
}

/** Buttons that each choose an order are the options of one tool. */
function idOf(tool: Tool): string {
  const { kind, control, options } = tool;
  if (kind === 'sort' && !control.field && options[0]?.actions.length === 1) return pageOfTool(tool);
  return isOfRow(tool) ? `${kinOf(control)} ${control.icon}` : control.key;
}

/** Whether it can be used in a view, on a list with rows enough. */
export function isReady(tool: Tool, view: View): boolean {
  if (view.hasPopup !== viewOf(tool).hasPopup) return false;
  // Of two rows, Remove can already take the other.
  const takesTwo = tool.kind === 'remove' && !tool.followsArranging;
  if (isOfRow(tool)) return (listOf(tool, view)?.rows.length ?? 0) >= FEWEST_ROWS - Number(takesTwo);
  const fewest = FEWEST_ROWS + Number(tool.kind === 'sort');
  return !!findUsable(view, tool.control.key) && listsIn(view).some(({ rows }) => rows.length >= fewest);
}

/** The list in whose rows a tool stands. */
export function listOf(tool: Tool, view: View): List | undefined {
  const control = view.controls.find((one) => isLike(tool, one));
  const list = control && rowOf(control, view)?.list;
  // The columns of a board are one list to a row's own controls.
  const parts = listsIn(view).filter(({ kind }) => kind === list?.kind);
  const span = [parts[0]?.span[0] ?? 0, parts.at(-1)?.span[1] ?? 0] as const;
  return (
    list && {
      ...list,
      span,
      rows: parts.flatMap(({ rows }) => rows),
      size: parts.reduce((all, { size }) => all + size, 0),
    }
  );
}

/** The second row that has the tool, since the first and the last are where a wrong index often points. */
export function rowFor(tool: Tool, rows: readonly Row[] = []): Row | undefined {
  const [first, second] = rows.filter(({ controls }) => controls.some((one) => isLike(tool, one)));
  return second ?? first;
}

/** Buttons of one family are told apart by their first word. The rest may name their row. */
export function isLike({ control }: Tool, other: Control): boolean {
  const verbOf = ({ name }: Control): string => name.split(/\s/)[0] ?? '';
  const isSame =
    other.key === control.key || other.kind === 'toggle' || (other.name !== '' && verbOf(other) === verbOf(control));
  return isUsable(other) && kinOf(other) === kinOf(control) && isSame;
}

/** Page by page, and on each the ones that leave the list as it was come first. */
export const toolsIn = oncePerExploration(collect);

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

/** A list of the page's own making is named by its value. What it is for stands before that. */
export function isCalledASort({ field, picker, name }: Control, { texts }: View): boolean {
  return picker ? texts.some((text, at) => texts[at + 1] === name && saysOrder(text)) : saysOrder(field?.hint ?? '');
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
  // A click on a list only opens it, whatever order it is named after.
  if (!open) return control.picker ? [] : [{ label: control.name, actions: [clickOn(control)] }];
  const items = open.controls.filter((one) => isUsable(one) && /^(option|menuitem)/.test(one.role));
  return items.map((item) => ({ label: item.name, actions: [clickOn(control), clickOn(item)] }));
}

/** The same rows in another order, and not by chance. */
export function isReordered(from: View, { view, dice }: Step): boolean {
  const titlesIn = (one: View): string[][] =>
    listsIn(one).flatMap(({ rows }) => (rows.length >= 3 ? [rows.map(({ title }) => title)] : []));
  const isShuffleOf = (one: string[], other: string[]): boolean =>
    one.join() !== other.join() && one.toSorted().join() === other.toSorted().join();
  return dice === undefined && titlesIn(from).some((one) => titlesIn(view).some((other) => isShuffleOf(one, other)));
}

/** The rows whose name has come into a field, or that have got a field of their own. */
export function rowsEdited({ kind, rows }: List, from: View, to: View): Row[] {
  const texts = editedIn(from, to);
  const named = rows.filter(({ names }) => texts.some((text) => names.includes(text)));
  const hasField = ({ controls }: Row): boolean => controls.some((one) => one.kind === 'text' && !!one.field?.value);
  const opened = listsIn(to).flatMap((list) => (list.kind === kind ? list.rows.filter(hasField) : []));
  return named.length > 0
    ? named
    : rows.filter((row) => !hasField(row) && opened.some(({ title }) => title === row.title));
}

/** The texts that have come into fields. */
function editedIn(from: View, to: View): string[] {
  const old = valuesOf(from.controls);
  return valuesOf(to.controls).filter((value) => value && !old.includes(value));
}
