import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { errorsOf, useRecordedGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';

const gate = useRecordedGate('looks', 14);

const styled = (css, body) =>
  `<style>body { font: 16px/1.4 sans-serif } button { font: inherit } ${css}</style>${body}`;
const TABLET = '@media (min-width: 700px) and (max-width: 900px)';
const DARK = '@media (prefers-color-scheme: dark)';
const PROSE = 'The ferry leaves the north pier at seven, and calls at both islands before it turns for home.';
const PICTURE = (colour) =>
  `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 1'%3E%3Cpath d='M0 0h3v1H0' fill='${colour}'/%3E%3C/svg%3E`;

const row = (css) =>
  styled(css, '<p class=row><b class=name>Smoked paprika</b> <span class=stock>12 in stock</span></p>');
const COLLIDING = '.stock { position: absolute; left: 40px }';
const bar = (css = '') =>
  styled(
    `.bar { position: fixed; inset: auto 0 0; height: 70px; background: #ddd } ${css}`,
    `<p style="height:1200px">Timetable</p><p>Last ferry home</p><div class=bar>Harbour line</div>`,
  );
const card = (css) =>
  styled(`.card { width: 200px; background: #ddd; ${css} }`, `<div class=card><p>${PROSE}</p></div>`);
/** `body` shows after a click. */
const opened = (css, body) =>
  styled(
    css,
    `<button onclick="$('more').hidden = !$('more').hidden">Details</button><div id=more hidden>${body}</div>`,
  );
const themed = (css) =>
  styled(
    `.card { background: #fff } ${DARK} { body { color: #eee; background: #111 } ${css} }`,
    '<h1>Tides</h1><p class=card>High at noon</p>',
  );

describe('overlap', () => {
  gate.blocks('overlap', {
    'two texts in one place': [row(COLLIDING), 'and the text "12 in stock" (span.stock) are drawn over each other'],
    'the same on a tablet alone': [row(`${TABLET} { ${COLLIDING} }`), 'from 700 to 900 px'],
    'text that runs out of its column into the next': [
      styled(
        'div { display: grid; grid-template-columns: 60px 200px; white-space: nowrap }',
        '<div><p>Departure time</p><p>Seven sharp</p></div>',
      ),
      'drawn over each other',
    ],
    'a fixed bar over the end of the page': [bar(), 'div.bar hides the text "Last ferry home"'],
    'a fixed header over its top': [
      styled(
        'header { position: fixed; inset: 0 0 auto; height: 70px; background: #ddd }',
        '<header>Menu</header><p style="margin:40px 0 900px">Welcome aboard</p>',
      ),
      'however far one scrolls',
    ],
    'a bar over the end of a box that scrolls': [
      styled(
        'main { position: relative } section { height: 200px; overflow: auto } footer { position: absolute; inset: auto 0 0; height: 50px; background: #ddd }',
        '<main><section><p style="height:600px">Chat</p><p>See you at the pier</p></section><footer>Online</footer></main>',
      ),
      '"See you at the pier"',
    ],
    'a box that is pulled over a heading, after a click': [
      opened(
        '.box { position: relative; margin-top: -50px; height: 60px; background: #cde }',
        '<h2>Your ticket</h2><div class=box></div>',
      ),
      'hides the text "Your ticket"',
    ],
    'lines that are piled up': [card('line-height: 5px'), 'The lines of the text'],
    'a label over what its field holds': [
      styled(
        'label { position: absolute; padding: 3px }',
        '<label for=n>Passenger</label><input id=n value="Mirjam Tamm" readonly style="font:inherit">',
      ),
      'Mirjam Tamm',
    ],
  });
  gate.saysNothing('overlap', {
    'a bar with room below the last line': bar('body { padding-bottom: 80px }'),
    'boxes that collide where no ink does': row(`${COLLIDING} .stock { color: transparent }`),
    'a badge, a shadow made of a copy, and a caption on a picture': styled(
      'p { position: relative; width: 300px } i, b, span { position: absolute } i { left: 34px; top: -8px; background: #c00; color: #fff } b { left: 1px; top: 1px } span { left: 9px; top: 9px; color: #fff }',
      `<p>Inbox<i>3</i></p><p><strong>Big sale</strong><b>Big sale</b></p><p><img width=300 src="${PICTURE('navy')}"><span>The pier at dusk</span></p>`,
    ),
    'an open menu with no role':
      opened('#more { position: absolute; background: #fff; width: 200px }', '<p>Rename</p><p>Move</p>') +
      `<p>${PROSE}</p>`,
    'a banner that can be closed': styled(
      'aside { position: fixed; inset: 0 0 auto; background: #ddd; height: 60px }',
      `<p>${PROSE}</p><aside>We keep no cookies <button onclick="parentNode.remove()">Fine</button></aside>`,
    ),
    'a drawer that slides over its own button': styled(
      '#d { position: fixed; inset: 0 auto 0 0; width: 200px; background: #ddd; translate: -100% } #d.open { translate: none }',
      `<button onclick="$('d').className = 'open'">Show the rules</button><div id=d><p style="margin-top:90px">Hit the ball</p></div>`,
    ),
    'a drawer that is open at first, with its button far away': styled(
      'aside { position: fixed; inset: 40px auto 0 0; width: 200px; background: #ddd } .shut { translate: -100% }',
      `<button onclick="$('d').classList.toggle('shut')">Menu</button><main><div><div><div><aside id=d><b>Pages</b></aside><p>${PROSE}</p></div></div></div></main>`,
    ),
    'a dialog beside its backdrop': styled(
      '.dim { position: fixed; inset: 0; background: #0006 } .ask { position: fixed; inset: 0 20px auto; height: 90px; background: #fff }',
      `<p>${PROSE}</p><div class=dim></div><div class=ask>Loading the timetable</div>`,
    ),
    'a sticky header and a sticky column': styled(
      'h1 { position: sticky; top: 0; background: #fff } div { overflow: auto } td { min-width: 200px } th { position: sticky; left: 0; background: #fff }',
      `<h1>Fares</h1><div><table><tr><th>Adult<td>Single<td>Return<td>Season</table></div>${`<p>${PROSE}</p>`.repeat(20)}`,
    ),
    'a line of code that scrolls under its Copy button': styled(
      'div { position: relative } pre { overflow: auto } button { position: absolute; top: 0; right: 0 }',
      `<div><button onclick="textContent = 'Done'">Copy</button><pre>${PROSE.repeat(3)}</pre></div>`,
    ),
    'text on its way in': row(
      '.stock { position: absolute; left: 200px; animation: in 3s } @keyframes in { from { left: 20px } }',
    ),
    'the back of a card': styled(
      'p { position: absolute; width: 200px; height: 90px; background: #ddd; backface-visibility: hidden } p + p { transform: rotateY(180deg) }',
      '<p>Capital of Peru</p><p>Lima is the answer</p>',
    ),
  });
  gate.warns('overlap', {
    'a sliver of widths': [
      row(`@media (min-width: 520px) and (max-width: 540px) { ${COLLIDING} }`),
      'from 520 to 540 px. Only a warning, as no common device',
    ],
    'labels that a script has placed': [
      row('') + `<script>document.querySelector('.stock').style = 'position:absolute;left:40px'</script>`,
      'a script chose its place',
    ],
  });
});

const carousel = (move) =>
  styled(
    '#view { width: 280px; overflow: hidden; display: flex } p { flex: none; width: 200px; white-space: nowrap }',
    `<section><div id=view><p>Monday sailings</p><p>Tuesday sailings and fares</p><p>Wednesday</p></div><button onclick="${move}">Onward</button></section>`,
  );

describe('clipped', () => {
  gate.blocks('clipped', {
    'a card that is too low': [card('height: 50px; overflow: hidden'), 'is cut off by the element div.card'],
    'a line that is too long': [card('white-space: nowrap; overflow: hidden'), 'It shows at every width'],
    'text that sticks out below': [card('height: 50px'), 'sticks out of the element div.card'],
    'a button that is pushed out of its box': [
      styled(
        'div { height: 40px; overflow: hidden }',
        `<div><p style="margin:0 0 30px">Ready?</p><button onclick="this.append('!')">Book now</button></div>`,
      ),
      '"Book now"',
    ],
    'a panel that opens too little': [
      styled(
        'div { max-height: 0; overflow: hidden; width: 200px; transition: max-height .3s } .open { max-height: 52px }',
        `<button onclick="$('d').classList.toggle('open')">Details</button><div id=d>${PROSE}</div>`,
      ),
      'no scrolling shows it',
    ],
    'a menu that its card cuts short': [
      opened(
        'body { position: relative; height: 110px; overflow: clip } html { overflow: auto } #more { position: absolute; top: 30px } p { height: 60px; margin: 20px 0 }',
        '<p>Rename</p><p>Move away</p>',
      ),
      '"Move away"',
    ],
    'a line of which only a blank sliver is left': [
      styled(
        'div { height: 45px; overflow: hidden } p { margin: 0 0 16px }',
        '<div><p>First row</p><p>some more</p></div>',
      ),
      '"some more"',
    ],
    'a row that the screen cuts': [
      styled('body { overflow-x: hidden } p { white-space: nowrap }', `<p>${PROSE}</p>`),
      'the edge of the screen',
    ],
    'a carousel whose button moves nothing': [carousel(`this.append('!')`), '"Tuesday sailings and fares"'],
  });
  gate.saysNothing('clipped', {
    'an ellipsis and a line clamp':
      card('white-space: nowrap } .card p { overflow: hidden; text-overflow: ellipsis') +
      `<p style="width:200px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${PROSE}</p>`,
    'a box that scrolls': card('height: 50px; overflow: auto'),
    'a carousel': carousel(`$('view').scrollLeft += 200`),
    'a text that can be unfolded':
      card('height: 50px; overflow: hidden') +
      `<button onclick="previousSibling.style.height = previousSibling.style.height ? '' : 'auto'">Lisää</button>`,
    'a closed panel, a drawer and text for screen readers': styled(
      '.panel { max-height: 0; overflow: hidden } .drawer { position: fixed; right: 0; width: 200px; translate: 100% } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden } .skip { position: absolute; left: -999px }',
      `<h1>Help</h1><div class=panel>${PROSE}</div><div class=drawer>Settings</div><span class=sr>Opens a new tab</span><span class=skip>Skip this</span>`,
    ),
    'what a start screen covers': styled(
      'body { overflow: hidden } p { white-space: nowrap } b { margin-left: 1500px } div { position: absolute; inset: 0; background: #ddd }',
      '<p>Score <b>Time</b></p><div>Press any key</div>',
    ),
    'a ticker': card(
      'white-space: nowrap; overflow: hidden } .card p { position: relative; animation: run 20s linear infinite } @keyframes run { from { left: 0 } to { left: -600px }',
    ),
  });
});

describe('unreadable', () => {
  gate.blocks('unreadable', {
    'a card that stays white in the dark': [themed(''), 'In the dark colour scheme, the text "High at noon"'],
    'the same where a script reads the scheme once': [
      styled(
        '.dark { color: #eee; background: #111 } p { background: #fff }',
        `<p>High at noon</p><script>document.body.classList.toggle('dark', matchMedia('(prefers-color-scheme: dark)').matches)</script>`,
      ),
      'In the dark colour scheme',
    ],
    'an empty field': [styled('input { color: #fff }', '<input aria-label=Name readonly>'), 'Text in the field "Name"'],
    'a theme that a button switches to': [
      styled(
        '[data-theme=night] { background: #222 } p { color: #333 }',
        `<p>High at noon</p><button onclick="document.body.toggleAttribute('data-theme') && (document.body.dataset.theme = 'night')">Theme</button>`,
      ),
      'the contrast is 1.3:1',
    ],
    'letters that wait for a gradient': [
      styled('h1 { -webkit-text-fill-color: transparent }', '<h1>Tides</h1><p>Today</p>'),
      '"Tides"',
    ],
    'the chosen tab, although another tab makes it readable': [
      styled(
        'button { border: 0; color: #00c; background: none } .on { background: #00c }',
        `<nav onclick="for (const tab of children) tab.classList.toggle('on', tab === event.target)"><button class=on>Length</button><button>Weight</button></nav>`,
      ),
      '"Length"',
    ],
    'white on a pale picture': [
      styled(`p { color: #fff; background: url("${PICTURE('ivory')}") 0 0 / cover }`, '<p>High at noon</p>'),
      '"High at noon"',
    ],
    'a colour that only a box beside it has': [
      styled(
        'div { position: absolute; inset: 0 0 auto; height: 90px; background: oklch(20% 0 0); z-index: -1 }',
        '<div></div><p>High at noon</p>',
      ),
      '"High at noon"',
    ],
  });
  gate.saysNothing('unreadable', {
    'a whole dark theme': themed('.card { background: #222 }'),
    'white on a dark picture, on a gradient, and with an outline': styled(
      `p { color: #fff } .a { background: url("${PICTURE('navy')}") 0 0 / cover } .b { background: linear-gradient(90deg, #003, #006 80%, #fff) } .c { text-shadow: 1px 1px #000, -1px -1px #000 }`,
      '<p class=a>Picture</p><p class=b>Gradient</p><p class=c>Outline</p>',
    ),
    'a gradient in the letters': styled(
      'h1 { background: linear-gradient(90deg, #c00, #00c); background-clip: text; color: transparent }',
      '<h1>Tides</h1>',
    ),
    'a disabled button and a watermark': styled(
      'button { color: #eee; background: #fff } div { position: absolute; font-size: 90px; color: #f4f4f4 }',
      '<p>Invoice <button disabled>Pay</button></p><div>DRAFT</div>',
    ),
    'spoilers in a sentence and on a card': styled(
      'span, div { color: #000; background: #000 } .seen { color: #fff }',
      `<p>The thief is <span>the purser</span>.</p><div onclick="classList.toggle('seen')">Lima</div>`,
    ),
  });
  gate.warns('unreadable', {
    'a sample in the colours that were entered': [
      `<input type=color aria-label=Ink value=#000000 oninput="$('p').style.color = value; $('p').className = 'inked'">
       <p id=p style="background: #3366cc; color: #fff">High at noon</p>`,
      'the colour that was entered',
    ],
    'merely low contrast': [styled('p { color: #bbb }', '<p>High at noon</p>'), 'it can still be made out'],
    'red on green of one lightness': [
      styled('p { color: red; background: green }', '<p>High at noon</p>'),
      'it can still be made out',
    ],
    'a card that is dimmed': [
      styled('div { opacity: .15 }', '<p>Awards</p><div><p>Ten crossings</p></div>'),
      'dimmed on purpose',
    ],
  });
});

describe('overflow', () => {
  const wide = (query) => styled(`${query} { p { width: 950px } }`, '<p>Timetable</p>');
  gate.blocks('overflow', {
    'what is too wide, not what is put away on the left': [
      styled(
        'input { position: absolute; left: -9999px } #map { width: 500px }',
        '<input aria-label=Keys><p id=map>Map</p>',
      ),
      'because of #map',
    ],
    'a tablet alone': [
      wide(TABLET),
      'on a tablet (768x1024): it is 958 px wide in 768 px, because of p. It shows at widths from 700 to 900 px.',
    ],
    'breakpoints in range syntax and in em': [wide('@media (50em < width < 830px)'), 'from 801 to 829 px'],
    'a phone, up to where it fits': [
      styled('body { margin: 0 } p { width: 500px }', '<p>Timetable</p>'),
      'from 320 to 498 px',
    ],
  });
  gate.warns('overflow', {
    'a sliver': [wide('@media (min-width: 500px) and (max-width: 520px)'), 'from 500 to 520 px'],
  });
  gate.saysNothing('overflow', {
    'a page that a script lays out once, at whatever width': styled(
      '',
      `<p id=p>Timetable</p><script>$('p').style.width = innerWidth - 40 + 'px'</script>`,
    ),
  });
});

test('the page hears nothing of the sweep, and is left as it was', async () => {
  const { findings, coverage } = await gate.check(
    styled(
      'div { height: 60px; overflow: auto } @media (min-width: 700px) { input { display: none } div { height: 900px } }',
      `<div id=d><p style="height:300px">Log</p></div><input id=i aria-label=Note readonly><p id=p>Ready</p><script>
        const width = innerWidth, heard = () => { if (innerWidth !== width && window.isOpen) throw new Error('heard') };
        isOpen = width < 400; onpagehide = onbeforeunload = () => (isOpen = false);
        const check = () => { if (isOpen && ($('d').scrollTop !== 100 || document.activeElement !== $('i'))) throw new Error('moved') };
        $('d').scrollTop = 100; $('i').focus(); setTimeout(check, 900);
        addEventListener('resize', () => innerWidth !== 1280 && heard());
        matchMedia('(min-width: 500px)').onchange = () => innerWidth !== 1280 && heard();
        new ResizeObserver(() => innerWidth !== 1280 && heard()).observe($('p'))</script>`,
    ),
  );
  expect(findings.filter(({ rule }) => rule === 'page-error')).toEqual([]);
  expect(coverage.screens).toEqual({ found: 1, swept: 1 });
});

test('a finding has its widths, its steps and a picture with the place framed', async () => {
  const evidenceDir = gate.folder({});
  const page = opened(`#more { margin-top: 1500px } ${TABLET} { ${COLLIDING} }`, row(''));
  const [finding, ...others] = errorsOf(await gate.check(page, { evidenceDir }));
  expect(others).toEqual([]);
  expect(finding).toMatchObject({
    rule: 'overlap',
    widths: [700, 900],
    steps: ['Open the page on a tablet (768x1024)', 'Click the button "Details"'],
  });
  const { width, data } = PNG.sync.read(readFileSync(finding.screenshot));
  const pixels = Array.from({ length: data.length / 4 }, (_, at) => ({
    x: at % width,
    y: Math.floor(at / width),
    rgb: data.subarray(at * 4, at * 4 + 3).join(),
  }));
  const frame = pixels.filter(({ rgb }) => rgb === '255,0,64');
  const [first, last] = [frame[0], frame.at(-1)];
  const inside = pixels.filter(({ x, y }) => x > first.x && x < last.x && y > first.y && y < last.y);
  expect(width).toBe(768);
  expect(inside.length).toBeLessThan(10_000);
  expect(inside.filter(({ rgb }) => rgb === '0,0,0').length).toBeGreaterThan(50);
});

test('either of the two elements can be ignored', async () => {
  const settings = { ignore: [{ rule: 'overlap', selector: '.bar' }] };
  expect(errorsOf(await gate.check(bar(), { settings }))).toEqual([]);
});

/** Each page with its fault, and mended. */
const MENDED = {
  collision: [row(`${TABLET} { ${COLLIDING} }`), row('')],
  bar: [bar(), bar('body { padding-bottom: 80px }')],
  cut: [card('height: 50px; overflow: hidden'), card('')],
  dark: [themed(''), themed('.card { background: #222 }')],
};
const checks = Object.fromEntries(Object.entries(MENDED).map(([name, [faulty]]) => [name, gate.checkOf(faulty)]));

test('each finding has a test that fails until it is mended', { timeout: 200_000 }, async () => {
  const cases = {};
  for (const [name, [faulty, mended]] of Object.entries(MENDED)) {
    const [{ spec }] = (await checks[name]()).evidence;
    cases[name] = { spec, faulty: gate.folder(faulty), mended: gate.folder(mended) };
  }
  expect(await misjudged(gate.folder({ 'package.json': '{}' }), cases)).toEqual([]);
});
