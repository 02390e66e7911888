import { announce, closeRun } from '../alerts/announce.js';
import type { AlertKeys } from '../alerts/wording.js';
import type { Workspace } from '../config/workspace.js';
import { addressOf } from '../publish/address.js';
import type { Emit } from '../store/events.js';
import { recordOf, type RunRecord } from '../store/run-record.js';
import { waitingPages, type WaitingPage } from '../store/unfinished.js';

/** Runs after whichever stage ended the run. Tells whether the ending's message got through. */
export async function notify(
  workspace: Workspace<AlertKeys | 'site'>,
  record: RunRecord,
  retryMs: number,
  emit: Emit,
): Promise<boolean> {
  // A push takes all earlier commits with it.
  const waiting = record.outcome === 'published' ? waitingPages(workspace).all() : [];
  const isOwn = ({ page }: WaitingPage) => page.folder === record.page?.folder;
  for (const earlier of waiting.filter((page) => !isOwn(page))) announceLate(workspace, earlier, emit);

  const closed = closeRun(workspace, record, emit);
  for (const { runId } of waiting.filter(isOwn)) waitingPages(workspace).remove(runId);
  emit({ type: 'ended', record: closed.record });
  return announce(workspace, closed, retryMs, emit);
}

/** Queues the tier 1 message of a page whose own run did not get that far. */
export function announceLate(workspace: Workspace<AlertKeys | 'site'>, { runId, page }: WaitingPage, emit: Emit): void {
  const start = {
    runId: `${runId}-late`,
    date: page.date,
    startedAt: new Date().toISOString(),
    agent: page.agent,
    dryRun: false,
    missedDays: [],
  };
  const record = recordOf(start, {
    outcome: 'published',
    stage: 'commit',
    page: { ...page, url: addressOf(workspace, page.folder) },
  });
  if (closeRun(workspace, record, emit).saved) waitingPages(workspace).remove(runId);
}
