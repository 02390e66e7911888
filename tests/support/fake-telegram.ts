// A Bot API server on loopback that refuses what the real one refuses. It also stands in for the heartbeat monitors.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const TOKEN = '7000000001:TEST-only_token-0123456789abcdefghijk';
export const CHAT = '-1001234567890';
export const TOPIC = '42';

const TAGS = new Set(['b', 'i', 'u', 's', 'a', 'code', 'pre', 'blockquote']);
const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };

export const refusal = (status, description, parameters?) => ({
  status,
  body: JSON.stringify({ ok: false, error_code: status, description, parameters }),
});
export const tooManyRequests = (seconds) =>
  refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
export const BAD_GATEWAY = { status: 502, body: '<html><head><title>502 Bad Gateway</title></head></html>' };
export const RESET = { reset: true };

export async function startTelegram() {
  const fake = {
    /** What was delivered, with its text as a reader sees it. */
    messages: [] as any[],
    /** Every call, delivered or not. */
    calls: [] as any[],
    pings: [] as string[],
    chats: { [CHAT]: { topics: { [TOPIC]: 'open' } } } as any,
    /** Returns a reply to give in place of the usual one. */
    intercept: (_call): any => undefined,
    env: {} as Record<string, string>,
    url: '',
    headlines: () => fake.messages.map(({ text }) => text.split('\n')[0]),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };

  function answer({ method, fields }) {
    const done = (result) => ({ status: 200, body: JSON.stringify({ ok: true, result }) });
    const bad = (why, parameters?) => refusal(400, `Bad Request: ${why}`, parameters);
    if (method === 'getMe') return done({ id: 7000000001, is_bot: true, username: 'test_bot' });
    if (!['getChat', 'sendMessage', 'sendPhoto'].includes(method)) return refusal(404, 'Not Found');
    const chat = fake.chats[fields.chat_id];
    if (!chat) return bad('chat not found');
    if (chat.movedTo) return bad('group chat was upgraded to a supergroup chat', { migrate_to_chat_id: chat.movedTo });
    if (method === 'getChat') return done({ title: 'Test chat', type: 'supergroup', is_forum: chat.topics && true });

    const topic = chat.topics && Number(fields.message_thread_id) > 0 ? Number(fields.message_thread_id) : undefined;
    if (topic && !chat.topics[topic]) return bad('message thread not found');
    if (topic && chat.topics[topic] === 'closed') return bad('TOPIC_CLOSED');
    const isPhoto = method === 'sendPhoto';
    if (isPhoto && fields.photo?.subarray?.(1, 4).toString() !== 'PNG') return bad('IMAGE_PROCESS_FAILED');
    const raw = String((isPhoto ? fields.caption : fields.text) ?? '');
    if (/\p{Surrogate}/u.test(raw)) return bad('strings must be encoded in UTF-8');
    const text = fields.parse_mode === 'HTML' ? parseHtml(raw) : raw;
    if (text === undefined) return bad("can't parse entities: unsupported or unclosed tag");
    if (!isPhoto && !text.trim()) return bad('message text is empty');
    if (text.length > (isPhoto ? 1024 : 4096))
      return bad(isPhoto ? 'message caption is too long' : 'message is too long');
    fake.messages.push({ chat: String(fields.chat_id), topic, text, photo: fields.photo });
    return done({ message_id: fake.messages.length, message_thread_id: topic });
  }

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const [, token, method] = /^\/bot([^/]*)\/(\w+)$/.exec(request.url!) ?? [];
    if (!method) {
      fake.pings.push(request.url!);
      return response.end(request.url!.includes('unknown') ? 'OK (not found)' : 'OK');
    }
    const call = { method, fields: await readFields(body, request.headers['content-type']), at: performance.now() };
    fake.calls.push(call);
    const reply = (await fake.intercept(call)) ?? (token === TOKEN ? answer(call) : refusal(401, 'Unauthorized'));
    if (reply.reset) response.destroy();
    else response.writeHead(reply.status).end(reply.body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  fake.url = `http://127.0.0.1:${(server.address() as any).port}`;
  fake.env = {
    TELEGRAM_BOT_TOKEN: TOKEN,
    TELEGRAM_CHAT_ID: CHAT,
    TELEGRAM_THREAD_ID: TOPIC,
    TELEGRAM_API_BASE: fake.url,
  };
  return fake;
}

async function readFields(body, type = '') {
  try {
    if (type.includes('json')) return JSON.parse(body.toString());
    const form = await new Response(body, { headers: { 'content-type': type } }).formData();
    const read = async ([name, value]) => [
      name,
      typeof value === 'string' ? value.replaceAll('\r\n', '\n') : Buffer.from(await value.arrayBuffer()),
    ];
    return Object.fromEntries(await Promise.all([...form].map(read)));
  } catch {
    return {};
  }
}

/** The text without its markup, or undefined if Telegram would refuse it. */
export function parseHtml(html) {
  const open: string[] = [];
  let isValid = true;
  const text = html.replace(/<(\/?)([a-z]*)[^<>]*(>?)/g, (_, closing, tag, end) => {
    if (!end || !TAGS.has(tag) || (closing && open.pop() !== tag)) isValid = false;
    if (!closing) open.push(tag);
    return '';
  });
  return isValid && open.length === 0 ? text.replace(/&(lt|gt|amp|quot);/g, (_, name) => ENTITIES[name]) : undefined;
}
