// A search must find the rows that it shows, and a search or a filter must give them back.
import { CLEARS, CLEARS_FILTER, SENDS_QUERY } from '../../../language/lists.js';
import { say } from '../../../language/say.js';
import { EVERYTHING } from '../../../language/words.js';
import { clickOn, pick, targetFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { findUsable } from '../../record/routes.js';
import { countOf, listsIn, rowsGone, type List, type Row } from '../../record/rows.js';
import { maskNumbers } from '../../record/text.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { fill } from '../forms/submissions.js';
import type { Run } from '../lab.js';
import { lastUsed, type Fault } from '../fault.js';
import { FEWEST_ROWS, type Tool } from './tools.js';

export const NONSENSE = 'zqxjv';
const MOST_QUERIES = 8;
const LONGEST_HEADLINE = 40;

export type Narrowing =
  { kind: 'missed'; title: string; query: string; found?: string } | { kind: 'not-back'; title: string };

export interface Search {
  list: List;
  full: View;
  ask: (query: string) => Action[];
}

/** The biggest list of which a search or a filter has hidden rows. */
export function narrowedList(from: View, to: View): List | undefined {
  const sizeOf = (list: List): number => rowsGone(list, from, to).flatMap(({ texts }) => texts).length;
  return listsIn(from)
    .filter((list) => list.rows.length >= FEWEST_ROWS && sizeOf(list) > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

/** What may have to follow the typing: nothing, Enter, or the field's own button. */
export function waysToSearch(field: Control, { controls }: View): Action[][] {
  const [next, ...later] = controls.slice(controls.findIndex(({ key }) => key === field.key) + 1);
  const isButton = (one: Control): boolean => one.kind === 'button' && !one.picker && isUsable(one);
  const button =
    next && isButton(next) && !/\p{L}/u.test(next.name)
      ? next
      : [next, ...later].find((one) => one && isButton(one) && SENDS_QUERY.test(one.name));
  return [[], [{ kind: 'press', key: 'Enter', target: targetFor(field) }], ...(button ? [[clickOn(button)]] : [])];
}

/** Finds out what a search field works on, and whether it waits for Enter or a button. It is left with nonsense in it. */
export async function openSearch(run: Run, { control }: Tool): Promise<Search | undefined> {
  const full = run.last.view;
  await run.do(fill(control, NONSENSE));
  for (const ending of waysToSearch(control, full)) {
    await run.do(...ending);
    if (run.isOver || !findUsable(run.last.view, control.key) || run.last.loaded) return undefined;
    const list = narrowedList(full, run.last.view);
    if (list) return { list, full, ask: (query) => [fill(control, query), ...ending] };
  }
  await run.do(fill(control, ''));
  return undefined;
}

/** What a person would type to find a text: a word of it that not every row has. */
export function queryFor(text: string, { rows }: List): string {
  const isCommon = (word: string): boolean => rows.every(({ texts }) => texts.join().includes(word));
  const words = text.match(/\p{L}{4,}|[가-힣]{2,}/gu) ?? [];
  return words.find((word) => markersIn(word)[0]) ?? words.find((word) => !isCommon(word)) ?? text;
}

export async function checkSearch(run: Run, tool: Tool): Promise<Fault<Narrowing> | undefined> {
  const start = run.trail;
  const search = await openSearch(run, tool);
  if (!search) return undefined;
  const { list, full, ask } = search;
  const element = run.trail.steps[start.steps.length]?.element;
  const isCleared = (view: View): boolean => findUsable(view, tool.control.key)?.field?.value === '';
  const notBack = await checkWayBack(run, { list, full, undo: ask(''), isCleared });
  if (notBack) return { ...notBack, element, other: start };

  const finds = async (row: Row, query: string): Promise<boolean> => {
    await run.do(...ask(query));
    // A match may be marked, which cuts the row's text in pieces.
    const isThere = ({ texts }: View): boolean => texts.some((text) => text.toLowerCase() === query.toLowerCase());
    const isFound = (view: View): boolean => run.isOver || !rowsGone(list, full, view).includes(row) || isThere(view);
    return isFound(run.last.view) || isFound(await calm(run));
  };
  const firstToFind = async (row: Row, queries: string[]): Promise<string | undefined> => {
    for (const query of [...new Set(queries)].slice(0, MOST_QUERIES)) if (await finds(row, query)) return query;
    return undefined;
  };
  // What shows in several places is a part of bigger rows, as the days of a week on each doctor's card are.
  const own = list.rows.filter(({ title }) => countOf(title, full) === 1);
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last || first === last) return void (await run.do(...ask('')));
  const headline = first.names.find((name) => name !== first.title && name.length < LONGEST_HEADLINE);
  const tries = [[first, first.title], [last, last.title], ...(headline ? [[first, headline]] : [])] as [Row, string][];
  const misses: (Fault<Narrowing> & { row: Row })[] = [];
  for (const [row, text] of tries) {
    const query = queryFor(text, list);
    if (await finds(row, query)) continue;
    const miss = { what: { kind: 'missed', title: row.title, query } as const, trail: run.trail, element };
    const found = await firstToFind(row, withoutCapital(query, row));
    if (found) return { ...miss, what: { ...miss.what, found }, other: run.trail };
    if (text === row.title) misses.push({ ...miss, other: start, row });
  }
  const [miss, second] = misses;
  const texts = miss ? [...miss.row.names, ...miss.row.texts].filter(isWords) : [];
  const isFound =
    !miss || (await firstToFind(miss.row, [miss.row.title, ...texts.map((text) => queryFor(text, list))]));
  await run.do(...ask(''));
  return isFound ? undefined : { ...miss, doubt: second && say.findings.searchKeyUnknown };
}

/** If one of these finds a row, that very word is searched, and only its capital is in the way. */
function withoutCapital(word: string, { texts }: Row): string[] {
  if (!/^\p{Lu}\p{L}+$/u.test(word)) return [];
  // A shorter end may well be a part of some word that the row does not show.
  const end = word.slice(1);
  const isOwn = end.length > 4 || (end.length === 4 && texts.join().toLowerCase().split(end).length === 2);
  return [word.toLowerCase(), ...(isOwn ? [end] : [])];
}

function isWords(text: string): boolean {
  return /\p{L}{2}/u.test(text);
}

/** Chooses options of a filter until one hides rows. */
export async function narrow(run: Run, { options }: Tool, wanted: (list: List) => boolean): Promise<List | undefined> {
  const full = run.last.view;
  for (const { actions } of options) {
    await run.do(...actions);
    const list = run.isOver ? undefined : narrowedList(full, run.last.view);
    if (list && wanted(list)) return list;
  }
  return undefined;
}

/** What chooses "All" again. */
export function resetOf({ control }: Tool): Action[] {
  const [target, option] = [targetFor(control), control.field?.value];
  if (option) return [{ kind: 'choose', target, option }];
  return control.picker ? pick(control, 0) : [{ kind: 'click', target }];
}

export async function checkFilter(run: Run, tool: Tool): Promise<Fault<Narrowing> | undefined> {
  const [start, full] = [run.trail, run.last.view];
  const list = await narrow(run, tool, () => true);
  const reset = resetOf(tool);
  if (!list) return void (await run.do(...reset));
  const isCleared = (view: View): boolean => {
    const now = findUsable(view, tool.control.key);
    if (now?.field) return now.field.value === tool.control.field?.value;
    if (now?.picker) return now.name === tool.control.name || EVERYTHING.test(now.name);
    // A button that says "All (4)" may have another name by now, and another button its place.
    return (
      maskNumbers(run.trail.steps.findLast(({ control }) => control)?.control?.name ?? '') ===
      maskNumbers(tool.control.name)
    );
  };
  const narrowed = { list, full, undo: reset, isCleared };
  const hasButton = clearButtonIn(run.last.view) !== undefined;
  let fault = await checkWayBack(run, narrowed);
  // "All" must work too, beside a Clear button that does.
  if (!fault && hasButton && (await narrow(run, tool, ({ kind }) => kind === list.kind)))
    fault = await checkWayBack(run, narrowed, true);
  return fault && { ...fault, element: lastUsed(run), other: start };
}

function clearButtonIn({ controls }: View): Control | undefined {
  return controls.find((one) => isUsable(one) && one.kind === 'button' && CLEARS_FILTER.test(one.name));
}

interface Narrowed {
  list: List;
  full: View;
  undo: Action[];
  /** The search or the filter says that it hides nothing. */
  isCleared: (view: View) => boolean;
}

/** Takes a search or a filter back by its Clear button, or else by hand. The very rows that it hid must not stay away. */
async function checkWayBack(
  run: Run,
  { list, full, undo, isCleared }: Narrowed,
  byHand = false,
): Promise<Pick<Fault<Narrowing>, 'what' | 'trail'> | undefined> {
  const hidden = rowsGone(list, full, run.last.view);
  const what = { kind: 'not-back', title: hidden[0]?.title ?? '' } as const;
  const areAway = (view: View): boolean =>
    view.texts.length < full.texts.length && hidden.every((row) => rowsGone(list, full, view).includes(row));
  const fails = async (): Promise<boolean> =>
    !run.isOver && isCleared(run.last.view) && areAway(run.last.view) && areAway(await calm(run));
  const clear = clearButtonIn(run.last.view);
  if (clear && !byHand) await run.do(clickOn(clear));
  if (!clear || byHand || !isCleared(run.last.view)) await run.do(...undo);
  if (!(await fails())) return undefined;
  const { trail } = run;
  // An empty search may be ignored where a button is there for that.
  const others = run.last.view.controls.filter((one) => !clear && isUsable(one) && CLEARS.test(one.name));
  await run.do(...others.slice(0, 2).map(clickOn));
  return areAway(run.last.view) ? { what, trail } : undefined;
}
