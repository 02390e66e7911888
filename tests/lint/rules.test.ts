import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { lintPage } from '../../gate/lint/index.js';
import { lintTarget } from '../../gate/lint/target.js';
import expected from '../pages/expected.json';
import { AS_SAVED, folderWith, sandbox, SEEDED } from '../support/fixtures.js';
import { isLinux, isWindows, jsonLines, page } from '../support/sandbox.js';

const HEAD = '<!doctype html><meta name=viewport content="width=device-width">\n';
const brief = ({ rule, file, line }) => `${rule} ${file ?? ''}${line ? `:${line}` : ''}`.trim();

function errorsIn(target, settings = {}) {
  const workspace = openWorkspace(
    folderWith({ 'cyclegate.config.json': JSON.stringify(settings), '.env': 'MY_TOKEN=swordfish-42' }),
    {},
  );
  return lintTarget(target, workspace)
    .filter(({ severity }) => severity === 'error')
    .map(brief as any);
}
const lint = (body, files = {}, settings?) => errorsIn(folderWith({ 'index.html': HEAD + body, ...files }), settings);
const lintText = (html) =>
  lintPage(
    { files: new Map([['index.html', Buffer.from(html)]]), refused: [], isWhole: true },
    { allowHosts: [], secrets: [] },
  );

test.each(Object.keys(expected).filter((name) => expected[name].verdict === 'pass'))(
  'the healthy page %s passes',
  (name) => {
    expect(errorsIn(join('tests/pages', name))).toEqual([]);
  },
);

test.each<any>([
  ['omitted optional tags', '<ul><li>a<li>b</ul><table><tr><td>c</table><p>last'],
  ['an element left open before </body>', '<body><div><span>untidy</body></html>\n<!-- end -->'],
  ['inline handlers', '<a href="#" onclick="go(&quot;x&quot;); return false" online="not code">x</a>'],
  ['data in a script tag', '<script type="x-shader/x-vertex">void main() {}</script>'],
  ['a module with top-level await', '<script type=module>import "./a.js"; await 1</script>', { 'a.js': 'export {}' }],
  ['an old script that is no module', '<p>', { 'worker.js': 'with (Math) { 010 }' }],
  [
    'addresses that need no file',
    '<img src="data:image/gif;base64,R0" srcset="data:a,b 1x"><svg><use href="#i"/></svg><a href="mailto:a@b">m</a>',
  ],
  ['a query and escapes', '<img src="a%20b.png?v=2#x"><img src="./한글.png">', { 'a b.png': '', '한글.png': '' }],
  [
    'url() in a comment, a string or a template',
    '<style>/* url(a.png) */ p::after { content: "url(b.png)"; fill: url(#g) }</style><template><img src="{{x}}"></template>',
  ],
  ['a base address', '<base href="art/"><img src="a.png">', { 'art/a.png': '' }],
  ['a missing icon or link, which only warns', '<link rel=icon href=favicon.ico><a href="later.html">x</a>'],
  ['an outside picture or link', '<img src="https://pics.example/a.png"><a href="https://example.com">x</a>'],
  ['words that only look like keys', '<p class="task-list-item-with-a-very-long-name-0123456789">sk-ant-your-key AKIA'],
])('passes: %s', (_, body, files) => {
  expect(lint(body, files)).toEqual([]);
});

test.each<any>(
  [
    ['truncated index.html:3', '<script>\nconst a = 1;'],
    ['truncated index.html:2', '<style>p { color'],
    ['truncated index.html:2', '<p>text <a hre'],
    ['truncated index.html:3', '<main><div>\n<p>half a sent'],
    ['truncated index.html:2', '<!-- a comm'],
    ['syntax index.html:4', '<script>\nlet a;\nlet a;\n</script>'],
    ['syntax index.html:3', '<button\nonclick="go(">x</button>'],
    ['syntax index.html:2', '<script>import "./a.js"</script>'],
    ['syntax index.html:2', '<script type=importmap>{"imports":}</script>'],
    ['syntax app.js:2', '<script src=app.js></script>', { 'app.js': 'ok();\nbad(;' }],
    ['syntax app.js:1', '<script src=app.js></script>', { 'app.js': 'export {}' }],
    ['syntax lazy.js:1', '<p>', { 'lazy.js': 'function (' }],
    ['syntax about.html:1', '<p>', { 'about.html': '<script>(</script>' }],
    ['missing-asset index.html:2', '<img src=a.png>'],
    ['missing-asset index.html:2', '<img srcset="a.png 1x, b.png 2x">', { 'a.png': '' }],
    ['missing-asset index.html:2', '<script src=App.js></script>', { 'app.js': '' }],
    ['missing-asset index.html:2', '<img src="../index.html">'],
    ['missing-asset index.html:2', '<img src="file:///home/me/a.png">'],
    [
      'missing-asset css/a.css:2',
      '<link rel=stylesheet href=css/a.css>',
      { 'css/a.css': '\np { background: url(a.png) }', 'a.png': '' },
    ],
    ['missing-asset a.js:1', '<script type=module src=a.js></script>', { 'a.js': 'export * from "./b.js"' }],
    ['outside-host index.html:2', '<script src="//cdn.example/a.js"></script>'],
    ['outside-host index.html:2', '<link rel="Stylesheet" href="https://cdn.example/a.css">'],
    ['outside-host index.html:2', '<style>@import "https://cdn.example/a.css";</style>'],
    ['outside-host index.html:2', '<script type=module>import "https://cdn.example/a.js"</script>'],
    ['outside-host index.html:2', '<script type=importmap>{"imports": {"a": "https://cdn.example/a.js"}}</script>'],
    ['outside-host index.html:2', '<base href="https://cdn.example/"><script src=a.js></script>', { 'a.js': '' }],
    ['hidden-file .git', '<p>', { '.git/config': '' }],
    ['hidden-file lib/.env', '<p>', { 'lib/.env': '' }],
    ['secret data.bin:2', '<p>', { 'data.bin': '\0\nswordfish-42' }],
    ['secret a.txt:1', '<p>', { 'a.txt': AS_SAVED['UTF-16 LE']('swordfish-42') }],
    ['secret index.html:2', `<p>${'ghp_'}${'a1'.repeat(18)}`],
    ['secret index.html:2', `<p>${'sk-ant-'}api03-${'a1'.repeat(20)}`],
    ['limit index.html:2', '<div>'.repeat(100_000)],
  ].map(([finding, body, files]) => ({ finding, body, files })),
)('fails (%#): $finding', ({ finding, body, files }) => {
  expect(lint(body, files)).toEqual([finding]);
});

