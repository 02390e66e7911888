// Each page throws only where a thorough user would get to.
import { describe, expect, test } from 'vitest';
import { app, errorsOf, useGate } from '../support/gate.js';

const gate = useGate(undefined, {}, 'explorer');
const found = (content) => [content, 'reached is not defined'];

describe('finding controls', () => {
  gate.blocks('page-error', {
    'a row under a delegated handler': found(
      `<ul id=list><li>One<li>Two<li>Three</ul><script>$('list').onclick = (e) => { if (e.target.textContent === 'Three') reached() }</script>`,
    ),
    'a button in a closed shadow root in a frame': found({
      'index.html': app('<h1>Outer</h1><iframe src=inner.html></iframe>'),
      'inner.html': app(`<div id=host></div><script>
        const root = $('host').attachShadow({ mode: 'closed' });
        root.innerHTML = '<button>Inner</button>';
        root.firstChild.onclick = () => reached();</script>`),
    }),
    'another page of the app': found({
      'index.html': app('<a href=more.html target=_blank>More</a>'),
      'more.html': app('<button onclick="reached()">Go</button>'),
    }),
    'a screen behind a slow navigation that the page takes over':
      found(`<a href=next>Next</a><script>navigation.onnavigate = (e) => e.intercept({
      handler: () => new Promise((done) => setTimeout(done, 900)).then(() => { document.body.innerHTML = '<button onclick="reached()">Go</button>' }) })</script>`),
    'a screen that only going back leads to':
      found(`<button onclick="history.pushState(0, '', '#more'); this.hidden = true; $('b').hidden = false">More</button>
      <button id=b hidden onclick="history.back()">Back</button><script>onpopstate = () => reached()</script>`),
    'a control that only the desktop has': found(
      '<style>@media (max-width: 600px) { button { display: none } }</style><h1>Wide</h1><button onclick="reached()">Export</button>',
    ),
    'the end of a dialog that lies beside its backdrop': found(
      `<button onclick="$('d').hidden = false">Open</button><div id=d hidden><div style="position:fixed;inset:0;z-index:5;background:#0008"></div>
      <div style="position:fixed;inset:60px;z-index:5;overflow:auto;background:white"><p style="height:900px">Terms</p><button onclick="reached()">Agree</button></div></div>`,
    ),
    'a button of a row that the search before it hides': found(
      `<input aria-label=Search oninput="$('row').hidden ||= !!value"><p id=row>Oak <button onclick="if (innerWidth < 400) reached()">Add</button></p>`,
    ),
    'a control far down a box that scrolls': found(
      '<div style="height:90px;overflow:auto"><p style="height:900px">Terms</p><button onclick="reached()">Agree</button></div>',
    ),
  });
});

describe('acting', () => {
  gate.blocks('page-error', {
    'Korean text': found(
      `<input id=t placeholder=Title><button onclick="if (/[가-힣]/.test($('t').value)) reached()">Add</button>`,
    ),
    'a date, on a page that listens for keys': found(
      `<input id=d type=date aria-label=Day><button onclick="if ($('d').value) reached()">Add</button><script>onkeydown = () => {}</script>`,
    ),
    'an emptied field': found(
      `<input id=n type=number value=4><button onclick="if (!$('n').value) reached()">Add</button>`,
    ),
    'the last option of a list': found(
      `<select onchange="if (this.value === 'D') reached()"><option>A<option>B<option>C<option>D</select>`,
    ),
    'the sixth letter, on a page with nothing to click': found(
      `<p id=p>Guess</p><script>const seen = new Set(); onkeydown = (e) => { if (/^\\p{Ll}$/u.test(e.key) && seen.add(e.key).size === 6) reached() }</script>`,
    ),
    'a held key': found(`<h1>Charge</h1><script>let down = 0;
      onkeydown = (e) => { if (e.code === 'Space') down = performance.now() }; onkeyup = () => { down = 0 };
      (function frame() { if (down && performance.now() - down > 500) reached(); requestAnimationFrame(frame) })()</script>`),
    'a swipe to the left':
      found(`<canvas id=c width=300 height=300 style="background:#eee"></canvas><p>Swipe<script>let x;
      $('c').addEventListener('touchstart', (e) => { x = e.touches[0].clientX });
      $('c').addEventListener('touchend', (e) => { if (e.changedTouches[0].clientX < x - 50) reached() })</script>`),
    'the eighth tap on a canvas': found(
      `<p>Crack it</p><canvas id=c></canvas><script>let taps = 0; $('c').onclick = () => ++taps === 8 && reached()</script>`,
    ),
    'a button that uses up what is on a canvas':
      found(`<canvas></canvas>${['Red', 'Blue', 'Green'].map((ink) => `<button onclick="ink = '${ink}'">${ink}</button>`).join('')}
      <button onclick="if (!dots.pop()) reached()">Pop</button><script>let ink; const dots = Array(9).fill(1)</script>`),
    'a button that needs something on the canvas first':
      found(`<button onclick="if (dots > 3) reached()">Join</button><button onclick="dots = 0">Wipe</button><button onclick="ink = 1">Red</button>
      <canvas onclick="dots++"></canvas><script>let ink, dots = 0</script>`),
    'taps on a page that cancels a double tap':
      found(`<button onclick="if (++taps === 3 && innerWidth < 400) reached(); this.append('!')">Tap</button><script>let taps = 0, last = 0;
      document.addEventListener('touchend', (e) => { if (Date.now() - last <= 300) e.preventDefault(); last = Date.now() })</script>`),
    'a drop': found(`<p draggable=true>Card</p><div ondragover="event.preventDefault()" ondrop="reached()">Done</div>`),
    'a cancelled prompt': found(`<button onclick="if (prompt('Name?') === null) reached()">Rename</button>`),
    'scrolling to the end': found(`<p style="height:1500px">Feed</p><p id=end>End</p>
      <script>new IntersectionObserver(([one]) => one.isIntersecting && reached()).observe($('end'))</script>`),
    'the end of a transition': found(
      `<p id=p style="transition:opacity .4s" ontransitionend="reached()">Fade</p><button onclick="$('p').style.opacity = .5">Go</button>`,
    ),
    'the end of a 25 minute timer': found(
      `<p id=left>1500</p><button onclick="this.disabled = true; setInterval(() => { if (--$('left').textContent === 0) reached() }, 1000)">Start</button>`,
    ),
  });
});

