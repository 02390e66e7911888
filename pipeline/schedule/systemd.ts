import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deadlinesOf, timeZoneOf } from '../../config/settings.js';
import { type WholeWorkspace, type Workspace } from '../../config/workspace.js';
import { removeFile } from '../../store/file-moves.js';
import { writeAtomically } from '../../store/files.js';
import { readBytes, readText } from '../../store/records.js';
import { entryName, schedulerPath, SH_LAUNCHER, tool, type Scheduler } from './entry.js';
import { gridsOf, timetableOf } from './timetable.js';

/** Room for a first start to install its packages. */
const SETUP_SECONDS = 1200;
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

const systemctl = (...args: string[]) => tool('systemctl', ['--user', ...args]);

function unitPath(workspace: Workspace, type: 'service' | 'timer'): string {
  return join(
    workspace.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'),
    'systemd/user',
    `${entryName(workspace)}.${type}`,
  );
}

export const systemd: Scheduler = {
  platforms: ['linux'],
  render: unitsFor,
  async install(workspace) {
    // First, so that no file is left behind where there is no user manager to read it.
    await systemctl('daemon-reload');
    for (const { path, content } of unitsFor(workspace)) writeAtomically(path, content);
    await systemctl('daemon-reload');
    await systemctl('enable', '--now', `${entryName(workspace)}.timer`);
    return 'For it to run while you are logged out, run "loginctl enable-linger" once.';
  },
  async remove(workspace) {
    const paths = [unitPath(workspace, 'service'), unitPath(workspace, 'timer')].filter((path) => existsSync(path));
    if (paths.length === 0) return;
    if (existsSync(unitPath(workspace, 'timer'))) await systemctl('disable', '--now', `${entryName(workspace)}.timer`);
    for (const path of paths) removeFile(path);
    await systemctl('daemon-reload');
  },
  installed: (workspace) =>
    Promise.resolve(
      Buffer.concat([readBytes(unitPath(workspace, 'service')), readBytes(unitPath(workspace, 'timer'))]),
    ),
  async inspect(workspace) {
    if (!existsSync(unitPath(workspace, 'timer'))) return 'absent';
    const isActive = await systemctl('is-active', `${entryName(workspace)}.timer`).catch(() => false);
    return isActive && unitsFor(workspace).every(({ path, content }) => readText(path) === content)
      ? 'current'
      : 'stale';
  },
};

function unitsFor(workspace: WholeWorkspace): { path: string; content: string }[] {
  const zone = timeZoneOf(workspace.settings);
  const timetable = timetableOf(workspace.settings, zone);
  const list = (values: number[] | undefined, all?: number) =>
    !values || values.length === all ? '*' : values.map((value) => String(value).padStart(2, '0')).join(',');
  const weekdays = timetable.weekdays ? `${timetable.weekdays.map((day) => WEEKDAYS[day]).join(',')} ` : '';
  const calendar = gridsOf(timetable).map(
    ({ hours, minutes }) =>
      `OnCalendar=${weekdays}*-${list(timetable.months)}-${list(timetable.days)} ${list(hours, 24)}:${list(minutes, 60)}:00 ${zone}`,
  );
  const command = [SH_LAUNCHER, '--workspace', workspace.root, ...timetable.guard].map((word) =>
    quote(word.replaceAll('$', '$$$$')),
  );

  const service = `[Unit]
Description=Cyclegate's daily cycle

[Service]
Type=oneshot
Environment=${quote(`PATH=${schedulerPath(workspace)}`)}
ExecStart=/bin/sh ${command.join(' ')}
# 3 is a pause.
SuccessExitStatus=3
# Without a limit, a start that hangs would block every later one.
TimeoutStartSec=${Math.ceil(deadlinesOf(workspace.settings).run) + SETUP_SECONDS}
# The launcher passes a stop on to the wrapper, which announces it.
KillMode=mixed
`;
  const timer = `[Unit]
Description=Cyclegate's schedule

[Timer]
${calendar.join('\n')}
Persistent=true

[Install]
WantedBy=timers.target
`;
  return [
    { path: unitPath(workspace, 'service'), content: service },
    { path: unitPath(workspace, 'timer'), content: timer },
  ];
}

/** systemd reads C escapes, as JSON does, and expands % even inside quotes. */
function quote(word: string): string {
  return JSON.stringify(word).replaceAll('%', '%%');
}
