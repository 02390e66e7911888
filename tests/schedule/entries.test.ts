import { chmodSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../config/programs.js';
import { settingsSchema } from '../../config/settings.js';
import { isCronStopped } from '../../pipeline/schedule/cron.js';
import { timetableOf } from '../../pipeline/schedule/timetable.js';
import { refusal } from '../support/fake-telegram.js';
import { sandbox } from '../support/fixtures.js';
import { isLinux, isWindows, PAID } from '../support/sandbox.js';

const AWKWARD = "50% of Kim's $HOME & 한글";
const has = (program) => findProgram(program, process.env.PATH);

async function entryFor(scheduler, schedule) {
  const box = await sandbox({ name: AWKWARD, settings: { schedule }, script: { pick: [PAID] } });
  const { stdout } = await box.cli(['schedule', scheduler, '--json'], { env: { TZ: 'UTC' } });
  return { box, files: JSON.parse(stdout).files };
}

test.each([
  ['0 6 * * 1-5', 'UTC', { times: [{ hour: 6, minute: 0 }], weekdays: [1, 2, 3, 4, 5], guard: [] }],
  ['0 6 * * *', 'Asia/Seoul', { times: [{ hour: 21, minute: 0 }], guard: [] }],
  ['0 6 * * *', 'Asia/Kathmandu', { times: [{ hour: 0, minute: 15 }], guard: [] }],
  ['0 6 * * 1', 'Asia/Seoul', { times: [{ hour: 21, minute: 0 }], guard: ['--if-due'] }],
  [
    '0 6 * * *',
    'America/New_York',
    {
      times: [
        { hour: 10, minute: 0 },
        { hour: 11, minute: 0 },
      ],
      guard: ['--if-due'],
    },
  ],
  ['0 6 13 * 5', 'UTC', { times: [{ hour: 6, minute: 0 }], guard: ['--if-due'] }],
  ['0 6 L * *', 'UTC', { times: [{ hour: 6, minute: 0 }], guard: ['--if-due'] }],
])('"%s" in %s, on a machine in UTC', (cron, timezone, timetable) => {
  expect(timetableOf(settingsSchema.parse({ schedule: { cron, timezone } }), 'UTC')).toEqual(timetable);
});

describe.skipIf(isWindows)('cron', () => {
  test('the entry runs a cycle from elsewhere, with a short PATH and an awkward folder', async () => {
    const { box, files } = await entryFor('cron', { cron: '0 6 * * *', timezone: 'Asia/Seoul' });
    const [, times, command] = /^((?:\S+ ){5})(.*)\n$/.exec(files[0].content)!;
    expect([times, /(?<!\\)%/.test(command)]).toEqual(['0 21 * * * ', false]);
    await box.spawn('/bin/sh', ['-c', command.replaceAll('\\%', '%')], { cwd: '/', env: { PATH: '/nowhere' } });
    expect(box.telegram.headlines()).toEqual([expect.stringContaining('paused')]);
  });

  test.runIf(isLinux && has('crontab'))('crontab accepts the entry', async () => {
    const { box, files } = await entryFor('cron', { cron: '*/20 6-8 * 1,7 0' });
    box.write('table', files[0].content);
    expect(await box.spawn('crontab', ['-n', 'table'])).toMatchObject({ exitCode: 0 });
  });

  test('--install needs a delivered test message, and it and --remove can be repeated', async () => {
    const box = await sandbox({ name: '한글' });
    const mine = '# mine\n0 1 * * * backup\n\n';
    // The person who runs the tests keeps their own crontab: this one is a file.
    box.write('table', mine);
    box.write(
      'bin/crontab',
      `#!/bin/sh\nif [ "$1" = -l ]; then cat '${box.path('table')}'; else cat > '${box.path('table')}'; fi\n`,
    );
    chmodSync(box.path('bin/crontab'), 0o755);
    const cli = (...args) => box.cli(args, { env: { PATH: box.path('bin') + delimiter + box.env['PATH'] } });

    box.telegram.intercept = () => refusal(401, 'Unauthorized');
    expect(await cli('schedule', 'cron', '--install')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('--no-alerts'),
    });
    expect(box.read('table')).toBe(mine);
    await cli('schedule', 'cron', '--install', '--no-alerts');
    box.configure({ schedule: { cron: '30 7 * * *' } });
    expect((await cli('status')).stdout).toContain('by cron (out of date');

    box.telegram.intercept = () => undefined;
    await cli('schedule', 'cron', '--install');
    expect(box.telegram.headlines()).toEqual(['🔔 demo test message']);
    expect(box.read('table').slice(mine.length)).toMatch(/^30 7 \* \* \* .*한글.*\n$/);
    expect((await cli('status')).stdout).toMatch(/by cron$/m);
    const edited = box.read('table').slice(mine.length).replace('/bin/sh', 'nice /bin/sh');
    box.write('table', mine + edited);
    for (let count = 0; count < 2; count++) expect((await cli('schedule', 'cron', '--remove')).exitCode).toBe(0);
    expect(box.read('table')).toBe(mine);
    expect(box.list('memory/replaced')).toEqual(['cron-entry', 'cron-entry-2']);
    expect(box.read('memory/replaced/cron-entry-2')).toBe(edited);
  });
});

