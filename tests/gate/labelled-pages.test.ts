import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { errorsOf, labelledPage, rulesOf, useGate } from '../support/gate.js';
import { usualBrowser } from '../support/sandbox.js';

const gate = useGate(usualBrowser, {}, 'labelled-pages');
const pages = join(packageRoot, 'tests/pages');
const expected = JSON.parse(readFileSync(join(pages, 'expected.json'), 'utf8'));

/**
 * These always meet the browser: a page for each rule, and those whose verdict a new browser could change.
 * saved-record.test.ts has those for dead-control, lost-state and false-success.
 */
const LIVE = [
  'hang', 'blank', 'font-missing', 'tip-nan', 'welcome-veil-stays', 'dark-unreadable', 'canvas-keys-throw',
  'countdown-throws-late', 'width-100vw', 'width-fits', 'quiet-controls',
]; // prettier-ignore

const rows = Object.entries<any>(expected).map(([name, label]) => [
  name,
  label,
  LIVE.includes(name) ? () => gate.checkTarget(join(pages, name)) : gate.checkOf(labelledPage(name)),
]);

test.concurrent.each(rows)('%s', async (_, { verdict, rule }, check) => {
  const result = await check();
  expect(rulesOf(errorsOf(result))).toEqual(rule ? expect.arrayContaining([rule]) : []);
  expect(result.verdict).toBe(verdict);
});
