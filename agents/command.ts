import { delimiter } from 'node:path';
import type { Adapter, AgentHost } from './agent.js';
import { writeMcpConfig } from './browser.js';
import { noAnswerIn, runAgentProgram } from './subprocess.js';

/** The user's own program: the prompt on stdin, the rest of the task in variables. */
export function commandAgent(command: string[], host: AgentHost): Adapter {
  return async (task) => {
    const env = {
      ...(task.pictures?.length && { CYCLEGATE_PICTURES: task.pictures.join(delimiter) }),
      ...(task.browser && { CYCLEGATE_MCP_CONFIG: writeMcpConfig(task.browser, host) }),
    };
    const finished = await runAgentProgram({ command, env }, task, host);
    if (finished.crash) throw finished.crash();
    if (task.access !== 'write' && !finished.isWhole) throw noAnswerIn(finished);
    return finished.stdout;
  };
}
