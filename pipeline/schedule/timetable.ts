import { parse } from 'node-cron';
import { DAY_MS, systemTimeZone, wallTime } from '../../config/calendar.js';
import { UserError } from '../../config/errors.js';
import { timeZoneOf, type Settings } from '../../config/settings.js';

const DAY_MINUTES = 24 * 60;

/** The schedule in terms that every scheduler has. A list that is left out means "every". */
export interface Timetable {
  times: { hour: number; minute: number }[];
  /** 0 is Sunday. */
  weekdays?: number[];
  days?: number[];
  months?: number[];
  /** ["--if-due"] when these times are more than the schedule's own, and the run itself must tell which is meant. */
  guard: string[];
}

/** `clockZone` is the zone in which the scheduler reads its times. */
export function timetableOf(settings: Pick<Settings, 'schedule'>, clockZone = systemTimeZone()): Timetable {
  const { second, minute, hour, dayOfMonth, month, dayOfWeek } = parse(settings.schedule.cron);
  if (second.join() !== '0') {
    throw new UserError(
      `schedule.cron "${settings.schedule.cron}" counts seconds, and a scheduler does not.`,
      'Use five fields, or run "cyclegate daemon".',
    );
  }
  const shifts = shiftsBetween(timeZoneOf(settings), clockZone);
  const minutes = shifts.flatMap((shift) =>
    hour.flatMap((h) => minute.map((m) => (h * 60 + m + shift + 2 * DAY_MINUTES) % DAY_MINUTES)),
  );
  const times = [...new Set(minutes)]
    .sort((a, b) => a - b)
    .map((time) => ({ hour: Math.floor(time / 60), minute: time % 60 }));

  const some = (values: (number | string)[], all: number) =>
    new Set(values).size < all ? [...new Set(values.map(Number))] : undefined;
  const calendar = { weekdays: some(dayOfWeek, 7), days: some(dayOfMonth, 31), months: some(month, 12) };
  const isDaily = !calendar.weekdays && !calendar.days && !calendar.months;
  // "Last Friday" has no number, and cron joins a day and a weekday with "or" where Cyclegate says "and".
  const isPlain = !Object.values(calendar).flat().includes(NaN) && !(calendar.weekdays && calendar.days);
  const isExact = shifts.length === 1 && (isDaily || (shifts[0] === 0 && isPlain));
  return isExact ? { times, ...calendar, guard: [] } : { times, guard: ['--if-due'] };
}

/** The times as pairs of lists, in which every hour goes with every minute. */
export function gridsOf({ times }: Timetable): { hours: number[]; minutes: number[] }[] {
  const grids = new Map<string, { hours: number[]; minutes: number[] }>();
  for (const minute of new Set(times.map((time) => time.minute))) {
    const hours = times.filter((time) => time.minute === minute).map((time) => time.hour);
    grids.set(hours.join(), { hours, minutes: [...(grids.get(hours.join())?.minutes ?? []), minute] });
  }
  return [...grids.values()];
}

/** Every difference, in minutes, that the two zones' clocks will show within a year. */
function shiftsBetween(from: string, to: string): number[] {
  const instants = Array.from({ length: 366 }, (_, day) => new Date(Date.now() + day * DAY_MS));
  const clock = (instant: Date, zone: string) => Date.parse(`${wallTime(instant, zone)}Z`) / 60_000;
  return [...new Set(instants.map((instant) => Math.round(clock(instant, to) - clock(instant, from))))];
}
