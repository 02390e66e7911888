// A control that works on a list, and what can be asked of it in a view.
import * as words from '../../../language/lists.js';
import { type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { findUsable, pageOf } from '../../record/routes.js';
import { kinOf, listsIn, rowOf, valuesOf, type List, type Row } from '../../record/rows.js';
import type { Step, Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';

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

export const FEWEST_ROWS = 3;

export function viewOf({ trail }: Tool): View {
  return (trail.steps.at(-1) as Step).view;
}

export function pageOfTool(tool: Tool): string {
  return pageOf(viewOf(tool));
}

export function isOfRow({ kind }: Tool): boolean {
  return kind === 'edit' || kind === 'tick' || kind === 'change' || kind === 'remove';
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

/** A list of the page's own making is named by its value. What it is for stands before that. */
export function isCalledASort({ field, picker, name }: Control, { texts }: View): boolean {
  return picker ? texts.some((text, at) => texts[at + 1] === name && saysOrder(text)) : saysOrder(field?.hint ?? '');
}

export function saysOrder(label: string): boolean {
  return words.SORTS.test(label) && /\p{L}/u.test(label);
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
