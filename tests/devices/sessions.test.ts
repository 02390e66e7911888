// The broker of sessions, with no runner around it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { deviceOf } from '../../scenarios/devices/device.js';
import { lease } from '../../scenarios/devices/lease.js';
import { Pool } from '../../scenarios/devices/pool.js';
import { until } from '../support/sandbox.js';

const KEY = 'k3yOfTheCloud9876';
const refusal = (status, error, message) => [status, { value: { error, message } }];

/** A server that opens and deletes sessions, and answers all else by `answer`. */
async function poolOf(
  answer: (route: string, response) => any,
  means = {},
  capabilities: any = { platformName: 'iOS' },
) {
  const heard: any[] = [];
  const server = createServer(async (request, response) => {
    const route = `${request.method} ${request.url!.replace(/^\/wd\/hub|\?.*/g, '')}`;
    heard.push({ route, url: request.url, headers: request.headers, body: await text(request) });
    const opened = { sessionId: 'one', capabilities: { 'cloud:options': { accessKey: KEY } } };
    const usual = [200, { value: route === 'POST /session' ? opened : null }];
    const [status, body] = (await answer(route, response)) ?? usual;
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as any).port}`;
  const written = {
    url: `http://ada:${KEY}@${host}/wd/hub?team=a`,
    capabilities,
    sessions: 1,
  };
  const warnings: string[] = [];
  const orders = { devices: [deviceOf(written, '.', {}, 'iphone')], typed: ['1234'], env: {} };
  const pool = new Pool({ ...orders, sessionSeconds: 60, commandSeconds: 60, ...means }, (one) =>
    warnings.push(one.en),
  );
  const address = await pool.open();
  onTestFinished(() => pool.close().then(() => server.close().closeAllConnections()));
  const routes = () => heard.map(({ route }) => route);
  return { pool, address, host, heard, routes, warnings, lease: () => lease(address, orders.devices[0].group) };
}

const never = () => new Promise(() => {});

test('commands pass through with the login, errors keep their code, and the borrower sees no key', async () => {
  const stale = refusal(404, 'stale element reference', `gone, ${KEY}`);
  // A proxy is not for loopback. If it were used, this server would be asked for a whole URL.
  const means = { env: {} as any };
  const { lease, heard, host } = await poolOf((route) => (route.endsWith('/click') ? stale : undefined), means);
  means.env.HTTP_PROXY = `http://${host}`;
  const { session, release } = await lease();
  const { client, capabilities } = session!;
  expect(capabilities).toEqual({ 'cloud:options': { accessKey: '[key]' } });
  await expect(client.elementClick('a')).rejects.toMatchObject({
    name: 'stale element reference',
    message: 'gone, [key]',
  });
  await expect(client.deleteSession()).rejects.toMatchObject({ name: 'unknown command' });
  await client.setTimeouts(undefined, 5);
  await client.elementSendKeys('a', '1234');
  expect(await release()).toBeUndefined();
  await expect(client.getPageSource()).rejects.toMatchObject({ name: 'invalid session id' });

  const paths = ['', '/one/element/a/click', '/one/timeouts', '/one/element/a/value', '/one'];
  expect(heard.map(({ url }) => url)).toEqual(paths.map((path) => `/wd/hub/session${path}?team=a`));
  expect(new Set(heard.map(({ headers }) => headers.authorization))).toEqual(new Set([`Basic ${btoa(`ada:${KEY}`)}`]));
  expect(heard[2].body).toBe('{"pageLoad":5}');
  expect(heard[3]).toMatchObject({ body: '{"text":"1234"}', headers: { 'x-appium-is-sensitive': 'true' } });
});

test.for<[string, any, string]>([
  [
    'refused a session: session not created: No device for [key]',
    refusal(500, 'session not created', `No device for ${KEY}`),
    'capabilities',
  ],
  ['refused a session: HTTP 401 Wrong key [key]', [401, `<html><h1>Wrong key</h1>${KEY}</html>`], 'the key'],
  ['refused a session: unknown command: No route', refusal(404, 'unknown command', 'No route'), '/wd/hub'],
  ['refused a session: its answer is not W3C WebDriver', [200, '<html>A shop</html>'], 'capabilities'],
  ['opened no session: no answer in 1 s', 'hang', 'sessionSeconds'],
])('a server that %s is asked once', async ([words, answer, remedy]) => {
  const hangs = answer === 'hang';
  const { lease, host, routes } = await poolOf(hangs ? never : () => answer, hangs ? { sessionSeconds: 0.5 } : {});
  for (const loan of [await lease(), await lease()]) {
    expect(loan.session).toBeUndefined();
    expect(await loan.release().then((fault) => ({ message: fault?.message.en, remedy: fault?.remedy.en }))).toEqual({
      message: `iphone: The WebDriver server at http://${host}/wd/hub ${words}`,
      remedy: expect.stringContaining(remedy),
    });
  }
  expect(routes()).toEqual(['POST /session']);
});

