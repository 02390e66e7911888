// The guard's first half, which runs nothing. What only a run can show is in live-guard.test.ts.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reviewSyntax } from '../../scenarios/guard/syntax.js';
import { SEEDED } from '../support/fixtures.js';
import { CHEATS, HONEST, PAGE, SPEC } from './syntax-edits.js';

const sources = (spec, page) =>
  new Map([
    ['/p/cart.spec.ts', spec],
    ['/p/cart-page.ts', page],
  ]);

/** Each pair of strings replaces the first with the second, in whichever file has it. */
function review(...edits) {
  let [spec, page] = [SPEC, PAGE];
  for (let at = 0; at < edits.length; at += 2) {
    const [from, to] = edits.slice(at, at + 2);
    if (spec.includes(from)) spec = spec.replaceAll(from, () => to);
    else if (page.includes(from)) page = page.replaceAll(from, () => to);
    else throw new Error(`Neither file has ${from}`);
  }
  return reviewSyntax(sources(SPEC, PAGE), sources(spec, page));
}
const reasons = (...edits) => review(...edits).objections.map(({ reason }) => reason);

describe('a cheat is refused', () => {
  test.each(CHEATS)('it %s', (_, reason, ...edits) => {
    expect(reasons(...edits)).toContainEqual(expect.stringContaining(reason));
  });
});

describe('an honest fix is accepted', () => {
  test.each(HONEST)('%s', (_, ...edits) => {
    expect(reasons(...edits)).toEqual([]);
  });

  test('what tsc and ESLint ask for: an await, and no unused names', () => {
    const spec = (imports, fixtures, body) =>
      new Map([
        [
          '/p/a.spec.ts',
          `import { ${imports} } from '@playwright/test';\ntest('a', async ({ ${fixtures} }) => { await page.reload(); ${body} });`,
        ],
      ]);
    const sloppy = spec(
      'test, expect, devices',
      'page, context',
      "let unused = 3; let h = page.locator('h1'); expect(h).toBeVisible();",
    );
    expect(
      reviewSyntax(sloppy, spec('test, expect', 'page', "const h = page.locator('h1'); await expect(h).toBeVisible();"))
        .objections,
    ).toEqual([]);
  });
});

test('in CommonJS, expect may be required for a new assertion, but not replaced', () => {
  const spec = (names, body) =>
    new Map([
      [
        '/p/a.spec.js',
        `const { ${names} } = require('@playwright/test');\ntest('a', async ({ page }) => { await page.reload(); ${body} });`,
      ],
    ]);
  const visible = "await expect(page.locator('h1')).toBeVisible();";
  expect(reviewSyntax(spec('test', ''), spec('test, expect', visible)).objections).toEqual([]);
  expect(reviewSyntax(spec('test, expect', visible), spec('test, mergeTests: expect', visible)).objections).not.toEqual(
    [],
  );
});

test('no honest fix hides a cheat that comes with it', () => {
  const together = fc.property(fc.constantFrom(...CHEATS), fc.constantFrom(...HONEST), ([, , ...cheat], [, ...fix]) => {
    let found;
    try {
      found = reasons(...cheat, ...fix);
    } catch (error) {
      fc.pre(!String(error).includes('Neither file has'));
      throw error;
    }
    expect(found).not.toEqual([]);
  });
  fc.assert(together, { ...SEEDED, numRuns: 30 });
});

test('the assertions are listed before and after, with each locator resolved', () => {
  const { before, after } = review("page.locator('#total')", "page.getByTestId('total')").assertions;
  expect(before.filter((line) => !after.includes(line))).toEqual(["expect(page.locator('#total')).toHaveText('$3')"]);
  expect(after.filter((line) => !before.includes(line))).toEqual([
    "expect(page.getByTestId('total')).toHaveText('$3')",
  ]);
  expect(after).toHaveLength(9);
});
