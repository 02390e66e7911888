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
    remedy: {
      en: 'Run "claude setup-token", and put the token in .env as CLAUDE_CODE_OAUTH_TOKEN.',
      ko: '"claude setup-token"을 실행하고 토큰을 .env의 CLAUDE_CODE_OAUTH_TOKEN에 넣으세요.',
    },
  },
  codex: {
    name: 'Codex',
    login: CODEX_LOGIN,
    envFor: codexEnv,
    status: ['login', 'status'],
    remedy: {
      en: 'Run "codex login", or put a key in .env as CODEX_API_KEY. Codex does not use OPENAI_API_KEY.',
      ko: '"codex login"을 실행하거나 키를 .env의 CODEX_API_KEY에 넣으세요. Codex는 OPENAI_API_KEY를 쓰지 않습니다.',
    },
  },
};

/** Every agent that some task uses. */
export const agent: Check = async (workspace) => {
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
    return warning(
      { en: `prompts/${stray} overrides no prompt.`, ko: `prompts/${stray} 파일은 어떤 프롬프트도 대체하지 않습니다.` },
      {
        en: `Did you mean prompts/${closest(stray.toLowerCase(), known)}?`,
        ko: `prompts/${closest(stray.toLowerCase(), known)} 파일을 뜻한 것인지 확인하세요.`,
      },
    );
  return ok({ en: `overridden: ${names.join(', ')}`, ko: `대체한 프롬프트: ${names.join(', ')}` });
};

async function checkAgent(agent: AgentSettings, workspace: Workspace): Promise<Diagnosis> {
  if (agent.type === 'sample') return ok({ en: 'sample, which needs no model', ko: '모델이 필요 없는 샘플 에이전트' });
  if (agent.type === 'openai') return checkServer(agent, workspace);
  const [program, ...args] = resolveCommand(agent.command, workspace);
  const unset = agent.env.filter((name) => !workspace.env[name]);
  if (unset.length > 0)
    return warning(
      {
        en: `agent.env names ${unset.join(', ')}, which is not set.`,
        ko: `agent.env에 적힌 변수가 설정되어 있지 않습니다: ${unset.join(', ')}`,
      },
      { en: 'Put it in .env.', ko: '.env에 넣으세요.' },
    );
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
      {
        en: `${program} does not start: ${lastWords(version.stderr)}`,
        ko: `${program} 프로그램이 시작되지 않습니다: ${lastWords(version.stderr)}`,
      },
      { en: `Reinstall ${name}.`, ko: `${name} 프로그램을 다시 설치하세요.` },
    );
  // Codex's own check knows nothing of a key in the environment.
  if (!env.CODEX_API_KEY && (await ask(status)).failed)
    throw new UserError({ en: `${name} is not logged in.`, ko: `${name}에 로그인되어 있지 않습니다.` }, remedy);
  return ok({
    en: `${version.stdout.trim()} has a login. "cyclegate run --dry-run" shows whether it is accepted.`,
    ko: `${version.stdout.trim()}에 로그인 정보가 있습니다. 유효한지는 "cyclegate run --dry-run"으로 확인할 수 있습니다.`,
  });
}

async function checkServer(agent: AgentSettings<'openai'>, { env }: Workspace): Promise<Diagnosis> {
  const models = await listModels(agent, env, TIMEOUT_MS);
  // A server with one model, as llama.cpp is, takes any name. Ollama adds a tag.
  if (models.length <= 1 || models.some((model) => [agent.model, `${agent.model}:latest`].includes(model)))
    return ok({ en: `the server answers, for ${agent.model}`, ko: `서버가 응답합니다. 모델: ${agent.model}` });
  return warning(
    {
      en: `The server does not list the model "${agent.model}".`,
      ko: `서버의 목록에 "${agent.model}" 모델이 없습니다.`,
    },
    { en: `It has: ${cut(models.join(', '), 300)}`, ko: `서버에 있는 모델: ${cut(models.join(', '), 300)}` },
  );
}
