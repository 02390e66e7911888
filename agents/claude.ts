import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { AgentSettings } from '../config/agent-settings.js';
import { lastWords } from '../config/text.js';
import { say } from '../language/say.js';
import { sumOf, type Amount } from '../store/usage.js';
import {
  AgentCrash,
  describeTurn,
  UnusableAnswer,
  type Adapter,
  type AgentHost,
  type PlacedTask,
  type Task,
} from './agent.js';
import { WITHHELD_TOOLS, writeMcpConfig } from './browser.js';
import { jsonSchemaOf } from './schema.js';
import { noAnswerIn, runAgentProgram } from './subprocess.js';
import { troubleIn } from './trouble.js';

/** ANTHROPIC_API_KEY is not among them: it overrides a subscription and bills, so agent.env has to name it. */
export const CLAUDE_LOGIN = ['CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CONFIG_DIR', 'ANTHROPIC_BASE_URL'];

/** An update in the night can change the flags under a schedule. */
export const CLAUDE_ENV = { DISABLE_AUTOUPDATER: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };

/** --restricted keeps its tools inside the folder, and loads no hooks, skills or instructions from elsewhere. */
const HEADLESS = [
  '-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose',
  '--restricted', '--strict-mcp-config', '--permission-prompts', 'none', '--no-session-persistence',
]; // prettier-ignore

const ACCESS: Record<Task['access'], string[]> = {
  answer: ['--tools', ''],
  read: ['--permission-mode', 'dontAsk', '--tools', 'Read,Glob,Grep'],
  write: ['--permission-mode', 'acceptEdits', '--tools', 'Read,Write,Edit,Glob,Grep'],
};

/** Left alone, it tries a refused login for three minutes. The first retries may renew a token. */
const MOST_REFUSED_LOGINS = 3;

const count = z.number().catch(0);
const resultEvent = z.object({
  type: z.literal('result'),
  is_error: z.boolean(),
  subtype: z.string().optional(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
  total_cost_usd: count,
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: count,
        outputTokens: count,
        cacheReadInputTokens: count,
        cacheCreationInputTokens: count,
      }),
    )
    .catch({}),
});
const eventSchema = z.union([
  resultEvent,
  z.object({
    type: z.literal('assistant'),
    message: z.object({
      id: z.string(),
      content: z.array(z.object({ name: z.string().optional() })),
      usage: z.object({
        input_tokens: count,
        output_tokens: count,
        cache_read_input_tokens: count,
        cache_creation_input_tokens: count,
      }),
    }),
  }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ resetsAt: z.number().min(0).max(1e11) }),
  }),
  z.object({ type: z.literal('system'), subtype: z.literal('api_retry'), attempt: z.number(), error: z.string() }),
  z.object({
    type: z.literal('system'),
    subtype: z.literal('init'),
    mcp_servers: z.array(z.object({ status: z.string() })),
  }),
]);

interface Heard {
  result?: z.infer<typeof resultEvent>;
  resets?: string;
  /** By the id of each reply, which comes once for each of its parts. */
  replies: Map<string, Amount>;
}

export function claudeAgent(settings: AgentSettings<'claude'>, host: AgentHost): Adapter {
  return async (task) => {
    const heard: Heard = { replies: new Map() };
    const finished = await runAgentProgram(
      {
        command: settings.command,
        args: argumentsFor(task, settings, host),
        login: CLAUDE_LOGIN,
        env: CLAUDE_ENV,
        input: inputFor(task),
        onEvent: (event) => hear(eventSchema.safeParse(event).data, heard, task, host),
      },
      task,
      host,
    );
    const { result, resets } = heard;
    const said = result?.result ?? result?.errors?.join(' ') ?? '';
    if (result?.subtype === 'error_max_budget_usd') throw task.meter.spent('usd');
    if (result?.subtype === 'error_max_structured_output_retries')
      throw new UnusableAnswer(say.agents.wrongShape(lastWords(said)));

    const trouble = result?.is_error ? troubleIn(said) : undefined;
    if (trouble?.kind === 'usage-limit') trouble.resets = resets ?? trouble.resets;
    if (finished.crash) throw finished.crash(said, trouble);
    if (!result) throw noAnswerIn(finished);
    // Some versions exit 0 on a failure of the server.
    if (trouble) throw new AgentCrash('0', say.agents.failed(lastWords(said)), trouble);
    if (result.is_error) throw new UnusableAnswer(say.agents.claudeUnfinished(lastWords(said)));
    return result.structured_output === undefined ? said : JSON.stringify(result.structured_output);
  };
}

function argumentsFor(task: PlacedTask, { model, maxTurns }: AgentSettings<'claude'>, host: AgentHost): string[] {
  const { answerSchema, browser, meter } = task;
  const withheld = WITHHELD_TOOLS.map((tool) => `mcp__playwright__${tool}`).join();
  return [
    ...HEADLESS,
    ...['--max-turns', String(maxTurns)],
    ...(model ? ['--model', model] : []),
    ...(meter.usdLeft ? ['--max-budget-usd', String(meter.usdLeft)] : []),
    ...(answerSchema ? ['--json-schema', JSON.stringify(jsonSchemaOf(answerSchema))] : []),
    ...(browser
      ? [
          '--mcp-config',
          writeMcpConfig(browser, host),
          '--allowedTools',
          'mcp__playwright',
          '--disallowedTools',
          withheld,
        ]
      : []),
    ...ACCESS[task.access],
  ];
}

function inputFor({ prompt, pictures = [] }: Task): string {
  const images = pictures.map((path) => ({
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: readFileSync(path, 'base64') },
  }));
  return `${JSON.stringify({ type: 'user', message: { role: 'user', content: [...images, { type: 'text', text: prompt }] } })}\n`;
}

function hear(
  event: z.infer<typeof eventSchema> | undefined,
  heard: Heard,
  { meter }: PlacedTask,
  { emit }: AgentHost,
): void {
  switch (event?.type) {
    case 'result': {
      heard.result = event;
      const models = Object.values(event.modelUsage).map((used) => ({
        inputTokens: used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens,
        outputTokens: used.outputTokens,
      }));
      return meter.report({ ...sumOf(models), usd: event.total_cost_usd });
    }
    case 'assistant': {
      const { id, usage, content } = event.message;
      const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
      // A reply that began within the budget is paid for, so it may finish.
      if (!heard.replies.has(id)) meter.requireRoom();
      meter.report(sumOf([...heard.replies.set(id, { inputTokens, outputTokens: usage.output_tokens }).values()]));
      return emit({ type: 'progress', text: describeTurn(heard.replies.size, content[0]?.name) });
    }
    case 'rate_limit_event':
      heard.resets = new Date(event.rate_limit_info.resetsAt * 1000).toISOString();
      return;
    case 'system':
      if (event.subtype === 'init') {
        // It would go on without its browser, and exit 0.
        if (event.mcp_servers.some(({ status }) => status === 'failed'))
          throw new AgentCrash('1', say.agents.mcpNotStarted, { kind: 'not-started' });
      } else if (event.error === 'authentication_failed' && event.attempt >= MOST_REFUSED_LOGINS) {
        throw new AgentCrash('1', say.agents.loginRefused(event.attempt));
      } else emit({ type: 'progress', text: say.agents.retryAfter(event.attempt, event.error) });
  }
}