test.runIf(has('systemd-analyze'))(
  'systemd accepts the units without a remark, and reads the time in its zone',
  async () => {
    const { box, files } = await entryFor('systemd', { cron: '30 6 * * 1-5', timezone: 'Asia/Seoul' });
    const paths = files.map(
      ({ path, content }) => (writeFileSync(join(box.temp, basename(path)), content), join(box.temp, basename(path))),
    );
    const { exitCode, stderr } = await box.spawn('systemd-analyze', ['verify', ...paths]);
    expect([exitCode, stderr.split('\n').filter((line) => line.includes('cyclegate'))]).toEqual([0, []]);
    expect(files[0].content).toContain(`/50%% of Kim's $$HOME & 한글"`);
    const [, calendar] = /OnCalendar=(.*)/.exec(files[1].content)!;
    const next = await box.spawn('systemd-analyze', ['calendar', '--base-time=2026-12-26 00:00 UTC', calendar], {
      env: { TZ: 'UTC' },
    });
    expect(next.stdout).toContain('Next elapse: Sun 2026-12-27 21:30:00 UTC');
  },
);

test.runIf(has('python3') && !isWindows)("Python's plist reader finds the job's arguments and times", async () => {
  const { box, files } = await entryFor('launchd', { cron: '0 6 * * 1,4' });
  const read = 'import sys, json, plistlib; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))';
  const job = JSON.parse(
    (await box.spawn('python3', ['-c', read], { input: files[0].content, env: process.env })).stdout,
  );
  expect(job.ProgramArguments.slice(2)).toEqual(['--workspace', box.root]);
  expect(job.StartCalendarInterval).toEqual([1, 4].map((Weekday) => ({ Hour: 6, Minute: 0, Weekday })));
});

test.runIf(has('pwsh'))(
  'PowerShell runs the Windows entry, which asks for battery, catch-up and no log-on',
  async () => {
    const { box, files } = await entryFor('windows', { cron: '0 6 * * *' });
    // Functions in place of the cmdlets, which exist only on Windows and would register a real task.
    const recorders = ['New-ScheduledTaskAction', 'New-ScheduledTaskSettingsSet', 'New-ScheduledTaskPrincipal'].map(
      (name) => `function ${name} { "$args" }`,
    );
    const trigger = 'function New-ScheduledTaskTrigger { [pscustomobject] @{ StartBoundary = $args[-1] } }';
    box.write(
      'entry.ps1',
      [
        '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
        ...recorders,
        trigger,
        'function Register-ScheduledTask { "$args" }',
        files[0].content,
      ].join('\n'),
    );
    const { stdout, stderr } = await box.spawn('pwsh', ['-NoProfile', '-File', 'entry.ps1']);
    expect(stderr).toBe('');
    expect(stdout).toMatch(/-Execute .*powershell\.exe .* -File ".*run-cycle\.ps1"/);
    expect(stdout).toContain(`-Workspace "${box.root}" -Node "${process.execPath}"`);
    for (const flag of [
      '-AllowStartIfOnBatteries',
      '-DontStopIfGoingOnBatteries',
      '-StartWhenAvailable',
      '-LogonType S4U',
    ])
      expect(stdout).toContain(flag);
  },
);

test.runIf(process.platform === 'linux').each([
  ['/usr/sbin/cron\0-f\0HOME=/root\0', false],
  ['crond\0', false],
  ['/bin/busybox\0crond\0-f\0', false],
  ['node\0cyclegate.mjs\0schedule\0cron\0--install\0', true],
  ['crontab\0-l\0', true],
])('beside the process %j, cron is stopped: %s', (text, isStopped) => {
  expect(isCronStopped(() => [{ pid: 1, parent: 0, text }])).toBe(isStopped);
});
