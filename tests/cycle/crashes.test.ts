import { describe, expect, test } from 'vitest';
import { signal } from '../../store/processes.js';
import { sandbox } from '../support/fixtures.js';
import { expectedHeadlines, playCell } from '../support/kill-matrix.js';
import { freeze } from '../support/power-loss.js';
import { DAY, isAlive, isWindows, PAID, until } from '../support/sandbox.js';

const HANG = { pick: [{ hang: 'stubbornly', strays: true }] };

/** A run whose agent has started and will never end. */
async function hangingRun(settings = {}) {
  const box = await sandbox({ settings, script: HANG });
  const wrapper = box.cli(['run', '--date', DAY]);
  const call = await until(() => box.agentCalls()[0]);
  return { box, wrapper, pids: [call.pid, ...call.strays] };
}

// Windows has no SIGSTOP, and no signal that a process could handle.
describe.skipIf(isWindows)('signals', () => {
  // One for each kind of victim but the agent, whose death has tests of its own. bench/ plays every cell.
  test.each([
    ['generate', 'wrapper'],
    ['commit', 'pipeline'],
    ['committed', 'all'],
    ['qa', 'browser'],
  ])('kill matrix: at %s, SIGKILL of %s', async (stage, victim) =>
    expect(await playCell(stage, victim)).toEqual(expectedHeadlines(stage, victim)),
  );

  test('SIGTERM is announced, and leaves no process', async () => {
    const { box, wrapper, pids } = await hangingRun();
    wrapper.kill('SIGTERM');
    expect((await wrapper).exitCode).toBe(4);
    expect([box.telegram.headlines(), pids.filter(isAlive)]).toEqual([['[!] cycle script crashed - exit SIGTERM'], []]);
  });

  test('a run that holds the lock past its deadline is ended with tier 3, and the next does its work', async () => {
    const { box, wrapper, pids } = await hangingRun();
    await freeze(box.processes);
    box.write(
      'memory/lock.json',
      JSON.stringify({ ...JSON.parse(box.read('memory/lock.json')), deadline: '2020-01-01T00:00:00Z' }),
    );
    box.script({ pick: [PAID] });
    expect(await box.run()).toMatchObject({ outcome: 'paused' });
    expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit unknown', `⏸️ demo ${DAY} paused`]);
    expect(box.telegram.messages[0].text).toContain('held the lock past its deadline');
    expect([(await wrapper).signal, pids.filter(isAlive)]).toEqual(['SIGKILL', []]);
  });
});

test.each([
  ["the agent's", { agent: { timeoutSeconds: 2 } }, 'The agent timed out after 2 s'],
  ["a stage's", { deadlines: { pick: 2 } }, 'The pick stage timed out after 2 s'],
  ["the run's", { deadlines: { run: 3 } }, 'The run timed out after 3 s'],
])('%s deadline ends a hung run with tier 3, and leaves no process', async (_, settings, reason) => {
  const box = await sandbox({ settings, script: HANG });
  expect(await box.run()).toMatchObject({ exitCode: 4, reason: expect.stringContaining(reason) });
  expect(box.telegram.headlines()).toEqual([
    expect.stringMatching(/^\[!\] cycle script crashed - exit SIG(KILL|TERM)$/),
  ]);
  expect([
    box.processes(),
    box
      .agentCalls()
      .flatMap(({ strays }) => strays)
      .filter(isAlive),
  ]).toEqual([[], []]);
});

test('of two runs started together, one is skipped, and it sends and pings nothing', async () => {
  const box = await sandbox({ script: HANG });
  box.setEnv({ ...box.telegram.env, HEARTBEAT_URL: `${box.telegram.url}/ping` });
  const runs = [box.run(), box.run()];
  expect(await Promise.race(runs)).toMatchObject({
    exitCode: 0,
    outcome: 'skipped',
    reason: 'Another run holds the lock.',
  });
  signal((await until(() => box.agentCalls()[0])).pid, 'SIGKILL');
  await Promise.all(runs);
  expect([box.telegram.messages.length, box.telegram.pings]).toEqual([1, ['/ping/start', '/ping/fail']]);
});

test("a dead holder's lock is taken at once, and whoever has its pid now is left alone", async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  const bystander = box.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  for (const deadline of ['2020-01-01T00:00:00Z', '2999-01-01T00:00:00Z']) {
    box.write('memory/lock.json', JSON.stringify({ format: 1, runId: 'dead', pid: bystander.pid, deadline }));
    expect(await box.run()).toMatchObject({ outcome: 'paused' });
  }
  expect(isAlive(bystander.pid)).toBe(true);
  bystander.kill();
});
