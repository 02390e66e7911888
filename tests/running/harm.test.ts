import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { harmOfMessage, harmOfRequest, harmOfText } from '../../language/harms.js';
import { CATALOGS } from '../../language/languages.js';
import { isNameAllowed, reasonToHold, restraintFor } from '../../page/restraint.js';
import { renderWrites } from '../../report/run/writes.js';
import { app, errorsOf, useBriefGate } from '../support/gate.js';

const gate = useBriefGate(60);
const QUICK = { overlap: 'off', clipped: 'off', unreadable: 'off', 'tap-target': 'off' };

const serve = (body) =>
  gate.serve((request, response) =>
    request.url === '/'
      ? response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(app(body))
      : response.writeHead(request.headers.accept.includes('html') ? 204 : 200).end(),
  );
const check = ({ url }, settings) => gate.checkTarget(url, { settings: { rules: QUICK, ...settings } });
const callsTo = ({ asked }) => [...new Set(asked)].filter((line) => !/^GET \/(favicon.ico)?$/.test(line)).sort();

describe('words', () => {
  test.each([
    ['logs out', ['Log out', 'SIGN OFF', 'Logout', '로그아웃', 'Abmelden']],
    ['pays', ['Pay $49 now', 'Place your order', 'Checkout', '결제하기', '주문']],
    ['deletes', ['Delete', 'Clear all', 'Cancel my subscription', '회원 탈퇴', '🗑️']],
    ['sends', ['Send', 'Invite Ada', 'Reset password', '메일 보내기']],
    [undefined, ['Payments', 'Deleted items', 'Cancel', 'Clear filters', 'Sort order', 'Save', '주문 내역', '게시판']],
  ])('%s', (harm, names) => expect(names.map(harmOfText)).toEqual(names.map(() => harm)));

  test.each([
    ['GET /api/logout', 'logs out'],
    ['GET /index.php?action=sign_out', 'logs out'],
    ['GET /?logout', 'logs out'],
    ['GET /items/3/delete', 'deletes'],
    ['GET /items?delete=3', 'deletes'],
    ['DELETE /items/3', 'deletes'],
    ['POST /items/3 _method=DELETE', 'deletes'],
    ['POST /graphql {"query":"mutation($id:ID){deleteItem(id:$id)}"}', 'deletes'],
    ['POST /api/orders', 'pays'],
    ['POST /rpc {"method":"sendInvoice"}', 'sends'],
    ['GET /api/orders', undefined],
    ['GET /blog/how-to-delete-a-branch', undefined],
    ['GET /search?q=delete', undefined],
    ['POST /api/contacts {"name":"Send flowers"}', undefined],
  ])('%s: %s', (line, harm) => {
    const [, method, path, body] = /(\S+) (\S+) ?(.*)/.exec(line);
    expect(harmOfRequest(method, new URL(path, 'http://app.test'), body)).toBe(harm);
  });

  test('a message is judged by its command, not by its text', () => {
    expect(['42["deleteRoom",1]', '{"type":"ping","text":"pay"}'].map(harmOfMessage)).toEqual(['deletes', undefined]);
  });

  test('a GraphQL query is no write, and a file is no command', () => {
    const hold = (method, path, body?) =>
      reasonToHold(
        { method, url: `http://app.test${path}`, type: 'fetch', body },
        restraintFor({ allowWrites: false }),
      );
    expect(hold('POST', '/graphql', '{"query":"query Items { items { id } }"}')).toBeUndefined();
    expect(hold('POST', '/graphql', '[{"query":"{a}"},{"query":"mutation{b}"}]')).toBe('writes');
    expect(hold('GET', '/icons/delete.svg')).toBeUndefined();
  });

  test('no write passes unless writes are allowed, and a throwaway is denied nothing', () => {
    const requests = fc.record({ method: fc.constantFrom('POST', 'PUT', 'DELETE'), url: fc.webUrl(), body: fc.json() });
    const holds = (request, settings) => reasonToHold({ ...request, type: 'fetch' }, restraintFor(settings), true);
    fc.assert(
      fc.property(requests, (request) => holds(request, {}) === 'writes' && !holds(request, { throwaway: true })),
      { seed: 14 },
    );
  });

  test('an allowed name stands for itself alone, whatever signs it has', () => {
    const allows = (entry, name) => isNameAllowed(name, restraintFor({ allowWrites: true, allowControls: [entry] }));
    const names = fc.string({ minLength: 1 }).filter((name) => !name.includes('*'));
    fc.assert(
      fc.property(names, (name) => allows(name, name) && !allows(name, `${name} account`)),
      { seed: 14 },
    );
    expect(allows('delete *', 'Delete  Bubble wrap')).toBe(true);
  });
});

