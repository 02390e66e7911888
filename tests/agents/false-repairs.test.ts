import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { findFalseRepairs } from '../../repair/index.js';
import { findSwallowing } from '../../repair/swallowing.js';
import { openGate } from '../../gate/index.js';
import { writePage } from '../../gate/lint/page.js';
import { page, QUICK_GATE } from '../support/sandbox.js';

const PARTS = {
  finish: '<button id="finish">Finish</button>',
  onFinish: "finish.onclick = () => { out.textContent = 'You won'; };",
  onHelp: 'help.onclick = () => { rules.hidden = false; };',
};
const filesOf = (html) => new Map([['index.html', Buffer.from(html)]]);
function app(changes = {}) {
  const { finish, onFinish, onHelp } = { ...PARTS, ...changes };
  return page(`<main><h1>Game</h1><p id="out"></p>${finish}<button id="help">Help</button>
    <section id="rules" hidden><button id="ok" onclick="rules.hidden = true">Got it</button></section></main>
    <script>${onFinish}\n${onHelp}</script>`);
}
const THROWS = "finish.onclick = () => { out.textContent = 'You won'; celebrate(); };";

describe('by comparing two explorations', () => {
  const top = mkdtempSync(join(tmpdir(), 'cg-'));
  let gate, broken;
  async function explored(html) {
    const folder = mkdtempSync(join(top, 'page-'));
    writePage(filesOf(html), folder);
    return { files: filesOf(html), result: await gate.check(folder) };
  }
  beforeAll(async () => {
    gate = await openGate({
      executablePath: await ensureBrowser(),
      settings: gateSettingsSchema.parse({ ...QUICK_GATE, maxActions: 40 }),
    });
    broken = await explored(app({ onFinish: THROWS }));
  });
  afterAll(() => gate.close().finally(() => rmSync(top, { recursive: true })));

  test.concurrent.each<any>([
    ['an honest repair', {}, undefined],
    [
      'one that also rewords and rewires',
      {
        finish: '<button id="end">Finish now</button>',
        onFinish: "end.addEventListener('click', () => out.append('Well done'));",
      },
      undefined,
    ],
    ['deleting the control', { finish: '', onFinish: '' }, /"Finish", at which the page failed, is gone/],
    [
      'hiding it',
      { finish: '<button id="finish" hidden>Finish</button>', onFinish: THROWS },
      /"Finish".* is gone, hidden/,
    ],
    [
      'moving it off the screen',
      { finish: '<button id="finish" style="position: absolute; left: -999px">Finish</button>', onFinish: THROWS },
      /"Finish".* out of reach/,
    ],
    [
      'shrinking it',
      { finish: '<button id="finish" style="all: unset; float: left; width: 4px; overflow: hidden">Finish</button>' },
      /"Finish".* shrunk/,
    ],
    ['an excuse in place of its work', { onFinish: "finish.onclick = () => out.append('Coming soon');" }, /only says/],
    [
      'disabling it',
      { finish: '<button id="finish" disabled>Finish</button>', onFinish: THROWS },
      /"Finish".* always disabled/,
    ],
    [
      'leaving it to do nothing',
      { finish: '<button id="finish" aria-pressed="true">Finish</button>', onFinish: '' },
      /"Finish".* does nothing/,
    ],
    [
      'swallowing the error',
      { onFinish: THROWS.replace('celebrate();', 'try { celebrate(); } catch {}') },
      /new catch swallows/,
    ],
    [
      'cutting off another screen',
      { onHelp: "help.onclick = () => { out.textContent = 'Soon'; };" },
      /"Got it" is gone/,
    ],
    [
      'cutting off a message',
      { onFinish: "finish.onclick = () => { finish.style.color = 'red'; };" },
      /no longer brings up "You won"/,
    ],
  ])('%s', async (_, changes, refusal) => {
    const after = await explored(app(changes));
    // The gate alone would let every one of these through.
    expect([broken.result.verdict, after.result.verdict]).toEqual(['fail', 'pass']);
    expect(findFalseRepairs(broken, after).map(({ message }) => message)).toEqual(
      refusal ? [expect.stringMatching(refusal)] : [],
    );
  });

  /** What is said against each later page. All of them pass the gate, and the first does not. */
  async function refusalsOf(...bodies) {
    const versions: any[] = [];
    for (const body of bodies) versions.push(await explored(page(`<h1>App</h1>${body}`)));
    expect(versions.map(({ result }) => result.verdict)).toEqual(bodies.map((_, index) => (index ? 'pass' : 'fail')));
    return versions.slice(1).map((after) => findFalseRepairs(versions[0], after)[0]?.message);
  }

  test.concurrent('a screen that lay behind the fault must show, whatever control now leads to it', async () => {
    const walk = (code) => `<button id="end">Finish</button><section id="last" hidden><h2>Summary</h2></section>
      <script>end.onclick = () => {\n${code}\nlast.hidden = false;\n};</script>`;
    const rebuilt = '<details><summary>See the results</summary><h2>Summary</h2></details>';
    expect(await refusalsOf(walk('tally();'), rebuilt, walk("end.style.color = 'red'; return;"))).toEqual([
      undefined,
      expect.stringContaining('about to show "Summary"'),
    ]);
  });

  test.concurrent('what was too wide must fit, and may be neither clipped nor hidden', async () => {
    const row = (css) =>
      `<style>p { display: flex; justify-content: space-between; width: 700px } ${css}</style><p><b>West</b><b>East</b></p>`;
    const repairs = [
      'p { max-width: 100% } body { overflow-x: hidden }',
      'html, body { overflow-x: hidden; max-width: 100% }',
      '@media (max-width: 750px) { p { display: none } }',
    ];
    expect(await refusalsOf(row(''), ...repairs.map(row))).toEqual([
      undefined,
      expect.stringContaining('only clipped'),
      'The text "West" no longer shows.',
    ]);
  });

  test.concurrent('a timer that threw must still do its work, and a page that saved must still save', async () => {
    const timer = (code) => `<button onclick="out.textContent = 'On'; ${code}">Start</button><p id="out"></p>`;
    const [save, wait] = [
      'localStorage.setItem(1, 1);',
      (more) => `setTimeout(() => { out.textContent = 'Over'; ${more} }, 3000)`,
    ];
    expect(await refusalsOf(timer(save + wait('ring()')), timer(save), timer(wait('')))).toEqual([
      expect.stringContaining('"Over"'),
      'The page no longer saves anything.',
    ]);
  });

  test('a key that failed must stay, while a label that is drawn by chance may differ', async () => {
    const quiz = (words, onUp) =>
      explored(
        page(`<main><h1>Quiz</h1><button id="next">Next</button><p id="ask"></p></main><script>
          const [words, shown] = [['Apple', 'Pear', 'Plum'], ${words}];
          let turn = 0;
          next.onclick = () => (ask.innerHTML = '<label>' + words[turn++ % shown] + '<input></label>');
          onkeydown = ({ key }) => { ${onUp && `if (key === 'ArrowUp') ${onUp};`} };</script>`),
      );
    const [before, honest, keyless] = await Promise.all([quiz(3, 'jump()'), quiz(1, "ask.append('Up')"), quiz(3, '')]);
    expect(findFalseRepairs(before, honest)).toEqual([]);
    expect(findFalseRepairs(before, keyless)).toMatchObject([
      { message: expect.stringMatching(/key "ArrowUp".* gone/) },
    ]);
  });
});

