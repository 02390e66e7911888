import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { closest } from 'fastest-levenshtein';
import { CLAUDE_ENV, CLAUDE_LOGIN } from '../agents/claude.js';
import { CODEX_LOGIN, codexEnv } from '../agents/codex.js';
import { agentEnvironment } from '../agents/environment.js';
import { listModels } from '../agents/openai/server.js';
import { resolveCommand } from '../agents/program.js';
import { OWN_PROMPTS } from '../agents/prompts.js';
import { agentsOf, type AgentSettings } from '../config/agent-settings.js';
import { isWatching } from '../config/device-settings.js';
import { UserError } from '../config/errors.js';
import { cut, lastWords } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { ifPresent } from '../store/records.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const TIMEOUT_MS = 30_000;

const CLIS = {
  claude: {
    name: 'Claude Code',
    login: CLAUDE_LOGIN,
    envFor: () => CLAUDE_ENV,
    status: ['auth', 'status'],
    remedy: 'Run "claude setup-token", and put the token in .env as CLAUDE_CODE_OAUTH_TOKEN.',
  },
  codex: {
    name: 'Codex',
    login: CODEX_LOGIN,
    envFor: codexEnv,
    status: ['login', 'status'],
    remedy: 'Run "codex login", or put a key in .env as CODEX_API_KEY. Codex does not use OPENAI_API_KEY.',
  },
};

/** Every agent that some task uses. */
export const agent: Check = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  const found = await Promise.all(agentsOf(workspace.settings).map((one) => checkAgent(one, workspace)));
  return found.find(({ status }) => status !== 'ok') ?? ok([...new Set(found.map(({ detail }) => detail))].join('; '));
};

/** An override with a wrong name would be passed over without a word. */
export const prompts: Check = ({ root }) => {
  const names = ifPresent(() => readdirSync(join(root, 'prompts')))?.filter((name) => !name.startsWith('.'));
  if (!names?.length) return undefined;
  const known = readdirSync(OWN_PROMPTS);
  const stray = names.find((name) => !known.includes(name));
  if (stray)
    return warning(
      `prompts/${stray} overrides no prompt.`,
      `Did you mean prompts/${closest(stray.toLowerCase(), known)}?`,
    );
  return ok(`overridden: ${names.join(', ')}`);
};

async function checkAgent(agent: AgentSettings, workspace: Workspace): Promise<Diagnosis> {
  if (agent.type === 'sample') return ok('sample, which needs no model');
  if (agent.type === 'openai') return checkServer(agent, workspace);
  const [program, ...args] = resolveCommand(agent.command, workspace);
  const unset = agent.env.filter((name) => !workspace.env[name]);
  if (unset.length > 0) return warning(`agent.env names ${unset.join(', ')}, which is not set.`, 'Put it in .env.');
  if (agent.type === 'command') return ok([program, ...args].join(' '));

  const { name, login, envFor, status, remedy } = CLIS[agent.type];
  const env: Record<string, string> = {
    ...agentEnvironment(workspace.env, [...agent.env, ...login]),
    ...envFor(workspace.env),
  };
  const ask = (words: string[]) =>
    execa(program, [...args, ...words], { env, extendEnv: false, stdin: 'ignore', timeout: TIMEOUT_MS, reject: false });
  const version = await ask(['--version']);
  if (version.failed)
    throw new UserError(`${program} does not start: ${lastWords(version.stderr)}`, `Reinstall ${name}.`);
  // Codex's own check knows nothing of a key in the environment.
  if (!env.CODEX_API_KEY && (await ask(status)).failed) throw new UserError(`${name} is not logged in.`, remedy);
  return ok(`${version.stdout.trim()} has a login. "cyclegate run --dry-run" shows whether it is accepted.`);
}

async function checkServer(agent: AgentSettings<'openai'>, { env }: Workspace): Promise<Diagnosis> {
  const models = await listModels(agent, env, TIMEOUT_MS);
  // A server with one model, as llama.cpp is, takes any name. Ollama adds a tag.
  if (models.length <= 1 || models.some((model) => [agent.model, `${agent.model}:latest`].includes(model)))
    return ok(`the server answers, for ${agent.model}`);
  return warning(`The server does not list the model "${agent.model}".`, `It has: ${cut(models.join(', '), 300)}`);
}
