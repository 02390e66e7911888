import type { CommandSpec } from './command.js';

/** Agents that review an app, and the gate as a tool for other agents. */
export const AGENT_COMMANDS: CommandSpec[] = [
  {
    usage: 'mcp',
    summary: 'Offer qa, lint and scenarios to a coding agent, as an MCP server on stdio',
    examples: ['mcp'],
    load: () => import('../commands/mcp.js'),
  },
];
