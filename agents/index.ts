import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { agentOf, type AgentSettings } from '../config/agent-settings.js';
import { mask } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import { warnerOf, type Emit } from '../store/events.js';
import { killRunProcesses, makeScratch, removeScratch } from '../store/scratch.js';
import type { AgentCall } from '../store/usage.js';
import { type Adapter, type Agent, type AgentHost, type AgentKeys } from './agent.js';
import { claudeAgent } from './claude.js';
import { codexAgent } from './codex.js';
import { commandAgent } from './command.js';
import { Meter } from './meter.js';
import { openaiAgent } from './openai/index.js';
import { sampleAgent } from './sample/index.js';

/** Hands each task to the agent that the settings name for it. */
export function agentFor(host: AgentHost): Agent {
  const { workspace, scratch, emit } = host;
  const calls: AgentCall[] = [];
  return {
    workspace,
    async perform(task) {
      host.stop?.throwIfAborted();
      const agent = agentOf(workspace.settings, task.name);
      const meter = new Meter(workspace.settings.budget, calls, 'price' in agent ? agent.price : undefined);
      meter.requireRoom();
      const folder = task.folder ?? mkdtempSync(join(scratch, `${task.name}-`));
      try {
        return await adapterFor(agent, host)({ ...task, folder, meter, prompt: mask(task.prompt, workspace.secrets) });
      } finally {
        if (meter.used) {
          const call = {
            task: task.name,
            agent: agent.type,
            model: 'model' in agent ? agent.model : undefined,
            ...meter.used,
          };
          calls.push(call);
          emit({ type: 'usage', call });
        }
      }
    },
  };
}

/**
 * An agent for a command outside the cycle, with a scratch folder for its tasks.
 * Nothing that it started outlives `use`, or the moment at which `stop` aborts.
 */
export async function withAgent<T>(
  { workspace, emit = () => undefined, stop }: { workspace: Workspace<AgentKeys>; emit?: Emit; stop?: AbortSignal },
  use: (agent: Agent, scratch: string) => Promise<T>,
): Promise<T> {
  const [scratch, since] = [makeScratch(workspace), new Date()];
  const warn = warnerOf(emit);
  const killAll = () => killRunProcesses(scratch, since, { warn });
  const onStop = () => void killAll();
  stop?.addEventListener('abort', onStop);
  try {
    return await use(agentFor({ workspace, scratch, emit, stop }), scratch);
  } finally {
    stop?.removeEventListener('abort', onStop);
    await killAll();
    removeScratch(scratch, warn);
  }
}

function adapterFor(agent: AgentSettings, host: AgentHost): Adapter {
  switch (agent.type) {
    case 'sample':
      return sampleAgent(host);
    case 'claude':
      return claudeAgent(agent, host);
    case 'codex':
      return codexAgent(agent, host);
    case 'openai':
      return openaiAgent(agent, host);
    case 'command':
      return commandAgent(agent.command, host);
  }
}
