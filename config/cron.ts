import { createTask, parse, validate } from 'node-cron';
import { addDays } from './calendar.js';

/** Far enough to reach the next 29 February. */
const SEARCH_DAYS = 8 * 366;

/** The slots of a cron expression, as wall times. A slot in the hour that daylight saving skips is a slot like any other. */
export interface Slots {
  /** "06:00:00", in order. */
  times: string[];
  isOn(day: string): boolean;
  latestUntil(wallTime: string): string | undefined;
  firstAfter(wallTime: string): string | undefined;
}

const known = new Map<string, Slots>();

export function slotsOf(expression: string): Slots {
  const slots = known.get(expression) ?? readSlots(expression);
  known.set(expression, slots);
  return slots;
}

export function isCron(expression: string): boolean {
  return validate(expression) && slotsOf(expression).firstAfter('2000-01-01T00:00:00') !== undefined;
}

function readSlots(expression: string): Slots {
  const { hour, minute, second } = parse(expression);
  const times = hour
    .flatMap((h) =>
      minute.flatMap((m) => second.map((s) => [h, m, s].map((n) => String(n).padStart(2, '0')).join(':'))),
    )
    .sort();
  // Never started. In UTC, it matches a wall time just as it is written.
  const matcher = createTask(expression, () => undefined, { timezone: 'UTC' });
  const isOn = (day: string) => matcher.match(new Date(`${day}T${times[0]}Z`));

  function search(from: string, step: 1 | -1, pick: (slots: string[]) => string | undefined) {
    for (let distance = 0; distance < SEARCH_DAYS; distance++) {
      const day = addDays(from.slice(0, 10), step * distance);
      const slot = isOn(day) ? pick(times.map((time) => `${day}T${time}`)) : undefined;
      if (slot) return slot;
    }
    return undefined;
  }

  return {
    times,
    isOn,
    latestUntil: (now) => search(now, -1, (slots) => slots.findLast((slot) => slot <= now)),
    firstAfter: (now) => search(now, 1, (slots) => slots.find((slot) => slot > now)),
  };
}
