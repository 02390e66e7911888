import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findProgram } from '../../config/programs.js';
import { openWorkspace } from '../../config/workspace.js';
import { windows } from '../../pipeline/schedule/windows.js';
import { folderWith } from '../support/fixtures.js';
import { isWindows } from '../support/sandbox.js';
import { asWindows, POWERSHELL } from './as-windows.js';

const pwsh = !isWindows && findProgram('pwsh', process.env.PATH);
const STORE_PWSH = String.raw`C:\Program Files\WindowsApps\Microsoft.PowerShell_7.1.0.0_x64__8wekyb3d8bbwe\pwsh.exe`;

/** A Task Scheduler that keeps its one task in a file. */
const CMDLETS = `function New-ScheduledTaskAction($Execute, $Argument) { @{ Execute = $Execute; Arguments = $Argument } }
function New-ScheduledTaskTrigger { [pscustomobject] @{ StartBoundary = $args[-1] } }
function New-ScheduledTaskSettingsSet {}
function New-ScheduledTaskPrincipal {}
function Register-ScheduledTask($TaskName, $Description, $Action) {
  if ($env:DENIED) { Write-Error '액세스가 거부되었습니다.' }
  @{ TaskName = $TaskName; Description = $Description; Actions = @($Action); State = 'Ready' } | ConvertTo-Json | Set-Content "$env:SystemRoot/task.json"
}
function Get-ScheduledTask { Get-Content -Raw "$env:SystemRoot/task.json" | ConvertFrom-Json }`;

function withScheduler() {
  const workspace = openWorkspace(join(folderWith({ '김 철수/cyclegate.config.json': '{}' }), '김 철수'), {});
  const root = asWindows({
    [POWERSHELL]: `[ -z "$PSModulePath" ] || exit 9
      script=$({ iconv -f UTF-8 -t UTF-16LE "$SystemRoot/cmdlets"; echo "$4" | base64 -d; } | base64 | tr -d '\\n')
      exec '${pwsh}' "$1" "$2" "$3" "$script"`,
  });
  writeFileSync(join(root, 'cmdlets'), `${CMDLETS}\n`);
  vi.stubEnv('PSModulePath', 'those of pwsh');
  return { workspace, taskFile: join(root, 'task.json') };
}

test.runIf(pwsh)('the task starts a PowerShell that no update moves, and one that names pwsh is stale', async () => {
  const { workspace, taskFile } = withScheduler();
  await windows.install(workspace);
  const task = JSON.parse(readFileSync(taskFile, 'utf8'));
  expect(task.Actions).toEqual([
    {
      Execute: String.raw`%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe`,
      Arguments: expect.stringContaining(`-Workspace "${workspace.root}"`),
    },
  ]);
  expect(await windows.inspect(workspace)).toBe('current');
  writeFileSync(taskFile, JSON.stringify({ ...task, Actions: [{ ...task.Actions[0], Execute: STORE_PWSH }] }));
  expect(await windows.inspect(workspace)).toBe('stale');
});

test.runIf(pwsh)('what a Korean Windows refuses reaches the user in Korean', async () => {
  const { workspace } = withScheduler();
  vi.stubEnv('DENIED', 'yes');
  await expect(windows.install(workspace)).rejects.toThrow(/powershell\.exe failed: 액세스가 거부되었습니다\.$/);
});