test.for<[string, (response) => any]>([
  ['stopped answering: UND_ERR_SOCKET', (response) => (response.destroy(), never())],
  ['stopped answering: HTTP 502 Bad gateway', () => [502, '<h1>Bad gateway</h1>']],
  ['stopped answering: Over quota', () => [429, { message: 'Over quota' }]],
  ['stopped answering: no answer in 1 s', never],
  ['lost the session: Ended', () => refusal(404, 'invalid session id', 'Ended')],
  ['lost the session: Could not proxy command', () => refusal(500, 'unknown error', 'Could not proxy command')],
])('a server that %s is at fault, and its session is deleted all the same', async ([words, answer]) => {
  const means = answer === never ? { commandSeconds: 1 } : {};
  const { lease, routes } = await poolOf(
    (route, response) => (/source/.test(route) ? answer(response) : undefined),
    means,
  );
  const { session, release } = await lease();
  // As when a step has run out of time, the command is still under way.
  const [{ message }, fault] = await Promise.all([session!.client.getPageSource().catch((error) => error), release()]);
  expect([message, fault?.message.en]).toEqual([expect.stringContaining(words), message]);
  expect(routes()).toEqual(['POST /session', 'GET /session/one/source', 'DELETE /session/one']);
});

test("a page that hangs or throws is the scenario's own fault, and a session that stays open is told of", async () => {
  const answers = {
    'GET /session/one/source': refusal(500, 'timeout', 'Timed out receiving message from renderer'),
    'GET /session/one/title': refusal(500, 'javascript error', 'disconnected: from the chat'),
    'DELETE /session/one': refusal(500, 'unknown error', 'Busy'),
  };
  const { lease, warnings } = await poolOf((route) => answers[route]);
  const { session, release } = await lease();
  await expect(session!.client.getPageSource()).rejects.toMatchObject({ name: 'timeout' });
  await expect(session!.client.getTitle()).rejects.toMatchObject({ name: 'javascript error' });
  expect(await release()).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('did not close the session one: unknown error: Busy')]);
});

test('a click with no answer is a page that hangs if its server still answers, and else a server that does', async () => {
  const outcomes = [/click/, /click|status/].map(async (silent) => {
    const { lease } = await poolOf((route) => (silent.test(route) ? never() : undefined), { commandSeconds: 2 }, {});
    const { session, release } = await lease();
    const { name } = await session!.client.elementClick('a').catch((error) => error);
    return [name, (await release())?.message.en];
  });
  expect(await Promise.all(outcomes)).toEqual([
    ['timeout', undefined],
    ['invalid session id', expect.stringContaining('stopped answering: no answer in 2 s')],
  ]);
});

test("a dead worker's session is deleted before the next opens, and a stranger gets none", async () => {
  const { lease, address, routes } = await poolOf((route) => (/source/.test(route) ? never() : undefined));
  const ask = (...messages) => {
    const socket = connect(address.port, '127.0.0.1').on('error', () => {});
    for (const message of messages) socket.write(`${JSON.stringify(message)}\n`);
    return socket;
  };
  for (const stray of [null, { do: 'lease', token: 'other', group: 'ios' }]) await once(ask(stray).resume(), 'close');
  expect(routes()).toEqual([]);

  const worker = ask({ id: 1, do: 'lease', token: address.token, group: 'ios' });
  await once(worker, 'data');
  worker.write(`${JSON.stringify({ id: 2, do: 'run', command: 'getPageSource', args: { length: 0 } })}\n`);
  const next = lease();
  await until(() => routes().length === 2);
  worker.destroy();
  await next;
  expect(routes().slice(2)).toEqual(['DELETE /session/one', 'POST /session']);
});
