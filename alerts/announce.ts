import { couldNot } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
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
    attempt({ en: 'read what was left alone', ko: '건드리지 않은 항목 읽기' }, () =>
      untold.push(...untoldChanges(workspace).all()),
    );
  const leftAlone = [...untold.map(({ runId, ...note }) => note), ...(unmasked.leftAlone ?? [])];
  const record = maskAll(leftAlone.length > 0 ? { ...unmasked, leftAlone } : unmasked, workspace.secrets);

  const message = silently ? undefined : messageFor(workspace, record);
  const willSend = !record.dryRun && isTelegramSet(workspace.env);
  if (message && !willSend) {
    const why = record.dryRun
      ? { en: 'this is a dry run', ko: '시험 실행입니다' }
      : {
          en: 'TELEGRAM_BOT_TOKEN and TELEGRAM_CHAT_ID are not set ("cyclegate init" sets them)',
          ko: 'TELEGRAM_BOT_TOKEN과 TELEGRAM_CHAT_ID가 없습니다 ("cyclegate init"으로 설정합니다)',
        };
    emit({
      type: 'unsent',
      message: asText(message),
      why: { en: `No message was sent: ${why.en}.`, ko: `메시지를 보내지 않았습니다: ${why.ko}.` },
    });
  }
  const alert = message && willSend ? newAlert(workspace, record.runId, message) : undefined;
  const saved =
    !alert ||
    attempt({ en: 'put the alert in the outbox', ko: '알림을 보낼 편지함에 넣기' }, () =>
      outbox(workspace).write(alert),
    );
  attempt({ en: 'record the run', ko: '실행 기록하기' }, () => appendToHistory(workspace, record));
  for (const { runId } of saved ? untold : [])
    attempt({ en: 'strike off a note', ko: '메모 지우기' }, () => untoldChanges(workspace).remove(runId));
  attempt({ en: 'close the run', ko: '실행 마무리하기' }, () => openRuns(workspace).remove(record.runId));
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
  if (alert && !isDelivered) emit({ type: 'unsent', message: asText(alert.message) });
  if (unsent.length > 0) {
    const count = unsent.length === 1 ? '1 alert was' : `${unsent.length} alerts were`;
    const fate = saved
      ? { en: 'The next run tries again.', ko: '다음 실행에서 다시 보냅니다.' }
      : { en: 'The disk had no room to keep it.', ko: '디스크에 공간이 없어 보관하지 못했습니다.' };
    const undelivered = { en: `${count} not delivered.`, ko: `알림 ${unsent.length}건을 보내지 못했습니다.` };
    emit({ type: 'warning', text: joined([undelivered, textIn(unsent[0] ?? {}, 'problem'), fate]) });
  }
  return isDelivered;
}
