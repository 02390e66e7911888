import type { CommandSpec } from './command.js';

/** Checking any page or app, with or without a cycle. */
export const CHECK_COMMANDS: CommandSpec[] = [
  {
    usage: 'qa <target...>',
    summary: 'Try folders, HTML files or URLs in a real browser',
    options: {
      '--report <dir>': 'where reports, screenshots and tests go (default: a new folder in logs/)',
      '--junit <file>': 'also write the verdicts as JUnit XML',
      '--shard <i/n>': 'check only every nth target, for a CI matrix',
      '--jobs <n>': 'how many pages to check at once (default: one a core, at most 4)',
      '--base-path <path>': 'serve a folder under this subpath, as /demos/app/',
      '--allow-host <hosts>': 'let pages load from these hosts too, as cdn.jsdelivr.net,*.example.com',
      '--allow-writes': 'let a URL target receive POST, PUT, PATCH and DELETE',
      '--max-actions <n>': "the explorer's budget for each page (default: 400)",
    },
    examples: ['qa my-app', 'qa http://localhost:5173 --json', 'qa apps/* --shard 1/4 --junit qa.xml'],
    load: () => import('../commands/qa.js'),
  },
  {
    usage: 'lint <target...>',
    summary: 'Check folders or HTML files without a browser',
    examples: ['lint my-app', 'lint a.html b.html --json'],
    load: () => import('../commands/lint.js'),
  },
];
