import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { lastWords } from '../config/text.js';
import { inPowerShell } from './windows-tools.js';

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** Its process group. Windows has none. */
  group?: number;
  /** Its command line and, where the system shows it, its environment. */
  text: string;
}

/** `since` matters on Windows, where an old process may name a dead parent whose pid was reused. */
export function listProcesses(since: Date): ProcessInfo[] {
  if (process.platform === 'linux')
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap(fromProc);
  return process.platform === 'win32' ? fromPowerShell(since) : fromPs();
}

function fromProc(pid: string): ProcessInfo[] {
  const read = (file: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8');
    } catch {
      return ''; // It has just ended, or is another user's.
    }
  };
  const stat = read('stat');
  const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || state === 'Z') return [];
  return [{ pid: Number(pid), parent: Number(parent), group: Number(group), text: read('cmdline') + read('environ') }];
}

function fromPs(): ProcessInfo[] {
  const table = output('/bin/ps', ['-axEww', '-o', 'pid=,ppid=,pgid=,command=']);
  return [...table.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+) (.*)$/gm)]
    .map(([, pid, parent, group, text = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      text,
    }))
    .filter(({ text }) => !text.startsWith('/bin/ps '));
}

function fromPowerShell(since: Date): ProcessInfo[] {
  const script = [
    'Get-CimInstance Win32_Process',
    `Where-Object { $_.ProcessId -ne $PID -and $_.CreationDate -ge [datetime]'${since.toISOString()}' }`,
    "ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, $_.CommandLine }",
  ].join(' | ');
  const { program, args, env } = inPowerShell(script);
  const table = output(program, args, env);
  return [...table.matchAll(/^\uFEFF?(\d+) (\d+) (.*)/gm)].map(([, pid, parent, text = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    text,
  }));
}

function output(program: string, args: string[], env?: NodeJS.ProcessEnv): string {
  const options = { env, encoding: 'utf8', timeout: 30_000, maxBuffer: 64 << 20, windowsHide: true } as const;
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${basename(program)} failed: ${error?.message ?? lastWords(stderr)}`);
  return stdout;
}
