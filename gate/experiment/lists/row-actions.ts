// Remove and Edit must take their own row, also while the list is sorted or narrowed.
import { clickOn, type Action } from '../../record/action.js';
import { isTickable } from '../../record/controls.js';
import { pageOf } from '../../record/routes.js';
import { rowsGone, rowStays, type List, type Row } from '../../record/rows.js';
import type { View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import type { Run } from '../lab.js';
import { useOn } from './bench.js';
import type { Fault } from '../fault.js';
import { narrow, openSearch, queryFor, resetOf } from './narrowing.js';
import { isLike, listOf, rowFor, rowsEdited, type Tool } from './tools.js';

export interface WrongRow {
  kind: 'removed' | 'edited';
  wanted: Row;
  taken: Row;
  /** For an edit, the text of the other row that a field holds. */
  held?: string;
}

type Found = Fault<WrongRow> | undefined;

/** `arranger` is a search, a filter or a sort that is used first. */
export async function checkRowAction(run: Run, tool: Tool, arranger?: Tool): Promise<Found> {
  if (arranger?.kind === 'filter') await tickFirstRow(run, tool);
  const { trail: other, last } = run;
  const list = listOf(tool, last.view);
  const undo = list && (arranger ? await arrange(run, tool, list, arranger) : []);
  const { view } = run.last;
  const rows = listOf(tool, view)?.rows ?? [];
  // A row in the middle, or one that the arrangement has moved.
  const row = arranger
    ? rows.find((one, place) => one.title !== list?.rows[place]?.title && rowFor(tool, [one]))
    : rowFor(tool, rows);
  const at = run.trail.steps.length;
  const isUsed = list && undo && row && (await useOn(run, tool, row));
  const element = run.trail.steps[at]?.element;
  // A sort is not taken back, and may have brought other rows into a list that shows only its first few.
  const [whole, from] = undo?.length ? [list, last.view] : [listOf(tool, view), view];
  const wanted = whole?.rows.find(({ names }) => names.some((name) => row?.names.includes(name)));
  if (!isUsed || !whole || !wanted) return void (await run.do(...(undo ?? [])));

  const what = await (tool.kind === 'edit'
    ? otherRowEdited(run, whole, wanted, view, undo)
    : otherRowRemoved(run, tool, whole, wanted, from, undo));
  return what && { what, trail: run.trail, element, other };
}

/** A wrong index may point at the right row by chance, so the first row is tried as well as the second. */
export async function checkFirstRowRemoval(run: Run, tool: Tool): Promise<Found> {
  const { trail: other, last } = run;
  const list = listOf(tool, last.view);
  const wanted = list?.rows.find((row) => rowFor(tool, [row]));
  if (!list || !wanted || !(await useOn(run, tool, wanted))) return undefined;
  const what = await otherRowRemoved(run, tool, list, wanted, last.view, []);
  return what && { what, trail: run.trail, element: run.trail.steps[other.steps.length]?.element, other };
}

async function otherRowEdited(
  run: Run,
  list: List,
  wanted: Row,
  from: View,
  undo: Action[],
): Promise<WrongRow | undefined> {
  const { view } = run.last;
  const edited = rowsEdited(list, from, view);
  const [taken] = edited.includes(wanted) ? [] : edited;
  if (!taken)
    return void (await run.do(
      pageOf(view) === pageOf(from) ? { kind: 'press', key: 'Escape' } : { kind: 'back' },
      ...undo,
    ));
  const values = view.controls.flatMap(({ field }) => field?.value ?? []);
  const held =
    values.find((value) => taken.names.includes(value)) ?? values.find((value) => taken.texts.includes(value));
  return { kind: 'edited', wanted, taken, held: held ?? taken.title };
}

async function otherRowRemoved(
  run: Run,
  tool: Tool,
  list: List,
  wanted: Row,
  from: View,
  undo: Action[],
): Promise<WrongRow | undefined> {
  await run.do(...undo);
  if (!rowStays(wanted, from, run.last.view)) return undefined;
  const view = await calm(run);
  const [taken, second] = rowsGone(list, from, view);
  // A row that was open beside the list shows less often once another is opened, and is still in it.
  const isListed = listOf(tool, view)?.rows.some(({ title }) => title === taken?.title) ?? false;
  const isOfferedStill = view.controls.some((one) => isLike(tool, one)) && pageOf(view) === pageOf(from);
  if (!taken || (second && tool.isGuessed) || isListed || !isOfferedStill) return undefined;
  return rowStays(wanted, from, view) ? { kind: 'removed', wanted, taken } : undefined;
}

/** Gives a filter of what is done something to hide. */
async function tickFirstRow(run: Run, tool: Tool): Promise<void> {
  const tick = listOf(tool, run.last.view)?.rows[0]?.controls.find((one) => isTickable(one) && !one.chosen);
  if (tick) await run.do(clickOn(tick));
}

/** Returns what shows every row again. */
async function arrange(run: Run, tool: Tool, list: List, arranger: Tool): Promise<Action[] | undefined> {
  const hasMoved = (): boolean =>
    listOf(tool, run.last.view)?.rows.some(({ title }, place) => title !== list.rows[place]?.title) ?? false;
  if (arranger.kind === 'filter') return (await narrow(run, arranger, hasMoved), resetOf(arranger));
  if (arranger.kind === 'search') {
    const search = await openSearch(run, arranger);
    await run.do(...(search?.ask(queryFor(list.rows.at(-1)?.title ?? '', list)) ?? []));
    return search?.ask('');
  }
  for (const { actions } of arranger.options.toReversed().slice(0, 3)) if (!hasMoved()) await run.do(...actions);
  return [];
}
