// A workspace that has run for years, up to yesterday: mostly published, with every other kind of day among them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addDays, systemTimeZone, today } from '../../config/calendar.js';
import { CATALOG } from '../../publish/catalog.js';
import { serialize } from '../../store/records.js';
import { LIGHT_PAGE } from '../support/sandbox.js';

export const daysAgo = (days) => addDays(today(systemTimeZone()), -days);

const NAMES = [
  'Tide Clock',
  'Seed Planner',
  'Chord Finder',
  'Word Ladder',
  'Trip Splitter',
  '한글 타자 연습',
  'Knot Guide',
];
const SUMMARY =
  'Two sentences, as a model would write them, on what the user does. And then on what the user gets to see.';
const STEPS = ['Open the page on a phone', 'Type "Milk" into "New item"', 'Click "Add"'];
const WARNING = { rule: 'tap-target', severity: 'warning', message: 'The button "×" is 18 px wide.', steps: STEPS };
const ERROR = { rule: 'dead-control', severity: 'error', message: 'The button "Add" does nothing.', steps: STEPS };

export function recordOn(date, more = {}) {
  const startedAt = `${date}T06:00:00.000Z`;
  const runId = `${date.replaceAll('-', '')}-060000-4f2a`;
  const start = { runId, date, startedAt, agent: 'claude', dryRun: false, missedDays: [] };
  return { ...start, endedAt: `${date}T06:04:12.000Z`, outcome: 'published', stage: 'commit', findings: [], ...more };
}

export const linesOf = (records) => records.map((record) => `${serialize(record)}\n`).join('');

/** Returns the records. */
export function growHistory(root, days) {
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const runs: any[] = Array.from({ length: days }, (_, index) => days - index).flatMap((age) => runOf(age) ?? []);
  const pages = runs.flatMap(({ page }) => page ?? []);
  write('memory/runs.jsonl', linesOf(runs));
  write(`site/${CATALOG}`, linesOf(pages));
  for (const { folder } of pages) write(`site/${folder}/index.html`, LIGHT_PAGE);
  const critique = `It works, but the second screen is crowded on a phone. ${SUMMARY}`;
  write(
    'memory/critiques.jsonl',
    linesOf(runs.map(({ runId, date, idea, outcome }) => ({ runId, date, title: idea.title, outcome, critique }))),
  );
  const failures = runs.filter(({ outcome }) => outcome === 'aborted');
  const lesson = `dead-control: ${ERROR.message} → Attach listeners after the list is drawn.`;
  write('memory/lessons.md', failures.map(({ date }) => `- ${date} (page): ${lesson}\n`).join(''));
  const heal = { screen: '/ Your cart', step: 'I click "Order"', how: 'similar', from: 'Order', to: 'Order now' };
  write('memory/heals.jsonl', linesOf(failures.map(() => heal)));
  return runs;
}

function runOf(age) {
  if (age % 41 === 11 || age % 41 === 12) return undefined;
  const date = daysAgo(age);
  const idea = { title: `${NAMES[age % NAMES.length]} ${age}`, summary: SUMMARY, paidTech: [] };
  const calls = ['pick', 'generate', 'critique'].map((task) => ({
    task,
    agent: 'claude',
    inputTokens: 21_400,
    outputTokens: 3100,
    usd: 0.11,
  }));
  const common = {
    idea,
    pick: {
      why: 'It has the best score.',
      ranking: NAMES.slice(0, 5).map((title, index) => ({ title, score: 4.4 - index / 2 })),
    },
    usage: { inputTokens: 64_200, outputTokens: 9300, usd: 0.33, calls },
    timings: { recall: 12, pick: 21_000, generate: 184_000, lint: 90, qa: 7400 },
  };
  if (age % 17 === 5) return recordOn(date, { ...common, outcome: 'aborted', stage: 'qa', findings: [ERROR, WARNING] });
  if (age % 53 === 16)
    return recordOn(date, {
      ...common,
      outcome: 'crashed',
      stage: 'qa',
      exit: 'SIGKILL',
      reason: 'The qa stage timed out.',
    });
  if (age % 37 === 9)
    return recordOn(date, {
      ...common,
      outcome: 'paused',
      stage: 'pick',
      idea: { ...idea, paidTech: ['a speech API'] },
    });
  const page = {
    date,
    folder: `${date}-app-${age}`,
    title: idea.title,
    summary: SUMMARY,
    agent: 'claude',
    url: 'https://me.example/',
  };
  return recordOn(date, { ...common, page, findings: age % 3 === 0 ? [WARNING] : [] });
}
