import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrastOfInk, inkOf, shareHidden, shareMixed } from '../../gate/driver/ink.js';
import { contrastOf } from '../../gate/record/colour.js';
import { rangeAround, widthsToTry } from '../../gate/record/widths.js';

const SEEDED = { seed: 13, numRuns: 200 };
const width = fc.integer({ min: 320, max: 1400 });
const channel = fc.integer({ min: 0, max: 255 });
const colour = fc.tuple(channel, channel, channel);

test('bisection finds both ends of any range, in few looks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.tuple(width, width, width), fc.array(width), async (three, breakpoints) => {
      const [from, inside, to] = three.sort((a, b) => a - b);
      const tried = widthsToTry(breakpoints);
      let looks = 0;
      const shows = (one) => Promise.resolve((looks++, one >= from && one <= to));
      expect(await rangeAround(inside, tried, shows)).toEqual([from, to]);
      expect(looks).toBeLessThanOrEqual(tried.length + 22);
    }),
    SEEDED,
  );
});

test('every stretch between two breakpoints is tried', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 320, max: 1399 }), { maxLength: 10 }), (breakpoints) => {
      const ends = [319, ...breakpoints.toSorted((a, b) => a - b), 1400];
      const tried = widthsToTry(breakpoints);
      for (const [at, end] of ends.slice(1).entries())
        expect(tried.some((one) => one > ends[at] && one <= end)).toBe(true);
    }),
    SEEDED,
  );
});

/** A picture of 48 by 4, in which the rows that are named have ink in every third column. */
function picture(paper, ink = paper, rows = []) {
  const pixels = Array.from({ length: 48 * 4 }, (_, at) =>
    rows.includes(Math.floor(at / 48)) && at % 3 === 0 ? ink : paper,
  );
  return { width: 48, height: 4, data: Uint8Array.from(pixels.flatMap((rgb) => [...rgb, 255])) };
}

test('the contrast that is read from two pictures is that of the colours', () => {
  expect(contrastOf([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  expect(contrastOf([118, 118, 118], [255, 255, 255])).toBeCloseTo(4.54);
  fc.assert(
    fc.property(colour, colour, (ink, paper) => {
      const letters = inkOf(picture([0, 0, 0], [255, 255, 255], [1]), picture([0, 0, 0]));
      const { contrast } = contrastOfInk(inkOf(picture(paper, ink, [1]), picture(paper)), letters);
      expect(contrast).toBeCloseTo(contrastOf(ink, paper), 1);
    }),
    SEEDED,
  );
});

test('ink is mixed only where it shares rows, and hidden by as much as is gone', () => {
  const ink = (...rows) => inkOf(picture([255, 255, 255], [0, 0, 0], rows), picture([255, 255, 255]));
  expect([shareMixed(ink(0, 1), ink(2, 3)), shareMixed(ink(0, 1), ink(1, 2))]).toEqual([0, 0.5]);
  expect(shareHidden(ink(0, 1, 2, 3), ink(0))).toBeCloseTo(0.75);
});
