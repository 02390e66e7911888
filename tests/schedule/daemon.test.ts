import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wallTime } from '../../config/calendar.js';
import { claimSlot, findDueSlot } from '../../store/slots.js';
import { BAD_GATEWAY } from '../support/fake-telegram.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { isWindows, PAID, until } from '../support/sandbox.js';

const MINUTE = 60_000;

describe('slots', () => {
  /** Looks at each instant as the daemon does, and returns the wall times at which a run starts. */
  async function clockFor(cron, timezone) {
    const box = await sandbox({ settings: { schedule: { cron, timezone } } });
    const workspace = box.workspace();
    return (instants) => {
      rmSync(box.path('memory'), { recursive: true, force: true });
      return instants.flatMap((time) => {
        const slot = findDueSlot(workspace, new Date(time));
        if (slot) claimSlot(workspace, slot);
        return slot ? [{ slot, at: wallTime(new Date(time), timezone) }] : [];
      });
    };
  }
  const halfHours = (from, count) => Array.from({ length: count }, (_, step) => Date.parse(from) + step * 30 * MINUTE);

  test('a slot in the hour that daylight saving skips runs just after it', async () => {
    const runs = (await clockFor('30 2 * * *', 'America/New_York'))(halfHours('2026-03-07T05:00:00Z', 120));
    expect(runs.map(({ at }) => at)).toEqual(['2026-03-07T02:30:00', '2026-03-08T03:00:00', '2026-03-09T02:30:00']);
  });

  test('a slot in the hour that it repeats runs once', async () => {
    const runs = (await clockFor('30 2 * * *', 'Europe/Berlin'))(halfHours('2026-10-24T22:00:00Z', 40));
    expect(runs.map(({ at }) => at)).toEqual(['2026-10-25T02:30:00']);
  });

  test('a week of sleep gets one catch-up, and a clock that was set far ahead silences nothing', async () => {
    const times = ['2026-05-01T06:00', '2026-05-08T09:00', '2026-05-08T09:01', '2031-01-01T07:00', '2026-05-09T06:00'];
    const runs = (await clockFor('0 6 * * *', 'Asia/Seoul'))(times.map((time) => `${time}+09:00`));
    expect(runs.map(({ slot }) => slot.slice(0, 10))).toEqual(['2026-05-01', '2026-05-08', '2031-01-01', '2026-05-09']);
  });

  test('however the machine sleeps, no slot runs twice or early, and the latest has run', async () => {
    const play = await clockFor('30 2,14 * * *', 'Australia/Lord_Howe');
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 3000 }), { maxLength: 12 }), (sleeps) => {
        let now = Date.parse('2026-04-01T00:00:00Z');
        const runs = play([now, ...sleeps.map((minutes) => (now += minutes * MINUTE))]);
        expect(new Set(runs.map(({ slot }) => slot)).size).toBe(runs.length);
        expect(runs.filter(({ slot, at }) => slot > at)).toEqual([]);
        expect(
          Date.parse(`${wallTime(new Date(now), 'Australia/Lord_Howe')}Z`) - Date.parse(`${runs.at(-1).slot}Z`),
        ).toBeLessThan(12 * 60 * MINUTE);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });
});

describe.skipIf(isWindows)('the daemon', () => {
  // A zone where it is about noon, so that no test runs across midnight.
  const hoursToNoon = 12 - new Date().getUTCHours();
  const earlierToday = { cron: '0 6 * * *', timezone: `Etc/GMT${hoursToNoon > 0 ? '-' : '+'}${Math.abs(hoursToNoon)}` };

  test('catches up once, is alone, sends the outbox on a tick, and stops cleanly', async () => {
    const box = await sandbox({ settings: { schedule: earlierToday }, script: { pick: [PAID] } });
    box.telegram.intercept = () => BAD_GATEWAY;
    const first = box.cli(['daemon']);
    await until(() => box.history().length === 1 && box.telegram.calls.length >= 2);
    expect(await box.cli(['daemon'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('already runs') });
    expect((await box.cli(['status'])).stdout).toMatch(/Next run: .* 06:00 Etc\/GMT.*, by daemon/);
    first.kill('SIGTERM');
    expect((await first).exitCode).toBe(0);

    box.telegram.intercept = () => undefined;
    const second = box.cli(['daemon']);
    await until(() => box.telegram.messages.length === 1);
    second.kill('SIGTERM');
    expect([(await second).exitCode, box.history().length, box.processes()]).toEqual([0, 1, []]);
  });

  test('keeps its schedule when the settings break, and a stop in the middle of a run is announced', async () => {
    const schedule = { cron: '*/2 * * * * *' };
    const box = await sandbox({ settings: { schedule }, script: { pick: [PAID] } });
    const daemon = box.cli(['daemon']);
    await until(() => box.telegram.messages.length > 0);
    box.write('cyclegate.config.json', '{');
    await until(() => box.telegram.headlines().includes('[!] cycle script crashed - exit 2'));
    box.script({ pick: [{ hang: true }] });
    box.configure({ schedule });
    await until(() => box.agentCalls().length > 0);
    daemon.kill('SIGTERM');
    expect((await daemon).exitCode).toBe(0);
    expect([box.telegram.headlines().at(-1), box.processes()]).toEqual(['[!] cycle script crashed - exit SIGTERM', []]);
  });

  test('refuses a folder with no settings', async () => {
    const box = await sandbox();
    expect(await box.cli(['daemon', '--workspace', box.temp])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no cyclegate.config.json'),
    });
  });

  test('run --if-due runs a slot once', async () => {
    const box = await sandbox({ settings: { schedule: earlierToday }, script: { pick: [PAID] } });
    expect([(await box.run('--if-due')).outcome, (await box.run('--if-due')).outcome]).toEqual(['paused', 'skipped']);
  });
});
