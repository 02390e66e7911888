import { readFileSync } from 'node:fs';
import type { Workspace } from '../config/workspace.js';
import { CATALOGS, type Catalog } from '../language/languages.js';
import { say } from '../language/say.js';
import { asHtml, asText, CAPTION_LIMIT, TEXT_LIMIT, type Message } from './message.js';
import { callTelegram, Refused } from './telegram.js';

/** One way to get a message across. Each refusal leads to a humbler one. */
interface Way {
  chat: string;
  topic?: number;
  photo?: Blob;
  markup: boolean;
  moved: boolean;
  /** What the reader is told about the detours. */
  notes: string[];
}

export interface Sent {
  notes: string[];
  /** Telegram ignores a topic, without a word, in a chat that has none. */
  topicIgnored: boolean;
}

/** Sends one message, working round every refusal that can be. Throws Refused or Unreachable. */
export async function send(workspace: Workspace<'language'>, message: Message, timeoutMs = 15_000): Promise<Sent> {
  const words = CATALOGS[workspace.settings.language].alerts;
  const giveUpAt = performance.now() + timeoutMs;
  let way = firstWay(workspace, message, words);
  for (;;) {
    try {
      const result = await post(workspace, message, way, Math.max(1000, giveUpAt - performance.now()));
      return { notes: way.notes, topicIgnored: way.topic !== undefined && result?.message_thread_id !== way.topic };
    } catch (error) {
      const next = error instanceof Refused ? wayAround(error, way, words) : undefined;
      if (!next) throw error;
      way = next;
    }
  }
}

function firstWay({ env }: Workspace, message: Message, words: Catalog['alerts']): Way {
  const chat = env.TELEGRAM_CHAT_ID?.trim();
  if (!chat) throw new Refused(say.delivery.noChatId, 400);
  const topic = env.TELEGRAM_THREAD_ID?.trim() ?? '1';
  const isId = /^\d{1,10}$/.test(topic);
  return {
    chat,
    // Topic 1 is General, which Telegram reaches only when no topic is named.
    topic: isId && Number(topic) > 1 ? Number(topic) : undefined,
    photo: readPhoto(message.photo),
    markup: true,
    moved: false,
    notes: isId ? [] : [words.topicGone(topic.slice(0, 40))],
  };
}

function wayAround(refusal: Refused, way: Way, words: Catalog['alerts']): Way | undefined {
  const noting = (note: string) => ({ ...way, notes: [...way.notes, note] });
  if (refusal.movedTo && !way.moved)
    return { ...noting(words.chatMoved(refusal.movedTo)), chat: refusal.movedTo, moved: true };
  if (way.topic && /thread not found|TOPIC_/i.test(refusal.message))
    return { ...noting(words.topicGone(String(way.topic))), topic: undefined };
  if (way.markup && /entities/i.test(refusal.message)) return { ...way, markup: false };
  if (way.photo) return { ...noting(words.noScreenshot), photo: undefined };
  return undefined;
}

async function post({ env }: Workspace, message: Message, way: Way, timeoutMs: number) {
  const whole = { ...message, footer: [...message.footer, ...way.notes.map((text) => ({ text }))] };
  const render = way.markup ? asHtml : asText;
  const common = { chat_id: way.chat, message_thread_id: way.topic, parse_mode: way.markup ? 'HTML' : undefined };
  const result = way.photo
    ? await callTelegram(
        env,
        'sendPhoto',
        { ...common, photo: way.photo, caption: render(whole, CAPTION_LIMIT) },
        timeoutMs,
      )
    : await callTelegram(env, 'sendMessage', { ...common, text: render(whole, TEXT_LIMIT) }, timeoutMs);
  return result as { message_thread_id?: number } | undefined;
}

function readPhoto(path: string | undefined): Blob | undefined {
  try {
    return path === undefined ? undefined : new Blob([readFileSync(path)], { type: 'image/png' });
  } catch {
    return undefined; // Pruned with its log while the alert waited.
  }
}
