// Finding the run that "resume" or "recover" takes up. History holds all that they need but the page itself.
import { existsSync } from 'node:fs';
import { UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { findInHistory, isAttempt, readRecentHistory } from './history.js';
import type { Continuation } from './job.js';
import { keptPageOf } from './logs.js';
import type { RunRecord } from './run-record.js';

export function continuationOfPause(workspace: Workspace, runId: string | undefined, { next = false }): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId ? named(workspace, runId, 'paused') : openPauses(history).at(-1);
  if (!origin) throw new UserError('No run is paused.', '"cyclegate run" starts a new one.');
  refuseIfPublished(origin, history);
  const idea = next ? origin.freeIdeas?.[0] : origin.idea;
  if (!idea)
    throw new UserError(
      `Run ${origin.runId} has no idea that is free of paid technology.`,
      '"cyclegate run" picks again.',
    );
  return { kind: 'resume', origin, idea };
}

export function continuationOfAbort(workspace: Workspace, runId: string | undefined): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId
    ? named(workspace, runId, 'aborted')
    : history.findLast((record) => record.outcome === 'aborted' && isAttempt(record));
  if (!origin)
    throw new UserError('No run was aborted, so there is nothing to recover.', '"cyclegate status" lists the runs.');
  refuseIfPublished(origin, history);
  if (!origin.idea || !existsSync(keptPageOf(workspace, origin.runId))) {
    const why =
      origin.idea && /^(lint|qa|repair|commit)$/.test(origin.stage ?? '')
        ? `its page is no longer in ${keptPageOf(workspace, origin.runId)}`
        : 'it made no page';
    throw new UserError(
      `Run ${origin.runId} cannot be recovered: ${why}.`,
      `"cyclegate run --date ${origin.date}" starts afresh.`,
    );
  }
  return { kind: 'recover', origin, idea: origin.idea };
}

/** Pauses whose day has had no page since, oldest first. */
export function openPauses(history: RunRecord[]): RunRecord[] {
  return history.filter(
    (pause, index) =>
      pause.outcome === 'paused' &&
      isAttempt(pause) &&
      !history.slice(index).some(({ outcome, date }) => outcome === 'published' && date === pause.date),
  );
}

function named(workspace: Workspace, runId: string, outcome: RunRecord['outcome']): RunRecord {
  const record = findInHistory(workspace, runId.trim());
  // A run that crashed in its repair had a page that failed, and would have aborted without one.
  if (record?.outcome === outcome || (outcome === 'aborted' && record?.stage === 'repair')) return record;
  const fault = record ? `Run ${runId} is ${record.outcome}, not ${outcome}.` : `There is no run "${cut(runId, 60)}".`;
  throw new UserError(fault, '"cyclegate status" lists the runs and their ids.');
}

/** Through any number of continuations. */
function refuseIfPublished(origin: RunRecord, history: RunRecord[]): void {
  const family = new Set([origin.runId, origin.origin]);
  for (const record of history) {
    if (!record.origin || !family.has(record.origin)) continue;
    if (record.page)
      throw new UserError(
        `Run ${origin.runId} is already taken up, and published as ${record.page.folder}.`,
        '"cyclegate run" starts a new one.',
      );
    family.add(record.runId);
  }
}
