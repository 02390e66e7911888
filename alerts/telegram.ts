import { FormData } from 'undici';
import { z } from 'zod';
import type { Env } from '../config/env.js';
import { textOf, TranslatedError } from '../config/errors.js';
import { request } from '../config/http.js';
import { parseJson } from '../config/json.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';

/** Worth another try, unchanged. */
export class Unreachable extends TranslatedError {
  constructor(
    message: Text,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The same request will never work. */
export class Refused extends TranslatedError {
  constructor(
    message: Text,
    readonly status: number,
    readonly movedTo?: string,
  ) {
    super(message);
  }

  /** What to do, when the fault lies with the bot or the chat and so stops every message. */
  get remedy(): Text | undefined {
    if (this.status === 401 || this.status === 404) return say.delivery.checkToken;
    if (/chat not found|chat_id is empty/i.test(this.message)) return say.delivery.checkChatId;
    if (this.status === 403 || /not enough rights|TOPIC_CLOSED/i.test(this.message)) return say.delivery.addBot;
    return undefined;
  }
}

const replySchema = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  error_code: z.number().optional(),
  description: z.string().default('no reason given'),
  parameters: z.object({ retry_after: z.number().optional(), migrate_to_chat_id: z.number().optional() }).optional(),
});

type Fields = Record<string, string | number | object | undefined>;

export function isTelegramSet(env: Env): boolean {
  return Boolean(env.TELEGRAM_BOT_TOKEN ?? env.TELEGRAM_CHAT_ID);
}

export async function callTelegram(env: Env, method: string, fields: Fields, timeoutMs = 15_000): Promise<unknown> {
  const token = env.TELEGRAM_BOT_TOKEN?.trim().replace(/^bot(?=\d)/, '');
  if (!token) throw new Refused(say.delivery.noToken, 401);
  const base = (env.TELEGRAM_API_BASE ?? 'https://api.telegram.org').trim().replace(/\/+$/, '');
  const { status, text } = await request(
    `${base}/bot${token}/${method}`,
    { method: 'POST', ...encode(fields) },
    env,
    timeoutMs,
  ).catch((error: unknown) => {
    throw new Unreachable(say.delivery.unreachable(textOf(error)));
  });

  const reply = replySchema.safeParse(parseJson(text)).data;
  if (reply?.ok) return reply.result;
  if (status === 413) throw new Refused(say.delivery.tooLarge, status);
  // A page of HTML comes from a proxy, a captive portal or Telegram's own front end. It says nothing about the message.
  if (!reply) throw new Unreachable(say.delivery.notBotApi(status));
  const code = reply.error_code ?? status;
  const said = say.delivery.refused(code, reply.description);
  if (code === 429) throw new Unreachable(said, 1000 * (reply.parameters?.retry_after ?? 1));
  throw code >= 500 ? new Unreachable(said) : new Refused(said, code, reply.parameters?.migrate_to_chat_id?.toString());
}

function encode(fields: Fields) {
  if (!(fields.photo instanceof Blob))
    return { body: JSON.stringify(fields), headers: { 'content-type': 'application/json' } };
  // undici's own FormData: with the global one, its fetch sends "[object FormData]".
  const body = new FormData();
  body.set('photo', fields.photo, 'screenshot.png');
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === 'string' || typeof value === 'number') body.set(name, String(value));
  }
  return { body };
}
