import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayAfter, isDay, showsDay, tokensOf } from '../../gate/record/days.js';
import { morningIn, ZONES, type Zone } from '../../gate/record/zones.js';

const SEEDED = { seed: 12, numRuns: 500 };
const days = fc.integer({ min: 0, max: 25_000 }).map((count) => dayAfter('1975-01-01', count));
const locales = fc.constantFrom(
  ...'en-US en-GB ko ja zh de fr es pt-BR ru pl cs fi tr vi th hi bn ar-EG he id it nl uk el hu'.split(' '),
);
const styles = fc.constantFrom('full', 'long', 'medium', 'short' as const);
const written = (day, locale, dateStyle) => new Date(day).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });

test('a day is found in every format and language', () => {
  fc.assert(
    fc.property(days, locales, styles, (day, locale, style) => showsDay(`Due: ${written(day, locale, style)}`, day)),
    SEEDED,
  );
});

test('a day is not found in the day before it', () => {
  fc.assert(
    fc.property(days, locales, fc.constantFrom('full', 'long'), (day, locale, style) => {
      return !showsDay(written(dayAfter(day, -1), locale, style), day);
    }),
    SEEDED,
  );
});

test('any text can be read', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), days, (text, day) => {
      expect([showsDay(text, day), isDay(text)]).toEqual([expect.any(Boolean), false]);
      expect(tokensOf(text)).not.toContain('');
    }),
    SEEDED,
  );
});

test.each([
  ['the 15th of March', [], true],
  ['20240315', [], true],
  ['15', ['Mar', 'Concert'], true],
  ['15', ['3', 'Concert'], false],
  ['15 days left', [], false],
  ['at 3:15', [], false],
])('"%s" beside %j shows 15 March: %s', (text, beside, shows) => {
  expect(showsDay(text, '2024-03-15', beside)).toBe(shows);
});

test('a day that the calendar lacks is no day', () => {
  expect(['2024-02-29', '2023-02-29', '2024-13-01'].map(isDay)).toEqual([true, false, false]);
});

test('whatever the hour, every zone opens at 10:00 on the day that the machine and UTC then have', () => {
  const zones = fc.constantFrom(...(Object.keys(ZONES) as Zone[]));
  fc.assert(
    fc.property(fc.integer({ min: 1.7e12, max: 2e12 }), zones, (now, timeZone) => {
      const [morning, today] = [new Date(morningIn(timeZone, now)), new Date(now).toLocaleDateString('sv')];
      expect(morning.toLocaleString('sv', { timeZone })).toBe(`${today} 10:00:00`);
      expect(morning.toISOString().slice(0, 10)).toBe(today);
    }),
    SEEDED,
  );
});
