import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Guard } from '../../dashboard/http/guard.js';
import { CATALOG } from '../../publish/catalog.js';
import { TOKEN as BOT_TOKEN } from '../support/fake-telegram.js';
import { SEEDED } from '../support/fixtures.js';
import { isWindows, LIGHT_PAGE, page } from '../support/sandbox.js';
import { linesOf, recordOn } from './history.js';
import { serve, useBrowser, workspace } from './support.js';

const open = useBrowser();

const TOKEN = 'made-up-token-for-tests-0123';
const FOLDER = '2026-03-14-notes';
const RUN = recordOn('2026-03-14');

/** A workspace with one run, and its published page made of these files. */
async function withPage(files = {}, settings = {}) {
  const box = await workspace({ settings });
  const listed = { date: RUN.date, folder: FOLDER, title: 'Notes', summary: 'Keeps notes.', agent: 'command' };
  box.write(`site/${CATALOG}`, linesOf([listed]));
  box.write('memory/runs.jsonl', linesOf([RUN]));
  for (const [name, text] of Object.entries({ 'index.html': LIGHT_PAGE, ...files }))
    box.write(`site/${FOLDER}/${name}`, text);
  return box;
}

test('it answers only to the names of loopback, and only to its own pages', async () => {
  const box = await withPage();
  const { ask, order, filesOn, port, origin } = await serve(box);
  const [file] = await filesOn(`/pages/${FOLDER}`);
  const statusOf = async (path, headers) => (await ask(path, { headers })).status;

  for (const host of [`localhost:${port}`, '127.0.0.1:9000', `[::1]:${port}`])
    expect(await statusOf('/', { host })).toBe(200);
  for (const host of [
    `other.test:${port}`,
    'localhost.other.test',
    '127.0.0.1.other.test',
    'other.test@localhost',
    '192.0.2.1',
  ])
    for (const path of ['/', '/app/events', `/api/runs/${RUN.runId}`, file])
      expect(await statusOf(path, { host }), host + path).toBe(403);

  const foreign = [
    { origin: 'http://other.test' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of foreign) {
    expect((await order({ command: 'run' }, headers)).status).toBe(403);
    for (const path of ['/', '/app/events', `/api/runs/${RUN.runId}`]) expect(await statusOf(path, headers)).toBe(403);
  }
  const link = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  expect([await statusOf('/', link), await statusOf(`/api/runs/${RUN.runId}`, link)]).toEqual([200, 403]);
  expect(await statusOf(`/api/runs/${RUN.runId}`, { origin, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect((await ask('/')).headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect(box.list('logs')).toEqual([]);
});

describe('the token', () => {
  test.each([
    ['0.0.0.0', [], undefined, 'needs a token'],
    ['::', [], undefined, 'needs a token'],
    ['127.0.0.1.other.test', [], undefined, 'needs a token'],
    ['127.0.0.1', ['dash.test'], undefined, 'needs a token'],
    ['0.0.0.0', [], 'short', 'too short'],
    ['127.0.0.1', ['https://dash.test/'], TOKEN, "not a host's name"],
  ])('%s %j with %s is refused before anything listens', (host, names, token, message) => {
    expect(() => new Guard(host, names, token)).toThrow(message);
  });

  test('serve says how to set one, and exits 2', async () => {
    const box = await workspace();
    const { exitCode, stderr } = await box.cli(['serve', '--port', '0', '--public-host', 'dash.test']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('CYCLEGATE_DASHBOARD_TOKEN=')]);
  });

  test('once set, it is asked of scripts and of browsers', async () => {
    const box = await withPage({
      'index.html': page('<h1>Notes</h1><script src="app.js"></script>'),
      'app.js': 'document.body.append("loaded")',
    });
    box.setEnv({ CYCLEGATE_DASHBOARD_TOKEN: TOKEN });
    const { ask, order, url } = await serve(box, { publicHosts: ['dash.test'] });
    for (const headers of [{}, { authorization: `Bearer ${TOKEN}x` }]) {
      expect((await order({ command: 'run' }, headers)).status).toBe(401);
      for (const path of ['/', '/pages', '/app/events', `/api/runs/${RUN.runId}`])
        expect(await ask(path, { headers })).toMatchObject({
          status: 401,
          text: expect.not.stringMatching(/demo|Notes/),
        });
    }
    const as = async (host) => (await ask('/', { headers: { host, authorization: `Bearer ${TOKEN}` } })).status;
    expect([await as('dash.test'), await as('192.0.2.1:4680'), await as('other.test')]).toEqual([200, 200, 403]);

    const tab = await open(`${url}pages/${FOLDER}`);
    await tab.getByLabel('Token').fill('wrong');
    await tab.keyboard.press('Enter');
    await tab.getByText('That is not the token.').waitFor();
    await tab.getByLabel('Token').fill(` ${TOKEN} `);
    await tab.keyboard.press('Enter');
    await tab.frameLocator('iframe').getByText('loaded').waitFor();
    expect(JSON.stringify([tab.url(), await tab.context().cookies()])).not.toContain(TOKEN);
  });
});

test('it gives out nothing beyond the folder that an address was made for', async () => {
  const box = await withPage({
    'a b/app.js': '// mine',
    '.env': 'PRIVATE',
    '.git/config': 'PRIVATE',
    'keys.js': `"${BOT_TOKEN}"`,
  });
  for (const path of [
    'notes.txt',
    'site/.git/config',
    'site/2026-03-15-other/index.html',
    `logs/${RUN.runId}/login.json`,
    'logs/other/phone.png',
  ])
    box.write(path, 'PRIVATE');
  box.write(`logs/${RUN.runId}/phone.png`, 'a picture');
  mkdirSync(join(box.top, 'outside'));
  writeFileSync(join(box.top, 'outside/phone.png'), 'PRIVATE');
  if (!isWindows) {
    symlinkSync(box.path('notes.txt'), box.path(`site/${FOLDER}/link.txt`));
    symlinkSync('.env', box.path(`site/${FOLDER}/inner.txt`));
    symlinkSync(join(box.top, 'outside'), box.path(`site/${FOLDER}/out`));
    symlinkSync(join(box.top, 'outside'), box.path(`logs/${RUN.runId}/repair-1`));
  }
  const { ask, filesOn } = await serve(box);
  const own = (await filesOn(`/pages/${FOLDER}`))[0].replace(/index\.html$/, '');
  const pictures = await filesOn(`/runs/${RUN.runId}`);
  const evidence = pictures[0].replace(/phone\.png$/, '');
  expect(pictures).toHaveLength(1);
  expect([(await ask(`${own}a%20b/app.js`)).text, (await ask(pictures[0])).text]).toEqual(['// mine', 'a picture']);
  expect((await ask(`${own}keys.js`)).text).toBe('"[TELEGRAM_BOT_TOKEN]"');

  const ways = [
    '.env',
    '%2eenv',
    '.git/config',
    '../.git/config',
    '../../.env',
    '%2e%2e/%2e%2e/notes.txt',
    '..%2f..%2fnotes.txt',
    '..%5c..%5cnotes.txt',
    'a%20b%2f..%2f.env',
    '%252e%252e/notes.txt',
    'index.html%00',
    '%',
    'a%20b',
    'link.txt',
    'inner.txt',
    'out/phone.png',
    '../2026-03-15-other/index.html',
  ];
  const refused = [
    ...ways.map((way) => own + way),
    ...['login.json', 'repair-1/phone.png', '../other/phone.png'].map((way) => evidence + way),
    own.replace(FOLDER, '2026-03-15-other'),
    `${own.replace(`site/${FOLDER}`, `logs/${RUN.runId}`)}phone.png`,
    `/files/${'0'.repeat(32)}/site/${FOLDER}/index.html`,
    ...[
      '/.env',
      '/files',
      '/app/../.env',
      '/app/..%2f..%2fpackage.json',
      '/runs/..%2f..',
      '/pages/..',
      '/api/runs/..%2fother',
      '//.env',
    ],
  ];
  for (const path of refused) expect((await ask(path)).status, path).toBe(404);

  const name = fc.constantFrom(
    '..',
    '.',
    '',
    '%2e%2e',
    '%2f',
    '..%2f',
    '%5c',
    'a%20b',
    'out',
    '.git',
    'config',
    '.env',
    'notes.txt',
    'phone.png',
    'other',
  );
  const staysInside = fc.asyncProperty(
    fc.constantFrom(own, evidence),
    fc.array(name, { maxLength: 5 }),
    async (start, names) => {
      const { status, text } = await ask(start + names.join('/'));
      return status < 500 && !text.includes('PRIVATE');
    },
  );
  await fc.assert(staysInside, { ...SEEDED, numRuns: 100 });
});

test('a generated page keeps its storage, modules and data, and reaches no route, in the frame or alone', async () => {
  const script = `
    const { greeting } = await (await fetch('data.json')).json();
    localStorage.visits = Number(localStorage.getItem('visits')) + 1;
    sessionStorage.setItem('seen', 'yes');
    document.cookie = 'theme=dark; path=/';
    document.querySelector('h1').textContent =
      [greeting, localStorage.visits, Object.keys(localStorage), sessionStorage.length, document.cookie, document.compatMode].join(' ');`;
  const html = page('<h1></h1><script type="module" src="app.js"></script>');
  const box = await withPage({
    'index.html': `<!-- first -->\n${html}`,
    'app.js': script,
    'data.json': '{"greeting": "안녕"}',
  });
  const { url, origin, filesOn } = await serve(box);
  const [file] = await filesOn(`/pages/${FOLDER}`);

  for (const address of [`${url}pages/${FOLDER}`, origin + file]) {
    const tab = await open(address);
    const frame = tab.frames().at(-1);
    await frame.getByText('안녕 1 visits 1 theme=dark CSS1Compat').waitFor();
    await frame.evaluate(() => location.reload());
    await frame.getByText('안녕 2 visits').waitFor();

    const answered = [];
    tab.on('response', (response) => !/\/files\/|favicon/.test(response.url()) && answered.push(response.status()));
    const tried = await frame.evaluate(async () => {
      const outcome = (attempt) =>
        Promise.resolve()
          .then(attempt)
          .then(
            (value) => (value ? 'reached' : 'refused'),
            () => 'refused',
          );
      const post = { method: 'POST', body: '{"command": "run"}' };
      return Promise.all([
        outcome(() => fetch('/')),
        outcome(() => fetch('/api/runs', { ...post, headers: { 'content-type': 'application/json' } })),
        outcome(() => fetch('/api/runs', { ...post, mode: 'no-cors' })),
        outcome(() => parent !== window && parent.document),
        outcome(() => window.open('/')),
        outcome(() => window.origin !== 'null'),
      ]);
    });
    expect([new Set(tried), answered]).toEqual([new Set(['refused']), []]);

    const leaving = tab.waitForResponse(/\/api\/runs/);
    await frame.evaluate((runId) => void (location.href = `/api/runs/${runId}`), RUN.runId);
    expect((await leaving).status()).toBe(403);
  }
  expect(box.list('logs')).toEqual([]);
});

test('it starts only what the settings and the history name, and says what is wrong with any other order', async () => {
  const box = await withPage({}, { builds: [{ name: 'local', target: 'app' }] });
  const { order } = await serve(box);
  const refusals = [
    [{ command: 'check', build: 'app' }, 400, 'Choose from: local.'],
    [{ command: 'check', build: 'local', target: 'site' }, 400, 'target'],
    [{ command: 'check', build: 'local', scenarios: true }, 400, 'has no scenarios'],
    [{ command: 'init' }, 400, 'command'],
    [{ command: 'run', date: '--force' }, 400, 'must be a day'],
    [{ command: 'resume' }, 400, 'No run is paused'],
    [{ command: 'recover', run: '--workspace=..' }, 400, 'There is no run'],
    [{ command: 'recover', run: RUN.runId }, 400, 'is published, not aborted'],
    ['{"command":', 400, 'not valid JSON'],
    [' '.repeat(10_001), 413, 'too large'],
  ];
  for (const [content, status, text] of refusals)
    expect(await order(content)).toMatchObject({ status, text: expect.stringContaining(text as string) });
  expect((await order({ command: 'run' }, { 'content-type': 'text/plain' })).status).toBe(415);
  expect(box.list('logs')).toEqual([]);
});
