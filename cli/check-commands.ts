import type { CommandSpec } from './command.js';

/** The first words of the commands that have two. */
export const GROUPS: Record<string, string> = {
  scenarios: 'Run Gherkin scenarios that heal: run, merge, steps',
  spec: 'Write and mend Playwright specs: new, fix',
};

const TARGET = { '--target <target>': 'the app: a folder, an HTML file or a URL' };
const SELECTION = {
  '--tags <expression>': 'only the scenarios with these tags, as "@smoke and not @slow"',
  '--name <text>': 'only the scenarios whose name holds this text',
};
const REPORT = { '--report <dir>': 'where screenshots, traces and reports go (default: a new folder in logs/)' };
const START = { '--start <command>': 'start the app with this shell command, wait for its URL, and end it afterwards' };
const SARIF = { '--sarif <file>': 'also write the findings as SARIF 2.1.0' };
const REPORTERS = 'list, line, dot, github, html, junit, json, blob';

/** Checking any page or app, with or without a cycle. */
export const CHECK_COMMANDS: CommandSpec[] = [
  {
    usage: 'qa <target...>',
    summary: 'Try folders, HTML files or URLs in a real browser',
    options: {
      '--brief <file>': 'also check what this description of the app promises. Its scenarios are kept beside it',
      '--snapshots <dir>': 'compare how each screen looks with the pictures saved in this folder',
      '--update-snapshots': 'save those pictures, as the screens look now',
      '--baseline <file>': 'let the known findings in this file pass',
      '--update-baseline': 'save the findings there, as they are now',
      '--report <dir>': 'where reports, screenshots and tests go (default: a new folder in logs/)',
      ...SARIF,
      '--junit <file>': 'also write the verdicts as JUnit XML',
      '--summary <file>': "also add a summary in Markdown to this file, as a CI job's",
      '--shard <i/n>': 'check only every nth target, for a CI matrix',
      '--jobs <n>': 'how many pages to check at once (default: one a core, at most 4)',
      '--base-path <path>': 'serve a folder under this subpath, as /demos/app/',
      '--allow-host <hosts>': 'let pages load from these hosts too, as cdn.jsdelivr.net,*.example.com',
      '--allow-writes': 'let a URL target receive POST, PUT, PATCH, DELETE and WebSocket messages',
      '--allow-control <names>': 'press these although they seem to log out, pay, delete or send, as "Remove,Send"',
      '--throwaway': "the target's data does not matter: write, and press everything",
      ...START,
      '--reset <command>': "put the app's data back with this shell command, so that replays are exact",
      '--storage-state <file>': "explore logged in, with Playwright's saved cookies and storage",
      '--login <feature>': 'explore logged in, by this Gherkin scenario',
      '--upload <files>': 'offer these to file inputs, as a.csv,b.png (default: small made-up files)',
      '--max-actions <n>': "the explorer's budget for each page (default: 400)",
    },
    examples: [
      'qa my-app',
      'qa my-app --brief brief.md',
      'qa my-app --snapshots snapshots --update-snapshots',
      'qa http://localhost:5173 --json',
      'qa apps/* --shard 1/4 --junit qa.xml',
    ],
    load: () => import('./commands/qa.js'),
  },
  {
    usage: 'lint <target...>',
    summary: 'Check folders or HTML files without a browser',
    options: SARIF,
    examples: ['lint my-app', 'lint a.html b.html --json'],
    load: () => import('./commands/lint.js'),
  },
  {
    usage: 'scenarios run <features...>',
    summary: 'Run .feature files, or folders of them, on an app',
    options: {
      ...TARGET,
      ...START,
      ...SELECTION,
      '--webdriver <url>': 'run through this WebDriver server, such as Appium. A native app needs no --target',
      '--capabilities <file>': 'what to ask that server for, as one JSON object',
      '--device <names>': 'run on these devices of the settings, as pixel,iphone, or on all',
      '--bail': 'stop at the first failure',
      '--frozen': 'allow no new heal, for CI',
      '--no-agent': 'never ask the agent for an element',
      '--timeout <seconds>': 'how long a step waits (default: 5)',
      '--workers <n>': 'how many scenarios run at once (default: one a core, at most 4, or one a device)',
      '--shard <i/n>': 'run one part of the scenarios, for "scenarios merge" to join',
      '--reporter <names>': `Playwright's reporters, with commas: ${REPORTERS}`,
      '--trace [mode]': 'record Playwright traces: on, or retain-on-failure if no mode is named',
      '--headed': 'show the browser',
      '--base-path <path>': 'serve a folder under this subpath, as /demos/app/',
      ...REPORT,
    },
    examples: [
      'scenarios run features --target my-app',
      'scenarios run features --target http://localhost:5173 --frozen --shard 1/2',
      'scenarios run features --webdriver http://127.0.0.1:4723 --capabilities android.json',
      'scenarios run features --device all',
    ],
    load: () => import('./commands/scenarios-run.js'),
  },
  {
    usage: 'scenarios merge <folders...>',
    summary: 'Join the shards of a run into one report and one verdict',
    options: { '--reporter <names>': `with commas: ${REPORTERS} (default: html)`, ...REPORT },
    examples: ['scenarios merge shards --report report'],
    load: () => import('./commands/scenarios-merge.js'),
  },
  {
    usage: 'scenarios steps',
    summary: 'List the steps that a scenario can use',
    examples: ['scenarios steps'],
    load: () => import('./commands/scenarios-steps.js'),
  },
  {
    usage: 'spec new <feature-or-sentence...>',
    summary: 'Turn a .feature file or a sentence into a plain Playwright spec',
    options: {
      ...TARGET,
      '--out <file>': 'where the spec goes (default: tests/<name>.spec.ts)',
      '--force': 'replace that file if it exists',
      ...SELECTION,
      ...REPORT,
    },
    examples: [
      'spec new features/cart.feature --target my-app',
      'spec new "an empty cart cannot be ordered" --target my-app',
    ],
    load: () => import('./commands/spec-new.js'),
  },
  {
    usage: 'spec fix [file...]',
    summary: 'Have the agent mend a failing spec, under the assertion guard',
    options: {
      ...TARGET,
      '--changed': 'the specs that git shows as new or changed',
      '--base <ref>': 'those that changed since this branch left <ref>',
      ...REPORT,
    },
    examples: ['spec fix tests/cart.spec.ts --target my-app', 'spec fix --changed --target http://localhost:5173'],
    load: () => import('./commands/spec-fix.js'),
  },
];
