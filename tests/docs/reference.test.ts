// The reference is made from the code. "npm test -- reference -u" rewrites it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_COMMANDS } from '../../cli/agent-commands.js';
import { CHECK_COMMANDS } from '../../cli/check-commands.js';
import { CYCLE_COMMANDS } from '../../cli/cycle-commands.js';
import { DASHBOARD_COMMANDS } from '../../cli/dashboard-commands.js';
import { packageRoot } from '../../config/package-root.js';
import { settingsJsonSchema } from '../../config/settings-file.js';

const GENERATED = /(?<=<!-- Made from the code\. .* -->\n)[^]*/;

const code = (text) => `\`${text}\``;
const prose = (text) => text.replace(/[<*]/g, '\\$&');
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

function expectCurrent(page, blocks) {
  const path = join(packageRoot, 'docs', page);
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(GENERATED);
  return expect(text.replace(GENERATED, () => `\n${blocks.join('\n\n')}\n`)).toMatchFileSnapshot(path);
}

test('docs/commands.md has every command and flag', async () => {
  const commands = [...CYCLE_COMMANDS, ...CHECK_COMMANDS, ...DASHBOARD_COMMANDS, ...AGENT_COMMANDS];
  const blocks = commands.flatMap(({ usage, summary, options = {}, examples }) => {
    const flags = Object.entries(options).map(([flag, effect]) => [code(flag), prose(effect)]);
    return [
      `## ${usage.replace(/ [<[].*/, '')}`,
      `${code(`cyclegate ${usage}`)}: ${summary}.`,
      ['```sh', ...examples.map((example) => `cyclegate ${example}`), '```'].join('\n'),
      ...(flags.length > 0 ? [table(['Flag', 'Effect'], flags)] : []),
    ];
  });
  await expectCurrent('commands.md', blocks);
});

function valuesOf(schema) {
  const variants = schema.anyOf ?? schema.oneOf;
  if (variants) return [...new Set(variants.map(valuesOf))].join(' or ');
  if (schema.const !== undefined || schema.enum) return (schema.enum ?? [schema.const]).map(code).join(', ');
  if (schema.type === 'array') return 'a list';
  if (schema.type === 'string') return schema.maxLength ? `text, up to ${schema.maxLength} characters` : 'text';
  if (schema.type !== 'number' && schema.type !== 'integer')
    return { boolean: '`true` or `false`', object: 'an object' }[schema.type];
  const least = schema.minimum === undefined ? `above ${schema.exclusiveMinimum}` : `from ${schema.minimum}`;
  return schema.maximum < Number.MAX_SAFE_INTEGER ? `${least}, up to ${schema.maximum}` : least;
}

/** A group with a description of its own is one row. */
function rowsOf({ properties }, prefix = '') {
  return Object.entries<any>(properties).flatMap(([key, schema]) => {
    if (!schema.description && schema.properties) return rowsOf(schema, `${prefix}${key}.`);
    expect(schema.description, `${prefix}${key} has no description`).toBeTruthy();
    const usual = JSON.stringify(schema.default)?.replace(/^(\{\}|\[\]|"")$/, '');
    return [[code(prefix + key), valuesOf(schema), usual ? code(usual) : '', prose(schema.description)]];
  });
}

test('docs/settings.md has every setting', async () => {
  const schema: any = settingsJsonSchema();
  const head = ['Key', 'Takes', 'Default', 'Meaning'];
  const agents = schema.properties.agent.oneOf.flatMap(({ properties: { type, ...properties } }) => [
    `### "agent": { "type": "${type.const}" }`,
    table(head, rowsOf({ properties })),
  ]);
  await expectCurrent('settings.md', ['## Every setting', table(head, rowsOf(schema)), ...agents]);
});
