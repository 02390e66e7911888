import { grantedVariables } from '../config/agent-settings.js';
import { withoutBlanks, type Env } from '../config/env.js';
import type { Workspace } from '../config/workspace.js';
import { schedulerPath } from '../pipeline/schedule/entry.js';

const OWN_VARIABLES =
  /^(TELEGRAM_(BOT_TOKEN|CHAT_ID|THREAD_ID|API_BASE)|HEARTBEAT_URL|CYCLEGATE_BROWSER|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** The variables that a scheduled run starts with: no shell profile, no SSH agent, no exported secrets. */
export function schedulerEnv(workspace: Workspace<'agent' | 'tasks'>): Env {
  const shell = withoutBlanks(process.env);
  // Task Scheduler gives a task the user's stored variables, which cannot be told here from those of this shell.
  if (process.platform === 'win32')
    return Object.fromEntries(Object.entries(shell).filter(([name]) => !OWN_VARIABLES.test(name)));
  return withoutBlanks({ HOME: shell.HOME, LOGNAME: shell.LOGNAME, SHELL: '/bin/sh', PATH: schedulerPath(workspace) });
}

/** Names of the variables that a run gets from this shell, and would not get from a scheduler. */
export function onlyInShell(inShell: Workspace<'agent' | 'tasks'>, scheduled: Workspace): string[] {
  const matters = (name: string) => OWN_VARIABLES.test(name) || grantedVariables(inShell.settings).includes(name);
  return Object.keys(inShell.env).filter((name) => matters(name) && inShell.env[name] !== scheduled.env[name]);
}
