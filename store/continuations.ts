// Finding the run that "resume" or "recover" takes up. History holds all that they need but the page itself.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { findInHistory, isAttempt, readRecentHistory } from './history.js';
import type { Continuation } from './job.js';
import { keptPageOf } from './logs.js';
import type { RunRecord } from './run-record.js';

export function continuationOfPause(workspace: Workspace, runId: string | undefined, { next = false }): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId ? named(workspace, runId, 'paused') : openPauses(history).at(-1);
  if (!origin) throw new UserError(say.store.nonePaused, say.store.startNewRun);
  refuseIfPublished(origin, history);
  const idea = next ? origin.freeIdeas?.[0] : origin.idea;
  if (!idea) throw new UserError(say.store.noFreeIdea(origin.runId), say.store.pickAgain);
  return { kind: 'resume', origin, idea };
}

export function continuationOfAbort(workspace: Workspace, runId: string | undefined): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId ? named(workspace, runId, 'aborted') : latestAbort(workspace, history);
  if (!origin) throw new UserError(say.store.noneAborted, say.store.listRuns);
  refuseIfPublished(origin, history);
  if (!origin.idea || !existsSync(keptPageOf(workspace, origin.runId))) {
    const why =
      origin.idea && /^(lint|qa|repair|commit)$/.test(origin.stage ?? '')
        ? say.store.pageGone(keptPageOf(workspace, origin.runId))
        : say.store.madeNoPage;
    throw new UserError(say.store.unrecoverable(origin.runId, why), say.store.startAfresh(origin.date));
  }
  return { kind: 'recover', origin, idea: origin.idea };
}

/** A "recover" that fails keeps a copy of the page. Of such copies, a person means the one that was edited last. */
function latestAbort(workspace: Workspace, history: RunRecord[]): RunRecord | undefined {
  const aborts = history.filter((record) => record.outcome === 'aborted' && isAttempt(record));
  const latest = aborts.at(-1);
  if (!latest?.origin) return latest;
  const writtenAt = ({ runId }: RunRecord) => lastWriteIn(keptPageOf(workspace, runId));
  return aborts
    .filter(({ date, idea }) => date === latest.date && idea?.title === latest.idea?.title)
    .sort((a, b) => writtenAt(a) - writtenAt(b))
    .at(-1);
}

function lastWriteIn(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  // An editor or a file manager may leave a hidden file where a person only looked.
  const shown = names.filter((name) => !basename(name).startsWith('.'));
  return Math.max(0, ...shown.map((name) => lstatSync(join(folder, name)).mtimeMs));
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
  const fault = record
    ? say.store.otherOutcome(runId, record.outcome, outcome)
    : say.store.noSuchRun(cut(runId, 60), workspace.root);
  throw new UserError(fault, say.store.listRunIds);
}

/** Through any number of continuations. */
function refuseIfPublished(origin: RunRecord, history: RunRecord[]): void {
  const family = new Set([origin.runId, origin.origin]);
  for (const record of history) {
    if (!record.origin || !family.has(record.origin)) continue;
    if (record.page)
      throw new UserError(say.store.alreadyTakenUp(origin.runId, record.page.folder), say.store.startNewRun);
    family.add(record.runId);
  }
}
