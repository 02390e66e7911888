import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyListOf } from '../../gate/experiment/lists/list-shape.js';
import { isStuckSwitch } from '../../gate/experiment/controls/stuck-switch.js';
import { SEEDED } from '../support/fixtures.js';
import { app, useBriefGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';
import { only, summaryOf } from './support.js';

const gate = useBriefGate(12);

const ROWS = [{ name: 'Red apple' }, { name: 'Green pear' }];

/** It sends no CORS headers for a write, so only an answer from inside the browser reaches the page. */
const serveApi = () =>
  gate.serve((request, response) => {
    if (request.method === 'GET') response.setHeader('access-control-allow-origin', '*');
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ total: 2, items: ROWS }));
  });

test('a write that is refused or dropped shows which claims are false, and the server sees none of it', async () => {
  const api = await serveApi();
  const page = app(`<p id=s></p>
    <button onclick="put('a').then(() => say('Item added'), () => say('No luck'))">Careless</button>
    <button onclick="put('b').then((r) => r.ok, () => true).then((ok) => say(ok ? 'Saved' : 'No luck'))">Hopeful</button>
    <button onclick="put('c').then((r) => r.ok, () => false).then((ok) => say(ok ? 'Stored' : 'No luck'))">Honest</button>
    <button onclick="say('Sent'); put('d').then((r) => r.ok, () => false).then((ok) => ok || setTimeout(say, 5000, ''))">Sorry</button>
    <script>
      const put = (path) => fetch('${api.url}' + path, { method: 'PUT', headers: { 'content-type': 'application/json' }, body: '{}' });
      const say = (text) => { $('s').textContent = text };
    </script>`);
  const { url } = await gate.serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
  const result = await gate.checkTarget(url, { settings: { allowHosts: [api.host], rules: only('false-success') } });
  expect(summaryOf(result)).toEqual([
    'error: The page says "Item added" even when the server answers 500. < Click the button "Careless", while the server answers 500',
    'error: The page says "Saved" even when the connection drops. < Click the button "Hopeful", while the connection drops',
  ]);
  expect(api.asked).toEqual([]);
});

test('an empty list that breaks the page is an error if its rows can go, and its test reproduces that', async () => {
  const api = await serveApi();
  const page = (first) =>
    app(`<p id=p></p><ul id=u></ul><button onclick="get('sizes').then(showSizes)">Sizes</button><script>
      const get = (path) => fetch('${api.url}' + path).then((answer) => answer.json());
      const showSizes = ({ items }) => { document.body.innerHTML = items.map(({ name }) => '<p>' + name).join('') };
      get('fruit').then(({ items }) => {
        $('u').innerHTML = items.map(({ name }) => '<li><b>' + name + ' </b><button>Delete</button>').join('');
        $('p').textContent = ${first};
      });</script>`);
  const { url } = await gate.serve((request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(page(request.url === '/' ? 'items[0].name' : '1')),
  );
  const result = await gate.checkTarget(url, { settings: { allowHosts: [api.host], rules: only('page-error') } });
  expect(summaryOf(result)).toEqual([
    `error: When GET /fruit gives an empty list, the page crashes: TypeError: Cannot read properties of undefined (reading 'name') < Reload the page, while GET /fruit answers {"total":0,"items":[]}`,
    expect.stringMatching(/^warning: When GET \/sizes .* goes blank\. Only a warning, as that list may never be empty/),
  ]);
  // The two sides are addresses here, and take the place of the folder.
  const spec = `const ADDRESS = process.env.PAGE_FOLDER ?? '';\n${result.evidence[0].spec.replace(`goto('${url}')`, 'goto(ADDRESS)')}`;
  expect(await misjudged(gate.folder({}), { empty: { spec, faulty: url, mended: `${url}mended` } })).toEqual([]);
});

describe('the empty answer', () => {
  const emptied = (answer) => JSON.parse(emptyListOf(JSON.stringify(answer), 'fruit')?.json ?? 'null');

  test.each([
    [ROWS, []],
    [
      { count: 2, next: '/fruit?page=2', results: ROWS, currency: 'EUR' },
      { count: 0, next: null, results: [], currency: 'EUR' },
    ],
    [
      { data: { fruit: ROWS, columns: ['name'] }, meta: { page: 1, totalPages: 3, hasMore: true } },
      { data: { fruit: [], columns: ['name'] }, meta: { page: 1, totalPages: 0, hasMore: false } },
    ],
    [{ id: 1, tags: ['red'] }, null],
    [{ days: ['Mon'], months: ['Jan'] }, null],
    [{ items: [] }, null],
  ])('of %j is %j', (answer, empty) => expect(emptied(answer)).toEqual(empty));

  test('of any text is nothing, or has the same keys and fewer rows', () => {
    const check = (text: string): void => {
      const shape = emptyListOf(text, 'fruit');
      if (!shape) return;
      const [full, empty] = [JSON.parse(text), JSON.parse(shape.json)];
      expect(Object.keys(empty)).toEqual(Array.isArray(full) ? [] : Object.keys(full));
      expect(shape.json).toContain('[]');
      expect(emptyListOf(shape.json, 'fruit')).toBeUndefined();
    };
    fc.assert(fc.property(fc.oneof(fc.json(), fc.string()), check), SEEDED);
  });
});

test('a plain form that says it saved an edit, and did not, is a false success', async () => {
  const names = { kept: 'Red apple', lost: 'Green pear' };
  let flash = '';
  const { url } = await gate.serve(async (request, response) => {
    if (request.method === 'POST') {
      const name = new URLSearchParams(await text(request)).get('kept');
      [names.kept, flash] = [name ?? names.kept, 'Changes saved'];
      return response.writeHead(303, { location: request.url }).end();
    }
    const key = request.url.slice(1);
    const body =
      key in names
        ? `<form method=post><input id=${key} name=${key} aria-label=Name value="${names[key]}"><button id=save-${key}>Save</button></form>`
        : `<a href=/kept>${names.kept}</a> <a href=/lost>${names.lost}</a>`;
    response.writeHead(200, { 'content-type': 'text/html' }).end(app(`<p>${flash}</p>${body}`));
    flash = '';
  });
  const settings = { allowWrites: true, maxActions: 24, rules: only('false-success') };
  expect(summaryOf(await gate.checkTarget(url, { settings }))).toEqual([
    expect.stringMatching(/^error: The page says "Changes saved", but it still has "Green pear" in place of/),
  ]);
});

test.each([
  ['Sort Z to A', 'Sort A to Z', true],
  ['Price ▲', 'Price ▼', true],
  ['Sort by date', 'Sorted by date', false],
  ['Search', 'Search again', false],
])('"%s" that becomes "%s", and then loads the same page, is stuck: %s', (first, second, isStuck) => {
  const control = (name) => ({ name, family: 'button', place: 0 });
  const view = { url: '/?sort', texts: [second], values: [], controls: [control(second)] };
  const click = (name) => ({ action: { kind: 'click' }, control: control(name), loaded: true, requests: [], view });
  const steps: any = [click(first), click(second)];
  expect(isStuckSwitch(steps, { trails: [{ steps }] } as any)).toBe(isStuck);
});
