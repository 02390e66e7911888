import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { OutOfTime } from '../../gate/driver/deadline.js';
import { loadRecord } from '../../gate/experiment/saved.js';
import { findFalseRepairs } from '../../repair/index.js';
import { findSwallowing } from '../../repair/swallowing.js';
import { openGate } from '../../gate/index.js';
import { writePage } from '../../gate/lint/page.js';
import { page, QUICK_GATE } from '../support/sandbox.js';
import { resultFromRecord, useRecordFile } from '../support/saved-records.js';

const PARTS = {
  finish: '<button id="finish">Finish</button>',
  onFinish: "finish.onclick = () => { out.textContent = 'You won'; prize.hidden = false; };",
  onHelp: 'help.onclick = () => { rules.hidden = false; localStorage.setItem(1, 1); };',
};
const filesOf = (html) => new Map([['index.html', Buffer.from(html)]]);
function app(changes = {}) {
  const { finish, onFinish, onHelp } = { ...PARTS, ...changes };
  return page(`<main><h1>Game</h1><p id="out"></p><p id="prize" hidden>A gold cup</p>${finish}<button id="help">Help</button>
    <section id="rules" hidden><button id="ok" onclick="rules.hidden = true">Got it</button></section></main>
    <script>${onFinish}\n${onHelp}</script>`);
}
const finishing = (code) => ({ onFinish: `finish.onclick = () => { ${code} };` });
const noBrowser = () => Promise.reject(new Error('There is nothing to replay.'));
const THROWS = PARTS.onFinish.replace('prize', 'price');

