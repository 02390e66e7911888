import type { Env } from '../config/env.js';

/** What any program needs to run, find its home and reach the network. */
const SYSTEM =
  /^(HOME|PATH|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|XDG_(CONFIG|CACHE|DATA)_HOME)$/i;
const WINDOWS =
  /^(SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERPROFILE|USERNAME|HOMEDRIVE|HOMEPATH|APPDATA|LOCALAPPDATA|PROGRAMDATA|PROGRAMFILES(\(X86\))?)$/i;

export function agentEnvironment(env: Env, granted: readonly string[]): Env {
  const isGiven = (name: string) =>
    granted.includes(name) || SYSTEM.test(name) || (process.platform === 'win32' && WINDOWS.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => isGiven(name)));
}
