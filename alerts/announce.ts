import { messageOf } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import type { Emit } from '../store/events.js';
import { appendToHistory, isAttempt } from '../store/history.js';
import { untoldChanges } from '../store/left-alone.js';
import { leaveReceipt } from '../store/receipt.js';
import type { LeftAlone, RunRecord } from '../store/run-record.js';
import { openRuns } from '../store/unfinished.js';
import { deliver } from './deliver.js';
import { asText } from './message.js';
import { newAlert, outbox, type Alert } from './outbox.js';
import { isTelegramSet } from './telegram.js';
import { messageFor } from './wording.js';

export interface Closed {
  record: RunRecord;
  alert?: Alert;
  /** False when the disk refused the alert, so that it lives only in this process. */
  saved: boolean;
}

/**
 * Gives a run its ending: the alert into the outbox, then the record into history, then the run off the open list.
 * In that order, a run that history knows of never lacks its alert. A failing disk stops none of the steps.
 */
export function closeRun(workspace: Workspace, unmasked: RunRecord, emit: Emit, { silently = false } = {}): Closed {
  function attempt(what: string, write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      emit({ type: 'warning', text: `Could not ${what}: ${messageOf(error)}` });
      return false;
    }
  }

  // Whichever message goes out next says what became of a waiting page.
  const untold: (LeftAlone & { runId: string })[] = [];
  if (!silently && isAttempt(unmasked))
    attempt('read what was left alone', () => untold.push(...untoldChanges(workspace).all()));
  const leftAlone = [...untold.map(({ runId, ...note }) => note), ...(unmasked.leftAlone ?? [])];
  const record = maskAll(leftAlone.length > 0 ? { ...unmasked, leftAlone } : unmasked, workspace.secrets);

  const message = silently ? undefined : messageFor(workspace, record);
  const willSend = !record.dryRun && isTelegramSet(workspace.env);
  if (message && !willSend) {
    const why = record.dryRun
      ? 'this is a dry run'
      : 'TELEGRAM_BOT_TOKEN and TELEGRAM_CHAT_ID are not set ("cyclegate init" sets them)';
    emit({ type: 'unsent', text: `${asText(message)}\n\nNo message was sent: ${why}.` });
  }
  const alert = message && willSend ? newAlert(workspace, record.runId, message) : undefined;
  const saved = !alert || attempt('put the alert in the outbox', () => outbox(workspace).write(alert));
  attempt('record the run', () => appendToHistory(workspace, record));
  for (const { runId } of saved ? untold : [])
    attempt('strike off a note', () => untoldChanges(workspace).remove(runId));
  attempt('close the run', () => openRuns(workspace).remove(record.runId));
  return { record, alert, saved };
}

/** Sends the outbox, and tells whether this ending's own alert got through. */
export async function announce(
  workspace: Workspace,
  { record, alert, saved }: Closed,
  retryMs: number,
  emit: Emit,
): Promise<boolean> {
  if (saved) leaveReceipt(workspace, 'ended');
  if (record.dryRun) return true;
  const { unsent } = await deliver(workspace, { retryMs, emit, unsaved: saved ? undefined : alert });
  const isDelivered = !unsent.some(({ runId }) => runId === record.runId);
  if (alert && !isDelivered) emit({ type: 'unsent', text: asText(alert.message) });
  if (unsent.length > 0) {
    const count = unsent.length === 1 ? '1 alert was' : `${unsent.length} alerts were`;
    const fate = saved ? 'The next run tries again.' : 'The disk had no room to keep it.';
    emit({ type: 'warning', text: `${count} not delivered. ${unsent[0]?.problem ?? ''} ${fate}` });
  }
  return isDelivered;
}
