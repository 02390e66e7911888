// A Stop that stops nothing, a board that stops, a click that something else answers, and a choice that shows late.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('dead-control-stops');

const stopwatch = (stop, more = '') => `<p id=p>0</p><p id=q></p><button id=b>Start</button><script>let timer, isOn;
  $('b').onclick = () => { isOn = !isOn; $('b').textContent = isOn ? 'Stop' : 'Start';
    if (isOn) { clearInterval(timer); timer = setInterval(() => $('p').textContent++, 1000) } else { ${stop} } }; ${more}</script>`;

const pair = (started, name = 'Stop') => `<p id=p>0</p><button id=s disabled
    onclick="clearInterval(timer); disabled = true; $('b').disabled = false">${name}</button>
  <button id=b onclick="timer = setInterval(() => $('p').textContent++, 1000); disabled = true; ${started}">Record</button>`;

describe('a Stop', () => {
  gate.blocks('dead-control', {
    'that clears the wrong timer': [stopwatch('clearInterval(window.clock)'), '"Stop" halts nothing'],
    'that only sets the count back': [stopwatch(`$('p').textContent = 0`), '"Stop" halts nothing'],
    'that says "Paused" over the same count': [stopwatch(`$('q').textContent = 'Paused'`), '"Stop" halts nothing'],
    'that is never enabled': [pair(''), '"Stop" is never enabled'],
  });
  gate.saysNothing('dead-control', {
    'that works': stopwatch('clearInterval(timer)'),
    'that takes its time': stopwatch('const last = timer; setTimeout(() => clearInterval(last), 9000)'),
    'beside the time of day': stopwatch(
      'clearInterval(timer)',
      `setInterval(() => $('q').textContent = new Date().toLocaleTimeString(), 1000)`,
    ),
    'that begins a break on the same clock': stopwatch(`$('p').textContent = -300; $('q').textContent = 'Break'`),
    'that ends a beat, while the clock goes on': stopwatch(
      '',
      `const audio = new AudioContext(); setInterval(() => isOn && audio.createOscillator().start(), 500)`,
    ),
    'that sets its own time': stopwatch('').replace(`'Stop'`, `'Stop after this turn'`),
    'that is enabled': pair(`$('s').disabled = false`),
    'that is for something else': pair('', 'Stop alarm'),
  });
});

/** The stars always move, and the ball once the game is on. `frame` says whether it rolls. */
const court = (
  pause,
  frame = '!isPaused',
  start = '<button onclick="isOn = true">Start</button>',
) => `<canvas id=c></canvas>
  ${start}<button id=b onclick="${pause}">Pause</button><p id=p></p>
  <script>let isOn = ${!start}, isPaused = false, stars = 0, ball = 0; const pen = $('c').getContext('2d');
  setInterval(() => { if (isOn && ${frame}) ball++;
    pen.clearRect(0, 0, 300, 150); pen.fillRect(++stars % 300, 9, 2, 2); pen.fillRect(ball % 300, 60, 9, 9) }, 100)</script>`;
const TURNS = `isPaused = !isPaused; textContent = isPaused ? 'Resume' : 'Pause'`;

const snake = (halt) => `<canvas id=c></canvas><button id=b>Play</button><script>let timer, head = 0, isOn = false;
  const pen = $('c').getContext('2d'); const run = (on) => { clearInterval(timer); isOn = on; $('b').textContent = on ? 'Pause' : 'Play';
    if (on) timer = setInterval(() => { pen.fillRect(++head * 9, 9, 8, 8); if (head % 20 === 0) run(false) }, 130) };
  $('b').onclick = () => { pen.fillRect(0, head, 1, 1); run(${halt}) }</script>`;

describe('a Pause over a canvas', () => {
  gate.blocks('dead-control', {
    'that only takes another name': [court(TURNS, 'true'), '"Pause" halts nothing'],
    'that halts nothing of what runs from the start': [court(TURNS, 'true', ''), '"Pause" halts nothing'],
    'that only starts the game again': [snake('true'), '"Pause" halts nothing'],
  });
  gate.saysNothing('dead-control', {
    'that halts the game and not the stars': court(TURNS),
    'that does so with no word': court('isPaused = !isPaused'),
    'that waits for a countdown': court(`if (ball > 30) { ${TURNS} }`),
    'that halts a short game': snake('!isOn'),
  });
  gate.passes({ 'not where Start is turned down': court(TURNS).replace('isOn = true', `$('p').append('Log in')`) });
});

