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
import { say } from '../language/say.js';
import { asText, distinct, joined } from '../language/text.js';
import { ifPresent } from '../store/records.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const TIMEOUT_MS = 30_000;

const CLIS = {
  claude: {
    name: 'Claude Code',
    login: CLAUDE_LOGIN,
    envFor: () => CLAUDE_ENV,
    status: ['auth', 'status'],
    remedy: say.doctor.logInToClaude,
  },
  codex: {
    name: 'Codex',
    login: CODEX_LOGIN,
    envFor: codexEnv,
    status: ['login', 'status'],
    remedy: say.doctor.logInToCodex,
  },
};

/** Every agent that some task uses. */
export const agent: Check<'agent' | 'scenarios' | 'targets' | 'tasks'> = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  const found = await Promise.all(agentsOf(workspace.settings).map((one) => checkAgent(one, workspace)));
  const details = distinct(found.map(({ detail }) => asText(detail)));
  return found.find(({ status }) => status !== 'ok') ?? ok(joined(details, '; '));
};

/** An override with a wrong name would be passed over without a word. */
export const prompts: Check = ({ root }) => {
  const names = ifPresent(() => readdirSync(join(root, 'prompts')))?.filter((name) => !name.startsWith('.'));
  if (!names?.length) return undefined;
  const known = readdirSync(OWN_PROMPTS);
  const stray = names.find((name) => !known.includes(name));
  if (stray)
    return warning(say.doctor.strayPrompt(stray), say.doctor.didYouMeanPrompt(closest(stray.toLowerCase(), known)));
  return ok(say.doctor.overridden(names.join(', ')));
};

async function checkAgent(agent: AgentSettings, workspace: Workspace): Promise<Diagnosis> {
  if (agent.type === 'sample') return ok(say.doctor.sampleAgent);
  if (agent.type === 'openai') return checkServer(agent, workspace);
  const [program, ...args] = resolveCommand(agent.command, workspace);
  const unset = agent.env.filter((name) => !workspace.env[name]);
  if (unset.length > 0) return warning(say.doctor.unsetVariable(unset.join(', ')), say.errors.putItInEnv);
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
    throw new UserError(
      say.doctor.agentDoesNotStart(program, lastWords(version.stderr)),
      say.doctor.reinstallAgent(name),
    );
  // Codex's own check knows nothing of a key in the environment.
  if (!env.CODEX_API_KEY && (await ask(status)).failed) throw new UserError(say.doctor.notLoggedIn(name), remedy);
  return ok(say.doctor.hasLogin(version.stdout.trim()));
}

async function checkServer(agent: AgentSettings<'openai'>, { env }: Workspace): Promise<Diagnosis> {
  const models = await listModels(agent, env, TIMEOUT_MS);
  // A server with one model, as llama.cpp is, takes any name. Ollama adds a tag.
  if (models.length <= 1 || models.some((model) => [agent.model, `${agent.model}:latest`].includes(model)))
    return ok(say.doctor.serverAnswers(agent.model));
  return warning(say.doctor.modelNotListed(agent.model), say.doctor.listedModels(cut(models.join(', '), 300)));
}
