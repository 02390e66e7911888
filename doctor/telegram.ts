import { send } from '../alerts/send.js';
import { callTelegram, isTelegramSet, Refused } from '../alerts/telegram.js';
import { testMessage } from '../alerts/wording.js';
import { isWatching } from '../config/device-settings.js';
import { textOf, UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { mapText } from '../language/text.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

export const bot: Check<'scenarios' | 'targets'> = async ({ env, settings }) => {
  if (!isTelegramSet(env) && isWatching(settings)) return ok(say.doctor.withoutTelegram);
  if (!isTelegramSet(env)) return warning(say.doctor.noTelegram, say.doctor.runInit);
  const { username } = (await callTelegram(env, 'getMe', {}).catch(withRemedy)) as { username?: string };
  return ok(`@${username}`);
};

export const chat: Check = async (workspace) => {
  if (!isTelegramSet(workspace.env)) return undefined;
  const { title, type } = await readChat(workspace).catch(withRemedy);
  return ok(title ?? type ?? 'found');
};

export const topic: Check = async (workspace) => {
  const id = workspace.env.TELEGRAM_THREAD_ID;
  if (!id || !isTelegramSet(workspace.env)) return undefined;
  if (!/^\d+$/.test(id)) throw new UserError(say.doctor.topicNotNumber(id), say.doctor.topicRemedy);
  if (id === '1') return ok('General');
  // If the chat cannot be read, its own check has said so.
  const found = await readChat(workspace).catch(() => undefined);
  if (found && !found.is_forum) throw new UserError(say.doctor.noTopics(id), say.doctor.topicRemedy);
  return found && ok(say.doctor.topicUntested(id));
};

/** Straight to Telegram, not through the outbox: a test that arrives tomorrow proves nothing. */
export async function sendTest(workspace: Workspace<'language' | 'name'>): Promise<Diagnosis> {
  const { notes, topicIgnored } = await send(workspace, testMessage(workspace)).catch(withRemedy);
  if (notes.length > 0) throw new UserError(say.doctor.testMisplaced(notes.join(' ')), say.doctor.correctEnv);
  return topicIgnored ? warning(say.doctor.topicUnconfirmed, say.doctor.topicRemedy) : ok(say.doctor.delivered);
}

async function readChat({ env }: Workspace): Promise<{ title?: string; type?: string; is_forum?: boolean }> {
  return (await callTelegram(env, 'getChat', { chat_id: env.TELEGRAM_CHAT_ID ?? '' })) as object;
}

function withRemedy(error: unknown): never {
  const moved = error instanceof Refused && error.movedTo && say.doctor.chatMoved(error.movedTo);
  const remedy = moved || (error instanceof Refused && error.remedy) || say.doctor.checkNetwork;
  throw new UserError(
    mapText(textOf(error), (said) => said.replace(/\.?$/, '.')),
    remedy,
  );
}