test('a page needs an index.html with a viewport tag', () => {
  expect(errorsIn(folderWith({ 'Index.html': page('') }))).toEqual(['no-index index.html']);
  expect(errorsIn(folderWith({ 'index.html': ' \n' }))).toContain('no-index index.html:1');
  expect(errorsIn(folderWith({ 'index.html': '<h1>Wide</h1>' }))).toEqual(['viewport index.html:1']);
});

test('the settings allow hosts and set the limits', () => {
  expect(
    lint('<script src="https://a.cdn.example/a.js"></script>', {}, { gate: { allowHosts: ['*.cdn.example'] } }),
  ).toEqual([]);
  expect(lint('', { a: '' }, { lint: { maxFiles: 2 } })).toEqual([]);
  expect(lint('', { a: '', b: '' }, { lint: { maxFiles: 2 } })).toEqual(['limit']);
  expect(lint('', { a: 'x'.repeat(5_000_000) })).toEqual(['limit']);
});

test.skipIf(isWindows)('a symbolic link is refused, and not followed', () => {
  const folder = folderWith({ 'index.html': page('') });
  symlinkSync(folder, join(folder, 'loop'));
  expect(errorsIn(folder)).toEqual(['symlink loop']);
});

test.runIf(isLinux)('names that other systems cannot check out are refused', () => {
  expect(lint('', { 'aux.js': '', 'a:b': '', 'A.png': '', 'a.png': '' })).toEqual([
    'file-name a.png',
    'file-name a:b',
    'file-name aux.js',
  ]);
});

test.each(Object.entries(AS_SAVED))('a page saved as %s has the same findings on the same lines', (_, save) => {
  const files = {
    'index.html': save(page('<script src=a.js></script>\n<img src=a.png>')),
    'a.js': save('const 이름 = 1;\n('),
  };
  expect(errorsIn(folderWith(files))).toEqual(['syntax a.js:2', 'missing-asset index.html:7']);
});

test('a page is refused wherever inside its body it is cut off', () => {
  const whole = page(
    '<main><h1>Cut</h1><ul><li>one<li>two</ul><style>p { color: red }</style><script>if (1) { go("</p>") }</script></main>',
  );
  for (let end = whole.indexOf('<main>') + 1; end < whole.indexOf('</main>') + '</main>'.length; end++) {
    expect(
      lintText(whole.slice(0, end)).map(({ rule }) => rule),
      whole.slice(0, end),
    ).toContain('truncated');
  }
});

test('no splice of real markup makes lint throw or name a line that is not there', () => {
  const source = readFileSync('tests/pages/quiet-controls/index.html', 'utf8');
  const piece = fc.oneof(
    fc.string(),
    fc.tuple(fc.nat(source.length), fc.nat(200)).map(([at, length]) => source.slice(at, at + length)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) =>
      lintText(pieces.join('')).every(({ line = 1 }) => line <= pieces.join('').split('\n').length),
    ),
    SEEDED,
  );
});

test('cyclegate lint exits 0, 1 or 2, and checks a lone file without its neighbours', async () => {
  const box = await sandbox();
  box.write('good/index.html', page(''));
  box.write('bad.html', page('<img src=good/gone.png><iframe src=good/></iframe>'));
  expect((await box.cli(['lint', 'good'])).exitCode).toBe(0);
  const { exitCode, stdout } = await box.cli(['lint', '--json', 'good', 'bad.html']);
  expect(exitCode).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { target: 'good', verdict: 'pass', findings: [] },
    {
      target: 'bad.html',
      verdict: 'fail',
      findings: [{ rule: 'missing-asset', steps: [], file: 'bad.html', line: 6 }],
    },
  ]);
  expect(await box.cli(['lint', 'good', 'nowhere'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('nowhere does not exist'),
  });
});
