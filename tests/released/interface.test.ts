// interface.json lists the commands, flags, settings and MCP tools of 08d0d9d. More may be added, and none may go.
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { settingsJsonSchema } from '../../config/settings-file.js';
import { AGENT_COMMANDS } from '../../cli/agent-commands.js';
import { CHECK_COMMANDS } from '../../cli/check-commands.js';
import { CYCLE_COMMANDS } from '../../cli/cycle-commands.js';
import { DASHBOARD_COMMANDS } from '../../cli/dashboard-commands.js';
import * as library from '../../library/index.js';
import { sandbox } from '../support/fixtures.js';
import { CLI, LIGHT_PAGE } from '../support/sandbox.js';

const released = JSON.parse(readFileSync(new URL('interface.json', import.meta.url), 'utf8'));

const lacking = (then, now) => then.filter((one) => !now.includes(one));
/** The name of a value is only for the help. */
const shapeOf = (usage) => usage.replace(/(?<=[<[])[^>\]]*?(?=(\.\.\.)?[>\]])/g, '');
const keysOf = (schema, at = '') =>
  [schema, ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].flatMap(({ properties = {}, items }) => [
    ...Object.entries(properties).flatMap(([key, inner]) => [at + key, ...keysOf(inner, `${at}${key}.`)]),
    ...(items ? keysOf(items, at) : []),
  ]);

test.each(Object.entries(released.commands))('%s keeps its arguments and flags', (usage, flags: any) => {
  const all = [...CYCLE_COMMANDS, ...CHECK_COMMANDS, ...DASHBOARD_COMMANDS, ...AGENT_COMMANDS];
  const now = all.find((command) => shapeOf(command.usage) === shapeOf(usage));
  expect(lacking(flags.map(shapeOf), Object.keys(now!.options ?? {}).map(shapeOf))).toEqual([]);
});

test('every setting is still known', () => {
  expect(lacking(released.settings, keysOf(settingsJsonSchema()))).toEqual([]);
});

test('each MCP tool takes and gives what it did, and needs no more', async () => {
  const box = await sandbox();
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: box.root, env: box.env }),
  );
  const { tools } = await client.listTools();
  for (const [name, { takes, needs, gives }] of Object.entries<any>(released.tools)) {
    const { inputSchema, outputSchema } = tools.find((tool) => tool.name === name)!;
    const lost = [lacking(takes, keysOf(inputSchema)), lacking(gives, keysOf(outputSchema))];
    expect([...lost, lacking(inputSchema.required ?? [], needs)], name).toEqual([[], [], []]);
  }
});

test('the library keeps its functions', async () => {
  const box = await sandbox();
  box.write('app/index.html', LIGHT_PAGE);
  expect(lacking(['qa', 'lint', 'runCycle'], Object.keys(library))).toEqual([]);
  const target = box.path('app');
  expect(await library.lint(target, { workspace: box.root })).toMatchObject({ target, verdict: 'pass', findings: [] });
});
