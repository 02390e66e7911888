// A sort by something that the rows show must put them in that order.
import * as words from '../../../language/lists.js';
import { say } from '../../../language/say.js';
import { DESTROYS, REFRESHES } from '../../../language/words.js';
import { clickOn } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { listsIn, rowOf, type List, type Row } from '../../record/rows.js';
import { maskNumbers, stemsOf } from '../../record/text.js';
import type { Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import type { Run } from '../lab.js';
import {
  byAlphabet,
  columnsOf,
  firstInversion,
  isAlphabetical,
  textOrderOf,
  writtenDateIn,
  type Cell,
  type Column,
} from './columns.js';
import type { Fault } from '../fault.js';
import { FEWEST_ROWS, isReordered, type Option, type Tool } from './tools.js';

const MOST_OPTIONS = 4;
/** Fewer rows are in the order of their digits by chance. */
const FEWEST_FOR_DIGITS = 4;

export interface Disorder {
  kind: 'disorder';
  label: string;
  /** Two neighbours that are the wrong way round. */
  cells: [Cell, Cell];
}

export async function checkSort(run: Run, tool: Tool): Promise<Fault<Disorder> | undefined> {
  // Choosing the option in force changes nothing.
  const options = tool.options.filter(({ label, actions }) => actions.length === 1 || label !== tool.control.name);
  const namesKey = ({ label }: Option): number =>
    Number(words.BY_PRICE.test(label)) * 2 + Number(words.BY_DATE.test(label));
  const start = run.last.view;
  let unsorted: Fault<Disorder> | undefined;
  let hasAnyMoved = false;
  for (const option of options.toSorted((a, b) => namesKey(b) - namesKey(a)).slice(0, MOST_OPTIONS)) {
    const [other, before] = [run.trail, run.last.view];
    const steps = await run.do(...option.actions);
    if (run.isOver || steps.some(({ done, dice }) => !done || dice !== undefined)) return undefined;
    if (takesSortBack(run.trail.steps)) continue;
    if (!hasMoved(before, run.last.view)) await apply(run, tool);
    const found = disorderIn({ start, before, after: run.last.view }, option, tool);
    const faultOf = ({ cells, doubt }: Verdict): Fault<Disorder> => ({
      what: { kind: 'disorder', label: option.label, cells },
      doubt,
      trail: run.trail,
      element: steps[0]?.element,
      other,
    });
    if (found) return faultOf(found);
    hasAnyMoved ||= hasMoved(start, run.last.view);
    const cells = words.BY_NAME.test(option.label) ? outOfAlphabet(run.last.view) : undefined;
    if (cells) unsorted ??= faultOf({ cells });
  }
  // Rows that do move may be in the order of a surname, or of a name that is not shown.
  return hasAnyMoved ? undefined : unsorted;
}

/** Two neighbours of the longest list, if no list is in the alphabet's order. */
function outOfAlphabet(view: View): [Cell, Cell] | undefined {
  const lists = listsIn(view).filter(({ rows }) => rows.length >= FEWEST_ROWS);
  const [longest] = lists.toSorted((a, b) => b.span[1] - b.span[0] - (a.span[1] - a.span[0]));
  const mayWait = view.controls.some(({ name }) => REFRESHES.test(name));
  if (!longest || mayWait || lists.some(({ rows }) => isAlphabetical(rows))) return undefined;
  return firstInversion(
    byAlphabet(longest.rows, ({ title }) => title),
    1,
  );
}

/** A second press of a button may switch its sort off, and bring back the order of before the first. */
function takesSortBack(steps: readonly Step[]): boolean {
  const [unsorted, first, second] = steps.slice(-3);
  if (!unsorted || !first || second?.control?.kind !== 'button' || first.control?.key !== second.control.key)
    return false;
  return hasMoved(unsorted.view, first.view) && !hasMoved(unsorted.view, second.view);
}

function hasMoved(before: View, after: View): boolean {
  const orderIn = (view: View): string => titlesOf(listsIn(view).flatMap(({ rows }) => rows));
  return orderIn(before) !== orderIn(after);
}

/** A list of orders may wait for the button after it. */
async function apply(run: Run, { control, options }: Tool): Promise<void> {
  const [{ view }, { length }] = [run.last, run.plan.actions];
  const next = view.controls[view.controls.findIndex(({ key }) => key === control.key) + 1];
  const isList = control.field !== undefined || (options[0]?.actions.length ?? 0) > 1;
  const mayApply = next?.kind === 'button' && isUsable(next) && !DESTROYS.test(next.name) && !rowOf(next, view, 2);
  if (!isList || !mayApply || next.name === '' || next.picker) return;
  await run.do(clickOn(next));
  if (!isReordered(view, run.last)) await run.rewind(length);
}

type Verdict = Pick<Fault<Disorder>, 'doubt'> & Pick<Disorder, 'cells'>;

/** `start` is the screen before any option was chosen. */
function disorderIn(
  { start, before, after }: Record<'start' | 'before' | 'after', View>,
  { label, actions }: Option,
  { control }: Tool,
): Verdict | undefined {
  const lists = listsIn(after).filter(({ rows }) => rows.length >= FEWEST_ROWS);
  const twinsOf = (list: List, view = before): List[] => listsIn(view).filter(({ kind }) => kind === list.kind);
  const moved = lists.filter((list) => !twinsOf(list).some(({ rows }) => titlesOf(rows) === titlesOf(list.rows)));
  // An order that moves nothing may wait for its button.
  if (moved.length === 0 && after.controls.some(({ name }) => REFRESHES.test(name))) return undefined;
  // A button may name the order that its next press will bring.
  const isOneWay = control.kind === 'choice' || actions.length > 1;
  const wording = `${control.field?.hint ?? ''} ${label}`;
  const asked = isOneWay ? Number(words.ASCENDING.test(label)) - Number(words.DESCENDING.test(label)) : 0;

  const verdicts: Verdict[] = [];
  for (const list of moved.length > 0 ? moved : lists) {
    const columns = columnsOf(list.rows);
    const [key, ...others] = columns.filter((column) => isKey(column, label, after));
    if (!key) {
      if (moved.length > 0) verdicts.push(...inOrderOfDigits(list, columns, words.SORTS.test(wording)));
      if (moved.length > 0 && words.BY_HIDDEN_DATE.test(label))
        verdicts.push(...columns.flatMap((column) => inOrderOfMonthNames(list, column, wording) ?? []));
      continue;
    }
    const earlier = [start, before].map((view) => twinsOf(list, view)[0]?.rows ?? []);
    const free = moved.length > 0 ? withoutPinned(list.rows, earlier) : list.rows.slice(1);
    // One list that is in order is taken for the one that was meant.
    if (
      [key, ...others]
        .flatMap((column) => [column, unsigned(column)])
        .some((column) => isSorted(column, free, asked ? [asked] : [1, -1]))
    )
      return undefined;
    const cells = firstInversion(key.cells, asked || (textOrderOf(key.cells) ?? 1));
    if (cells)
      verdicts.push(inOrderOfMonthNames(list, key, wording) ?? { cells, doubt: doubtAbout(key, after, label) });
  }
  return verdicts[0];
}

/** Income and spending may be sorted by their size alone. */
function unsigned(column: Column): Column {
  return { ...column, cells: column.cells.map((cell) => ({ ...cell, value: Math.abs(cell.value) })) };
}

function isSorted({ cells }: Column, rows: readonly Row[], directions: number[]): boolean {
  const groupings = groupsOf(cells.filter(({ row }) => rows.includes(row)));
  return directions.some((way) => groupings.some((groups) => groups.every((group) => !firstInversion(group, way))));
}

/** With no word to go by: numbers that stand in the order of their digits, while nothing else is in order. */
function inOrderOfDigits({ rows }: List, columns: readonly Column[], isCalledASort: boolean): Verdict[] {
  const varietyOf = ({ cells }: Column): number => new Set(cells.map(({ value }) => value)).size;
  const isInOrder = (column: Column): boolean => varietyOf(column) > 1 && isSorted(column, rows, [1, -1]);
  if (isAlphabetical(rows) || columns.some(isInOrder)) return [];
  return columns.flatMap((column) => {
    const way = column.type !== 'date' && varietyOf(column) >= FEWEST_FOR_DIGITS && textOrderOf(column.cells);
    const cells = way && firstInversion(column.cells, way);
    return cells
      ? {
          cells,
          doubt: isCalledASort || varietyOf(column) > FEWEST_FOR_DIGITS ? undefined : say.findings.orderDoubts.key,
        }
      : [];
  });
}

/** "Oldest first" may go by a date that is not shown. Not if those that are shown stand as Apr, Dec, Feb, Jan. */
function inOrderOfMonthNames({ rows }: List, column: Column, wording: string): Verdict | undefined {
  const written = column.cells.map(({ text }) => writtenDateIn(text) ?? '');
  const sorted = written.toSorted((a, b) => a.localeCompare(b));
  const way = written.join() === sorted.join() ? 1 : written.join() === sorted.toReversed().join() ? -1 : 0;
  const { size } = new Set(written);
  if (way === 0 || size < FEWEST_FOR_DIGITS || isSorted(column, rows, [1, -1])) return undefined;
  const cells = firstInversion(column.cells, way);
  const isSure = size > FEWEST_FOR_DIGITS || words.BY_DATE.test(wording);
  return cells && { cells, doubt: isSure ? undefined : say.findings.orderDoubts.key };
}

function titlesOf(rows: readonly Row[]): string {
  return rows.map(({ title }) => title).join();
}

/** The label names the column's type, or a word that stands in its cells, or its heading. */
function isKey(column: Column, label: string, view: View): boolean {
  if (words.BY_PRICE.test(label) && column.type === 'money') return true;
  if (words.BY_DATE.test(label) && column.type === 'date') return true;
  const isUnit = (stem: string): boolean =>
    column.cells.every(({ text }) => text.length < 24 && text.toLowerCase().includes(stem));
  return (column.type === 'number' && stemsOf(label).some(isUnit)) || isHeading(column, label, view);
}

function isHeading({ place, cells }: Column, label: string, { lists = [], texts }: View): boolean {
  const plain = (text = ''): string => text.replace(/\P{L}/gu, '');
  const headings = lists.flatMap(({ rows }) => (rows.length === 1 ? [texts.slice(...(rows[0]?.texts ?? []))] : []));
  const isBare = cells.every(({ text }) => text.length < 24);
  return (
    place !== undefined &&
    isBare &&
    headings.some(
      (heading) =>
        plain(heading[place]) === plain(label) &&
        plain(label) !== '' &&
        cells.every(({ row }) => row.texts.length === heading.length),
    )
  );
}

function doubtAbout(key: Column, view: View, label: string): Fault<Disorder>['doubt'] {
  const units = new Set(key.cells.map(({ text }) => maskNumbers(text).replace(/[-−+]|s\b/g, '')));
  if (key.type !== 'date' && units.size > 1) return say.findings.orderDoubts.units;
  // "Date added" need not be the date that the rows show.
  const isOtherDate = key.type === 'date' && words.BY_HIDDEN_DATE.test(label) && !isHeading(key, label, view);
  return isOtherDate ? say.findings.orderDoubts.key : undefined;
}

/** Rows that have always kept their place at the top or the bottom. */
function withoutPinned(rows: readonly Row[], earlier: readonly Row[][]): Row[] {
  const isElsewhere = (row: Row, index: number): boolean => earlier.some((some) => row.title !== some[index]?.title);
  return rows.slice(Math.max(0, rows.findIndex(isElsewhere)), rows.findLastIndex(isElsewhere) + 1);
}

/** The cells as one group, and as two wherever a badge or a tick sets the first rows or the last ones apart. */
function groupsOf(cells: Cell[]): Cell[][][] {
  const marksOf = ({ row }: Cell): string[] => [
    ...row.texts.filter((text) => !/\d/.test(text) && (!row.names.includes(text) || words.PINNED.test(text))),
    ...row.controls.flatMap(({ chosen, family }) => (chosen ? family : [])),
  ];
  const splits = [...new Set(cells.flatMap(marksOf))].flatMap((mark) => {
    const has = cells.map((cell) => marksOf(cell).includes(mark));
    const at = has.indexOf(!has[0]);
    return at > 0 && !has.includes(has[0] === true, at) ? [[cells.slice(0, at), cells.slice(at)]] : [];
  });
  return [[cells], ...splits];
}
