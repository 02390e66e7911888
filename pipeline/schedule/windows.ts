import { join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { deadlinesOf } from '../../config/settings.js';
import { type WholeWorkspace, type Workspace } from '../../config/workspace.js';
import { inPowerShell, POWERSHELL } from '../../store/windows-tools.js';
import { entryName, tool, type Scheduler } from './entry.js';
import { timetableOf } from './timetable.js';

const MAX_TRIGGERS = 48;
const SETUP_MINUTES = 20;
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** Task Scheduler expands the variable. */
const EXECUTE = ['%SystemRoot%', 'System32', ...POWERSHELL].join('\\');

function powerShell(script: string): Promise<string> {
  const { program, args, env } = inPowerShell(script);
  return tool(program, args, undefined, env);
}

const findTask = (workspace: Workspace) => `Get-ScheduledTask | Where-Object TaskName -eq '${entryName(workspace)}'`;

export const windows: Scheduler = {
  platforms: ['win32'],
  render: (workspace) => [{ content: scriptFor(workspace) }],
  async install(workspace) {
    await powerShell(scriptFor(workspace));
    return "The task runs while you are logged off, so it cannot open Windows' credential store. Push with an SSH key.";
  },
  async remove(workspace) {
    await powerShell(`${findTask(workspace)} | Unregister-ScheduledTask -Confirm:$false`);
  },
  async inspect(workspace) {
    const isCurrent = [
      "$_.State -ne 'Disabled'",
      `$_.Description -eq ${quote(description(workspace))}`,
      `$_.Actions[0].Execute -eq ${quote(EXECUTE)}`,
      `$_.Actions[0].Arguments -eq ${quote(taskFor(workspace).args)}`,
    ].join(' -and ');
    const answer = (await powerShell(`${findTask(workspace)} | ForEach-Object { ${isCurrent} }`)).trim();
    return answer === '' ? 'absent' : answer === 'True' ? 'current' : 'stale';
  },
};

function description({ settings: { schedule } }: Workspace<'schedule'>): string {
  return `Cyclegate: ${schedule.cron} ${schedule.timezone ?? ''}`.trim();
}

function taskFor(workspace: Workspace<'schedule'>): { triggers: string[]; args: string } {
  const { times, weekdays, days, months, guard } = timetableOf(workspace.settings);
  if (times.length > MAX_TRIGGERS)
    throw new UserError(
      `A task takes at most ${MAX_TRIGGERS} times a day.`,
      'Run less often, or run "cyclegate daemon".',
    );
  const repeat = weekdays ? `-Weekly -DaysOfWeek ${weekdays.map((day) => WEEKDAYS[day]).join(',')}` : '-Daily';
  const clock = (value: number) => String(value).padStart(2, '0');
  // Task Scheduler expands %NAME% in arguments, and has no escape for it.
  const variable = /%(\w+)%/.exec(workspace.root + packageRoot)?.[1];
  if (variable && process.env[variable])
    throw new UserError(`Task Scheduler would expand %${variable}% in the path.`, 'Rename that folder.');
  // A backslash before the closing quote would escape it.
  const word = (path: string) => `"${path.replace(/\\$/, '\\\\')}"`;
  return {
    triggers: times.map(
      ({ hour, minute }) => `New-ScheduledTaskTrigger ${repeat} -At '${clock(hour)}:${clock(minute)}'`,
    ),
    args: [
      `-NoProfile -NonInteractive -ExecutionPolicy Bypass -File ${word(join(packageRoot, 'scripts', 'run-cycle.ps1'))}`,
      `-Workspace ${word(workspace.root)} -Node ${word(process.execPath)}`,
      // The cmdlets have no monthly trigger.
      ...(days || months ? ['--if-due'] : guard),
    ].join(' '),
  };
}

function scriptFor(workspace: WholeWorkspace): string {
  const { triggers, args } = taskFor(workspace);
  const minutes = Math.ceil(deadlinesOf(workspace.settings).run / 60) + SETUP_MINUTES;
  return `# Paste this into a PowerShell that runs as administrator.
$ErrorActionPreference = 'Stop'
$action = New-ScheduledTaskAction -Execute ${quote(EXECUTE)} -Argument ${quote(args)}
$triggers = @(
  ${triggers.join('\n  ')}
)
# Without an offset, a trigger follows the local clock through daylight saving.
foreach ($trigger in $triggers) { $trigger.StartBoundary = ([datetime] $trigger.StartBoundary).ToString('s') }
$settings = New-ScheduledTaskSettingsSet -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries -StartWhenAvailable -WakeToRun -ExecutionTimeLimit (New-TimeSpan -Minutes ${minutes})
# S4U runs it whether or not you are logged on, and stores no password.
$principal = New-ScheduledTaskPrincipal -UserId "$env:USERDOMAIN\\$env:USERNAME" -LogonType S4U
Register-ScheduledTask -TaskName '${entryName(workspace)}' -Description ${quote(description(workspace))} -Action $action -Trigger $triggers -Settings $settings -Principal $principal -Force
`;
}

/** PowerShell takes curly quotes for quotes too. */
function quote(text: string): string {
  return `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
