import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDays } from '../../config/calendar.js';
import { openWorkspace } from '../../config/workspace.js';
import { serialize } from '../../store/records.js';
import { recordOf } from '../../store/run-record.js';
import { DAY, idea } from './sandbox.js';

/** A run whose workspace has so many days behind it, each with a page, a mended error, a critique and a lesson. */
export function pastOf(root, count): any {
  const days = Array.from({ length: count }, (_, index) => {
    const number = String(index).padStart(4, '0');
    return { number, runId: number, date: addDays(DAY, index - count), title: `Small App ${number}` };
  });
  const prose = ' A sentence of the length that a model would write here.';
  const write = (name, lineFor) =>
    writeFileSync(join(root, 'memory', name), days.map((day) => `${lineFor(day)}\n`).join(''));
  mkdirSync(join(root, 'memory'));
  write('runs.jsonl', ({ runId, date, title }) => {
    const start = { runId, date, startedAt: date, agent: 'command', dryRun: false, missedDays: [] };
    const repair = { faults: [{ rule: 'page-error', message: prose }], attempts: [] };
    const findings: any = [{ rule: 'tap-target', severity: 'warning', message: prose, steps: [prose] }];
    return serialize(recordOf(start, { outcome: 'published', idea: idea(title), repair, findings }));
  });
  write('critiques.jsonl', ({ number, ...day }) =>
    serialize({ ...day, outcome: 'published', critique: `Critique ${number}.${prose.repeat(10)}` }),
  );
  write('lessons.md', ({ date, number }) => `- ${date} (page): Lesson ${number}.${prose.repeat(3)}`);
  return { workspace: openWorkspace(root, {}), site: { pages: days, names: new Set() }, date: DAY, emit() {} };
}
