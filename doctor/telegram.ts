import { send } from '../alerts/send.js';
import { callTelegram, isTelegramSet, Refused } from '../alerts/telegram.js';
import { testMessage } from '../alerts/wording.js';
import { isWatching } from '../config/device-settings.js';
import { messageOf, UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const TOPIC_REMEDY = 'Set TELEGRAM_THREAD_ID as .env.example explains, or leave it empty.';

export const WITHOUT_TELEGRAM =
  'Without Telegram no message is sent. A failure shows in "cyclegate status", and at HEARTBEAT_URL if that is set.';

export const bot: Check = async ({ env, settings }) => {
  if (!isTelegramSet(env) && isWatching(settings)) return ok(WITHOUT_TELEGRAM);
  if (!isTelegramSet(env))
    return warning('Telegram is not set up, so nobody hears of a failure.', 'Run "cyclegate init".');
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
  if (!/^\d+$/.test(id)) throw new UserError(`TELEGRAM_THREAD_ID "${id}" is not a number.`, TOPIC_REMEDY);
  if (id === '1') return ok('General');
  // If the chat cannot be read, its own check has said so.
  const found = await readChat(workspace).catch(() => undefined);
  if (found && !found.is_forum) throw new UserError(`The chat has no topics, so topic ${id} is ignored.`, TOPIC_REMEDY);
  return found && ok(`${id}, in a chat that has topics. Only --send-test shows that it is open.`);
};

/** Straight to Telegram, not through the outbox: a test that arrives tomorrow proves nothing. */
export async function sendTest(workspace: Workspace): Promise<Diagnosis> {
  const { notes, topicIgnored } = await send(workspace, testMessage(workspace)).catch(withRemedy);
  if (notes.length > 0)
    throw new UserError(`The test message arrived, but not where it should. ${notes.join(' ')}`, 'Correct .env.');
  return topicIgnored
    ? warning('It was delivered, but Telegram did not confirm the topic.', TOPIC_REMEDY)
    : ok('delivered');
}

async function readChat({ env }: Workspace): Promise<{ title?: string; type?: string; is_forum?: boolean }> {
  return (await callTelegram(env, 'getChat', { chat_id: env.TELEGRAM_CHAT_ID ?? '' })) as object;
}

function withRemedy(error: unknown): never {
  const moved = error instanceof Refused && error.movedTo && `Set TELEGRAM_CHAT_ID=${error.movedTo} in .env.`;
  const remedy =
    moved || (error instanceof Refused && error.remedy) || 'Check the network, HTTPS_PROXY and TELEGRAM_API_BASE.';
  throw new UserError(`${messageOf(error)}.`.replace(/\.\.$/, '.'), remedy);
}
