// The lists of a view, with rows that can be told apart and found again.
import { isSearch } from './controls.js';
import { markersIn } from './markers.js';
import { maskNumbers } from './text.js';
import type { Control, ListOutline, Span, View } from './view.js';

export interface Row {
  texts: string[];
  controls: Control[];
  /** The texts that no other row has, or else the values. "Player 2" and "Option B" are none, as they pass to the next row. */
  names: string[];
  /** The name by which it is followed. */
  title: string;
}

export interface List {
  kind: number;
  /** Only those that have a name. */
  rows: Row[];
  /** How many there are, with a name or without. */
  size: number;
  /** Its part of the view's texts. */
  span: Span;
}

const listsByView = new WeakMap<View, List[]>();

/** Menus and tabs are like elements too, but each of them is only the name of a control. */
export function listsIn(view: View): List[] {
  let lists = listsByView.get(view);
  if (!lists) {
    lists = (view.lists ?? []).map((outline) => read(outline, view)).filter(({ rows }) => rows.length > 0);
    listsByView.set(view, lists);
  }
  return lists;
}

function read({ kind, rows }: ListOutline, view: View): List {
  const all = rows.map(({ texts, controls }) => ({
    texts: view.texts.slice(...texts),
    controls: view.controls.slice(...controls),
  }));
  const stemOf = (text: string): string => maskNumbers(text).replace(/\b[A-Z]\b/g, '#');
  const counts = new Map<string, number>();
  for (const { texts, controls } of all) {
    for (const stem of new Set([...texts, ...valuesOf(controls)].map(stemOf)))
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
  }
  const isName = (text: string): boolean => /\p{L}{2}/u.test(text) && counts.get(stemOf(text)) === 1;
  const named = all.flatMap(({ texts, controls }) => {
    const isLabel = (text: string): boolean =>
      controls.some(({ name, kind }) => name === text && /button|link/.test(kind)) && markersIn(text).length === 0;
    const written = texts.filter(isName);
    const names = written.length > 0 ? written : valuesOf(controls).filter(isName);
    const title = titleAmong(names);
    return title && !texts.every(isLabel) ? [{ texts, controls, names, title }] : [];
  });
  return { kind, rows: named, size: rows.length, span: [rows[0]?.texts[0] ?? 0, rows.at(-1)?.texts[1] ?? 0] };
}

export function valuesOf(controls: readonly Control[]): string[] {
  return controls.flatMap((one) => (one.kind === 'text' && !isSearch(one) ? (one.field?.value ?? []) : []));
}

/** A badge is short, and a description long and often cut. */
function titleAmong(names: string[]): string | undefined {
  const isWordy = (name: string): boolean => name.includes(' ') && name.length < 80 && !/\d/.test(name);
  return names.find((name) => markersIn(name).length > 0) ?? names.find(isWordy) ?? names[0];
}

/** The innermost row that holds a control, among at least so many. */
export function rowOf(control: Control, view: View, fewest = 1): { list: List; row: Row } | undefined {
  const isIt = ({ key, place }: Control): boolean => key === control.key && place === control.place;
  return listsIn(view)
    .filter(({ rows }) => rows.length >= fewest)
    .flatMap((list) => list.rows.filter(({ controls }) => controls.some(isIt)).map((row) => ({ list, row })))
    .filter(({ list }) => list.rows.filter((other) => hasPeer(other, control)).length * 2 > list.rows.length)
    .sort((a, b) => a.row.texts.length - b.row.texts.length)[0];
}

function hasPeer({ controls }: Row, control: Control): boolean {
  return controls.some((other) => kinOf(other) === kinOf(control));
}

/** Its family, whatever class its row has. A row that is done often gets one. */
export function kinOf({ family }: Control): string {
  return family.replace(/ (li|tr)\.[^>]*>/, ' $1>');
}

export function countOf(text: string, { texts }: View): number {
  return texts.filter((one) => one === text).length;
}

/** The rows of a list, as it was in one view, that a later view no longer has. A title may show elsewhere too. */
export function rowsGone({ rows }: List, from: View, to: View): Row[] {
  return rows.filter((row) => row.names.every((name) => sightsOf(name, row, to) < sightsOf(name, row, from)));
}

/** None of its names shows less often. */
export function rowStays(row: Row, from: View, to: View): boolean {
  return row.names.every((name) => sightsOf(name, row, to) >= sightsOf(name, row, from));
}

/** Its names are what its fields hold. */
export function isHeldInFields({ texts, title }: Row): boolean {
  return !texts.includes(title);
}

function sightsOf(name: string, row: Row, view: View): number {
  return (isHeldInFields(row) ? valuesOf(view.controls) : view.texts).filter((one) => one === name).length;
}

/** What it says, and how its controls are dressed. */
export function looksOf(row: Row | undefined): string {
  return `${row?.texts.join()} ${row?.controls.map(({ dress }) => dress).join()}`;
}
