// The versions that others hold Cyclegate to: of Node, and of JSON Schema.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { sandbox } from '../support/fixtures.js';
import { CLI, LIGHT_PAGE } from '../support/sandbox.js';

test.each([
  ['20.9.0', 2],
  ['20.18.3', 2],
  ['20.19.0', 0],
  ['22.1.0', 0],
])('on Node %s the command exits %i', async (version, exitCode) => {
  const box = await sandbox();
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
  const oldest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).engines.node.slice(2);
  expect(await box.spawn(process.execPath, ['--import', pretend, CLI, '--version'])).toMatchObject({
    exitCode,
    stderr: exitCode ? expect.stringContaining(`needs Node ${oldest} or later, and this is ${version}`) : '',
  });
});

test("the MCP tools' schemas are JSON Schema 2020-12, and hold for a call and its answer", async () => {
  const box = await sandbox();
  box.write('app/index.html', LIGHT_PAGE);
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: box.root, env: box.env }),
  );
  // This validator refuses a schema that names draft-07, or has its keywords.
  const compile = (schema) => new Ajv2020({ validateFormats: false, allowUnionTypes: true }).compile(schema);
  const { tools } = await client.listTools();
  const { lint } = Object.fromEntries(
    tools.map((tool) => [tool.name, { takes: compile(tool.inputSchema), gives: compile(tool.outputSchema) }]),
  );
  const { structuredContent } = await client.callTool({ name: 'lint', arguments: { target: 'app' } });
  expect([lint.takes({ target: 'app' }), lint.gives(structuredContent)]).toEqual([true, true]);
  expect([lint.takes({}), lint.gives({})]).toEqual([false, false]);
});
