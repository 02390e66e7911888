// Reads prices, numbers and dates out of rows, so that their order can be checked.
import type { Row } from '../../record/rows.js';
import { maskNumbers } from '../../record/text.js';

export interface Cell {
  row: Row;
  text: string;
  value: number;
}

export interface Column {
  /** `place` counts the texts of a row. It is missing where rows have it in different places. */
  place?: number;
  type: 'money' | 'number' | 'date';
  cells: Cell[];
}

const NUMBER = /[-−]?\p{Sc}?\s?\d+(?:[.,]\d+)*\s?(?:[kKMB]\b|[만천억])?/gu;
const MONEY = /\p{Sc}|\d\s?[만천억]?\s?원|\b(USD|EUR|KRW|GBP)\b/u;
const SCALES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, B: 1e9, 천: 1e3, 만: 1e4, 억: 1e8 };
const YEAR_FIRST = /(\d{4})\s?[-./년]\s?(\d\d?)\s?[-./월]\s?(\d\d?)/;
const WRITTEN_DATE = /[A-Z][a-z]{2,8} \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4}|\d\d?\/\d\d?\/\d{4}/;
/** A column counts if this share of the rows has it. The rest may say "Free". */
const LEAST_SHARE = 0.7;

/** A last separator with other than three digits after it is the decimal point, in any language. */
export function numbersIn(text: string): number[] {
  return [...text.matchAll(NUMBER)].map(({ 0: written, index }) => {
    const digits = /\d+(?:[.,]\d+)*/.exec(written)?.[0] ?? '';
    const [, whole = digits, fraction = '0'] =
      /^(.*)[.,](\d{1,2}|\d{4,})$/.exec(digits) ?? /^(0|.*,.*)\.(\d+)$/.exec(digits) ?? [];
    const isNegative = /^[-−]/.test(written) && !/[\p{L}\d]\s?$/u.test(text.slice(0, index));
    return (
      Number(`${whole.replace(/\D/g, '')}.${fraction}`) * (SCALES[written.at(-1) ?? ''] ?? 1) * (isNegative ? -1 : 1)
    );
  });
}

export function writtenDateIn(text: string): string | undefined {
  return WRITTEN_DATE.exec(text)?.[0];
}

export function dateIn(text: string): number | undefined {
  const [, year, month, day] = YEAR_FIRST.exec(text) ?? [];
  const time = year ? Date.UTC(Number(year), Number(month) - 1, Number(day)) : Date.parse(`${writtenDateIn(text)} UTC`);
  return Number.isNaN(time) ? undefined : time;
}

function typeOf(text: string): Column['type'] | undefined {
  if (!/\d/.test(text)) return undefined;
  return dateIn(text) !== undefined ? 'date' : MONEY.test(text) ? 'money' : 'number';
}

/** "1 review" and "12 reviews" stand in one column. */
function shapeOf(text: string): string {
  return typeOf(text) === 'number'
    ? maskNumbers(text)
        .replace(/#\s?[kKM]\b/, '#')
        .replace(/s\b/g, '')
        .slice(-24)
    : (typeOf(text) ?? '');
}

/** Every way to read one value from each row. A row may show two prices, or a range. */
export function columnsOf(rows: readonly Row[]): Column[] {
  const shapes = new Set(rows.flatMap(({ texts }) => texts.filter(typeOf).map(shapeOf)));
  return [...shapes].flatMap((shape) => {
    const readings = rows.map((row) =>
      row.texts.filter((text) => typeOf(text) && shapeOf(text) === shape).flatMap((text) => cellsIn(text, row)),
    );
    const filled = readings.filter(({ length }) => length > 0);
    if (filled.length < Math.max(3, rows.length * LEAST_SHARE)) return [];
    const most = Math.max(...filled.map(({ length }) => length));
    const byValue = (cells: Cell[]): Cell[] => cells.toSorted((a, b) => a.value - b.value);
    const ways: ((cells: Cell[]) => Cell | undefined)[] = [
      ...Array.from({ length: Math.min(most, 6) }, (_, nth) => (cells: Cell[]) => cells[nth] ?? cells.at(-1)),
      ...(most > 1 && shape === 'money'
        ? [(cells: Cell[]) => byValue(cells)[0], (cells: Cell[]) => byValue(cells).at(-1)]
        : []),
    ];
    return ways.map((way) => {
      const cells = filled.map((some) => way(some) as Cell);
      const places = new Set(cells.map(({ row, text }) => row.texts.indexOf(text)));
      return {
        type: typeOf(cells[0]?.text ?? '') ?? 'number',
        cells,
        place: places.size === 1 ? [...places][0] : undefined,
      };
    });
  });
}

function cellsIn(text: string, row: Row): Cell[] {
  const date = dateIn(text);
  return (date === undefined ? numbersIn(text) : [date]).map((value) => ({ row, text, value }));
}

/** The first two cells that are the wrong way round. `direction` is 1 for rising values, and -1 for falling ones. */
export function firstInversion(cells: readonly Cell[], direction: number): [Cell, Cell] | undefined {
  const at = cells.findIndex(
    (cell, index) => index > 0 && (cell.value - (cells[index - 1] as Cell).value) * direction < 0,
  );
  return at < 0 ? undefined : [cells[at - 1] as Cell, cells[at] as Cell];
}

/** 100 before 25 before 9. */
export function textOrderOf(cells: readonly Cell[]): number | undefined {
  const texts = cells.map(({ value }) => String(value));
  const sorted = texts.toSorted();
  return texts.join() === sorted.join() ? 1 : texts.join() === sorted.reverse().join() ? -1 : undefined;
}

/** Each row's place in the alphabet, by one of its texts. */
export function byAlphabet(rows: readonly Row[], textOf: (row: Row) => string): Cell[] {
  const sorted = rows.map(textOf).sort((a, b) => a.localeCompare(b));
  return rows.map((row) => ({ row, text: textOf(row), value: sorted.indexOf(textOf(row)) }));
}

/** Either way, by title, by first text or by surname. */
export function isAlphabetical(rows: readonly Row[]): boolean {
  const first = ({ names }: Row): string => names[0] ?? '';
  const keys = [({ title }: Row) => title, first, (row: Row) => first(row).split(' ').at(-1) ?? ''];
  return keys.some((key) => [1, -1].some((way) => !firstInversion(byAlphabet(rows, key), way)));
}