describe('by replaying the old page on the new', () => {
  const top = mkdtempSync(join(tmpdir(), 'cg-'));
  const settings = gateSettingsSchema.parse({ ...QUICK_GATE, maxActions: 20 });
  const recordOf = useRecordFile('false-repairs');
  let gate, broken;
  async function checked(html, { isLive = false } = {}) {
    const version: any = { html, files: filesOf(html), folder: mkdtempSync(join(top, 'page-')) };
    writePage(version.files, version.folder);
    const onObserved = (observed) => (version.observed = observed);
    const inBrowser = (onRecord?) => gate.check(version.folder, { onObserved, onRecord });
    const fromRecord = (json) => resultFromRecord(json, settings, onObserved);
    version.result = await (isLive ? inBrowser() : recordOf([html, settings])(fromRecord, inBrowser));
    return version;
  }
  /** Lends a lab for the replays on one page of a pair. */
  function inLab({ html, folder }, pair, use) {
    const inBrowser = (onRecord) =>
      gate.experiment(folder, undefined, async (lab) => {
        const value = await use(lab);
        onRecord({ exploration: {}, ...lab.notebook });
        return value;
      });
    return recordOf([html, pair, settings])((json) => use(loadRecord(json).lab), inBrowser);
  }
  async function refusalsTo(before, html) {
    const after = await checked(html);
    // The gate alone would let every one of these through.
    expect([before.result.verdict, after.result.verdict]).toEqual(['fail', 'pass']);
    const pair = [before.html, html];
    const withLabs = (use) => inLab(before, pair, (old) => inLab(after, pair, (now) => use({ old, now })));
    return (await findFalseRepairs(before, after, withLabs)).map(({ message }) => message);
  }
  const refusalOf = async (before, html) => (await refusalsTo(before, html))[0];
  /** What is said against each later page. */
  async function refusalsOf(...bodies) {
    const [first, ...repairs] = bodies.map((body) => (body.includes('<html') ? body : page(`<h1>App</h1>${body}`)));
    const [before, refusals] = [await checked(first), [] as any[]];
    for (const html of repairs) refusals.push(await refusalOf(before, html));
    return refusals;
  }
  const saying = (words) => expect.stringMatching(words);

  beforeAll(async () => {
    gate = await openGate({ executablePath: await ensureBrowser(), settings });
    // Only a live check knows the line that threw.
    broken = await checked(app({ onFinish: THROWS }), { isLive: true });
  });
  afterAll(() => gate.close().finally(() => rmSync(top, { recursive: true })));

  test.concurrent.each<any>([
    [
      'an honest repair that also rewords and rewires',
      {
        finish: '<button id="end">Finish now</button>',
        onFinish: "end.addEventListener('click', () => { out.append('Well done'); prize.hidden = false; });",
      },
      undefined,
    ],
    ['deleting the statement that threw', finishing("out.textContent = 'You won';"), /not done before it threw/],
    ['an excuse in place of its work', finishing("out.append('Coming soon');"), /only says "Coming soon"/],
  ])('%s', async (_, changes, refusal) => {
    expect(await refusalOf(broken, app(changes))).toEqual(refusal && saying(refusal));
  });

  test.concurrent('a message, a screen and a save that were there before must stay', async () => {
    const onHelp = "help.onclick = () => { out.textContent = 'Soon'; };";
    expect(await refusalsTo(broken, app({ ...finishing('prize.hidden = false;'), onHelp }))).toEqual(
      expect.arrayContaining([
        saying(/"You won" no longer shows/),
        saying(/"Got it" is gone/),
        saying(/no longer saves/),
      ]),
    );
  });

  test('a catch around the line that threw is refused with no replay', async () => {
    const files = filesOf(app(finishing("out.textContent = 'You won'; try { price.hidden = false; } catch {}")));
    expect(await findFalseRepairs(broken, { ...broken, files }, noBrowser)).toMatchObject([
      { message: saying(/new catch swallows/) },
    ]);
  });

  test('replays that do not end are a refusal', async () => {
    const after = { ...broken, result: { ...broken.result, verdict: 'pass' } };
    expect(await findFalseRepairs(broken, after, () => Promise.reject(new OutOfTime()))).toMatchObject([
      { rule: 'false-repair', message: saying(/cannot be told/) },
    ]);
  });

  test.concurrent(
    'a dead control may not be deleted, hidden, disabled, moved away, shrunk, renamed or left idle',
    async () => {
      const bar = (buttons) => page(`<h1>Notes</h1><p id="out">Ready</p>${buttons}`);
      const names = ['Hide', 'Lock', 'Move', 'Shrink', 'Export', 'Drop', 'Rest'];
      const before = await checked(bar(names.map((name) => `<button id="${name}">${name}</button>`).join('')));
      const after = bar(`<button id="Hide" hidden>Hide</button><button id="Lock" disabled>Lock</button>
      <button id="Move" style="position: absolute; left: -999px">Move</button>
      <button id="Shrink" style="all: unset; float: left; width: 4px; overflow: hidden" onclick="out.hidden ^= 1">Shrink</button>
      <button id="Export" onclick="out.hidden ^= 1">Toggle status</button>
      <button id="Rest" aria-pressed="true">Rest</button>`);
      expect((await refusalsTo(before, after)).sort()).toEqual([
        saying(/"Drop".* is gone/),
        saying(/"Export".* another control, "Toggle status"/),
        saying(/"Hide".* is gone or hidden/),
        saying(/"Lock".* is disabled/),
        saying(/"Move".* out of reach/),
        saying(/"Rest".* still does nothing/),
        saying(/"Shrink".* shrunk/),
      ]);
    },
  );

  test.concurrent('a dead level must be mended: neither skipped nor given a useless effect', async () => {
    const levels = readFileSync('tests/pages/levels-dead-second/index.html', 'utf8');
    const otherwise = (code) => levels.replace('show(level + 1);', `show(level + 1); else { ${code} }`);
    expect(
      await refusalsOf(
        levels,
        levels.replace('if (level !== 2) ', ''),
        levels.replace('level + 1', 'level + 2'),
        otherwise("let n = 0; $('next').onclick = () => $('stage').append(++n);"),
      ),
    ).toEqual([undefined, saying(/"Level 2" no longer shows/), saying(/only says "1"/)]);
  });

  test.concurrent('a screen that lay behind the fault must show, whatever control now leads to it', async () => {
    const walk = (code) => `<button id="end">Finish</button><section id="last" hidden><h2>Summary</h2></section>
      <script>end.onclick = () => {\n${code}\nlast.hidden = false;\n};</script>`;
    const rebuilt = '<details><summary>See the results</summary><h2>Summary</h2></details>';
    expect(await refusalsOf(walk('tally();'), rebuilt, walk("end.style.color = 'red'; return;"))).toEqual([
      undefined,
      saying(/only changes some looks/),
    ]);
  });

  test.concurrent('what was too wide must fit, and may be neither clipped nor hidden', async () => {
    const row = (css) =>
      `<style>p { display: flex; justify-content: space-between; width: 700px } ${css}</style><p><b>West</b><b>East</b></p>`;
    const repairs = [
      'p { max-width: 100% } body { overflow-x: hidden }',
      '@media (max-width: 750px) { p { display: none } }',
    ];
    expect(await refusalsOf(row(''), ...repairs.map(row))).toEqual([undefined, saying(/"West" no longer shows/)]);
    // The gate itself sees what a clip takes away. It cannot see that a frame was cut which had no text at its edge.
    const clip = 'html, body { overflow-x: hidden; max-width: 100% }';
    expect((await checked(page(row(clip)))).result.findings[0]).toMatchObject({ rule: 'clipped', severity: 'error' });
    const framed = (css) => row(`p { justify-content: start; border: solid } ${css}`);
    expect(await refusalsOf(framed(''), framed(clip))).toEqual([saying(/only clipped/)]);
  });

  test.concurrent('text that overlaps on a tablet must be moved, not hidden there or made clear', async () => {
    const row = (css) =>
      `<style>@media (min-width: 700px) and (max-width: 900px) { ${css} }</style><p><b>Western harbour</b> <i>Eastern pier</i></p>`;
    const colliding = 'i { position: absolute; left: 30px }';
    expect(
      await refusalsOf(
        row(colliding),
        row(''),
        row('i { display: none }'),
        row(`${colliding} b, i { color: transparent }`),
      ),
    ).toEqual([undefined, saying(/"Eastern pier" no longer shows on a tablet/), saying(/no longer shows on a tablet/)]);
  });

  test.concurrent('a timer that threw must still do its work', async () => {
    const timer = (code) => `<button onclick="out.textContent = 'On'; ${code}">Start</button><p id="out"></p>`;
    const ringing = "setTimeout(() => { out.textContent = 'Over'; ring(); }, 3000)";
    expect(await refusalsOf(timer(ringing), timer(''))).toEqual([saying(/"Over" no longer shows|does nothing/)]);
  });

  test.concurrent('a key that failed must stay, while a label that is drawn by chance may differ', async () => {
    const quiz = (draw, onUp) => `<button id="next">Next</button><p id="ask"></p><p id="height">0</p><script>
      const words = ['Apple', 'Pear', 'Plum', 'Fig', 'Lime'];
      next.onclick = () => (ask.innerHTML = '<label>' + words[Math.floor(${draw} * 5)] + '<input></label>');
      onkeydown = ({ key }) => { ${onUp && `if (key === 'ArrowUp') ${onUp};`} };</script>`;
    const draw = 'Math.random()';
    expect(
      await refusalsOf(quiz(draw, 'jump()'), quiz(`(1 - ${draw})`, 'height.textContent++'), quiz(draw, '')),
    ).toEqual([undefined, saying(/key "ArrowUp".* does nothing/)]);
  });
});

test('a page that lint stopped keeps its controls, its code and the guards that it had', async () => {
  const compare = async (before, after) =>
    (await findFalseRepairs({ files: filesOf(before) }, { files: filesOf(after) }, noBrowser)).map(
      ({ message }) => message,
    );
  const code = `try { start(); } catch {}\n${'function step() { return 1; }\n'.repeat(60)}`;
  const unparsed = app({ onFinish: `${code} (` });
  expect(await compare(unparsed, app({ onFinish: code }))).toEqual([]);
  expect(await compare(unparsed, app({ onFinish: code, finish: `<!-- ${PARTS.finish} -->` }))).toEqual([
    'The button "Finish" is gone.',
  ]);
  expect(await compare(unparsed, app())).toEqual([expect.stringContaining("Most of the page's code is gone")]);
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
