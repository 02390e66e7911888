// What the runs have taught: recurring findings, lessons and heals.
import type { Workspace } from '../../config/workspace.js';
import { textIn, withTranslations } from '../../language/translations.js';
import { readHeals } from '../../scenarios/heals.js';
import { isAttempt } from '../../store/history.js';
import { readLessons } from '../../store/lessons.js';
import type { RunFinding, RunRecord } from '../../store/run-record.js';
import { readRuns } from './runs.js';
import { orProblem } from './tolerance.js';

const RUNS_FOR_FINDINGS = 90;
const MOST_LISTED = 30;

export type Memory = ReturnType<typeof readMemory>;

interface Recurring extends Pick<RunFinding, 'rule' | 'severity' | 'message'> {
  runs: number;
  /** Where `message` is from. */
  runId: string;
  date: string;
}

export function readMemory(workspace: Workspace) {
  const { history, problems } = readRuns(workspace);
  const recent = history.filter(isAttempt).slice(-RUNS_FOR_FINDINGS);
  const newest = <Item>(read: () => Item[]) => {
    const all = orProblem([], problems, read);
    return { total: all.length, items: all.slice(-MOST_LISTED).reverse() };
  };
  return {
    runs: recent.length,
    recurring: recurringIn(recent),
    lessons: newest(() => readLessons(workspace)),
    heals: newest(() => readHeals(workspace)),
    problems,
  };
}

/** By rule, errors first. A mended error counts, and a page counts once however often it was taken up. */
function recurringIn(records: RunRecord[]): Recurring[] {
  const rules = new Map<string, { families: Set<string>; latest: Omit<Recurring, 'runs'> }>();
  for (const { runId, date, idea, findings, repair } of records.toReversed()) {
    const mended = (repair?.faults ?? []).map((fault) => ({ ...fault, severity: 'error' as const }));
    for (const { rule, severity, ...finding } of [...findings, ...mended]) {
      const latest = { rule, severity, ...withTranslations({ message: textIn(finding, 'message') }), runId, date };
      const seen = rules.get(rule) ?? { families: new Set(), latest };
      if (severity === 'error' && seen.latest.severity !== 'error') seen.latest = latest;
      rules.set(rule, { ...seen, families: seen.families.add(idea ? `${date} ${idea.title}` : runId) });
    }
  }
  return [...rules.values()]
    .map(({ families, latest }) => ({ ...latest, runs: families.size }))
    .filter(({ runs }) => runs > 1)
    .sort((a, b) => a.severity.localeCompare(b.severity) || b.runs - a.runs);
}
