import { describe, expect, test } from 'vitest';
import { gateSettingsSchema, RULE_NAMES } from '../../config/gate-settings.js';
import { saveRecord } from '../../gate/experiment/saved.js';
import { app, errorsOf, useRecordedGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';
import { judgeRecord } from '../support/saved-records.js';

const gate = useRecordedGate('other-users');

/** A list to which Enter adds. */
const list = ({ field = '<input id=t aria-label=Item>', event = 'keydown', guard = 'false', empty = '' } = {}) => `
  ${field}<ul id=u></ul><script>
    $('t').addEventListener('${event}', (event) => {
      if (event.key !== 'Enter' || ${guard}) return;
      event.preventDefault();
      if (!$('t').value.trim()) return void (${empty || 0});
      $('u').append(Object.assign(document.createElement('li'), { textContent: $('t').value }));
      $('t').value = '';
    })</script>`;

/** A stopwatch whose buttons are named in Finnish, which the gate does not know. */
const watch = ({ start = '', loop = 'id = setInterval(tick, 1000)', stop = 'clearInterval(id)', more = '' } = {}) => `
  <p id=n>0</p><button id=go>Käynnistä</button><button id=halt>Pysäytä</button><p id=s>–</p><script>
    let id, ids = [], tick = () => $('n').textContent++;
    $('go').onclick = () => { ${start}; ${loop}; $('s').textContent = ids.length || 'Käy' };
    $('halt').onclick = () => { ${stop}; $('s').textContent = ids.length || 'Seis' }; ${more}</script>`;

const POST = `fetch('api/orders', { method: 'POST', body: $('t').value })`;

/** A form that waits for `send`, and then lists what it sent. */
const order = ({ send = POST, lock = '', done = `$('u').append(text + ' '); $('t').value = ''` } = {}) => `
  <form id=f><input id=t aria-label=Name required><button id=b>Tilaa</button></form><p id=u></p><script>
    $('f').onsubmit = async (event) => {
      event.preventDefault();
      const text = $('t').value;
      ${lock}; await ${send}; $('b').disabled = false; ${done};
    }</script>`;

describe('repeated-action', () => {
  gate.blocks('repeated-action', {
    'an Enter that adds the last syllable too': [list(), 'the second time brings up "귤"'],
    'a chat that sends by Enter': [list({ field: '<textarea id=t aria-label=Message></textarea>' }), 'acts twice'],
    'a key that is let go twice': [list({ event: 'keyup', empty: `alert('Write something')` }), '"Write something"'],
    'an Enter that posts twice': [
      `<input id=t aria-label=Message onkeydown="event.key === 'Enter' && ${POST}">`,
      'sends POST /api/orders twice',
    ],
    'a second interval': [watch(), '"Käynnistä" starts a second timer, which the button "Pysäytä" no longer stops'],
    'a second chain of timeouts': [
      watch({ loop: 'const next = () => { id = setTimeout(() => (tick(), next()), 1000) }; next()' }),
      'a second timer',
    ],
    'a second interval beside the time of day': [
      `<p id=c></p>${watch({ more: `setInterval(() => { $('c').textContent = new Date().toLocaleTimeString() }, 1000)` })}`,
      'a second timer',
    ],
    'a submit that posts twice': [order(), 'sends POST /api/orders twice'],
    'the same by XMLHttpRequest': [
      order({
        send: `new Promise((onloadend) => { const x = Object.assign(new XMLHttpRequest(), { onloadend }); x.open('POST', 'api/orders'); x.send(text) })`,
      }),
      'sends POST /api/orders twice',
    ],
    'a payment with no form': [
      `<button onclick="fetch('api/pay', { method: 'POST' }).then(() => this.remove())">Pay</button><p>Total 12</p>`,
      'sends POST /api/pay twice',
    ],
    'a submit that waits on a timer': [order({ send: 'new Promise((done) => setTimeout(done, 800))' }), 'adds "'],
  });
  gate.warns('repeated-action', {
    'a syllable that is left in the field': [list({ guard: `$('t').value.length < 2` }), 'leaves "귤" in the field'],
    'a search that is posted twice': [
      order({ done: `$('u').textContent = 'Failed for ' + text` })
        .replace('await fetch', 'const { ok } = await fetch')
        .replace(`'Failed for '`, `(ok ? 'Results for ' : 'Failed for ')`),
      'may only ask for something',
    ],
  });
  gate.passes({
    'a boot sequence that ends by itself': `<button onclick="boot()">Boot</button><button onclick="$('log').append('Idle. ')">Halt</button><p id=log></p>
      <script>let end = 0; async function boot() { const lines = (end += 5); for (let i = 0; i < lines; i++) { await new Promise((go) => setTimeout(go, 500 + lines * 20)); $('log').append('Step. ') } }</script>`,
    'an Enter that waits for the syllable': list({ guard: 'event.isComposing' }),
    'an Enter that is known by its key code': list({ guard: 'event.keyCode !== 13' }),
    'an Enter that is heard by keypress': list({ event: 'keypress' }),
    'a form that submits by itself': `${order({ send: 0 })}<script>onkeydown = (event) => event.key === 'Escape' && $('f').reset()</script>`,
    'a Start that clears its timer first': watch({ start: 'clearInterval(id)' }),
    'timers that are stopped one by one': watch({
      loop: 'ids.push(setInterval(tick, 1000))',
      stop: 'clearInterval(ids.pop())',
    }),
    'timers that are stopped together': watch({
      loop: 'ids.push(setInterval(tick, 1000))',
      stop: 'ids.splice(0).forEach(clearInterval)',
    }),
    'a submit that is disabled meanwhile': order({
      send: `${POST}.then((answer) => answer.ok || (text = 'Failed'))`,
      lock: `$('b').disabled = true`,
    }).replace('const text', 'let text'),
    'a submit that is disabled a task later': order({
      send: `${POST}.then((answer) => answer.ok || (text = 'Failed'))`,
      lock: `setTimeout(() => { $('b').disabled = text === $('t').value }); await new Promise((done) => setTimeout(done, 5))`,
    }).replace('const text', 'let text'),
    'a payment that the server can tell from its repeat': `<button onclick="fetch('api/pay', { method: 'POST', headers: { 'Idempotency-Key': 7 } }).then(() => this.remove())">Pay</button><p>Total 12</p>`,
    'a counter on a server': `<button onclick="fetch('api/claps', { method: 'POST' }); $('n').textContent++">Clap</button><p id=n>0</p>`,
  });
});

/** Lists a typed day, as `show` writes it. */
const diary = (
  show,
) => `<form id=f><input id=d type=date aria-label=Day required><button>Add</button></form><ul id=u></ul><script>
  $('f').onsubmit = () => { const day = $('d').value; $('u').innerHTML += '<li>' + ${show}; $('f').reset(); return false }</script>`;
const fixed = (show) => `<h1>Concerts</h1><div id=u></div><script>$('u').innerHTML = ${show}</script>`;

describe('wrong-date', () => {
  gate.blocks('wrong-date', {
    'a typed day that is read in UTC': [diary('new Date(day).toLocaleDateString()'), 'In Los Angeles, the typed day'],
    'a typed day that is written in UTC': [
      diary(`new Date(day + 'T00:00').toISOString().slice(0, 10)`),
      'In Seoul, the typed day',
    ],
    'a fixed day, in Korean': [
      fixed(`new Date('2025-08-01').toLocaleDateString('ko', { dateStyle: 'long' })`),
      'the day 2025-08-01 shows as 2025-07-31: "2025년 7월 31일", where Seoul has "2025년 8월 1일"',
    ],
    'a run of fixed days, in French': [
      fixed(
        `[12, 13, 14].map((day) => '<p>' + new Date('2025-02-' + day).toLocaleDateString('fr', { dateStyle: 'medium' })).join('')`,
      ),
      '2025-02-12 shows as 2025-02-11',
    ],
    'a calendar leaf': [fixed(`'<p>Mar</p><p>' + new Date('2025-03-15').getDate()`), '2025-03-15 shows as 2025-03-14'],
  });
  gate.passes({
    'a day that is read in local time': diary(`new Date(day + 'T00:00').toLocaleDateString()`),
    'a day that is read and written in UTC': diary(`new Date(day).toLocaleDateString('en', { timeZone: 'UTC' })`),
    'an instant on a day that the page also reads': fixed(
      `new Date('2025-08-01') && new Date('2025-08-01T03:00Z').toLocaleDateString()`,
    ),
    'a meeting abroad on a typed day': diary(`new Date(day + 'T09:00+02:00').toLocaleString()`),
    today: fixed(`new Date(new Date().toISOString().slice(0, 10)) && new Date().toDateString()`),
  });
});

/** A pad that draws by the events of `input`. */
const pad = ({ input = 'mouse', style = '', down = '', more = '' } = {}) => `
  <canvas id=c width=300 height=200 style="border: 1px solid; ${style}"></canvas><button onclick="pen.reset()">Clear</button><script>
    const pen = $('c').getContext('2d'); let isDown = false;
    $('c').addEventListener('${input}down', (event) => { isDown = true; pen.beginPath(); pen.moveTo(event.offsetX, event.offsetY); ${down} });
    $('c').addEventListener('${input}move', (event) => { if (isDown) { pen.lineTo(event.offsetX, event.offsetY); pen.stroke() } });
    addEventListener('${input}up', () => { isDown = false });</script>${more}`;

/** A knob that the mouse drags along. */
const knob = (
  more = '',
) => `<div id=r style="height: 60px"><div id=k style="position: relative; left: 0; width: 40px; height: 40px; background: teal"></div></div><script>
  let grip; const put = (x) => { $('k').style.left = Math.min(200, Math.max(0, x)) + 'px' }, left = () => parseInt($('k').style.left);
  $('k').onmousedown = (event) => { grip = event.clientX - left() };
  onmousemove = (event) => grip !== undefined && put(event.clientX - grip); onmouseup = () => { grip = undefined }</script>${more}`;

/** A menu that `opens` brings up. */
const menu = (opens, more = '') => `<style>#m { display: none } ${opens}</style>
  <nav id=n><span id=h>Products</span><div id=m><a href="#tea">Tea</a> <a href="#pots">Pots</a></div></nav><p id=tea>Fine things.</p><p id=pots>More.</p>${more}`;
const HOVER = '#n:hover #m { display: block }';
const MOUSE_HOVER = `@media (hover: hover) { ${HOVER} }`;

describe('mouse-only', () => {
  gate.blocks('mouse-only', {
    'a drawing by mouse events': [pad(), 'neither a finger nor another control'],
    'a drawing whose pointer is cancelled': [pad({ input: 'pointer' }), 'touch-action: none'],
    'a knob': [knob(), 'A drag on the element #k works with a mouse'],
    'a menu for devices that hover': [menu(MOUSE_HOVER), 'brings up "Tea", "Pots"'],
    'a menu that turns fingers away': [
      menu(
        '',
        `<script>$('n').addEventListener('pointerenter', (event) => { if (event.pointerType === 'mouse') $('m').style.display = 'block' })</script>`,
      ),
      'opens a menu under the mouse',
    ],
  });
  gate.warns('mouse-only', {
    'a drawing to which a tap adds a dot': [
      pad({ down: 'pen.fillRect(event.offsetX, event.offsetY, 6, 6)' }),
      'a tap does something',
    ],
    'a notice that the gate cannot read': [
      pad({
        more: '<style>@media (min-width: 600px) { p { display: none } }</style><p>Avaa tämä sivu tietokoneella, kiitos.</p>',
      }),
      'shows only on the phone',
    ],
  });
  gate.passes({
    'a drawing by pointer events': pad({
      input: 'pointer',
      style: 'touch-action: none',
      down: `$('c').setPointerCapture(event.pointerId)`,
    }),
    'a page that asks for a desktop': pad({ more: '<p>This pad needs a mouse.</p>' }),
    'a knob that hears touches too': knob(
      `<script>$('k').ontouchmove = (event) => put(event.touches[0].clientX)</script>`,
    ),
    'a knob with a button': knob(`<button onclick="put((left() + 20) % 200)">Nudge</button>`),
    'a knob that a tap sets': knob(`<script>$('r').onclick = (event) => put(event.clientX - 20)</script>`),
    'cells that taps paint one by one': `<style>i { float: left; width: 30px; height: 30px; background: tan }</style><div id=g>${'<i></i>'.repeat(9)}</div><script>
      for (const cell of $('g').children) cell.onmousedown = cell.onmouseenter = (event) => { if (event.buttons) cell.style.background = 'red' }</script>`,
    'sparks that fade': `<div id=s style="height: 300px">Hello</div><script>$('s').onmousemove = (event) => {
      if (!event.buttons) return; const spark = $('s').appendChild(document.createElement('b')); spark.append('*'); setTimeout(() => spark.remove(), 900) }</script>`,
    'a card that leans towards the mouse': `<div id=s style="height: 200px; width: 250px; background: tan" onmousemove="style.rotate = event.clientX / 99 + 'deg'">Hello</div>`,
    'HTML drag and drop': `<p id=a draggable=true onmousedown="this.style.color = 'red'">Card</p><div style="height: 99px" ondragover="return false" ondrop="this.append($('a'))">Done</div>`,
    'a menu that a tap opens, as it raises :hover': menu(HOVER),
    'a menu whose items a button brings up too': menu(
      MOUSE_HOVER,
      `<button onclick="$('m').style.display = $('m').style.display ? '' : 'block'">☰</button>`,
    ),
    'a card of details with two links': menu(MOUSE_HOVER).replace(
      '<div id=m>',
      '<div id=m><h2>Teahouse</h2><p>Since 1990</p><p>Open daily</p>',
    ),
    'a tooltip': `<p onmouseenter="$('t').hidden = false" onmouseleave="$('t').hidden = true">Price</p><p id=t hidden>With tax</p>`,
  });
});

const OWN = /^(repeated-action|wrong-date|mouse-only)$/;
const rules = Object.fromEntries(RULE_NAMES.filter((name) => !OWN.test(name)).map((name) => [name, 'off']));
const settings = { maxActions: 12, rules };

test('a double click reaches no server, and is only a warning where writes are blocked', async () => {
  const { url, asked } = await gate.serve((request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(app(order())),
  );
  const result = await gate.checkTarget(url, { settings: { ...settings, allowControls: ['*'] } });
  expect(result.verdict).toBe('pass');
  expect(result.findings.find(({ rule }) => rule === 'repeated-action')?.message).toContain('its writes were blocked');
  expect(asked.filter((request) => !request.startsWith('GET'))).toEqual([]);
});

test('a double click is an error where the server is slow, and a warning where it answers at once', async () => {
  const { url } = await gate.serve(({ method }, response) =>
    method === 'GET'
      ? response.writeHead(200, { 'content-type': 'text/html' }).end(app(order()))
      : setTimeout(() => response.end('{}'), 200),
  );
  let record;
  const allowed = { ...settings, throwaway: true };
  const result = await gate.checkTarget(url, { settings: allowed, onRecord: (seen) => (record = saveRecord(seen)) });
  expect(errorsOf(result)).toMatchObject([{ rule: 'repeated-action' }]);
  // No server is sure to be quick on a loaded machine.
  const quick = record.replaceAll('"method":"POST"', '"method":"POST","isQuick":true');
  expect(await judgeRecord(quick, gateSettingsSchema.parse(allowed))).toMatchObject({
    errors: [],
    warnings: [{ suspicion: { doubt: { en: expect.stringContaining('answered at once') } } }],
  });
});

/** Each page with its fault, and mended. */
const MENDED = {
  enter: [list(), list({ guard: 'event.isComposing' })],
  submit: [order(), order({ lock: `$('b').disabled = true` })],
  date: [diary('new Date(day).toLocaleDateString()'), diary(`new Date(day + 'T00:00').toLocaleDateString()`)],
  drawing: [pad(), pad({ input: 'pointer', style: 'touch-action: none' })],
};
const checks = Object.fromEntries(Object.entries(MENDED).map(([name, [faulty]]) => [name, gate.checkOf(faulty)]));

test('each finding has its other side, and a test that fails until it is mended', { timeout: 200_000 }, async () => {
  const cases = {};
  for (const [name, [faulty, mended]] of Object.entries(MENDED)) {
    const [{ spec, contrast }] = (await checks[name]()).evidence;
    expect(contrast.steps.length, name).toBeGreaterThan(1);
    cases[name] = { spec, faulty: gate.folder(faulty), mended: gate.folder(mended) };
  }
  expect(await misjudged(gate.folder({ 'package.json': '{}' }), cases)).toEqual([]);
});
