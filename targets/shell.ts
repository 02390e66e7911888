// A command of the user's own, run by the system's shell.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { grantedVariables } from '../config/agent-settings.js';
import { mask } from '../config/secrets.js';
import { cut, lastWords, oneLine } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { newFamily, type Family } from './family.js';

const OWN_VARIABLES = /^(TELEGRAM_\w+|HEARTBEAT_URL|CYCLEGATE_RECEIPT|CLAUDE_CODE_OAUTH_TOKEN)$/i;
const KEPT_OUTPUT = 20_000;
const DRAIN_MS = 300;

export interface Command {
  text: string;
  cwd: string;
}

export class ShellProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly family: Family;
  /** Settles when the shell has ended. What it started may live on. */
  readonly ended: Promise<void>;
  /** How it ended, unless that was with code 0. */
  failure?: Text;
  hasEnded = false;
  private readonly closed: Promise<unknown>;
  private output = '';

  /** With a group of its own, one signal reaches all of it, and Ctrl-C does not. */
  constructor(
    private readonly command: Command,
    private readonly workspace: Workspace<'agent' | 'tasks'>,
    { hasOwnGroup = false, family = newFamily() } = {},
  ) {
    const child = (this.child = spawn(command.text, {
      shell: true,
      cwd: command.cwd,
      env: { ...environmentOf(workspace), CYCLEGATE_COMMAND: family.mark },
      // On Windows it would get a console of its own.
      detached: hasOwnGroup && process.platform !== 'win32',
      windowsHide: true,
    }));
    this.family = { ...family, leader: child.pid };
    child.stdin.on('error', () => undefined);
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text: string) => (this.output = (this.output + text).slice(-KEPT_OUTPUT)));
    this.closed = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      const end = (failure?: Text): void => {
        Object.assign(this, { failure, hasEnded: true });
        resolve();
      };
      child.on('error', ({ message }) => end(say.targets.couldNotRun(message)));
      child.once('exit', (code, signal) =>
        end(signal ? say.errors.killedBy(signal) : code === 0 ? undefined : say.errors.exitedWith(String(code))),
      );
    });
  }

  /** The command in quotes, for a message. */
  get name(): string {
    return `"${cut(oneLine(mask(this.command.text, this.workspace.secrets)), 120)}"`;
  }

  /** A sentence with the end of its output. */
  async lastWords(): Promise<Text> {
    if (this.hasEnded) await Promise.race([this.closed, sleep(DRAIN_MS)]);
    // A stack trace would push the error itself out.
    const said = stripVTControlCharacters(this.output).replace(/^\s+at .*$/gm, '');
    const words = lastWords(mask(said, this.workspace.secrets), 600);
    return words ? say.targets.lastWords(words) : say.targets.printedNothing;
  }

  /** Lets this process end although something still holds the pipes. */
  release(): void {
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr])
      (stream as { unref?: () => void }).unref?.();
    this.child.unref();
  }
}

/** The shell's variables, without .env and without what is meant for Cyclegate or its agents. */
function environmentOf({ settings }: Workspace<'agent' | 'tasks'>): NodeJS.ProcessEnv {
  const ofAgents = grantedVariables(settings);
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !OWN_VARIABLES.test(name) && !ofAgents.includes(name)),
  );
}
