// A rule is one file. Its name in the settings and its row in the docs come from that.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { RULES } from '../../gate/rules/shared/registry.js';

test('each rule has the name of its file, and a rank of its own', () => {
  expect(RULES.map(({ name }) => name).sort()).toEqual(RULE_NAMES);
  expect(new Set(RULES.map(({ rank }) => rank)).size).toBe(RULES.length);
});

test('every released rule keeps its name and level', () => {
  const namesAt = (level) => RULES.filter((rule) => rule.level === level).map(({ name }) => name);
  const errors =
    'page-error console-error resource blank hang dead-control blocked-control false-success lost-state broken-text overflow font scenario';
  const warnings = 'console-warning accessibility tiny-text tap-target cut-off undeclared-font outside-request';
  expect(namesAt('error')).toEqual(expect.arrayContaining(errors.split(' ')));
  expect(namesAt('warning')).toEqual(expect.arrayContaining(warnings.split(' ')));
});

test('the tables in docs/rules.md are current (npm test -- registry -u rewrites them)', async () => {
  const table = (head, rows) =>
    [`| ${head.join(' | ')} |`, `|${'---|'.repeat(head.length)}`, ...rows.map((row) => `| ${row.join(' | ')} |`)].join(
      '\n',
    );
  const rowsAt = (level) =>
    RULES.filter((rule) => rule.level === level).map(({ name, docs }) => [`\`${name}\``, docs.when, docs.example]);
  const spared = RULES.filter(({ docs }) => docs.spares).map(({ name, docs }) => [`\`${name}\``, docs.spares]);
  const tables = [
    table(['Rule', 'Fails when', 'Example'], rowsAt('error')),
    table(['Rule', 'Passes, or only warns'], spared),
    table(['Rule', 'Warns when', 'Example'], rowsAt('warning')),
  ];
  const path = join(packageRoot, 'docs/rules.md');
  await expect(
    readFileSync(path, 'utf8').replace(/^\| Rule \|.*(\n\|.*)+/gm, () => tables.shift()),
  ).toMatchFileSnapshot(path);
  expect(tables).toEqual([]);
});
