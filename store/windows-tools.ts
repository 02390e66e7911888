// The programs that are part of every Windows. They are named by their whole path: a bare name is looked for
// in the current folder first, and a scheduler's PATH may lack them.
import { join } from 'node:path';

/** Unlike pwsh, whose folder in the Store's build holds its version, this one never moves. */
export const POWERSHELL = ['WindowsPowerShell', 'v1.0', 'powershell.exe'];

export function systemProgram(...path: string[]): string {
  return join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', ...path);
}

/** How to run a script in Windows PowerShell, so that it answers and fails in plain UTF-8. */
export function inPowerShell(script: string): { program: string; args: string[]; env: NodeJS.ProcessEnv } {
  const whole = `$ProgressPreference = 'SilentlyContinue'
[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
try {
$ErrorActionPreference = 'Stop'
${script}
} catch { [Console]::Error.WriteLine($_.Exception.Message); exit 1 }`;
  return {
    program: systemProgram(...POWERSHELL),
    // Encoded, so that no quote has to survive a Windows command line.
    args: ['-NoProfile', '-NonInteractive', '-EncodedCommand', Buffer.from(whole, 'utf16le').toString('base64')],
    // A pwsh further up leaves its own modules there, which Windows PowerShell cannot load.
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^PSModulePath$/i.test(name))),
  };
}
