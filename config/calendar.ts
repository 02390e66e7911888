/**
 * Days are "2026-12-25" and wall times are "2026-12-25T06:00:00": what a clock in some zone shows.
 * Both sort as text, and neither knows of daylight saving.
 */
export const DAY_MS = 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

export function wallTime(instant: Date, timeZone: string): string {
  // Swedish writes dates as ISO 8601 does.
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  formats.set(timeZone, format);
  return format.format(instant).replace(' ', 'T');
}

export function today(timeZone: string): string {
  return wallTime(new Date(), timeZone).slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

export function isTimeZone(name: string): boolean {
  try {
    wallTime(new Date(), name);
    return true;
  } catch {
    return false;
  }
}

export function systemTimeZone(): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : 'UTC';
}
