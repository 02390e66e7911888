import { z } from 'zod';
import { say } from '../language/say.js';
import { issueMessage } from './issue-messages.js';
import { variableName } from './variable-names.js';

export const TASKS = [
  'pick',
  'generate',
  'review',
  'diagnose',
  'repair',
  'critique',
  'fix-spec',
  'find-element',
  'write-steps',
  'brief',
  'persona',
  'app',
] as const;
export type TaskName = (typeof TASKS)[number];

const text = z.string().trim().min(1);
const timeoutSeconds = z.number().positive().max(86_400);
const command = z.array(z.string()).min(1);
const maxTurns = z.int().min(1);
const variable = variableName(say.settings.neverForAgent);
const baseUrl = text.pipe(z.url({ protocol: /^https?$/, error: issueMessage(say.settings.notServerUrl) }));
const price = z
  .strictObject({ input: z.number().min(0), output: z.number().min(0) })
  .describe('US dollars for a million tokens. Without it, no cost is known.');

const anyAgent = {
  timeoutSeconds: timeoutSeconds.default(900).describe('How long the agent may take for one task.'),
  env: z
    .array(variable)
    .default([])
    .describe('More variables that the agent gets, by name. ANTHROPIC_API_KEY reaches it only when named here.'),
};

export const agentSchema = z.discriminatedUnion(
  'type',
  [
    z
      .strictObject({ type: z.literal('sample').default('sample'), ...anyAgent })
      .describe('Assembles apps from parts, with no model.'),
    z.strictObject({
      type: z.literal('command'),
      command: command.describe('The program and its arguments, such as ["node", "my-agent.mjs"].'),
      ...anyAgent,
    }),
    z.strictObject({
      type: z.literal('claude'),
      command: command.default(['claude']).describe('How to start Claude Code.'),
      model: text.optional().describe("The model. Left out, Claude Code's own default."),
      maxTurns: maxTurns.default(30).describe('The most turns for one task.'),
      ...anyAgent,
    }),
    z.strictObject({
      type: z.literal('codex'),
      command: command.default(['codex']).describe('How to start Codex.'),
      model: text.optional().describe("The model. Left out, Codex's own default."),
      baseUrl: baseUrl.optional().describe('Another server for the Responses API.'),
      maxTurns: maxTurns.default(60).describe('The most tool calls for one task.'),
      price: price.optional(),
      ...anyAgent,
    }),
    z.strictObject({
      type: z.literal('openai'),
      baseUrl: baseUrl.describe('The server, up to /chat/completions.'),
      model: text.describe("The model's name on that server."),
      keyVariable: variable.default('OPENAI_API_KEY').describe('The variable that holds the key, if one is needed.'),
      maxTurns: maxTurns.default(30).describe('The most replies for one task.'),
      price: price.optional(),
      ...anyAgent,
    }),
  ],
  { error: ({ code }) => (code === 'invalid_union' ? issueMessage(say.settings.unknownAgent) : undefined) },
);

export type AgentSettings<Type = string> = Extract<z.infer<typeof agentSchema>, { type: Type }>;

const changes = z
  .strictObject({
    type: z.enum(['command', 'claude', 'codex', 'openai']),
    command,
    model: text,
    baseUrl,
    keyVariable: variable,
    maxTurns,
    price,
    timeoutSeconds,
    env: z.array(variable),
  })
  .partial();

export const tasksSchema = z
  .partialRecord(z.enum(TASKS), changes)
  .default({})
  .describe('For single tasks, what differs from "agent": another model, or with another "type" a whole other agent.');

interface Agents {
  agent: AgentSettings;
  tasks: z.infer<typeof tasksSchema>;
}

export function agentOf(settings: Agents, task: TaskName): AgentSettings {
  return agentSchema.parse(merged(settings, task));
}

/** Whether a model, or the user's own program, does this task. The sample agent can only pick and generate. */
export function hasRealAgent(settings: Agents, task: TaskName): boolean {
  return agentOf(settings, task).type !== 'sample';
}

/** Each different agent that some task uses. */
export function agentsOf(settings: Agents): AgentSettings[] {
  const agents = TASKS.map((task) => agentOf(settings, task));
  return [...new Map(agents.map((agent) => [JSON.stringify(agent), agent])).values()];
}

/** The variables that the settings hand to some agent. */
export function grantedVariables(settings: Agents): string[] {
  return agentsOf(settings).flatMap((agent) => (agent.type === 'openai' ? agent.keyVariable : agent.env));
}

/** A task's entry is only whole once it is laid over "agent". And a budget in dollars needs every cost known. */
export function checkAgents(settings: Agents & { budget: { usd?: number } }, context: z.RefinementCtx): void {
  const faults = TASKS.flatMap((task) =>
    (agentSchema.safeParse(merged(settings, task)).error?.issues ?? []).map((issue) => ({
      ...issue,
      path: ['tasks', task, ...issue.path],
    })),
  );
  for (const fault of faults) context.addIssue(fault);
  if (faults.length > 0 || settings.budget.usd === undefined) return;
  const unpriced = agentsOf(settings).find(
    (agent) => (agent.type === 'codex' || agent.type === 'openai') && !agent.price,
  );
  const message = issueMessage(say.settings.needsPrice(unpriced?.type));
  if (unpriced) context.addIssue({ code: 'custom', path: ['budget', 'usd'], message });
}

/** Another type inherits no variables, since they are the first agent's login. */
function merged({ agent, tasks }: Agents, task: TaskName): object {
  const own = tasks[task];
  return own?.type && own.type !== agent.type ? { timeoutSeconds: agent.timeoutSeconds, ...own } : { ...agent, ...own };
}
