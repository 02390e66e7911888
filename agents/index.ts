import type { Agent, AgentHost } from './agent.js';
import { claudeAgent } from './claude.js';
import { sampleAgent } from './sample/index.js';
import { runAgentProgram } from './subprocess.js';

export function agentFor(host: AgentHost): Agent {
  const { agent } = host.workspace.settings;
  switch (agent.type) {
    case 'sample':
      return sampleAgent(host);
    case 'claude':
      return claudeAgent(agent, host);
    case 'command':
      return { perform: (task) => runAgentProgram({ command: agent.command }, task, host) };
  }
}