describe('the way in which a game sets out', () => {
  gate.passes({
    'is tried after a turn, once the game runs': `<canvas id=c></canvas><button id=b>New game</button>
      <div id=r><button>Up</button><button>Down</button><button>Right</button></div><script>let way = 'Right', x = 0, y = 70, timer;
      const step = () => { x += way === 'Right'; y += (way === 'Down') - (way === 'Up'); $('c').getContext('2d').fillRect(x, y, 2, 2) };
      $('b').onclick = () => { way = 'Right'; clearInterval(timer); timer = setInterval(step, 200) };
      $('r').onclick = ({ target }) => { way = target.textContent }</script>`,
  });
});

/** Nothing but the end of a recording clears its flag. */
const recorder = (ask) => `<p id=p></p><button id=b>Toggle take</button><script>let isOn = false;
  $('b').onclick = () => { if (isOn) return window.take?.stop(); isOn = true; $('p').textContent = 'Get ready';
    setTimeout(() => { $('p').textContent = ''; ${ask} }, 3000) }</script>`;

describe('a button that works once', () => {
  gate.warns('dead-control', {
    'and then waits for a microphone': [
      recorder('navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {})'),
      'lacks a device',
    ],
  });
  gate.blocks('dead-control', { 'and asks for none': [recorder(''), 'works once'] });
});

const card = (button, layer = 'inset: 0') => `<style>.card { position: relative; padding: 20px }
  .card a::after { content: ''; position: absolute; ${layer} }</style><p id=p></p>
  <div class=card><a href=# onclick="$('p').textContent += 'Opened '">Pears</a> ${button}</div>`;

describe('a button under a layer that answers the click', () => {
  gate.blocks('blocked-control', {
    'in its own way': [card(`<button onclick="$('p').textContent += 'Bought '">Buy</button>`), '"Buy" looks usable'],
  });
  gate.saysNothing('blocked-control', {
    'as the button would': card(`<button onclick="$('p').textContent += 'Opened '">Open</button>`),
    'for a button that is only drawn there': card('<button tabindex=-1>Open</button>'),
    'as a layer for gestures': `<p id=p></p><div style="position: relative"><button onclick="$('p').append('Locked')">Lock</button>
      <div style="position: absolute; inset: 0" onclick="$('p').textContent = 'Slide to lock'"></div></div>`,
    'as a list of options': `<div style="position: relative"><button>Serves</button><select aria-label=Serves onchange="$('p').textContent = value"
      style="position: absolute; inset: 0; opacity: 0"><option>2<option>4</select></div><p id=p></p>`,
    'once, and goes': `<button onclick="this.textContent++">0</button><p id=p></p>
      <div style="position: fixed; inset: 0" onclick="this.remove(); $('p').textContent = 'Sound is on'"></div>`,
  });
});

const converter = (setting, more = '') => `<input id=a type=number value=2 aria-label=Cups oninput="draw()">${setting}
  <p id=p></p>${more}<script>function draw() {
    $('p').textContent = $('a').value * ($('s').checked || $('s').value === 'US' ? 237 : 250) + ' ml' } draw()</script>`;
const list = (heard = '') => `<select id=s aria-label=Cup ${heard}><option>Metric<option>US</select>`;

describe('a choice on a page that answers as one types', () => {
  gate.blocks('stale-view', {
    'in a list that nothing listens to': [converter(list()), 'does not follow the list "Cup"'],
    'in a checkbox that nothing listens to': [
      converter('<label><input id=s type=checkbox> American</label>'),
      'does not follow the checkbox "American"',
    ],
  });
  gate.saysNothing('stale-view', {
    'that is answered': converter(list('onchange="draw()"')),
    'that waits for a button': converter(list(), '<button onclick="draw()">Go</button>'),
  });
});

