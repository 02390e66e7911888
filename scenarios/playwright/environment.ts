import { agentEnvironment } from '../../agents/environment.js';
import { agentsOf } from '../../config/agent-settings.js';
import { withoutBlanks, type Env } from '../../config/env.js';
import type { Workspace } from '../../config/workspace.js';

const PRIVATE =
  /^(TELEGRAM|HEARTBEAT|CLAUDE|ANTHROPIC|CODEX|OPENAI|GEMINI)_|TOKEN|SECRET|PASSW|CREDENTIAL|WEBHOOK|(^|_)(API)?KEY($|_)|(^|_)PASS$|AUTH_SOCK/i;

/** The shell's variables, without any secret and without .env. scenarios.env names the exceptions. */
export function testEnvironment({ env, secrets, settings }: Workspace<'agent' | 'scenarios' | 'tasks'>): Env {
  const ofAgents = agentsOf(settings).flatMap((agent) => agent.env);
  const harmless = Object.entries(withoutBlanks(process.env)).filter(
    ([name, value]) =>
      !PRIVATE.test(name) && !ofAgents.includes(name) && !secrets.some((secret) => value.includes(secret.value)),
  );
  return { ...Object.fromEntries(harmless), ...agentEnvironment(env, settings.scenarios.env) };
}
