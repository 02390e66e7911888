import { createServer } from 'node:http';
import { connect } from 'node:net';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { deliver } from '../../alerts/deliver.js';
import { ping } from '../../alerts/heartbeat.js';
import { asHtml, asText } from '../../alerts/message.js';
import { newAlert, outbox, readOutbox } from '../../alerts/outbox.js';
import { BAD_GATEWAY, CHAT, parseHtml, refusal, RESET, TOKEN, tooManyRequests } from '../support/fake-telegram.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { PAID } from '../support/sandbox.js';

async function setUp(env = {}) {
  const box = await sandbox();
  box.setEnv({ ...box.telegram.env, ...env });
  const warnings: string[] = [];
  const emit = (event) => void (event.type === 'warning' && warnings.push(event.text.en));
  return {
    box,
    warnings,
    emit,
    telegram: box.telegram,
    queue(headline, more = {}) {
      outbox(box.workspace()).write(
        newAlert(box.workspace(), `id-${Math.random()}`, { headline, body: [], footer: [], ...more }),
      );
    },
    flush: (retryMs = 0) => deliver(box.workspace(), { retryMs, emit }),
    waiting: () => readOutbox(box.workspace()).alerts.map(({ message }) => message.headline),
  };
}
const inTurn =
  (...replies) =>
  () =>
    replies.shift();

describe('an outage', () => {
  test('is retried through an HTML page and a reset, and waits as long as a 429 asks', async () => {
    const { telegram, queue, flush, waiting } = await setUp();
    queue('one');
    telegram.intercept = inTurn(tooManyRequests(1), BAD_GATEWAY, RESET);
    await flush(60_000);
    expect([telegram.headlines(), waiting()]).toEqual([['one'], []]);
    expect(telegram.calls[1].at - telegram.calls[0].at).toBeGreaterThanOrEqual(990);
  });

  test.each([
    ['a long retry_after', tooManyRequests(3600), 60_000],
    ['a login page that answers 200', { status: 200, body: '<html>Sign in</html>' }, 0],
    ['a revoked token', refusal(401, 'Unauthorized'), 60_000],
    ['a bot that was kicked', refusal(403, 'Forbidden: bot was kicked from the supergroup chat'), 60_000],
  ])('such as %s keeps every alert, to go out in order later', async (_, reply, retryMs) => {
    const { telegram, queue, flush, waiting } = await setUp();
    ['one', 'two', 'three'].forEach((headline) => queue(headline));
    telegram.intercept = () => reply;
    await flush(retryMs);
    expect([telegram.calls.length, waiting()]).toEqual([1, ['one', 'two', 'three']]);
    telegram.intercept = () => undefined;
    await flush();
    expect([telegram.headlines(), waiting()]).toEqual([['one', 'two', 'three'], []]);
  });

  test('that ends just as the next run starts does not change the order', async () => {
    const { box, telegram, queue, flush } = await setUp();
    ['one', 'two'].forEach((headline) => queue(headline));
    telegram.intercept = inTurn(BAD_GATEWAY, BAD_GATEWAY);
    await flush();
    box.script({ pick: [PAID] });
    await box.run();
    expect(telegram.headlines()).toEqual(['one', 'two', expect.stringContaining('paused')]);
  });

  test('does not change the outcome, shows on stderr and in status, pings failure, and is made up by the next run', async () => {
    const box = await sandbox({ script: { pick: [PAID] } });
    box.setEnv({ ...box.telegram.env, HEARTBEAT_URL: `${box.telegram.url}/ping` });
    box.telegram.intercept = () => BAD_GATEWAY;
    expect(await box.run()).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/1 alert was not delivered.*HTTP 502/),
    });
    expect((await box.cli(['status'])).stdout).toMatch(/Unsent alerts: 1\n {2}⏸️ demo 2026-03-14 paused\n.*HTTP 502/);

    box.telegram.intercept = () => undefined;
    await box.run('--date', '2026-03-18');
    expect(box.telegram.headlines()).toEqual(['⏸️ demo 2026-03-14 paused', '⏸️ demo 2026-03-18 paused']);
    expect(box.telegram.messages[1].text).toContain('No run on: 2026-03-15, 2026-03-16, 2026-03-17');
    expect(box.telegram.pings).toEqual(['/ping/start', '/ping/fail', '/ping/start', '/ping']);
  });
});

