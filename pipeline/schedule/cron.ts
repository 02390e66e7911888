import { messageOf, UserError } from '../../config/errors.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { listProcesses } from '../../store/process-list.js';
import { entryName, schedulerPath, SH_LAUNCHER, tool, type Scheduler } from './entry.js';
import { gridsOf, timetableOf } from './timetable.js';

export const cron: Scheduler = {
  platforms: ['linux', 'darwin'],
  render: (workspace) => [{ content: linesFor(workspace) }],
  async install(workspace) {
    const { others } = await readCrontab(workspace);
    await tool('crontab', ['-'], Buffer.concat([others, Buffer.from(linesFor(workspace))]));
    const note = 'cron does not catch up after sleep or power-off. The next run names the days that were missed.';
    return isCronStopped() ? `${note} ${say.cycle.cronStopped.fault.en} ${say.cycle.cronStopped.remedy.en}` : note;
  },
  async remove(workspace) {
    const { own, others } = await readCrontab(workspace);
    if (own.length > 0) await tool('crontab', ['-'], others);
  },
  installed: async (workspace) => (await readCrontab(workspace)).own,
  async inspect(workspace) {
    const { own } = await readCrontab(workspace);
    return own.length === 0 ? 'absent' : own.toString() === linesFor(workspace) ? 'current' : 'stale';
  },
};

/** Containers and WSL have crontab, and often no daemon. macOS starts its own on demand. */
export function isCronStopped(processes = () => listProcesses(new Date(0))): boolean {
  return (
    process.platform === 'linux' && !processes().some(({ text }) => /^([^\0]*\/)?(busybox\0)?f?crond?\0/.test(text))
  );
}

/** Debian's cron knows no CRON_TZ, so the times are the machine's. Nothing is redirected: a missing folder would stop the command. */
function linesFor(workspace: Workspace<'agent' | 'schedule' | 'tasks'>): string {
  const timetable = timetableOf(workspace.settings);
  const command = [
    `PATH=${quote(schedulerPath(workspace))}`,
    '/bin/sh',
    quote(SH_LAUNCHER),
    '--workspace',
    quote(workspace.root),
    ...timetable.guard,
  ];
  const list = (values: number[] | undefined, all?: number) =>
    !values || values.length === all ? '*' : values.join(',');
  const calendar = [timetable.days, timetable.months, timetable.weekdays].map((values) => list(values));
  return gridsOf(timetable)
    .map(
      ({ hours, minutes }) =>
        `${[list(minutes, 60), list(hours, 24), ...calendar, ...command].join(' ')} # ${entryName(workspace)}\n`,
    )
    .join('');
}

/** cron ends the command at a bare %, even inside quotes. Escaped outside them, it also survives being pasted into a shell. */
function quote(path: string): string {
  if (/[\\\n\r]/.test(path))
    throw new UserError(
      `cron cannot name ${JSON.stringify(path)}.`,
      'Use a folder without a backslash or a line break in its name.',
    );
  return `'${path.replace(/['%]/g, "'\\$&'")}'`;
}

async function readCrontab(workspace: Workspace): Promise<{ own: Buffer; others: Buffer }> {
  const table = await tool('crontab', ['-l']).catch((error: unknown) => {
    // After any other failure, writing would wipe a table that could not be read.
    if (/no crontab for/.test(messageOf(error))) return '';
    throw error;
  });
  const lines = table === '' ? [] : table.replace(/\n$/, '').split('\n');
  const isOwn = (line: string) => line.endsWith(` # ${entryName(workspace)}`) && !line.startsWith('#');
  const bytes = (some: string[]) => Buffer.from(some.map((line) => `${line}\n`).join(''), 'latin1');
  return { own: bytes(lines.filter(isOwn)), others: bytes(lines.filter((line) => !isOwn(line))) };
}
