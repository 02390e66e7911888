// The stages by which a run takes up a paused or an aborted one.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { repeatFinder } from '../agents/repeats.js';
import { say } from '../language/say.js';
import { copyTree } from '../store/file-moves.js';
import type { Continuation } from '../store/job.js';
import { keptPageOf } from '../store/logs.js';
import { errorsIn } from '../store/run-record.js';
import { lint } from './lint.js';
import { folderFor, OnlyRepeats } from './pick.js';
import type { Run, Stage, StageResult } from './stage.js';

/** The kept page has its secrets masked and ends at the limit, so lint cannot find these in it again. */
export const NOT_KEPT = ['secret', 'limit'];

/** In place of the pick. */
export function adopt(continuation: Continuation): Stage {
  return { name: 'pick', run: (run) => takeOver(continuation, run) };
}

export function restore(continuation: Continuation): Stage {
  return {
    name: 'recall',
    run(run) {
      const { runId, diagnosis } = continuation.origin;
      const draftFolder = mkdtempSync(join(run.scratch, 'page-'));
      copyTree(keptPageOf(run.workspace, runId), draftFolder);
      return {
        ...takeOver(continuation, run),
        draftFolder,
        diagnosis: diagnosis?.kind === 'agent' ? diagnosis : undefined,
      };
    },
  };
}

export function lintAgain({ origin }: Continuation): Stage<'gate' | 'lint'> {
  return {
    name: 'lint',
    async run(run) {
      const result = await lint.run(run);
      const unseen = errorsIn(origin.findings).filter(({ rule }) => NOT_KEPT.includes(rule));
      return { ...result, findings: [...unseen, ...(result.findings ?? [])] };
    },
  };
}

function takeOver({ idea, origin }: Continuation, run: Run): StageResult {
  const others = origin.agent === 'sample' ? [] : run.site.pages.filter(({ date }) => date !== run.date);
  const repeats = repeatFinder(others.map(({ title }) => title))(idea.title);
  if (repeats) throw new OnlyRepeats(say.cycle.repeatsSince(idea.title, repeats));
  run.emit({ type: 'note', text: say.cycle.takingUp(idea.title, origin.runId) });
  return { idea, folder: folderFor(idea, run) };
}
