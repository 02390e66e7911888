import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, textOf } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined, verbatim } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import type { Emit } from '../store/events.js';
import { takeLock } from '../store/lock.js';
import { outbox, readOutbox, type Alert } from './outbox.js';
import { send } from './send.js';
import { isTelegramSet, Refused, Unreachable } from './telegram.js';

const REQUEST_MS = 15_000;
/** One honest try is made even when no time is left. */
const SHORTEST_REQUEST_MS = 5000;
const TRIES_WITH_PHOTO = 2;

interface Options {
  /** How long to keep retrying. With 0, each alert gets one try. */
  retryMs: number;
  emit: Emit;
  /** An alert that the disk had no room for. */
  unsaved?: Alert;
  /** Another try follows soon. So this one yields to any other sender, and lets no alert overtake one that fails. */
  canWait?: boolean;
}

export interface Delivery {
  unsent: Alert[];
  /** How long Telegram asked to be left alone. */
  retryAfterMs?: number;
}

/** Sends what is in the outbox, in order. An alert leaves it only after Telegram has taken it. */
export async function deliver(workspace: Workspace<'language'>, options: Options): Promise<Delivery> {
  const giveUpAt = performance.now() + options.retryMs;
  const release = await takeLock(workspace, 'outbox', options.retryMs).catch(() => undefined);
  try {
    const { alerts, unreadable } = readOutbox(workspace);
    for (const text of unreadable) options.emit({ type: 'warning', text: say.delivery.unsendable(text) });
    const queue = options.unsaved ? [...alerts, options.unsaved] : alerts;
    // A sender that is stuck with the lock must not silence a run's last word.
    if (!isTelegramSet(workspace.env) || (!release && options.canWait)) return { unsent: queue };
    return await sendInOrder(workspace, queue, giveUpAt, options);
  } finally {
    release?.();
  }
}

async function sendInOrder(
  workspace: Workspace<'language'>,
  queue: Alert[],
  giveUpAt: number,
  { emit, canWait }: Options,
): Promise<Delivery> {
  const unsent: Alert[] = [];
  let hasSuspect = false;
  for (const [index, alert] of queue.entries()) {
    // While one alert is under suspicion, the next gets a single try, to tell a bad message from an outage.
    const failure = await sendPatiently(workspace, alert, hasSuspect ? 0 : giveUpAt, emit);
    if (!failure) {
      bestEffort(() => outbox(workspace).remove(alert.runId));
      hasSuspect = false;
      if (index + 1 < queue.length && performance.now() > giveUpAt + SHORTEST_REQUEST_MS)
        return { unsent: [...unsent, ...queue.slice(index + 1)] };
      continue;
    }

    const remedy = failure instanceof Refused ? failure.remedy : undefined;
    const problem = maskAll(joined([joined([textOf(failure), '.'], ''), remedy]), workspace.secrets);
    const failed = { ...alert, ...withTranslations({ problem }) };
    unsent.push(failed);
    bestEffort(() => outbox(workspace).write(failed));
    if (failure instanceof Refused && !remedy) continue;

    const retryAfterMs = failure instanceof Unreachable ? failure.retryAfterMs : undefined;
    const failedBefore = alert.problem !== undefined && failure instanceof Unreachable && retryAfterMs === undefined;
    if (canWait || hasSuspect || !failedBefore) return { unsent: [...unsent, ...queue.slice(index + 1)], retryAfterMs };
    hasSuspect = true;
  }
  return { unsent };
}

/** The last failure, or undefined once the alert is through. */
async function sendPatiently(
  workspace: Workspace<'language'>,
  { message }: Alert,
  giveUpAt: number,
  emit: Emit,
): Promise<Error | undefined> {
  for (let tries = 0; ; tries++) {
    const timeoutMs = Math.min(REQUEST_MS, Math.max(SHORTEST_REQUEST_MS, giveUpAt - performance.now()));
    try {
      // On a poor link the words may get through where the picture does not.
      const { notes } = await send(
        workspace,
        tries < TRIES_WITH_PHOTO ? message : { ...message, photo: undefined },
        timeoutMs,
      );
      for (const text of notes) emit({ type: 'warning', text: verbatim(text) });
      return undefined;
    } catch (error) {
      if (!(error instanceof Unreachable)) return error instanceof Error ? error : new Error(messageOf(error));
      const waitMs = Math.max(error.retryAfterMs ?? 0, 500 * 2 ** tries);
      if (performance.now() + waitMs > giveUpAt) return error;
      emit({ type: 'progress', text: say.delivery.retrying(waitMs / 1000, error.text) });
      await sleep(waitMs);
    }
  }
}

function bestEffort(write: () => void): void {
  try {
    write();
  } catch {
    // A failing disk must not stop the sending. At worst, an alert is sent twice.
  }
}
