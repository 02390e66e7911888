import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { BUILT_INS } from '../../scenarios/steps/catalog.js';

test('the manual lists every built-in step, in both languages', () => {
  const pages = ['steps.md', 'devices.md']
    .map((page) => readFileSync(join(packageRoot, 'docs', page), 'utf8'))
    .join('');
  const rows = BUILT_INS.map(({ examples: [en, ko] }) => `| \`${en}\` | \`${ko}\` |`);
  expect(rows.filter((row) => !pages.includes(row))).toEqual([]);
});
