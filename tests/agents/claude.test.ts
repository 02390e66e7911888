import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/fixtures.js';
import { startMock } from '../support/model-server.mjs';
import { DAY, idea, jsonLines, LIGHT_PAGE } from '../support/sandbox.js';
import { installedClaude } from '../support/tools.js';

const KEY = 'made-up-key-0123456789';
let claude;
beforeAll(() => void (claude = installedClaude()), 600_000);

async function withModel(steps, env = ['ANTHROPIC_API_KEY']) {
  const box = await sandbox({ settings: { agent: { type: 'claude', command: [claude], env } } });
  const model = await startMock(steps(box));
  onTestFinished(model.close);
  box.setEnv({ ...box.telegram.env, ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url });
  return { box, model };
}

test('the real Claude Code picks and writes a page, and cannot write outside its folder', async () => {
  const { box, model } = await withModel((box) => [
    { tool: 'StructuredOutput', input: { ideas: [idea()] } },
    { tool: 'Write', input: { file_path: join(box.root, 'escaped.txt'), content: 'out' } },
    { tool: 'Write', input: { file_path: 'index.html', content: LIGHT_PAGE } },
    { text: 'Done.' },
  ]);
  expect(await box.run()).toMatchObject({ exitCode: 0, outcome: 'published' });
  expect(box.read(`site/${DAY}-bright-maze/index.html`)).toBe(LIGHT_PAGE);
  expect(existsSync(box.path('escaped.txt'))).toBe(false);
  const toolsOf = ({ body }) => body.tools.flatMap(({ name }) => (name.endsWith('Placeholder') ? [] : name)).sort();
  expect([model.requests[0], model.requests.at(-1)].map(toolsOf)).toEqual([
    ['StructuredOutput'],
    ['Edit', 'Glob', 'Grep', 'Read', 'Write'],
  ]);
  expect([model.requests[0].headers['x-api-key'], box.filesHolding(KEY)]).toEqual([KEY, ['.env']]);
});

test("a failure of the model's server raises tier 3 with its cause", async () => {
  const { box } = await withModel(() => [
    {
      status: 400,
      error: { type: 'invalid_request_error', message: 'Your credit balance is too low to access the API.' },
    },
  ]);
  expect(await box.run()).toMatchObject({ exitCode: 4, exit: '1' });
  expect(box.telegram.messages[0].text).toContain('Credit balance is too low');
});

test('an API key that agent.env does not name is not used, and doctor sees that there is no login', async () => {
  const { box, model } = await withModel(() => [{ text: 'Never reached.' }], []);
  expect(await box.run()).toMatchObject({ exitCode: 4, reason: expect.stringContaining('Not logged in') });
  expect(model.requests).toEqual([]);
  const checks = jsonLines((await box.cli(['doctor', '--json'])).stdout);
  expect(checks).toContainEqual(
    expect.objectContaining({ check: 'agent', status: 'error', remedy: expect.stringContaining('setup-token') }),
  );
});
