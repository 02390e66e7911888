import { describe, expect, test } from 'vitest';
import { app, errorsOf, useGate } from '../support/gate.js';

const gate = useGate();
const RULES = { overlap: 'off', clipped: 'off', unreadable: 'off', 'tap-target': 'off' };

/** It copes, so only the request tells. */
const pageFor = (api) => `<details><summary>Help</summary>Ask us.</details><p id=p></p>
  <script>fetch('${api}items').then((r) => r.json()).catch(() => 'Try later').then((text) => $('p').append(text))</script>`;

const serve = (api) =>
  gate.serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(app(pageFor(api.url))));
const answering = (status) =>
  gate.serve((_, response) => response.writeHead(status, { 'access-control-allow-origin': '*' }).end('"Tape"'));
const check = (target, allowHosts) =>
  gate.checkTarget(target, { settings: { allowHosts, maxActions: 12, rules: RULES } });

describe.concurrent("the app's own API", () => {
  test('that answers 5xx fails the check, which names the request', async () => {
    const api = await answering(503);
    expect(errorsOf(await check((await serve(api)).url, [api.host]))).toMatchObject([
      { rule: 'resource', message: `The app's server fails: GET ${api.url}items answers HTTP 503.` },
    ]);
  });

  test('that is down fails the check of a folder too', async () => {
    const api = await answering(200);
    const folder = gate.folder(pageFor(api.url));
    api.server.close();
    expect(errorsOf(await check(folder, [api.host]))).toMatchObject([
      { rule: 'resource', message: expect.stringContaining(`is down: GET ${api.url}items fails`) },
    ]);
  });

  test('that turns a request down is no outage', async () => {
    const api = await answering(401);
    expect(errorsOf(await check((await serve(api)).url, [api.host]))).toEqual([]);
  });

  test('that was blocked is not checked, and the flag is named', async () => {
    const api = await answering(200);
    expect((await check((await serve(api)).url, [])).findings).toMatchObject([
      { rule: 'not-checked', message: expect.stringContaining(`--allow-host ${api.host}`) },
    ]);
  });
});