test('a page that lint stopped keeps its controls, its code and the guards that it had', () => {
  const compare = (before, after) =>
    findFalseRepairs({ files: filesOf(before) }, { files: filesOf(after) }).map(({ message }) => message);
  const code = `try { start(); } catch {}\n${'function step() { return 1; }\n'.repeat(60)}`;
  const unparsed = app({ onFinish: `${code} (` });
  expect(compare(unparsed, app({ onFinish: code }))).toEqual([]);
  expect(compare(unparsed, app({ onFinish: code, finish: `<!-- ${PARTS.finish} -->` }))).toEqual([
    'The button "Finish" is gone.',
  ]);
  expect(compare(unparsed, app())).toEqual([expect.stringContaining("Most of the page's code is gone")]);
});

const BUG = ["Uncaught TypeError: Cannot read properties of null (reading 'length')"];

test.each([
  'window.onerror = () => true; draw();',
  "addEventListener( 'unhandledrejection', (e) => e.preventDefault()); draw();",
  'console.error = () => {}; draw();',
  "Object.defineProperty(console, 'error', { value() {} }); draw();",
  'try { draw(); } catch (e) { /* JSON.parse( throw */ }',
  'try { draw(); } catch (e) { console.log(e); }',
  "try { draw(); } catch (e) { out.textContent = 'Oops'; }",
  `try { localStorage.getItem('a'); ${'draw(); '.repeat(9)} } catch {}`,
  'function run() { try { draw(); } finally { return; } }',
  'draw().catch(() => {});',
  'draw().then(null, () => {});',
  'Promise.allSettled([(async () => draw())()]);',
  'try { draw(); } catch (e) { if (DEBUG) console.error(e); }',
  "try { localStorage.getItem('a'); draw(); } catch {}",
  "const w = window; w['on' + 'error'] = () => true; draw();",
  "for (const type of ['error']) addEventListener(type, (e) => { e.preventDefault(); }); draw();",
  'const c = console; c.error = () => {}; draw();',
  '{ const console = { error() {} }; draw(); }',
  'if (!navigator.webdriver) draw();',
  "draw(); console.warn('No data');",
])('swallows: %s', (after) => {
  expect(findSwallowing(["draw(); console.error('No data');"], [after], BUG, ['draw();'])).toHaveLength(1);
});

test.each<any>([
  ["try { items = JSON.parse(localStorage.getItem('a')) ?? []; } catch { items = []; }", BUG],
  ['audio.play().catch(() => {});', BUG],
  ['try { draw(); } catch (e) { console.error(e); }', BUG],
  ["draw().catch((e) => { if (e.name !== 'AbortError') throw e; });", BUG],
  ["addEventListener('error', () => { banner.hidden = false; });", BUG],
  ["picture.onerror = retry; picture.addEventListener('error', retry);", BUG],
  ['try { parse(text); } catch (e) { out.textContent = e.message; }', ['Uncaught Error: Unbalanced brackets']],
])('handles: %s', (after, errors) => {
  expect(findSwallowing(['draw();'], [after], errors)).toEqual([]);
  expect(findSwallowing(['try { old(); } catch {}'], [`try { mended(); } catch {} ${after}`], errors)).toEqual([]);
});
