// Each real agent against the scripted model server, with a made-up key and an empty home.
import { onTestFinished } from 'vitest';
import { withAgent } from '../../agents/index.js';
import { openWorkspace } from '../../config/workspace.js';
import { folderWith } from './fixtures.js';
import { KEY, startMock } from './model-server.mjs';
import { installedClaude, installedCodex } from './tools.js';

const patch = (path, text) =>
  `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch`;
let claude;

/** How to set each one up, and how its model says things. */
export const AGENTS = {
  claude: {
    settings: () => ({ type: 'claude', command: [(claude ??= installedClaude())], env: ['ANTHROPIC_API_KEY'] }),
    env: (url) => ({ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url }),
    answers: (input) => ({ tool: 'StructuredOutput', input }),
    writes: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
    reads: (file_path) => ({ tool: 'Read', input: { file_path } }),
    browses: (tool, input) => ({ tool: `mcp__playwright__${tool}`, input }),
  },
  codex: {
    settings: (url) => ({ type: 'codex', command: installedCodex(), baseUrl: `${url}/v1` }),
    env: () => ({ CODEX_API_KEY: KEY }),
    answers: (json) => ({ text: JSON.stringify(json) }),
    writes: (path, text) => ({ tool: 'apply_patch', input: patch(path, text) }),
    reads: (path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
    browses: (tool, input) => ({
      tool: 'exec',
      input: `text(await tools.mcp__playwright__${tool}(${JSON.stringify(input)}))`,
    }),
  },
  openai: {
    settings: (url) => ({ type: 'openai', baseUrl: `${url}/v1`, model: 'small' }),
    env: () => ({ OPENAI_API_KEY: KEY }),
    answers: (json) => ({ text: JSON.stringify(json) }),
    writes: (path, content) => ({ tool: 'write_file', input: { path, content } }),
    reads: (path) => ({ tool: 'read_file', input: { path } }),
    browses: (tool, input) => ({ tool, input }),
  },
};

/** Whatever a CLI might ask of another host ends at the scripted server, which refuses it. */
export const fencedIn = (url) => ({ HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' });

/** Performs one task in this process. Returns the answer or the error, and all that the server and the listeners got. */
export async function perform(
  type,
  steps,
  { task = {}, agent = () => ({}), env = {}, settings = {}, isDown = false, onEvent, stop }: any = {},
) {
  const model = await startMock(steps);
  if (isDown) model.close();
  else onTestFinished(model.close);
  const config = { agent: { ...AGENTS[type].settings(model.url), ...agent(model.url) }, ...settings };
  const workspace = openWorkspace(folderWith({ 'cyclegate.config.json': JSON.stringify(config) }), {
    PATH: process.env.PATH,
    HOME: folderWith(),
    ...fencedIn(model.url),
    ...AGENTS[type].env(model.url),
    ...env,
  });
  const events: any[] = [];
  const outcome: any = await withAgent(
    { workspace, stop, emit: (event) => (events.push(event), onEvent?.(event)) },
    (one) => one.perform({ name: 'pick', access: 'answer', prompt: 'Go.', ...task }),
  ).then(
    (answer) => ({ answer }),
    (error) => ({ error }),
  );
  return {
    ...outcome,
    events,
    workspace,
    requests: model.requests,
    lastSent: JSON.stringify(model.requests.at(-1)?.body),
  };
}
