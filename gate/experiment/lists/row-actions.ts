// Remove and Edit must take their own row, also while the list is sorted or narrowed.
import { clickOn, type Action } from '../../record/action.js';
import { isTickable } from '../../record/controls.js';
import { pageOf } from '../../record/routes.js';
import { countOf, rowsGone, type List } from '../../record/rows.js';
import { calm } from '../forms/entering.js';
import type { Run } from '../lab.js';
import { useOn } from './bench.js';
import type { Fault } from '../fault.js';
import { narrow, openSearch, queryFor, resetOf } from './narrowing.js';
import { listOf, rowFor, rowsEdited, type Tool } from './tools.js';

export interface WrongRow {
  kind: 'removed' | 'edited';
  wanted: string;
  taken: string;
  /** For an edit, the text of the other row that a field holds. */
  held?: string;
}

/** `arranger` is a search, a filter or a sort that is used first. */
export async function checkRowAction(run: Run, tool: Tool, arranger?: Tool): Promise<Fault<WrongRow> | undefined> {
  if (arranger?.kind === 'filter') await tickFirstRow(run, tool);
  const [other, full] = [run.trail, run.last.view];
  const list = listOf(tool, full);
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
  const wanted = list?.rows.find(({ names }) => names.some((name) => row?.names.includes(name)));
  if (!isUsed || !wanted) return void (await run.do(...(undo ?? [])));

  if (tool.kind === 'edit') {
    const edited = rowsEdited(list, view, run.last.view);
    const [taken, { trail }] = [!edited.includes(wanted) && edited[0], run];
    const values = run.last.view.controls.flatMap(({ field }) => field?.value ?? []);
    const held =
      taken &&
      (values.find((value) => taken.names.includes(value)) ?? values.find((value) => taken.texts.includes(value)));
    if (taken)
      return {
        what: { kind: 'edited', wanted: wanted.title, taken: taken.title, held: held || taken.title },
        trail,
        element,
        other,
      };
    await run.do(pageOf(run.last.view) === pageOf(view) ? { kind: 'press', key: 'Escape' } : { kind: 'back' }, ...undo);
    return undefined;
  }
  await run.do(...undo);
  const stays = (): boolean => wanted.names.every((name) => countOf(name, run.last.view) >= countOf(name, full));
  if (!stays()) return undefined;
  const [taken, second] = rowsGone(list, full, await calm(run));
  // A row that was open beside the list shows less often once another is opened, and is still in it.
  const isListed = listOf(tool, run.last.view)?.rows.some(({ title }) => title === taken?.title) ?? true;
  if (!taken || second || isListed || !stays()) return undefined;
  return { what: { kind: 'removed', wanted: wanted.title, taken: taken.title }, trail: run.trail, element, other };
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
