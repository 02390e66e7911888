// How numbers and dates are read out of rows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnsOf, dateIn, firstInversion, numbersIn } from '../../gate/experiment/lists/columns.js';
import { SEEDED } from '../support/fixtures.js';

const cents = fc.integer({ min: 0, max: 999_999_999 });
const money = (amount, locale, currency) => amount.toLocaleString(locale, { style: 'currency', currency });

test.each([
  ['en-US', 'USD'],
  ['de-DE', 'EUR'],
  ['ko-KR', 'KRW'],
])('a price as %s writes it is read back', (locale, currency) => {
  const readsBack = (count) => {
    const amount = currency === 'KRW' ? count : count / 100;
    expect(numbersIn(money(amount, locale, currency))).toEqual([amount]);
  };
  fc.assert(fc.property(cents, readsBack), SEEDED);
});

test.each([
  ['$50k - $80k', [50_000, 80_000]],
  ['-$12.50', [-12.5]],
  ['3만 원', [30_000]],
  ['0.125 kg', [0.125]],
  ['A-12', [12]],
])('%s holds %j', (text, numbers) => {
  expect(numbersIn(text)).toEqual(numbers);
});

test('a date is the same day in every usual format', () => {
  const days = fc.integer({ min: 0, max: 30_000 }).map((count) => new Date(count * 86_400_000));
  const formats = fc.constantFrom(
    ['en-US', 'medium'],
    ['en-GB', 'long'],
    ['ko-KR', 'long'],
    ['ko-KR', 'medium'],
    ['sv-SE', 'short'],
  );
  fc.assert(
    fc.property(days, formats, (day, [locale, dateStyle]: any) => {
      expect(dateIn(`Due ${day.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' })}`)).toBe(day.getTime());
    }),
    SEEDED,
  );
});

test('a column has two neighbours the wrong way round just if its prices are not sorted', () => {
  fc.assert(
    fc.property(fc.array(cents, { minLength: 3, maxLength: 8 }), fc.boolean(), (counts, sorts) => {
      const sorted = counts.toSorted((a, b) => a - b);
      const shown = sorts ? sorted : counts;
      const rows: any = shown.map((count) => ({ texts: ['Bowl', money(count / 100, 'en-US', 'USD')] }));
      const [{ cells }] = columnsOf(rows);
      expect(firstInversion(cells, 1) === undefined).toBe(shown.join() === sorted.join());
    }),
    SEEDED,
  );
});
