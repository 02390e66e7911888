import { execFileSync } from 'node:child_process';
import { addDays } from '../config/calendar.js';
import { CATALOG } from '../publish/catalog.js';
import { renderGallery } from '../report/gallery/index.js';
import { serialize } from '../store/records.js';
import { createSandbox, DAY, LIGHT_PAGE } from '../tests/support/sandbox.js';
import { median, repeat, secondsOf, type Figure } from './measure.js';

const DAYS = 3650;
const ROUNDS = 7;

/** The page is light, so that the browser's time does not hide what history costs. */
export default async function history(): Promise<Figure[]> {
  const old = await createSandbox();
  try {
    await growOld(old);
    // In pairs, so that a busy machine slows both alike.
    const pairs = await repeat(ROUNDS, async (round) => {
      const fresh = await createSandbox();
      const first = await secondsOf(() => fresh.run()).finally(fresh.dispose);
      return { first, later: await secondsOf(() => old.run('--date', addDays(DAY, round + 1))) };
    });
    const status = await repeat(ROUNDS, () => secondsOf(() => old.cli(['status'])));
    return [
      { what: `status after ${DAYS} days, median of ${ROUNDS}`, value: median(status), unit: 's', atMost: 1 },
      { what: 'a first cycle', value: median(pairs.map(({ first }) => first)), unit: 's' },
      { what: `a cycle after ${DAYS} days`, value: median(pairs.map(({ later }) => later)), unit: 's' },
      {
        what: `the ratio, median of ${ROUNDS} pairs`,
        value: median(pairs.map(({ first, later }) => later / first)),
        unit: 'x',
        atMost: 1.2,
      },
    ];
  } finally {
    await old.dispose();
  }
}

/** Copies one real run's record for every earlier day, each with a commit and a page of its own. */
async function growOld(box) {
  await secondsOf(() => box.run());
  const [{ format: _, ...record }] = box.history();
  const summary =
    'Two sentences, as a model would write them, on what the user does in this app. And then on what the user gets to see.';
  const pages = Array.from({ length: DAYS }, (_, index) => {
    const date = addDays(DAY, index - DAYS);
    return { date, folder: `${date}-app-${index}`, title: `Small App ${index}`, summary, agent: 'command' };
  });
  const runs = pages.map((page, index) => ({
    ...record,
    runId: `old-${index}`,
    date: page.date,
    idea: { ...record.idea, summary },
    page: { ...record.page, ...page },
  }));
  const lines = (records) => records.map((one) => `${serialize(one)}\n`).join('');
  box.write('memory/runs.jsonl', lines([...runs, record]));

  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (files, from = '') =>
    `commit refs/heads/main\ncommitter Old <old@example.com> 1 +0000\n${data('Add a page')}${from}${Object.entries(
      files,
    )
      .map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`)
      .join('')}`;
  const stream = [
    ...pages.map(({ folder }, index) =>
      commit(
        { [`${folder}/index.html`]: LIGHT_PAGE + folder },
        index === 0 ? `from ${box.git('rev-parse', 'HEAD')}\n` : '',
      ),
    ),
    commit({ [CATALOG]: lines(pages), 'index.html': renderGallery(pages, box.workspace().settings) }),
  ];
  execFileSync('git', ['fast-import', '--quiet'], { cwd: box.site, input: stream.join('') });
  box.git('reset', '--hard');
}
