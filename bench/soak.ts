// A year of real runs, one for each day, with seeded faults in the work and in Telegram.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { addDays } from '../config/calendar.js';
import { signal } from '../store/processes.js';
import { BAD_GATEWAY, RESET, tooManyRequests } from '../tests/support/fake-telegram.js';
import { answer, createSandbox, idea, LIGHT_PAGE, PAID, THROWING_PAGE, until } from '../tests/support/sandbox.js';
import type { Figure } from './measure.js';

const DAYS = Number(process.env.SOAK_DAYS ?? 365);
const SEED = Number(process.env.SOAK_SEED ?? 1);

const writes = (html) => ({ generate: [{ files: { 'index.html': html } }] });
const hangs = { generate: [{ files: { 'index.html': THROWING_PAGE }, hang: true }] };

/** How often each befalls a day, and whether that day's page must be in the site in the end. */
const WORK = {
  healthy: { weight: 40, isPublished: true },
  'machine off': { weight: 10 },
  'page throws': { weight: 7, script: writes(THROWING_PAGE) },
  'page cut off': { weight: 5, script: writes(LIGHT_PAGE.slice(0, -30)) },
  'paid idea': { weight: 4, script: { pick: [PAID] } },
  'agent rambles': { weight: 4, script: { pick: [{ stdout: 'No JSON today.' }] } },
  'agent exits 7': { weight: 5, script: { generate: [{ exit: 7, strays: true }] } },
  'pipeline killed': { weight: 5, script: hangs, kill: 'pipeline' },
  'power lost early': { weight: 5, script: hangs, kill: 'all' },
  'power lost in the commit': { weight: 3, hook: 'pre-commit', kill: 'all' },
  'power lost after the commit': { weight: 4, hook: 'post-commit', kill: 'all', isPublished: true },
  'push refused': { weight: 5, hook: 'pre-push', isPublished: true },
  'settings broken': { weight: 3, settings: { nmae: 'demo' } },
};

const WEATHER = {
  clear: { weight: 70, replies: () => () => undefined },
  outage: { weight: 12, replies: () => () => BAD_GATEWAY },
  resets: { weight: 6, replies: () => () => RESET },
  'a short 429': {
    weight: 8,
    replies:
      (left = [tooManyRequests(1)]) =>
      () =>
        left.pop(),
  },
  'a long 429': { weight: 4, replies: () => () => tooManyRequests(3600) },
};

export default async function soak(): Promise<Figure[]> {
  const oneOf = (table) =>
    fc.oneof(...Object.keys(table).map((name) => ({ arbitrary: fc.constant(name), weight: table[name].weight })));
  const drawn = fc.sample(fc.tuple(oneOf(WORK), oneOf(WEATHER)), { seed: SEED, numRuns: DAYS - 2, unbiased: true });
  // The year begins and ends with a good day: nothing can report on days after the last run.
  const days = [['healthy', 'clear'], ...drawn, ['healthy', 'clear']].map(([work, weather], index) => ({
    date: addDays('2025-01-01', index),
    work,
    weather,
  }));

  const box = await createSandbox();
  try {
    box.makeSite();
    const remote = box.makeRemote();
    for (const [index, day] of days.entries()) {
      await playDay(box, day);
      if (index % 30 === 29) console.log(`  ${index + 1} days played`);
    }
    return [
      ...Object.keys(WORK).map((work) => ({
        what: `days: ${work}`,
        value: days.filter((day) => day.work === work).length,
      })),
      ...judge(box, remote, days),
    ];
  } finally {
    await box.dispose();
  }
}

async function playDay(box, { date, work, weather }) {
  if (work === 'machine off') return;
  const { script, settings, hook, kill } = WORK[work];
  const inHook = join(box.top, 'in-hook');
  box.telegram.intercept = WEATHER[weather].replies();
  box.configure({ site: { push: true }, alerts: { retrySeconds: 1.4 }, ...settings });
  box.script({ pick: [answer(idea('Day $DATE'))], ...script });
  const removeHook = hook && box.hook(hook, kill ? `touch '${inHook}'; sleep 600` : 'exit 1');

  const wrapper = box.cli(['run', '--date', date]);
  if (kill) {
    await until(() => (hook ? existsSync(inHook) : box.agentCalls().length === 2));
    const victims = box.processes().filter(({ parent }) => kill === 'all' || parent === wrapper.pid);
    for (const name of ['SIGSTOP', 'SIGKILL'] as const) for (const { pid } of victims) signal(pid, name);
  }
  await wrapper;
  if (hook) removeHook();
  rmSync(inHook, { force: true });
}

function judge(box, remote, days): Figure[] {
  const texts = box.telegram.messages.map(({ text }) => text);
  const [own, missed] = [
    (text) => text.split('\n').slice(0, 2).join(' '),
    (text) => /No run on: .*/.exec(text)?.[0] ?? '',
  ];
  const isAccounted = ({ date, work }) =>
    texts.some((text) => (work === 'machine off' ? missed(text) : own(text)).includes(date));
  const folders = box
    .gitIn(remote, 'ls-tree', '--name-only', 'main')
    .split('\n')
    .filter((name) => /^\d/.test(name));
  const expected = days.filter(({ work }) => WORK[work].isPublished).map(({ date }) => `${date}-day`);
  const timesAnnounced = (folder) => texts.filter((text) => text.startsWith(`🧪 demo ${folder.slice(0, 10)}`)).length;
  const isFaulty = (folder) =>
    !expected.includes(folder) || box.gitIn(remote, 'show', `main:${folder}/index.html`) !== LIGHT_PAGE.trimEnd();
  const leftovers = [
    box.processes(),
    ...['outbox', 'running', 'waiting'].map((name) => box.list(`memory/${name}`)),
    box.list('../t'),
  ].flat();
  const none = (what, found) => ({ what, value: found.length, atMost: 0 });
  return [
    { what: 'days on which Telegram was failing', value: days.filter(({ weather }) => weather !== 'clear').length },
    { what: 'messages delivered', value: texts.length },
    { what: 'pages on the remote', value: folders.length },
    none(
      'days not accounted for in Telegram',
      days.filter((day) => !isAccounted(day)),
    ),
    none('faulty pages in the site', folders.filter(isFaulty)),
    none(
      'good pages missing from the site',
      expected.filter((folder) => !folders.includes(folder)),
    ),
    none(
      'pages not announced exactly once',
      folders.filter((folder) => timesAnnounced(folder) !== 1),
    ),
    none(
      'messages sent twice',
      texts.filter((text, index) => texts.indexOf(text) !== index),
    ),
    none('processes, alerts and files left over', [
      ...leftovers,
      ...box.git('status', '--porcelain').split('\n').filter(Boolean),
    ]),
  ];
}
