// Runs the command that puts an app's data back.
import { UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined } from '../language/text.js';
import { endFamily } from './family.js';
import { ShellProcess, type Command } from './shell.js';
import { requireNotStopped } from './started-app.js';

const RESET_SECONDS = 60;

/** What a reset that went well leaves running stays: it may have restarted a database. */
export async function runReset(
  command: Command,
  workspace: Workspace<'agent' | 'gate' | 'tasks'>,
  stop?: AbortSignal,
): Promise<void> {
  requireNotStopped(stop);
  const seconds = workspace.settings.gate.startSeconds ?? RESET_SECONDS;
  const shell = new ShellProcess(command, workspace);
  shell.child.stdin.end();
  let giveUp = (): void => undefined;
  const givenUp = new Promise<void>((resolve) => (giveUp = resolve));
  const timer = setTimeout(giveUp, seconds * 1000);
  stop?.addEventListener('abort', giveUp);
  await Promise.race([shell.ended, givenUp]);
  clearTimeout(timer);
  stop?.removeEventListener('abort', giveUp);
  shell.release();
  const failure = shell.hasEnded ? shell.failure : say.targets.didNotEnd(seconds);
  if (!failure) return;
  await endFamily(shell.family);
  requireNotStopped(stop);
  const told = say.targets.resetFailed(shell.name, failure);
  throw new UserError(joined([told, await shell.lastWords()]), say.targets.runResetByHand);
}
