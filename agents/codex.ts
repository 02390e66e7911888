import { mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { z } from 'zod';
import type { AgentSettings } from '../config/agent-settings.js';
import type { Env } from '../config/env.js';
import { scratchEnv } from '../store/scratch.js';
import { describeTurn, outOfTurns, type Adapter, type AgentHost, type PlacedTask, type Task } from './agent.js';
import { browserServer, WITHHELD_TOOLS } from './browser.js';
import { strictSchemaOf } from './schema.js';
import { noAnswerIn, runAgentProgram } from './subprocess.js';

/** Codex does not send OPENAI_API_KEY. */
export const CODEX_LOGIN = ['CODEX_API_KEY', 'CODEX_HOME'];

/** Its launcher is a script that looks for node on PATH, and a scheduler's PATH is short. */
export function codexEnv({ PATH }: Env): Env {
  return { PATH: [PATH ?? [], dirname(process.execPath)].flat().join(delimiter) };
}

const off = (...features: string[]) => features.flatMap((feature) => ['--disable', feature]);
/** JSON is also TOML, for strings, booleans and lists of them. */
const set = (values: Record<string, unknown>) =>
  Object.entries(values).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]);

const HEADLESS = [
  ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-user-config', '--ignore-rules'],
  ...off('unbounded_connection_retries', 'plugins', 'apps', 'hooks', 'goals', 'image_generation'),
  ...set({
    approval_policy: 'never',
    project_doc_max_bytes: 0,
    web_search: 'disabled',
    'skills.include_instructions': false,
    'analytics.enabled': false,
    // Or the model's shell would see the key.
    'shell_environment_policy.inherit': 'core',
  }),
];

const ACCESS: Record<Task['access'], string[]> = {
  answer: ['-s', 'read-only', ...off('shell_tool', 'view_image')],
  read: ['-s', 'read-only'],
  write: [
    ...['-s', 'workspace-write'],
    ...set({
      'sandbox_workspace_write.exclude_slash_tmp': true,
      'sandbox_workspace_write.exclude_tmpdir_env_var': true,
    }),
  ],
};

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('item.started'), item: z.object({ type: z.string() }) }),
  z.object({
    type: z.literal('item.completed'),
    item: z.object({ type: z.literal('agent_message'), text: z.string() }),
  }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
]);

export function codexAgent(settings: AgentSettings<'codex'>, host: AgentHost): Adapter {
  return async (task) => {
    const heard = { toolCalls: 0, answer: undefined as string | undefined, failure: '' };
    function onEvent(line: unknown): void {
      const event = eventSchema.safeParse(line).data;
      switch (event?.type) {
        case 'item.started':
          // Codex has no limit of its own.
          if (++heard.toolCalls > settings.maxTurns) throw outOfTurns(settings.maxTurns);
          return host.emit({ type: 'progress', text: describeTurn(heard.toolCalls, event.item.type) });
        case 'item.completed':
          return void (heard.answer = event.item.text);
        case 'turn.completed':
          return task.meter.report({ inputTokens: event.usage.input_tokens, outputTokens: event.usage.output_tokens });
        case 'turn.failed':
          heard.failure = event.error.message;
      }
    }
    const args = argumentsFor(task, settings, host);
    const launch = { command: settings.command, args, login: CODEX_LOGIN, env: codexEnv(host.workspace.env), onEvent };
    const finished = await runAgentProgram(launch, task, host);
    if (finished.crash) throw finished.crash(heard.failure);
    const isComplete = task.meter.used !== undefined;
    const isAnswerLost = heard.answer === undefined && !finished.isWhole && task.access !== 'write';
    if (!isComplete || isAnswerLost) throw noAnswerIn(finished);
    return heard.answer ?? '';
  };
}

function argumentsFor(
  task: PlacedTask,
  { command, model, baseUrl }: AgentSettings<'codex'>,
  host: AgentHost,
): string[] {
  const args = [...HEADLESS, ...ACCESS[task.access], ...(task.pictures ?? []).map((path) => `--image=${path}`)];
  if (process.platform === 'win32') args.push('-c', windowsSandboxOf(command));
  if (model) args.push('--model', model);
  if (baseUrl) args.push(...set({ openai_base_url: baseUrl }));
  if (task.answerSchema) {
    const path = join(mkdtempSync(join(host.scratch, 'schema-')), 'schema.json');
    writeFileSync(path, JSON.stringify(strictSchemaOf(task.answerSchema)));
    args.push('--output-schema', path);
  }
  if (task.browser) {
    const server = {
      ...browserServer(task.browser, host),
      // Without these two, its tools are missing at the first call, and then refused.
      required: true,
      default_tools_approval_mode: 'approve',
      disabled_tools: WITHHELD_TOOLS,
      startup_timeout_sec: 60,
      // By these, the run finds the server and its browser afterwards.
      env_vars: Object.keys(scratchEnv(host.scratch)),
    };
    for (const [key, value] of Object.entries(server)) args.push(...set({ [`mcp_servers.playwright.${key}`]: value }));
  }
  return [...args, '--', '-'];
}

/**
 * With no sandbox named, Codex on Windows turns workspace-write into read-only. "elevated" asks an administrator
 * to set it up, so it is for the user to choose. The choice is repeated, since a -c before "exec" may be dropped.
 */
function windowsSandboxOf(command: string[]): string {
  return command.findLast((word) => word.startsWith('windows.sandbox=')) ?? 'windows.sandbox="unelevated"';
}
