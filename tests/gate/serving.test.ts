import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSite, type SiteOptions } from '../../gate/target/site.js';

const FILES = { 'index.html': 'entry', 'about.html': 'about', 'books/cover.svg': 'cover', '.env': 'secret' };
const NAVIGATION = { 'sec-fetch-dest': 'document', 'sec-fetch-mode': 'navigate' };
const ENTRY = { status: 200, body: 'entry' };
const MISSING = { status: 404 };

async function serve({ page = '', basePath = '/', options = { fallback: true } as SiteOptions } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'cg-serving-'));
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const site = await openSite(join(folder, page), [], basePath, options);
  onTestFinished(() => site.close().finally(() => rmSync(folder, { recursive: true })));
  return {
    site,
    push: (path: string) => site.addRoute(new URL(path, site.url).href),
    // fetch() would write its own Sec-Fetch-Mode.
    ask: (path: string, headers: Record<string, string> = NAVIGATION, method = 'GET') =>
      new Promise((resolve, reject) => {
        request(site.url, { path, headers, method }, async (response) =>
          resolve({
            status: response.statusCode,
            caching: response.headers['cache-control'],
            body: await text(response),
          }),
        )
          .on('error', reject)
          .end();
      }),
  };
}

describe('an app that routes', () => {
  test.each(['/done', '/done/', '/users/ann.lee', '/old.html', '/books', '/%EC%B1%85'])(
    'can be reloaded at %s once it has gone there',
    async (path) => {
      const { push, ask } = await serve();
      expect(await ask(path)).not.toMatchObject(ENTRY);
      push(`${path}?sort=title#top`);
      expect(await ask(`${path}?sort=year`)).toMatchObject({ ...ENTRY, caching: 'no-store' });
    },
  );

  test('owns every other path without an extension', async () => {
    const { push, ask } = await serve();
    push('/done');
    expect(await ask('/shelves/3')).toMatchObject(ENTRY);
    for (const path of ['/rules.html', '/rules%2Ehtml', '/report.pdf']) expect(await ask(path)).toMatchObject(MISSING);
  });

  test('still gets the files that are there', async () => {
    const { push, ask } = await serve();
    push('/done');
    push('/about');
    expect(await ask('/about')).toMatchObject({ status: 200, body: 'about' });
    expect(await ask('/books/cover.svg')).toMatchObject({ status: 200, body: 'cover' });
  });

  test.each([
    ['script', 'no-cors'],
    ['style', 'no-cors'],
    ['image', 'no-cors'],
    ['empty', 'cors'],
    ['iframe', 'navigate'],
  ])('gets 404 for a missing file with the destination %s', async (destination, mode) => {
    const { push, ask } = await serve();
    push('/done');
    for (const path of ['/done', '/api/books', '/app.js'])
      expect(await ask(path, { 'sec-fetch-dest': destination, 'sec-fetch-mode': mode })).toMatchObject(MISSING);
  });

  test('can be reloaded through a service worker', async () => {
    const { push, ask } = await serve();
    push('/done');
    expect(await ask('/done', { ...NAVIGATION, 'sec-fetch-dest': 'empty' })).toMatchObject(ENTRY);
  });

  test('is answered with the file that was named as the target', async () => {
    const { push, ask } = await serve({ page: 'about.html' });
    push('/done');
    expect(await ask('/done')).toMatchObject({ status: 200, body: 'about' });
  });

  test('owns nothing outside its subpath', async () => {
    const { push, ask } = await serve({ basePath: '/demos/day/' });
    push('/done');
    expect(await ask('/done')).toMatchObject(MISSING);
    expect(await ask('/demos/day/rules')).toMatchObject(MISSING);
    push('done');
    expect(await ask('/demos/day/done')).toMatchObject(ENTRY);
  });

  test('meets the same guards', async () => {
    const { push, ask } = await serve();
    push('/done');
    expect(await ask('/done', { ...NAVIGATION, host: 'other.example' })).toMatchObject({ status: 403 });
    expect(await ask('/done', NAVIGATION, 'POST')).toMatchObject({ status: 405 });
    for (const path of ['/.env', '/.git/config', '/%E0%A4%A']) expect(await ask(path)).toMatchObject(MISSING);
    push('/.env');
    expect(await ask('/.env')).toMatchObject(ENTRY);
  });

  test('is served as a static host would by default', async () => {
    const { push, ask } = await serve({ options: {} });
    push('/done');
    expect(await ask('/done')).toMatchObject(MISSING);
  });
});

describe('a plain site', () => {
  test.each([
    '/#top',
    '/?tab=2',
    '/index.html#top',
    '/about.html#team',
    '/about#team',
    'http://other.example/done',
    'http://[',
  ])('keeps the 404 of a missing page after a move to %s', async (address) => {
    const { site, ask } = await serve();
    site.addRoute(address);
    for (const path of ['/rules', '/rules.html', '/done']) expect(await ask(path)).toMatchObject(MISSING);
  });

  test('has a slash added to the name of a folder', async () => {
    const { ask } = await serve();
    expect(await ask('/books')).toMatchObject({ status: 301 });
  });
});
