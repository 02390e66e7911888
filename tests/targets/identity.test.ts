import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOutage } from '../../gate/evidence/identity.js';
import resource from '../../gate/rules/resource.js';
import { stableText } from '../../gate/evidence/stable-text.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { page, QUICK_GATE } from '../support/sandbox.js';

test.each([
  ['Uncaught TypeError: e is not a function', 'Uncaught TypeError: $t2 is not a function'],
  ['TypeError: n.items.map(...) is not iterable', 'TypeError: Qe.items.map(...) is not iterable'],
  ["Cannot access 'Xe' before initialization", "Cannot access 'a' before initialization"],
  ["Cannot destructure property 'id' of 't' as it is null.", "Cannot destructure property 'id' of 'rr' as it is null."],
  ['/assets/index-Bx-3_a9z.js', '/assets/index-DQwErTyu.js'],
  ['/static/main.3f2a1b9c.chunk.css', '/static/main.00e1d7aa.chunk.css'],
  ['No http://localhost:3000/a.js?t=17', 'No http://127.0.0.1:41234/a.js?v=abc'],
  ['No note Marlow tree', 'No note 은하수 산책'],
  ['/api/items/7', '/api/items/0b9f6a52-7c1e-4d0a-9a52-3f1c2e7d8b10'],
  ['Error: no\n    at e (/a.js:1:20)', 'Error: no\n    at Zt (/b.js:4:7)\n    at n (/b.js:4:90)'],
])('%j is the same as %j', (one, other) => expect(stableText(one)).toBe(stableText(other)));

test.each([
  ['TypeError: e.map is not a function', 'TypeError: e.at is not a function'],
  ["Cannot read properties of null (reading 'id')", "Cannot read properties of null (reading 'qty')"],
  ['ReferenceError: $ is not defined', 'ReferenceError: ga is not defined'],
  ['/js/user-settings.js', '/js/user-profiles.js'],
  ['/img/hero-top.png', '/img/hero-end.png'],
  ['Minified React error #31', 'Minified React error #310'],
])('%j is not %j', (one, other) => expect(stableText(one)).not.toBe(stableText(other)));

test('no port and no row number changes a text', () => {
  const textOf = (said, port, row) => stableText(`${said} http://localhost:${port}/rows/${row} failed`);
  const [port, row] = [fc.nat(65_535), fc.nat()];
  fc.assert(
    fc.property(fc.string(), port, row, (said, ...place) => textOf(said, ...place) === textOf(said, 80, 1)),
    SEEDED,
  );
});

test.each([
  ['net::ERR_CONNECTION_REFUSED', 1, true],
  ['HTTP 503', 1, true],
  ['HTTP 500', 0, true],
  ['HTTP 500', 1, false],
  ['HTTP 404', 0, false],
])('a call that meets %s at step %i: an outage is %s', (failure, at, expected) => {
  const view = { url: 'http://localhost:3000/', shown: true, controls: [] };
  const requests = [{ url: 'http://localhost:4000/api/7', method: 'GET', type: 'fetch', failure }];
  const steps = [0, 1].map((index) => ({
    done: true,
    view,
    errors: [],
    action: {},
    requests: index === at ? requests : [],
  }));
  const trail: any = { steps };
  const [suspicion] = resource.inspect(trail, { isRunning: true } as any);
  expect(isOutage({ rule: resource, suspicion, trail })).toBe(expected);
});

/** Each of `broken` throws the same error, in a minified name. `more` moves the lines and renames all. */
const source = (broken, more = '') => `${more}
function add(name, work) {
  const button = Object.assign(document.createElement('button'), { textContent: name, className: STYLE });
  button.style.padding = '1em';
  button.onclick = work;
  document.querySelector('main').append(button);
}
${['Undo', 'Save', 'Print']
  .map(
    (name) => `let helper${name} = window.no${name};
add('${name}', () => ${broken.includes(name) ? `helper${name}()` : `document.querySelector('h1').textContent = '${name}'`});`,
  )
  .join('\n')}`;

test('a baseline knows its faults in a rebuilt bundle, and tells another with the same words from them', async () => {
  const gate = { ...QUICK_GATE, maxActions: 60 };
  const box = await sandbox({ settings: { gate } });
  async function check(contents, style, ...flags) {
    rmSync(box.path('dist'), { recursive: true, force: true });
    await build({
      ...{ stdin: { contents }, define: { STYLE: `"${style}"` }, bundle: true, minify: true },
      ...{ outdir: box.path('dist'), entryNames: 'app-[hash]', banner: { js: '\n'.repeat(style.length) } },
    });
    const [bundle] = box.list('dist');
    box.write('dist/index.html', page(`<main><h1>Notes</h1></main><script src="${bundle}"></script>`));
    return box.json('qa', 'dist', '--baseline', 'known.json', ...flags);
  }
  const errorsIn = ({ findings }) => findings.filter(({ rule }) => rule === 'page-error');

  const first = await check(source(['Save', 'Undo']), 'a1', '--update-baseline');
  expect(first, first.stderr).toMatchObject({ exitCode: 0, baseline: { known: 2, updated: true } });
  box.configure({ language: 'ko', gate });
  const more = 'let a = 0, b = 0; window.count = () => a++ + b++ + a * b + a * b + a * b;';
  const second = await check(source(['Save', 'Print'], more), '_x9Kq', '--junit', 'qa.xml');

  const [was, is] = [first, second].map((result) => errorsIn(result).find(({ steps }) => /Save/.test(steps.at(-1))));
  for (const key of ['message', 'file', 'line']) expect(is[key]).not.toBe(was[key]);
  expect(is).toMatchObject({ fingerprint: was.fingerprint, severity: 'warning', baseline: 'known' });
  expect(errorsIn(second)[0]).toMatchObject({
    baseline: 'new',
    steps: [expect.anything(), 'Click the button "Print"'],
  });
  expect(second).toMatchObject({ exitCode: 1, baseline: { new: 1, known: 1, mended: [{ rule: 'page-error' }] } });
  expect(box.read('qa.xml')).toMatch(/<failure .*\[new\] page-error.*\[known\] page-error.*mended {2}page-error/s);
  expect(readFileSync(second.report, 'utf8')).toMatch(/새 오류.*알려진 오류.*해결됨/s);
});
