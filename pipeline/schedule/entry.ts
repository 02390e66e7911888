import { execFile, type ExecFileException } from 'node:child_process';
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { resolveCommand } from '../../agents/program.js';
import { agentsOf, type AgentSettings } from '../../config/agent-settings.js';
import { UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { findProgram } from '../../config/programs.js';
import { lastWords } from '../../config/text.js';
import { type WholeWorkspace, type Workspace } from '../../config/workspace.js';

export interface EntryFile {
  /** Where it is installed, for a scheduler that reads files. */
  path?: string;
  content: string;
}

export interface Scheduler {
  /** Where --install and --remove work. The entry can be printed anywhere. */
  platforms: NodeJS.Platform[];
  render(workspace: WholeWorkspace): EntryFile[];
  /** Replaces this workspace's entry, if there is one. Returns what the user should still know. */
  install(workspace: WholeWorkspace): Promise<string>;
  remove(workspace: Workspace): Promise<void>;
  /** The entry as it is installed, with any edits, as render() would give it. Task Scheduler keeps no such text. */
  installed?(workspace: Workspace): Promise<Buffer>;
  /** "stale" when the settings, Node or a folder have changed since. */
  inspect(workspace: WholeWorkspace): Promise<'current' | 'stale' | 'absent'>;
}

export const SH_LAUNCHER = join(packageRoot, 'scripts', 'run-cycle.sh');

/** One for each workspace, whatever its settings say. */
export function entryName({ root }: Workspace): string {
  return `cyclegate-${createHash('sha256').update(realpathSync(root)).digest('hex').slice(0, 8)}`;
}

/** A scheduler reads no shell profile, so the entry carries the folder of each program that a run needs. */
export function schedulerPath(workspace: Workspace<'agent' | 'tasks'>): string {
  const agents = agentsOf(workspace.settings).map((agent) => agentProgram(agent, workspace));
  const programs = [process.execPath, findProgram('git', workspace.env.PATH), ...agents];
  const folders = programs.flatMap((program) => (program ? dirname(program) : []));
  const system = ['/usr/local/bin', '/usr/bin', '/bin'];
  // Those of the system go last, or an older Node there would hide the one that is in use.
  return [...new Set([...folders.filter((folder, index) => index === 0 || !system.includes(folder)), ...system])].join(
    delimiter,
  );
}

function agentProgram(agent: AgentSettings, workspace: Workspace): string | undefined {
  try {
    return 'command' in agent ? resolveCommand(agent.command, workspace)[0] : undefined;
  } catch {
    return undefined; // doctor says so, and so would the run.
  }
}

/** Runs one of the scheduler's own tools. Its text is bytes as latin1, so that none is altered on the way through. */
export async function tool(program: string, args: string[], input?: Buffer, env = process.env): Promise<string> {
  const running = promisify(execFile)(program, args, {
    encoding: 'latin1',
    timeout: 60_000,
    env: { ...env, LC_ALL: 'C' },
    windowsHide: true,
  });
  running.child.stdin?.on('error', () => undefined).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    const { code, stderr, stdout } = error as ExecFileException;
    if (code === 'ENOENT')
      throw new UserError(
        `${program} was not found.`,
        'Install it, or choose another scheduler, or run "cyclegate daemon".',
      );
    throw new UserError(
      `${program} failed: ${lastWords(Buffer.from(stderr || stdout || `exit ${code}`, 'latin1').toString())}`,
      'Mend that, or apply the printed entry by hand.',
    );
  }
}
