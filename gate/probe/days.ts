// Notes where a calendar day meets UTC. That is often harmless, and only tells which days are worth looking for.
import { note } from './journal.js';
import { around, type Realm } from './patch.js';

const MOST_DAYS = 400;
const DAY = /^\d{4}-\d\d-\d\d$/;

const days: string[] = [];

function noteDay(day: unknown): void {
  if (typeof day !== 'string' || !DAY.test(day) || days.length >= MOST_DAYS || days.includes(day)) return;
  days.push(day);
  note({ kind: 'days', days });
}

function written(year: number, month: number, day: number): string {
  return [year, month + 1, day].map((part) => String(part).padStart(2, '0')).join('-');
}

export function trackDays(realm: Realm): void {
  // A day with no time is read as midnight in UTC.
  around(realm.Date, 'parse', (proceed, [text]) => (noteDay(text), proceed()));
  around(realm.Date, 'UTC', (proceed, args) => {
    if (args.length === 3) noteDay(written(...(args.map(Number) as [number, number, number])));
    return proceed();
  });
  realm.Date = new Proxy(realm.Date, {
    construct: (target, args, subclass) => (noteDay(args[0]), Reflect.construct(target, args, subclass) as Date),
  });
  realm.Date.prototype.constructor = realm.Date;
  // The other way round: a local midnight is written in UTC.
  around(realm.Date.prototype, 'toISOString', (proceed, _, date) => {
    const text = proceed();
    if (date.getHours() + date.getMinutes() + date.getSeconds() === 0)
      noteDay(written(date.getFullYear(), date.getMonth(), date.getDate()));
    return text;
  });
}
