import { z } from 'zod';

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
  'persona',
  'app',
] as const;
export type TaskName = (typeof TASKS)[number];

const text = z.string().trim().min(1);
const timeoutSeconds = z.number().positive().max(86_400);
const command = z.array(z.string()).min(1);
const maxTurns = z.int().min(1);
const variable = text
  .regex(/^\w+$/, 'must be the name of a variable, without its value')
  .refine((name) => !/^(TELEGRAM_BOT_TOKEN|HEARTBEAT_URL)$/i.test(name), 'is never given to an agent');

const anyAgent = {
  timeoutSeconds: timeoutSeconds.default(900).describe('How long the agent may take for one task.'),
  env: z
    .array(variable)
    .default([])
    .describe('More variables that the agent gets, by name. ANTHROPIC_API_KEY reaches it only when named here.'),
};

export const agentSchema = z.discriminatedUnion('type', [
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
    model: text.optional().describe("Left out, Claude Code's own default."),
    maxTurns: maxTurns.default(30).describe('The most turns for one task.'),
    ...anyAgent,
  }),
]);

export type AgentSettings = z.infer<typeof agentSchema>;

const changes = z
  .strictObject({
    type: z.enum(['command', 'claude']),
    command,
    model: text,
    maxTurns,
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
  const agents = [settings.agent, ...TASKS.map((task) => agentOf(settings, task))];
  return [...new Map(agents.map((agent) => [JSON.stringify(agent), agent])).values()];
}

/** A task's entry is only whole once it is laid over "agent". */
export function checkTasks(settings: Agents, context: z.RefinementCtx): void {
  for (const task of TASKS.filter((name) => name in settings.tasks)) {
    for (const issue of agentSchema.safeParse(merged(settings, task)).error?.issues ?? [])
      context.addIssue({ ...issue, path: ['tasks', task, ...issue.path] });
  }
}

/** Another type inherits no variables, since they are the first agent's login. */
function merged({ agent, tasks }: Agents, task: TaskName): object {
  const own = tasks[task];
  return own?.type && own.type !== agent.type ? { timeoutSeconds: agent.timeoutSeconds, ...own } : { ...agent, ...own };
}
