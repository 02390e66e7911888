import type { CommandSpec } from './command.js';

/** Agents that review an app, and the gate as a tool for other agents. */
export const AGENT_COMMANDS: CommandSpec[] = [
  {
    usage: 'walkthrough <dir>',
    summary: "Have two agents look for a user's dead ends in a codebase, and try them in a browser",
    options: {
      '--goal <text>': 'what the user wants to get done',
      '--persona <text>': 'who that user is (default: an impatient first-time user)',
      '--rounds <n>': 'how many actions the user takes (default: 6)',
      '--target <target>': 'where the app runs: a URL or a built folder (default: <dir>, if it is a static page)',
      '--allow-writes': 'let a URL target receive POST, PUT, PATCH, DELETE and WebSocket messages',
      '--allow-control <names>': 'press these although they seem to log out, pay, delete or send, as "Remove,Send"',
      '--throwaway': "the target's data does not matter: write, and press everything",
      '--allow-host <hosts>': 'let the app load from these hosts too, as cdn.jsdelivr.net,*.example.com',
      '--base-path <path>': 'serve a folder under this subpath, as /demos/app/',
      '--max-actions <n>': "the explorer's budget (default: 400)",
      '--report <dir>': 'where the Markdown, specs and screenshots go (default: a new folder in logs/)',
    },
    examples: [
      'walkthrough my-app --goal "export my notes"',
      'walkthrough . --goal "pay for an order" --target http://localhost:3000 --throwaway --json',
    ],
    load: () => import('./commands/walkthrough.js'),
  },
  {
    usage: 'mcp',
    summary: 'Offer qa, lint and scenarios to a coding agent, as an MCP server on stdio',
    options: {
      '--trust <options>':
        'let the agent give these options, which otherwise only the settings can, as login,allowWrites',
    },
    examples: ['mcp', 'mcp --trust allowHosts,storageState'],
    load: () => import('./commands/mcp.js'),
  },
];
