import type { CommandSpec } from './command.js';

/** The dashboard, and the command behind its buttons for builds. */
export const DASHBOARD_COMMANDS: CommandSpec[] = [
  {
    usage: 'serve',
    summary: 'Open the dashboard: the calendar, each run live, the pages and the builds',
    options: {
      '--port <n>': 'the port, or 0 for any that is free (default: 4680)',
      '--host <address>': 'where to listen (default: 127.0.0.1). Any but loopback needs CYCLEGATE_DASHBOARD_TOKEN',
      '--public-host <names>': 'other names it is reached by, as dash.example.com. These need the token too',
    },
    examples: ['serve --port 4680', 'serve --host 0.0.0.0'],
    load: () => import('./commands/serve.js'),
  },
  {
    usage: 'check <build>',
    summary: 'Run the gate on a build that the settings name, where the dashboard can follow it',
    options: { '--scenarios': "run the build's scenarios instead" },
    examples: ['check staging', 'check staging --scenarios --json'],
    load: () => import('./commands/check.js'),
  },
];
