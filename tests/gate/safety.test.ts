import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { openGate } from '../../gate/index.js';
import { serveFolder } from '../../gate/target/static-server.js';
import { listProcesses } from '../../store/process-list.js';
import { only } from '../running/support.js';
import { app, errorsOf, rulesOf, useBriefGate, useGate } from '../support/gate.js';
import { isWindows, usualBrowser } from '../support/sandbox.js';

// What keeps a page in bounds is tried in the browser that users get. What follows from it is the same in any.
const gate = useGate(usualBrowser);
const anyGate = useBriefGate();
const script = (text) => (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(text);

describe.concurrent('other hosts', () => {
  test('get no request of any sort, and what follows from that does not fail the page', async () => {
    const other = await gate.serve(script(''));
    const result =
      await gate.check(`<h1>Chart</h1><img src="${other.url}a.png" alt=""><script src="${other.url}chart.js"></script>
      <script>fetch('${other.url}data').catch((e) => console.error('No data', e)); new WebSocket('ws://${other.host}'); navigator.sendBeacon('${other.url}b');
      new Worker(URL.createObjectURL(new Blob(["fetch('${other.url}w').catch(() => {})"]))); new Chart()</script>
      <button id=draw>Draw</button><script>$('draw').onclick = Chart.draw</script>`);
    expect(other.asked).toEqual([]);
    expect(result.verdict).toBe('pass');
    expect(rulesOf(result.findings)).toEqual(expect.arrayContaining(['resource', 'outside-request']));
  });

  test('excuse a missing value only on a page that says that their script did not come', async () => {
    const other = await gate.serve(script(''));
    const check = (says) =>
      anyGate.check(`<button onclick="engine.start()">Start</button><p id=p></p><script>let engine = null</script>
      <script src="${other.url}lib.js" onload="engine = make()" onerror="$('p').textContent = '${says}'"></script>`);
    expect(errorsOf(await check('Could not load the engine.'))).toEqual([]);
    expect(rulesOf(errorsOf(await check('')))).toEqual(['page-error']);
  });

  test('fail a page that is being published if it needs their script, unless they are allowed', async () => {
    const other = await gate.serve(script('document.body.append("Loaded")'));
    const folder = gate.folder(`<h1>Chart</h1><script src="${other.url}chart.js"></script>`);
    expect(rulesOf(errorsOf(await gate.checkTarget(folder, { publishing: true })))).toEqual(['resource']);
    expect(
      (await gate.checkTarget(folder, { publishing: true, settings: { allowHosts: [other.host] } })).findings,
    ).toEqual([]);
    expect(other.asked).toContain('GET /chart.js');
  });

  test('make a page that stays blank without them one that could not be checked', async () => {
    const other = await gate.serve(script(''));
    await expect(gate.check(`<script type=module src="${other.url}app.js"></script>`)).rejects.toThrow(
      `requests to ${other.host} are blocked`,
    );
  });
});

describe.concurrent('a URL target', () => {
  const notes = app(`<button id=save>Save</button><p id=p></p><script>
    $('save').onclick = async () => { $('p').textContent = 'Saved'; await fetch('/notes', { method: 'POST' }) }</script>`);
  const site = (request, response) =>
    response.writeHead(request.method === 'GET' ? 200 : 500, { 'content-type': 'text/html' }).end(notes);

  test('gets no write, and nothing that the block causes is a finding', async () => {
    const { url, asked } = await gate.serve(site);
    // The page's own fault shows all the same, since its write is made to fail inside the browser.
    expect((await gate.checkTarget(url, { settings: { rules: { 'tap-target': 'off' } } })).findings).toMatchObject([
      { rule: 'false-success', message: expect.stringContaining('even when the server answers 500') },
    ]);
    expect(asked.filter((line) => !line.startsWith('GET'))).toEqual([]);
  });

  test('gets writes once they are allowed', async () => {
    const { url } = await gate.serve(site);
    expect(errorsOf(await anyGate.checkTarget(url, { settings: { allowWrites: true } }))).toMatchObject([
      { rule: 'resource', message: expect.stringContaining('POST /notes answers HTTP 500') },
      { rule: 'false-success', message: expect.stringContaining('POST /notes failed (HTTP 500)') },
    ]);
  });

  test('is followed to another host only if that is allowed', async () => {
    const moved = await gate.serve((_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(app('<button>Dead</button>')),
    );
    const { url } = await gate.serve((_, response) => response.writeHead(302, { location: `${moved.url}app/` }).end());
    await expect(gate.checkTarget(url)).rejects.toThrow(`redirects to another host, ${moved.host}`);
    expect(moved.asked).toEqual([]);
    expect(rulesOf(errorsOf(await gate.checkTarget(url, { settings: { allowHosts: [moved.host] } })))).toEqual([
      'dead-control',
    ]);
  });

  test('that answers slowly is waited for', async () => {
    const { url } = await gate.serve((request, response) => {
      if (request.url === '/data') return void setTimeout(() => response.end('Here'), 1500);
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(app(`<body><script>fetch('/data').then((r) => r.text()).then((t) => document.body.append(t))</script>`));
    });
    expect((await anyGate.checkTarget(url)).verdict).toBe('pass');
  });

  test.each([
    ['answers 503', (_, response) => response.writeHead(503).end('Down'), 'HTTP 503'],
    ['hangs up', (request) => request.socket.destroy(), 'cannot be reached'],
  ])('that %s is never a pass', async (_, handle, message) => {
    await expect(gate.checkTarget((await gate.serve(handle)).url)).rejects.toThrow(message);
  });
});

describe('a page that runs away', () => {
  gate.blocks('hang', {
    'one that floods the console': [
      `<h1>Log</h1><script>setInterval(() => { for (let i = 0; i < 2000; i++) console.log(i) }, 10)</script>`,
      'floods the console',
    ],
    'one that opens windows': [
      `<button onclick="for (let i = 0; i < 50; i++) window.open('about:blank')">Open</button>`,
      'windows',
    ],
    'one that eats memory in a loop': [
      `<button onclick="for (const all = []; ; ) all.push(new Uint8Array(1e7).fill(1))">Eat</button>`,
      'memory',
    ],
    'one that eats memory over time': [
      `<button onclick="const all = []; setInterval(() => all.push(new Array(3e6).fill(0.5)), 100)">Eat</button>`,
      'memory',
    ],
  });
  // Each press takes seconds, so a few actions and one rule stand for the rest.
  test('passes one that thinks until a deadline, and seldom looks at the clock', async () => {
    let texts;
    const { findings } = await anyGate.check(
      `<button onclick="for (const t = Date.now(); Date.now() - t < 300; )
        for (let n = 0; n < 1e6; n++) window.best = Math.sqrt(n); this.replaceWith('Done')">Think</button>`,
      {
        settings: { maxActions: 4, rules: only('hang') },
        onRecord: ({ exploration }) =>
          (texts = exploration.trails.flatMap(({ steps }) => steps.flatMap((step) => step.texts))),
      },
    );
    expect(findings).toEqual([]);
    expect(texts).toContain('Done');
  });
  anyGate.passes({
    'one that waits for the clock in a loop, and has a debugger statement': `<button onclick="debugger; for (const t = Date.now(); Date.now() - t < 3000; ); this.replaceWith('Done')">Wait</button>`,
    'one that asks until it gets a number': `<p id=p>Age</p><button onclick="let n; do n = prompt('Well?'); while (!(n > 0)); $('p').textContent = n">Ask</button>`,
  });
});

describe('the local server', () => {
  const statusOf = (url, path, headers = {}) =>
    new Promise((resolve) =>
      get({ host: '127.0.0.1', port: new URL(url).port, path, headers }, (response) =>
        resolve(response.resume().statusCode),
      ),
    );

  test('gives out the folder under its subpath, and nothing else', async () => {
    const top = gate.folder({
      'secret.txt': 's',
      'page/index.html': 'i',
      'page/App.js': 'a',
      'page/.env': 'e',
      'page/한 글.txt': 'k',
    });
    if (!isWindows) symlinkSync(join(top, 'secret.txt'), join(top, 'page/out.txt'));
    if (!isWindows) symlinkSync('.env', join(top, 'page/in.txt'));
    const { url, close } = await serveFolder(join(top, 'page'), '/demos/day/');
    onTestFinished(close);

    for (const path of ['', 'App.js', 'index', encodeURI('한 글.txt')])
      expect(await statusOf(url, `/demos/day/${path}`), path).toBe(200);
    for (const path of [
      'app.js',
      '.env',
      '../secret.txt',
      '%2e%2e/secret.txt',
      '..%2fsecret.txt',
      '..%5csecret.txt',
      'out.txt',
      'in.txt',
      '%00',
      '%',
    ]) {
      expect(await statusOf(url, `/demos/day/${path}`), path).toBe(404);
    }
    expect(await statusOf(url, '/App.js')).toBe(404);
    expect(await statusOf(url, '/demos/day/', { host: 'elsewhere.example' })).toBe(403);
  });

  test('fails a path from the root once the page is under a subpath', async () => {
    const folder = gate.folder({ 'index.html': app('<h1>App</h1><script src=/app.js></script>'), 'app.js': '' });
    expect((await anyGate.checkTarget(folder)).verdict).toBe('pass');
    expect(errorsOf(await anyGate.checkTarget(folder, { basePath: '/demos/day/' }))).toMatchObject([
      { rule: 'resource', message: '/app.js does not load (HTTP 404).', file: 'index.html', line: 7 },
    ]);
  });
});

test.skipIf(isWindows)(
  'a browser that dies is a check that could not be made, and the next one gets another',
  async () => {
    const browsers = () =>
      listProcesses(new Date(0)).flatMap(({ pid, parent, text }) =>
        parent === process.pid && text.includes('--headless') ? pid : [],
      );
    const others = browsers();
    const own = await openGate({ executablePath: await ensureBrowser(), settings: gateSettingsSchema.parse({}) });
    onTestFinished(own.close);
    const folder = gate.folder('<h1>Fine</h1>');
    // Process ids wrap round, so the newest need not be the highest.
    const pid = browsers().find((one) => !others.includes(one));
    let killing;
    const onProgress = () => (killing ??= setTimeout(() => process.kill(pid, 'SIGKILL'), 30));
    await expect(own.check(folder, { onProgress })).rejects.toThrow('the browser died');
    expect((await own.check(folder)).verdict).toBe('pass');
  },
);
