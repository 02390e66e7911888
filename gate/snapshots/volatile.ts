// What on a screen is not the same at the next visit, although the clock and the dice are.
import { TIME_AGO } from '../../language/words.js';
import { showsDay, tokensOf } from '../record/days.js';
import type { Box, Part, Volatile } from '../record/still.js';

const [MINUTE_MS, HOUR_MS] = [60_000, 3_600_000];

/** Of a list whose length varies, the rows are named and nothing within them. */
export function volatileBetween(one: readonly Part[], other: readonly Part[]): Volatile[] {
  const counts = new Map<number, number>();
  for (const { group } of one) counts.set(group, (counts.get(group) ?? 0) + 1);
  for (const { group } of other) counts.set(group, (counts.get(group) ?? 0) - 1);
  const twins = new Map(other.map((part) => [part.path, part]));
  const gone = new Set<number | undefined>();
  const found = new Set<Volatile>();
  for (const part of [...one, ...other]) {
    const { path, group, parent } = part;
    if (gone.has(parent) || counts.get(group) !== 0) {
      if (!gone.has(parent)) found.add(`presence ${group}`);
      gone.add(path);
      continue;
    }
    for (const aspect of ['text', 'style', 'size'] as const)
      if (part[aspect] !== twins.get(path)?.[aspect]) found.add(`${aspect} ${path}`);
  }
  return [...found];
}

/** With the line or the block that each is in, since what varies pushes its neighbours about. */
export function boxesOf(volatile: readonly Volatile[], parts: readonly Part[]): Box[] {
  const named = new Set(volatile.map((entry) => Number(entry.split(' ')[1])));
  return parts.filter(({ path, group }) => named.has(path) || named.has(group)).map(({ block }) => block);
}

/** A server's clock cannot be set, and a minute or a day cannot be waited for. So its time is known by being the present. */
export function tellsThePresent(text: string, now: number): boolean {
  return /\d/.test(text) && (TIME_AGO.test(text) || showsTime(text, now) || showsToday(text, now));
}

/** Without seconds it may be an opening hour, so it must fit UTC or this machine's zone. */
function showsTime(text: string, now: number): boolean {
  const offsets = [0, new Date(now).getTimezoneOffset() * MINUTE_MS];
  return [...text.matchAll(/(?<!\d)(\d\d?):(\d\d)(:\d\d)?(?!\d)/g)].some(([, hours, minutes, seconds]) => {
    const shown = Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
    const period = seconds ? HOUR_MS : 12 * HOUR_MS;
    return offsets.some((offset) => (now - offset - shown + MINUTE_MS) % period < 4 * MINUTE_MS);
  });
}

/** In any zone. Two bare numbers are not enough, as in "3 of 12". */
function showsToday(text: string, now: number): boolean {
  const tokens = tokensOf(text);
  return [-12, 0, 14].some((hours) => {
    const day = new Date(now + hours * HOUR_MS).toISOString().slice(0, 10);
    const [year = '', month, date] = tokensOf(day);
    const hasMonthNumber = tokens.filter((token) => token === month).length > Number(month === date);
    const isDate = !hasMonthNumber || tokens.includes(year) || /\d[/.-]\d+[/.-]\d|[월月]/.test(text);
    return isDate && showsDay(text, day);
  });
}
