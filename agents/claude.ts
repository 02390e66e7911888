import { z } from 'zod';
import type { AgentSettings } from '../config/agent-settings.js';
import { lastWords } from '../config/text.js';
import { UnusableAnswer, type Adapter, type AgentHost, type Task } from './agent.js';
import { WITHHELD_TOOLS, writeMcpConfig } from './browser.js';
import { runAgentProgram } from './subprocess.js';

type ClaudeSettings = Extract<AgentSettings, { type: 'claude' }>;

/** ANTHROPIC_API_KEY is not among them: it overrides a subscription and bills, so agent.env has to name it. */
export const CLAUDE_LOGIN = ['CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CONFIG_DIR', 'ANTHROPIC_BASE_URL'];

/** An update in the night can change the flags under a schedule. */
export const CLAUDE_ENV = { DISABLE_AUTOUPDATER: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };

/** --restricted keeps its tools inside the folder, and loads no hooks, skills or instructions from elsewhere. */
const HEADLESS = [
  '-p',
  '--output-format',
  'json',
  '--restricted',
  '--strict-mcp-config',
  '--permission-prompts',
  'none',
  '--no-session-persistence',
];

const ACCESS: Record<Task['access'], string[]> = {
  answer: ['--tools', ''],
  read: ['--permission-mode', 'dontAsk', '--tools', 'Read,Glob,Grep'],
  write: ['--permission-mode', 'acceptEdits', '--tools', 'Read,Write,Edit,Glob,Grep'],
};

const resultSchema = z.object({
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
});

export function claudeAgent({ command, model, maxTurns }: ClaudeSettings, host: AgentHost): Adapter {
  return async (task) => {
    const args = [
      ...HEADLESS,
      ...['--max-turns', String(maxTurns)],
      ...(model ? ['--model', model] : []),
      // It rejects a schema of draft 2020-12.
      ...(task.answerSchema
        ? ['--json-schema', JSON.stringify(z.toJSONSchema(task.answerSchema, { io: 'input', target: 'draft-7' }))]
        : []),
      ...(task.browser
        ? [
            '--mcp-config',
            writeMcpConfig(task.browser, host),
            '--allowedTools',
            'mcp__playwright',
            '--disallowedTools',
            ...WITHHELD_TOOLS.map((tool) => `mcp__playwright__${tool}`),
          ]
        : []),
      ...ACCESS[task.access],
    ];
    const stdout = await runAgentProgram(
      { command, args, login: CLAUDE_LOGIN, env: CLAUDE_ENV, explain: failureIn },
      task,
      host,
    );
    const result = parseResult(stdout);
    if (!result || result.is_error)
      throw new UnusableAnswer(`Claude Code did not finish: ${lastWords(failureIn(stdout) ?? stdout)}`);
    return result.structured_output === undefined ? (result.result ?? '') : JSON.stringify(result.structured_output);
  };
}

function failureIn(stdout: string): string | undefined {
  const result = parseResult(stdout);
  return result?.result ?? result?.errors?.join(' ');
}

function parseResult(stdout: string) {
  try {
    return resultSchema.parse(JSON.parse(stdout));
  } catch {
    return undefined;
  }
}
