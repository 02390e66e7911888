import { couldNot } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';
import { textIn } from '../language/translations.js';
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
import { messageFor, type AlertKeys } from './wording.js';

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
export function closeRun(
  workspace: Workspace<AlertKeys>,
  unmasked: RunRecord,
  emit: Emit,
  { silently = false } = {},
): Closed {
  function attempt(what: Text, write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      emit({ type: 'warning', text: couldNot(what, error) });
      return false;
    }
  }

  // Whichever message goes out next says what became of a waiting page.
  const untold: (LeftAlone & { runId: string })[] = [];
  if (!silently && isAttempt(unmasked))
    attempt(say.delivery.readLeftAlone, () => untold.push(...untoldChanges(workspace).all()));
  const leftAlone = [...untold.map(({ runId, ...note }) => note), ...(unmasked.leftAlone ?? [])];
  const record = maskAll(leftAlone.length > 0 ? { ...unmasked, leftAlone } : unmasked, workspace.secrets);

  const message = silently ? undefined : messageFor(workspace, record);
  const willSend = !record.dryRun && isTelegramSet(workspace.env);
  if (message && !willSend) {
    const why = record.dryRun ? say.delivery.dryRun : say.delivery.notSetUp;
    emit({ type: 'unsent', message: asText(message), why: say.delivery.notSent(why) });
  }
  const alert = message && willSend ? newAlert(workspace, record.runId, message) : undefined;
  const saved = !alert || attempt(say.delivery.putInOutbox, () => outbox(workspace).write(alert));
  attempt(say.delivery.recordRun, () => appendToHistory(workspace, record));
  for (const { runId } of saved ? untold : [])
    attempt(say.delivery.removeNote, () => untoldChanges(workspace).remove(runId));
  attempt(say.delivery.closeRun, () => openRuns(workspace).remove(record.runId));
  return { record, alert, saved };
}

/** Sends the outbox, and tells whether this ending's own alert got through. */
export async function announce(
  workspace: Workspace<'language'>,
  { record, alert, saved }: Closed,
  retryMs: number,
  emit: Emit,
): Promise<boolean> {
  if (saved) leaveReceipt(workspace, 'ended');
  if (record.dryRun) return true;
  const { unsent } = await deliver(workspace, { retryMs, emit, unsaved: saved ? undefined : alert });
  const isDelivered = !unsent.some(({ runId }) => runId === record.runId);
  if (alert && !isDelivered) emit({ type: 'unsent', message: asText(alert.message) });
  if (unsent.length > 0) {
    const fate = saved ? say.delivery.nextRunRetries : say.delivery.noRoom;
    const undelivered = say.delivery.undelivered(unsent.length);
    emit({ type: 'warning', text: joined([undelivered, textIn(unsent[0] ?? {}, 'problem'), fate]) });
  }
  return isDelivered;
}