const game = (
  moved,
  more = '',
) => `<p id=p>Your move</p><div id=g></div><button onclick="deal()">New game</button>${more}
  <script>let isBusy; function deal() { isBusy = false; $('p').textContent = 'Your move';
    $('g').innerHTML = '<button style="width: 48px; height: 48px">?</button>'.repeat(9) }
  $('g').onclick = ({ target }) => { if (isBusy || target.textContent !== '?') return;
    target.textContent = '★'; isBusy = true; setTimeout(() => { ${moved} }, 500) }; deal()</script>`;

describe('a board that takes one move', () => {
  gate.blocks('dead-control', {
    'and then none': [game('window.busy = false'), 'the board stops'],
    'and disables the square that was played': [game('target.disabled = true'), 'the board stops'],
  });
  gate.passes({
    'after another': game('isBusy = false'),
    'and then the next, on the squares that are left': game('target.disabled = true; isBusy = false'),
    'and says how it ended': game(`$('p').textContent = 'You won a star'`),
    'for each roll': game('', `<button onclick="isBusy = false; this.append('!')">Roll</button>`),
  });
});

const spice = (chosen) => `<fieldset onchange="draw()"><legend>Heat</legend>
  ${[1, 2, 3].map((one) => `<label><input type=radio name=h value=${one} ${one === 1 ? 'checked' : ''}> ${['', 'Mild', 'Warm', 'Hot'][one]}</label>`).join('')}
  </fieldset><p id=p></p><script>function draw() { $('p').textContent = document.querySelector('${chosen}').value + ' chillies' } draw()</script>`;

const ledger = (
  id,
) => `<form id=f><input id=a aria-label=Item required><button>Add</button></form><ul id=u></ul><script>let rows = [];
  const draw = () => { $('u').replaceChildren(...rows.map((row) => { const li = document.createElement('li');
    li.innerHTML = '<span></span> <button data-id=' + row.id + '>Delete</button>'; li.firstChild.textContent = row.text; return li })) };
  $('f').onsubmit = (event) => { event.preventDefault(); rows.push({ id: 'r' + Math.random(), text: $('a').value }); $('a').value = ''; draw() };
  $('u').onclick = ({ target }) => { if (!target.dataset.id) return; const at = rows.findIndex((row) => row.id === ${id});
    if (at >= 0) rows.splice(at, 1); draw() }</script>`;

const filtered = (
  clear,
) => `<select id=s aria-label=Kind onchange="draw()"><option>Any<option>Fruit</select><span id=c></span><p id=p></p>
  <script>let isBusy = true; function draw() { const isAny = $('s').value === 'Any'; $('p').textContent = isAny ? 'Pear, leek' : 'Pear';
    $('c').innerHTML = isAny ? '' : '<button onclick="reset()">Clear filters</button>' }
  function reset() { if (${clear}) { $('s').value = 'Any'; draw() } } draw()</script>`;

const jumper = (selector) => `<button onclick="classList.add('hit'); setTimeout(() => classList.remove('hit'), 300);
  document.querySelector('${selector}')?.scrollIntoView()">Explore</button><button onclick="this.textContent++">0</button>
  <style>.hit { background: gold }</style>`;

describe('other dead controls', () => {
  gate.blocks('dead-control', {
    'radio buttons that are never read': [spice('[checked]'), 'changes nothing but itself'],
    'Delete in a row that was just added': [ledger('Number(target.dataset.id)'), '"Delete" does nothing'],
    'Clear filters, which a filter has brought up': [filtered('!isBusy'), '"Clear filters" does nothing'],
    'a button that flashes, and looks for an id in vain': [jumper('#booths'), 'It looks for #booths'],
    'a slider whose number is in its label': [
      `<label for=s>Length: <b id=n>16</b></label><input id=s type=range max=48 value=16><input aria-label=Site>`,
      'stays at 16',
    ],
  });
  gate.passes({
    'radio buttons that are read': spice(':checked'),
    'Delete that deletes': ledger('target.dataset.id'),
    'Clear filters that clears': filtered('true'),
    'a button that only flashes': jumper('.ripple'),
  });
});