describe('a refusal', () => {
  test.each([
    ['a deleted topic', { TELEGRAM_THREAD_ID: '7' }, 'Topic 7 is missing or closed'],
    ['a closed topic', { TELEGRAM_THREAD_ID: '8' }, 'Topic 8 is missing or closed'],
    ['a topic that is no number', { TELEGRAM_THREAD_ID: 'news' }, 'Topic news is missing'],
    ['a migrated chat', { TELEGRAM_CHAT_ID: '-5', TELEGRAM_THREAD_ID: '' }, `Set TELEGRAM_CHAT_ID=${CHAT}`],
  ])('of %s goes to the chat, and says so', async (_, env, note) => {
    const { telegram, queue, flush } = await setUp(env);
    telegram.chats[CHAT].topics[8] = 'closed';
    telegram.chats['-5'] = { movedTo: Number(CHAT) };
    queue('one');
    await flush();
    expect(telegram.messages).toEqual([{ chat: CHAT, text: expect.stringContaining(note) }]);
  });

  test('of topic 1 is never provoked', async () => {
    const { telegram, queue, flush } = await setUp({ TELEGRAM_THREAD_ID: '1' });
    queue('one');
    await flush();
    expect([telegram.calls.length, telegram.messages]).toEqual([1, [{ chat: CHAT, text: 'one' }]]);
  });

  test('of the markup sends plain text', async () => {
    const { telegram, queue, flush } = await setUp();
    telegram.intercept = ({ fields }) => fields.parse_mode && refusal(400, "Bad Request: can't parse entities");
    queue('one', { body: [{ text: 'a <b> & c', style: 'b' }] });
    await flush();
    expect(telegram.messages[0].text).toBe('one\na <b> & c');
  });

  test.each([
    ['400', undefined],
    ['an HTML 413', { status: 413, body: '<html>Too large</html>' }],
  ])('of the screenshot with %s sends the words', async (_, reply) => {
    const { box, telegram, queue, flush } = await setUp();
    telegram.intercept = ({ method }) => (method === 'sendPhoto' ? reply : undefined);
    box.write('shot.png', 'no picture');
    queue('one', { photo: box.path('shot.png') });
    queue('two', { photo: box.path('pruned.png') });
    await flush();
    expect(telegram.messages.map(({ text }) => text)).toEqual([
      'one\nThe screenshot could not be sent. It is beside the log.',
      'two',
    ]);
  });

  test.each([
    ['is refused', refusal(400, 'Bad Request: something new'), 1],
    ['always meets a 500', refusal(500, 'Internal Server Error'), 2],
  ])('of one message that %s does not hold up the rest', async (_, reply, flushes) => {
    const { telegram, queue, flush, waiting } = await setUp();
    telegram.intercept = ({ fields }) => (fields.text === 'cursed' ? reply : undefined);
    ['cursed', 'two', 'three'].forEach((headline) => queue(headline));
    for (let count = 0; count < flushes; count++) await flush();
    expect([telegram.headlines(), waiting()]).toEqual([['two', 'three'], ['cursed']]);
  });
});

test('an alert that cannot be read is named and kept, and holds up nothing', async () => {
  const { box, telegram, queue, flush, warnings } = await setUp();
  box.write('memory/outbox/a.json', '{"format":2}');
  box.write('memory/outbox/b.json', '{"form');
  queue('one');
  await flush();
  expect(warnings).toEqual([
    expect.stringMatching(/a\.json holds a record of format 2/),
    expect.stringMatching(/b\.json is damaged/),
  ]);
  expect([telegram.headlines(), box.list('memory/outbox')]).toEqual([['one'], ['a.json', 'b.json']]);
});

test('two senders at once send each alert once', async () => {
  const { telegram, queue, flush } = await setUp();
  queue('one');
  await Promise.all([flush(5000), flush(5000)]);
  expect(telegram.headlines()).toEqual(['one']);
});

test('a malformed address is reported without the token', async () => {
  const { box, queue, flush } = await setUp({ TELEGRAM_API_BASE: 'http://me:pw@127.0.0.1:1' });
  queue('one');
  expect((await flush()).unsent[0].problem).toContain('not a plain http(s) URL');
  expect(box.filesHolding(TOKEN)).toEqual(['.env']);
});

test('a proxy from .env is used, except for loopback', async () => {
  const { box, telegram, queue, flush } = await setUp();
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', (request, client) => {
    tunnels.push(request.url!);
    const server = connect(Number(new URL(telegram.url).port), '127.0.0.1', () =>
      client.write('HTTP/1.1 200 OK\r\n\r\n'),
    );
    client
      .on('error', () => {})
      .pipe(server)
      .on('error', () => {})
      .pipe(client);
  });
  await new Promise<void>((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void proxy.close());
  for (const base of ['http://telegram.invalid', telegram.url]) {
    box.setEnv({ ...telegram.env, TELEGRAM_API_BASE: base, HTTP_PROXY: `127.0.0.1:${(proxy.address() as any).port}` });
    queue(base);
    await flush();
  }
  expect([tunnels, telegram.messages.length]).toEqual([['telegram.invalid:80'], 2]);
});

test.each([
  ['/uuid/?create=1', ['/uuid/start?create=1', '/uuid?create=1', '/uuid/fail?create=1']],
  [
    '/api/push/key?status=up&msg=OK&ping=',
    ['/api/push/key?status=up&msg=OK&ping=', '/api/push/key?status=down&msg=failed&ping='],
  ],
])('the heartbeat %s gets the pings that its monitor knows', async (path, pings) => {
  const { box, telegram, emit } = await setUp();
  box.setEnv({ HEARTBEAT_URL: telegram.url + path });
  for (const beat of ['start', 'success', 'failure'] as const) await ping(box.workspace(), beat, emit);
  expect(telegram.pings).toEqual(pings);
});

test('a heartbeat that answers "OK (not found)" is a warning', async () => {
  const { box, telegram, emit, warnings } = await setUp();
  box.setEnv({ HEARTBEAT_URL: `${telegram.url}/unknown` });
  await ping(box.workspace(), 'start', emit);
  expect(warnings).toEqual(['HEARTBEAT_URL did not take the start ping: OK (not found)']);
});

test('any message is valid markup within the limit, and keeps its first and last lines', () => {
  const text = fc.string({
    unit: fc.constantFrom('<', '>', '&', '"', '😀', '한', 'a', '\n', '&lt;', '</b>', '\ud83d'),
    maxLength: 900,
    size: 'max',
  });
  const line = fc.record({ text, style: fc.constantFrom('b', 'code', undefined) });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), fc.constantFrom(1024, 4096), (body: any, limit) => {
      const message = { headline: '🛑 head', body, footer: [{ text: 'Log: here' }] };
      const read = parseHtml(asHtml(message, limit))!;
      expect(read).toBe(asText(message, limit));
      expect(read).toMatch(/^🛑 head\n\P{Surrogate}*Log: here$/u);
      expect(read.length).toBeLessThanOrEqual(limit);
    }),
    SEEDED,
  );
});
