// Kills part of a run at a chosen stage, and checks what must hold afterwards. The tests play a sample; bench/ plays it all.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listProcesses } from '../../store/process-list.js';
import { RESET } from './fake-telegram.js';
import { killAtOnce } from './power-loss.js';
import { answer, createSandbox, DAY, idea, isAlive, LIGHT_PAGE, QUICK_GATE, until, usualBrowser } from './sandbox.js';

const STAGES = ['pick', 'generate', 'lint', 'qa', 'commit', 'committed', 'notify'];
const VICTIMS = ['agent', 'browser', 'pipeline', 'wrapper', 'all'];

/** An agent lives only in pick and generate, and a browser only in qa. "committed" is the commit stage, just after git's commit. */
export const CELLS = STAGES.flatMap((stage) =>
  VICTIMS.filter((victim) =>
    victim === 'agent' ? ['pick', 'generate'].includes(stage) : victim !== 'browser' || stage === 'qa',
  ).map((victim) => [stage, victim]),
);

/** Lint is over in milliseconds unless it has much to read. */
const SLOW_TO_LINT = { 'index.html': LIGHT_PAGE, 'unused.js': 'total = [1, 2, 3].length;\n'.repeat(150_000) };

export async function playCell(stage, victim) {
  const box = await createSandbox({ settings: { gate: QUICK_GATE } });
  try {
    box.makeSite();
    const { reached, release } = holdAt(stage, box);
    // The renderers of a headless shell do not name their profile, so holdAt could not tell whose they are.
    const env = stage === 'qa' ? { CYCLEGATE_BROWSER: await usualBrowser() } : {};
    const wrapper = box.cli(['run', '--json', '--date', DAY], { env });
    await until(reached);

    const victims = {
      agent: () => [box.agentCalls().at(-1)],
      browser: () => box.processes().filter(({ text }) => text.includes('--user-data-dir')),
      pipeline: () => box.processes().filter(({ parent }) => parent === wrapper.pid),
      wrapper: () => [wrapper],
      all: () => [...box.processes(), ...box.agentCalls().flatMap(({ strays }) => strays.map((pid) => ({ pid })))],
    }[victim];
    assert.notEqual((await killAtOnce(victims)).length, 0, 'there is something to kill');
    release(victim);
    await wrapper;

    await until(() => box.processes().length === 0, 30_000);
    assert.deepEqual(
      box
        .agentCalls()
        .flatMap(({ strays }) => strays)
        .filter(isAlive),
      [],
      'no stray is left',
    );
    if (victim !== 'all') {
      assert.equal(box.telegram.messages.length, 1, 'the ending is announced at once');
      assertWholeSite(box);
    }

    box.script({});
    const next = await box.run();
    assert.equal(next.exitCode, 0, next.stderr);
    assertWholeSite(box);
    assert.deepEqual(
      box.list('site').filter((name) => name.startsWith(DAY)),
      [`${DAY}-bright-maze`],
      'the day is published once',
    );
    assert.deepEqual(
      [
        box.processes(),
        box.list('memory/running'),
        box.list('memory/waiting'),
        box.list('memory/outbox'),
        box.list('../t'),
      ],
      [[], [], [], [], []],
    );
    if (['committed', 'notify'].includes(stage)) assert.deepEqual(box.agentCalls(), [], 'nothing is generated twice');
    return box.telegram.headlines();
  } finally {
    await box.dispose();
  }
}

/** What Telegram must hold after the killed run and the one after it. */
export function expectedHeadlines(stage, victim) {
  const published = `🧪 demo ${DAY}`;
  if (stage === 'notify') return [published];
  if (victim === 'browser') return [`🛑 demo ${DAY} aborted at qa`, published];
  return [`[!] cycle script crashed - exit ${['wrapper', 'all'].includes(victim) ? 'unknown' : 'SIGKILL'}`, published];
}

function holdAt(stage, box) {
  const nothing = () => undefined;
  const logSays = (text) =>
    box
      .list('logs')
      .some((run) => existsSync(box.path(`logs/${run}/run.log`)) && box.read(`logs/${run}/run.log`).includes(text));
  if (stage === 'pick' || stage === 'generate') {
    box.script({
      [stage]: [
        { ...(stage === 'pick' ? answer(idea()) : { files: { 'index.html': '<h1>Half' } }), hang: true, strays: true },
      ],
    });
    return { reached: () => box.agentCalls().at(-1)?.task === stage, release: nothing };
  }
  if (stage === 'lint') {
    box.script({ generate: [{ files: SLOW_TO_LINT }] });
    return { reached: () => logSays('"stage-started","stage":"lint"'), release: nothing };
  }
  if (stage === 'qa') {
    const hasPage = ({ text }) => text.includes(box.top) && text.includes('--type=renderer');
    return { reached: () => listProcesses(new Date(0)).some(hasPage), release: nothing };
  }
  if (stage === 'notify') {
    let letGo;
    box.telegram.intercept = () => new Promise((resolve) => (letGo = resolve));
    const release = (victim) => {
      box.telegram.intercept = nothing;
      // The request in flight is lost with the pipeline that made it.
      letGo(victim === 'wrapper' ? undefined : RESET);
    };
    return { reached: () => letGo, release };
  }
  // The hook also leaves the lock that git would, had it been killed a moment earlier or later.
  const flag = join(box.top, 'in-hook');
  return {
    reached: () => existsSync(flag),
    release: box.hook(stage === 'commit' ? 'pre-commit' : 'post-commit', `touch .git/HEAD.lock '${flag}'; sleep 600`),
  };
}

function assertWholeSite(box) {
  assert.equal(box.git('status', '--porcelain'), '', 'the site is clean');
  for (const folder of box.list('site').filter((name) => name.startsWith(DAY))) {
    assert.equal(readFileSync(join(box.site, folder, 'index.html'), 'utf8'), LIGHT_PAGE);
    assert.ok(box.git('show', 'HEAD:index.html').includes(folder), 'the gallery lists the page');
  }
}
