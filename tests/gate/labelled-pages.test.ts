import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { errorsOf, rulesOf, useGate } from '../support/gate.js';
import { usualBrowser } from '../support/sandbox.js';

const gate = useGate(usualBrowser);
const pages = join(packageRoot, 'tests/pages');
const expected = JSON.parse(readFileSync(join(pages, 'expected.json'), 'utf8'));

test.concurrent.each(Object.entries<any>(expected))('%s', async (name, { verdict, rule }) => {
  const result = await gate.checkTarget(join(pages, name));
  expect(rulesOf(errorsOf(result))).toEqual(rule ? expect.arrayContaining([rule]) : []);
  expect(result.verdict).toBe(verdict);
});
