import { send } from '../alerts/send.js';
import { callTelegram, isTelegramSet, Refused } from '../alerts/telegram.js';
import { testMessage } from '../alerts/wording.js';
import { isWatching } from '../config/device-settings.js';
import { textOf, UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { mapText } from '../language/text.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const TOPIC_REMEDY = {
  en: 'Set TELEGRAM_THREAD_ID as .env.example explains, or leave it empty.',
  ko: '.env.example의 설명대로 TELEGRAM_THREAD_ID를 설정하거나 비워 두세요.',
};

export const WITHOUT_TELEGRAM = {
  en: 'Without Telegram no message is sent. A failure shows in "cyclegate status", and at HEARTBEAT_URL if that is set.',
  ko: 'Telegram이 없으면 메시지를 보내지 않습니다. 실패는 "cyclegate status"와, 설정했다면 HEARTBEAT_URL에서 볼 수 있습니다.',
};

export const bot: Check = async ({ env, settings }) => {
  if (!isTelegramSet(env) && isWatching(settings)) return ok(WITHOUT_TELEGRAM);
  if (!isTelegramSet(env))
    return warning(
      {
        en: 'Telegram is not set up, so nobody hears of a failure.',
        ko: 'Telegram이 설정되어 있지 않아 실패해도 아무도 알 수 없습니다.',
      },
      { en: 'Run "cyclegate init".', ko: '"cyclegate init"을 실행하세요.' },
    );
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
  if (!/^\d+$/.test(id))
    throw new UserError(
      { en: `TELEGRAM_THREAD_ID "${id}" is not a number.`, ko: `TELEGRAM_THREAD_ID 값("${id}")이 숫자가 아닙니다.` },
      TOPIC_REMEDY,
    );
  if (id === '1') return ok('General');
  // If the chat cannot be read, its own check has said so.
  const found = await readChat(workspace).catch(() => undefined);
  if (found && !found.is_forum)
    throw new UserError(
      {
        en: `The chat has no topics, so topic ${id} is ignored.`,
        ko: `이 채팅에는 토픽이 없어 ${id}번 토픽은 무시됩니다.`,
      },
      TOPIC_REMEDY,
    );
  return (
    found &&
    ok({
      en: `${id}, in a chat that has topics. Only --send-test shows that it is open.`,
      ko: `토픽이 있는 채팅의 ${id}번 토픽. 열려 있는지는 --send-test로만 확인할 수 있습니다.`,
    })
  );
};

/** Straight to Telegram, not through the outbox: a test that arrives tomorrow proves nothing. */
export async function sendTest(workspace: Workspace): Promise<Diagnosis> {
  const { notes, topicIgnored } = await send(workspace, testMessage(workspace)).catch(withRemedy);
  if (notes.length > 0)
    throw new UserError(
      {
        en: `The test message arrived, but not where it should. ${notes.join(' ')}`,
        ko: `테스트 메시지가 지정한 곳이 아닌 다른 곳으로 전송되었습니다. ${notes.join(' ')}`,
      },
      { en: 'Correct .env.', ko: '.env를 고치세요.' },
    );
  return topicIgnored
    ? warning(
        {
          en: 'It was delivered, but Telegram did not confirm the topic.',
          ko: '전달되었지만 Telegram이 토픽을 확인해 주지 않았습니다.',
        },
        TOPIC_REMEDY,
      )
    : ok({ en: 'delivered', ko: '전달됨' });
}

async function readChat({ env }: Workspace): Promise<{ title?: string; type?: string; is_forum?: boolean }> {
  return (await callTelegram(env, 'getChat', { chat_id: env.TELEGRAM_CHAT_ID ?? '' })) as object;
}

function withRemedy(error: unknown): never {
  const moved = error instanceof Refused &&
    error.movedTo && {
      en: `Set TELEGRAM_CHAT_ID=${error.movedTo} in .env.`,
      ko: `.env에 TELEGRAM_CHAT_ID=${error.movedTo} 값을 적으세요.`,
    };
  const remedy = moved ||
    (error instanceof Refused && error.remedy) || {
      en: 'Check the network, HTTPS_PROXY and TELEGRAM_API_BASE.',
      ko: '네트워크와 HTTPS_PROXY, TELEGRAM_API_BASE를 확인하세요.',
    };
  throw new UserError(
    mapText(textOf(error), (said) => said.replace(/\.?$/, '.')),
    remedy,
  );
}