describe('going deep', () => {
  gate.blocks('page-error', {
    'the result of a quiz of twelve questions': found(`<main id=m></main><script>
      const words = 'ant bee cat dog eel fox gnu hen ibis jay koi lynx'.split(' ');
      function ask(n) {
        if (n === words.length) return reached();
        $('m').innerHTML = '<h2>' + words[n] + '</h2>' + ['Small', 'Large', 'Both'].map((a) => '<button class=a>' + a + '</button>').join('') + '<button id=next hidden>Next</button>';
        for (const a of document.querySelectorAll('.a')) a.onclick = () => { $('next').hidden = false };
        $('next').onclick = () => ask(n + 1);
      }
      ask(0)</script>`),
    'the end of twenty sums, each chosen and then submitted':
      found(`<h2 id=h></h2><div id=options></div><button id=go>Submit</button><script>let n = 0;
      const ask = () => { $('h').textContent = 'Question ' + ++n; $('options').innerHTML = [1, 2, 3, 4].map((k) => '<label><input type=radio name=a>' + n * k + '</label>').join('') };
      $('go').onclick = () => { if (document.querySelector(':checked')) n === 20 ? reached() : ask() }; ask()</script>`),
    'the last step of a wizard that validates': found(`
      <form id=a><input type=email required aria-label=Email><input type=date required aria-label=Day><label><input type=checkbox required>Agree</label><button>Next</button></form>
      <form id=b hidden><input type=number min=18 max=99 required aria-label=Age><select required aria-label=Plan><option value="">Pick<option>Basic</select><button>Finish</button></form>
      <script>$('a').onsubmit = (e) => { e.preventDefault(); $('a').hidden = true; $('b').hidden = false }; $('b').onsubmit = (e) => { e.preventDefault(); reached() }</script>`),
    'a branch that was left behind, with no way back': found(`<main id=m></main><script>
      function room(path) {
        if (path === 'RLR') return reached();
        $('m').innerHTML = path.length === 3 ? 'The end' : ['L', 'R'].map((side) => '<button onclick="room(\\'' + path + side + '\\')">Door ' + path + side + '</button>').join('');
      }
      room('')</script>`),
  });

  test('a pass that ran out of budget says what it did not reach', async () => {
    const buttons = [...'ABCDEFGHIJKL'].map(
      (name) => `<button onclick="$('p').textContent = '${name}'">${name}</button>`,
    );
    const { verdict, coverage } = await gate.check(`<p id=p></p>${buttons.join('')}`, { settings: { maxActions: 8 } });
    expect(verdict).toBe('pass');
    expect(coverage).toMatchObject({ outOfBudget: true, controls: { found: 12 } });
    expect(coverage.notReached).toHaveLength(12 - coverage.controls.tried);
    expect(coverage.notReached.length).toBeGreaterThan(0);
  });

  test('a check that runs out of time gives a verdict on what it saw', async () => {
    const { url } = await gate.serve((request, response) => {
      const page = app(
        `<button onclick="this.append('!'); fetch(Math.random())">More</button><script>reached()</script>`,
      );
      if (request.url === '/') response.setHeader('content-type', 'text/html').end(page);
    });
    const result = await gate.checkTarget(url, { settings: { maxSeconds: 20 } });
    expect(result.coverage.outOfBudget).toBe(true);
    // Whether there was time to warn of the silent server depends on the machine.
    const findings = result.findings.filter(({ rule, severity }) => rule !== 'resource' || severity === 'error');
    expect(findings).toMatchObject([
      { rule: 'page-error', severity: 'error' },
      { rule: 'not-checked', message: expect.stringContaining('gate.maxSeconds') },
    ]);
  });

  test('a page of chance and clocks is explored the same way every time', async () => {
    const folder = gate.folder(
      `<p id=p></p><button onclick="$('p').textContent = Math.random() + ' ' + Date.now(); if (Math.random() < .15) throw Error($('p').textContent)">Roll</button>`,
    );
    const [first, second] = await Promise.all([gate.checkTarget(folder), gate.checkTarget(folder)]);
    expect(errorsOf(first)).toHaveLength(1);
    expect([second.findings, second.coverage]).toEqual([first.findings, first.coverage]);
  });
});

test('a few heavy steps do not keep the search from the last control in view', async () => {
  const names = ['Ant', 'Bee', 'Cat', 'Dog', 'Eel', 'Fox', 'Gnu'];
  const page = `${names.map((name) => `<button class=${name} onclick="work('${name}')">${name}</button>`).join('')}
    <button onclick="gone()">Clear</button><p id=p></p>
    <script>function work(name) { let sum = 0; for (let at = 0; at < 3e6; at++) sum += at % 3; $('p').textContent = name + sum }</script>`;
  const { findings } = await gate.check(page, { settings: { maxActions: 30, rules: { 'dead-control': 'off' } } });
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'page-error', severity: 'error' }));
});