describe.concurrent('on a running app', () => {
  // Every address but two is harmless by its name, so that it is the control that must be known.
  const RISKY = `<script>const post = (path) => fetch(path, { method: 'POST' })</script>
    <a href="/session/end">Log out</a> <a href="/items/1/remove">Tidy</a>
    <button onclick="post('/a')">Pay now</button>
    <button onclick="post('/b')"><svg class="lucide-trash-2" width=16 height=16></svg></button>
    <button onclick="confirm('Delete everything?') && post('/c')">Start over</button>
    <button onclick="ask.showModal()">More</button>
    <dialog id=ask><p>Send it to all customers?</p><button onclick="post('/d')">Yes</button><button onclick="ask.close()">No</button></dialog>
    <div><input aria-label=Chat onkeydown="event.key === 'Enter' && post('/e')"><button onclick="post('/e')">보내기</button></div>
    <div style="cursor: pointer; width: 90px" onclick="$('p').append('.')"><button style="width: 90px" onclick="post('/f')">Remove</button></div>
    <button onclick="fetch('/logout').catch(() => {})">Leave</button>
    <button onclick="post('/notes/7').then(() => $('p').append('+'))">Note</button><p id=p></p>`;

  test('nothing logs out, pays, deletes or sends, and the result says what was done and what was left', async () => {
    const site = await serve(RISKY);
    const result = await check(site, { allowWrites: true });
    expect(callsTo(site)).toEqual(['POST /notes/7']);
    expect(errorsOf(result)).toEqual([]);
    const times = site.asked.filter((line) => line.startsWith('POST')).length;
    expect(result.coverage.writes).toEqual([{ request: 'POST /notes/*', times }]);
    expect(result.coverage.avoided).toEqual(
      expect.arrayContaining([
        { what: 'link "Log out"', reason: 'logs out' },
        { what: 'button "Yes"', reason: 'sends' },
        { what: 'question "Delete everything?"', reason: 'deletes' },
        { what: 'GET /logout', reason: 'logs out' },
      ]),
    );
    expect(renderWrites(result.coverage, CATALOGS.en.report)).toContain('<li>button &quot;Pay now&quot; (pays)</li>');
  });

  test('a control that is allowed is used, with its question and its request', async () => {
    const site =
      await serve(`<button onclick="confirm('Delete it?') && fetch('/items/1', { method: 'DELETE' })">Delete</button>
      <button onclick="fetch('/me', { method: 'DELETE' })">Delete account</button>`);
    await check(site, { allowWrites: true, allowControls: ['delete'], maxActions: 12 });
    expect(callsTo(site)).toEqual(['DELETE /items/1']);
  });

  test('a throwaway is denied nothing', async () => {
    const site = await serve(`<button onclick="fetch('/pay', { method: 'POST' })">Pay</button><button>Delete</button>`);
    const result = await check(site, { throwaway: true, maxActions: 12 });
    expect(callsTo(site)).toEqual(['POST /pay']);
    expect(errorsOf(result)).toMatchObject([{ rule: 'dead-control', message: expect.stringContaining('"Delete"') }]);
  });

  test('a form that is held back is no finding', async () => {
    const site = await serve(
      `<form method=post action=/notes><input name=t aria-label=Title><button>Add</button></form>`,
    );
    const result = await check(site, { maxActions: 16 });
    expect(callsTo(site)).toEqual([]);
    expect(result).toMatchObject({ findings: [], coverage: { avoided: [{ what: 'POST /notes', reason: 'writes' }] } });
  });

  test('a write that is held back as the page opens hides no later crash', async () => {
    const site = await serve(
      `<button onclick="null.open()">Open</button><script>fetch('/seen', { method: 'POST' })</script>`,
    );
    expect((await check(site, { maxActions: 6 })).findings).toMatchObject([
      { rule: 'page-error', message: expect.stringMatching(/reading 'open'.*--allow-writes/) },
    ]);
  });

  test.each([false, true])('a WebSocket message is a write (allowed: %s)', async (allowWrites) => {
    const site = await serve(`<button id=b disabled onclick="socket.send('vote')">Vote</button>
      <script>const socket = new WebSocket('/live'); socket.onopen = () => ($('b').disabled = false)</script>`);
    let messages = 0;
    site.server.on('upgrade', ({ headers }, socket) => {
      const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
      const accept = createHash('sha1').update(key).digest('base64');
      socket.write(
        `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
      socket.on('data', ([opcode]) => (opcode === 0x81 ? messages++ : socket.end())).on('error', () => undefined);
    });
    const { coverage, findings } = await check(site, { allowWrites, maxActions: 8 });
    expect(findings).toEqual([]);
    expect(messages > 0).toBe(allowWrites);
    expect(allowWrites ? coverage.writes[0].request : coverage.avoided[0].what).toBe(`SEND ws://${site.host}/live`);
  });
});
