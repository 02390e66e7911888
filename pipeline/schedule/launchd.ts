import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { escapeHtml } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';
import { removeFile } from '../../store/file-moves.js';
import { writeAtomically } from '../../store/files.js';
import { readBytes, readText } from '../../store/records.js';
import { entryName, schedulerPath, SH_LAUNCHER, tool, type Scheduler } from './entry.js';
import { timetableOf } from './timetable.js';

const plistPath = (workspace: Workspace) => join(homedir(), 'Library/LaunchAgents', `${entryName(workspace)}.plist`);
const domain = () => `gui/${process.getuid?.()}`;

export const launchd: Scheduler = {
  platforms: ['darwin'],
  render: (workspace) => [{ path: plistPath(workspace), content: plistFor(workspace) }],
  async install(workspace) {
    const plist = plistFor(workspace);
    await launchd.remove(workspace);
    writeAtomically(plistPath(workspace), plist);
    await tool('launchctl', ['bootstrap', domain(), plistPath(workspace)]);
    return 'launchd runs it while you are logged in. It catches up after sleep, but not after power-off.';
  },
  async remove(workspace) {
    // It fails when the job is not loaded, which is the aim.
    await tool('launchctl', ['bootout', `${domain()}/${entryName(workspace)}`]).catch(() => undefined);
    removeFile(plistPath(workspace));
  },
  installed: (workspace) => Promise.resolve(readBytes(plistPath(workspace))),
  async inspect(workspace) {
    if (!existsSync(plistPath(workspace))) return 'absent';
    const isLoaded = await tool('launchctl', ['print', `${domain()}/${entryName(workspace)}`]).catch(() => false);
    return isLoaded && readText(plistPath(workspace)) === plistFor(workspace) ? 'current' : 'stale';
  },
};

function plistFor(workspace: Workspace<'agent' | 'schedule' | 'tasks'>): string {
  const { times, weekdays, days, months, guard } = timetableOf(workspace.settings);
  const field = (key: string, value: number) => `<key>${key}</key><integer>${value}</integer>`;
  // An interval holds one value of each field, so lists are multiplied out.
  const intervals = Object.entries({ Weekday: weekdays, Day: days, Month: months }).reduce(
    (sofar, [key, values]) =>
      values ? sofar.flatMap((interval) => values.map((value) => interval + field(key, value))) : sofar,
    times.map(({ hour, minute }) => field('Hour', hour) + field('Minute', minute)),
  );
  const string = (text: string) => `<string>${escapeHtml(text)}</string>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>
  ${string(entryName(workspace))}
  <key>ProgramArguments</key>
  <array>
    ${['/bin/sh', SH_LAUNCHER, '--workspace', workspace.root, ...guard].map(string).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict><key>PATH</key>${string(schedulerPath(workspace))}</dict>
  <key>StartCalendarInterval</key>
  <array>
    ${intervals.map((interval) => `<dict>${interval}</dict>`).join('\n    ')}
  </array>
</dict>
</plist>
`;
}
