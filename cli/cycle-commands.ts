import { LANGUAGES } from '../language/languages.js';
import type { CommandSpec } from './command.js';

/** Running the daily cycle, and keeping it running. */
export const CYCLE_COMMANDS: CommandSpec[] = [
  {
    usage: 'run',
    summary: 'Check the watched targets, or run one cycle: recall, pick, generate, lint, qa, commit, notify',
    options: {
      '--date <day>': 'the day to run for, as 2026-12-25 (default: today in schedule.timezone)',
      '--force': 'add a page even if the day is published',
      '--dry-run': 'build and check a page, but commit and send nothing',
      '--if-due': 'do nothing unless a slot of the schedule has had no run yet',
    },
    examples: ['run', 'run --dry-run', 'run --date 2026-12-25 --force --json'],
    load: () => import('./commands/run.js'),
  },
  {
    usage: 'resume [run]',
    summary: 'Build the idea of a paused run, the latest unless one is named',
    options: {
      '--next': 'build the best idea that needs nothing paid instead',
      '--force': "add a page even if that run's day is published",
    },
    examples: ['resume --next', 'resume 20261225-060000-4f2a'],
    load: () => import('./commands/resume.js'),
  },
  {
    usage: 'recover [run]',
    summary: 'Repair and publish the page of an aborted run, the latest unless one is named',
    options: { '--force': "add a page even if that run's day is published" },
    examples: ['recover', 'recover 20261225-060000-4f2a'],
    load: () => import('./commands/recover.js'),
  },
  {
    usage: 'init',
    summary: 'Set up a daily build or the watch of an app, by prompts or by flags',
    options: {
      '--watch <target>': 'guard this URL or folder: a run checks it, builds nothing and needs no agent',
      '--start <command>': 'for that target: the shell command that starts it, from the workspace',
      '--login <feature>': 'for that target: a Gherkin scenario that logs in',
      '--storage-state <file>': "for that target: a login in Playwright's format",
      '--baseline <file>': 'for that target: the file of known findings',
      '--allow-host <hosts>': 'for that target: other hosts that it needs, as localhost:4000',
      '--allow-writes': 'for that target: let the check add and change data',
      '--name <name>': 'heads every message and the gallery',
      [`--language <${LANGUAGES.join('|')}>`]: 'of messages and the gallery',
      '--agent <type>': 'sample, claude, codex, openai or command',
      '--agent-model <name>': 'the model; an openai agent needs one',
      '--agent-url <url>': 'the server of an openai agent, as http://localhost:11434/v1',
      '--agent-command <line>': 'the program of a command agent, as "node my-agent.mjs"',
      '--telegram-token <token>': 'from @BotFather; "-" reads it from stdin, which keeps it off the command line',
      '--telegram-chat <id>': "the chat's id, as -1001234567890",
      '--telegram-topic <id|link>': "the topic's id, or a link to it, which also gives the chat",
      '--site-remote <url>': 'the git remote to push to; turns site.push on',
      '--site-url <url>': 'where the site is served',
      '--cron <expression>': 'when runs are due, as "0 6 * * *"',
      '--timezone <zone>': 'as Asia/Seoul',
      '-y, --yes': 'ask nothing',
    },
    examples: [
      'init',
      'init --watch http://localhost:5173 --start "npm run dev"',
      'init --agent claude --timezone Asia/Seoul --site-url https://me.example/demos/',
    ],
    load: () => import('./commands/init.js'),
  },
  {
    usage: 'doctor',
    summary: "Check everything a run needs, in an environment as bare as a scheduler's",
    options: { '--send-test': 'also send a test message to Telegram' },
    examples: ['doctor --send-test'],
    load: () => import('./commands/doctor.js'),
  },
  {
    usage: 'status',
    summary: 'Show recent runs, the next run and unsent alerts',
    examples: ['status', 'status --json'],
    load: () => import('./commands/status.js'),
  },
  {
    usage: 'schedule <scheduler>',
    summary: 'Print, install or remove an entry for cron, systemd, launchd or windows',
    options: {
      '--install': 'apply it, once a test message has been delivered',
      '--no-alerts': 'install without the test message',
      '--remove': "take this workspace's entry out",
    },
    examples: ['schedule cron --install', 'schedule windows', 'schedule systemd --remove'],
    load: () => import('./commands/schedule.js'),
  },
  {
    usage: 'daemon',
    summary: 'Keep running, and start a cycle whenever one is due',
    examples: ['daemon --workspace /srv/demos'],
    load: () => import('./commands/daemon.js'),
  },
];
