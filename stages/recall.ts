import { asData, renderPrompt } from '../agents/prompts.js';
import { couldNot } from '../config/errors.js';
import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { readCritiques } from '../store/critiques.js';
import { isAttempt, readRecentHistory } from '../store/history.js';
import { readLessons } from '../store/lessons.js';
import type { Run, Stage } from './stage.js';

/** How many of each go into a prompt, and in how many characters. Thirty days can fill every one. */
const ROOM = {
  critiques: { count: 3, characters: 2400 },
  findings: { count: 6, characters: 1600 },
  lessons: { count: 12, characters: 3000 },
  titles: { count: 30, characters: 1200 },
};
const RUNS_FOR_FINDINGS = 14;
/** These say nothing about how to build a page. */
const NOT_OF_THE_PAGE = /^(git|could-not-check|stage-error|agent-answer|budget|repeat|settings|start)$/;

export const recall: Stage = {
  name: 'recall',
  run({ workspace, site, emit }) {
    function section(name: keyof typeof ROOM, newestFirst: () => string[]): string {
      try {
        return asData(name, fit(newestFirst(), ROOM[name]) || 'None yet.');
      } catch (error) {
        // A day without its memory is better than no day.
        emit({ type: 'warning', text: couldNot(say.cycle.recall(name), error) });
        return asData(name, 'None yet.');
      }
    }
    const sections = {
      critiques: section('critiques', () =>
        readCritiques(workspace, ROOM.critiques.count)
          .map(({ title, outcome, critique }) => `${cut(title, 60)} (${outcome}): ${cut(critique, 700)}`)
          .reverse(),
      ),
      findings: section('findings', () => recurringFindings(workspace)),
      lessons: section('lessons', () => lessonsOnPages(workspace)),
      titles: section('titles', () =>
        recentTitles(site)
          .map((title) => cut(title, 60))
          .reverse(),
      ),
    };
    return { memory: renderPrompt(workspace, 'recall', sections).trim() };
  },
};

export function recentTitles({ pages }: Run['site']): string[] {
  return pages.slice(-ROOM.titles.count).map(({ title }) => title);
}

/** By rule, with the latest example. Errors come first, then what more runs had. A mended error counts too. */
function recurringFindings(workspace: Workspace): string[] {
  const runs = readRecentHistory(workspace)
    .filter((record) => isAttempt(record) && record.idea)
    .slice(-RUNS_FOR_FINDINGS);
  const rules = new Map<string, { runs: Set<string>; example: string; isError: boolean }>();
  for (const { date, idea, findings, repair } of runs.reverse()) {
    const mended = (repair?.faults ?? []).map((fault) => ({ ...fault, severity: 'error' }));
    for (const { rule, message, severity } of [...mended, ...findings]) {
      if (NOT_OF_THE_PAGE.test(rule)) continue;
      const seen = rules.get(rule) ?? { runs: new Set(), example: message, isError: false };
      if (severity === 'error' && !seen.isError) Object.assign(seen, { example: message, isError: true });
      // However often a page was taken up again, it counts once.
      seen.runs.add(`${date} ${idea?.title}`);
      rules.set(rule, seen);
    }
  }
  return [...rules]
    .sort(([, a], [, b]) => Number(b.isError) - Number(a.isError) || b.runs.size - a.runs.size)
    .map(([rule, { runs, example }]) => `${rule}, in ${runs.size} of the last runs: ${cut(example, 200)}`);
}

/** Those that a person wrote come first, so that newer ones never push them out. */
function lessonsOnPages(workspace: Workspace): string[] {
  const lessons = readLessons(workspace).reverse();
  const texts = (topic?: string) => lessons.filter((lesson) => lesson.topic === topic).map(({ text }) => text);
  return [...new Set([...texts(undefined), ...texts('page')])];
}

function fit(items: string[], { count, characters }: { count: number; characters: number }): string {
  let room = characters;
  return items
    .slice(0, count)
    .map((item) => `- ${item}`)
    .filter((line) => (room -= line.length + 1) >= 0)
    .join('\n');
}
