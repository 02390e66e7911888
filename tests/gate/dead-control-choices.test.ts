// Controls that do something of their own, such as taking a mark or drawing the page again, and still not their job.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';
import { testsFailUntilMended } from '../support/generated-tests.js';

const gate = useRecordedGate('dead-control-choices');

/** `keep` is what the list does with its choice before the page is drawn again. */
const greeting = (keep, more = '') => `<select id=s aria-label=Tone><option>Plain<option>Warm<option>Formal</select>
  <p id=p></p>${more}<script>let tone = 'Plain';
  const draw = () => { $('p').textContent = { Plain: 'Hi', Warm: 'Dear friend', Formal: 'Dear Sir' }[tone] };
  $('s').onchange = () => { ${keep}; draw() }; draw()</script>`;

const shapes = (keep) => `<style>.on { color: red }</style>
  <div id=r><button class="kind on">Dots</button><button class=kind>Bars</button><button class=kind>Grid</button></div>
  <canvas id=c width=90 height=90></canvas><script>let kind = 0; const pen = $('c').getContext('2d');
  const draw = () => { for (let at = 0; at < 3; at++) { pen.fillStyle = at === kind ? 'red' : 'tan'; pen.fillRect(at * 30, 0, 30, 90) } };
  [...$('r').children].forEach((button, at) => button.onclick = () => {
    for (const one of $('r').children) one.classList.toggle('on', one === button); ${keep}; draw() }); draw()</script>`;

const cipher = (
  keep,
) => `<label>Shift <output id=o>3</output><input id=s type=range min=1 max=9 value=3></label><p id=p></p>
  <script>let shift = 3; const draw = () => { $('o').textContent = $('s').value; $('p').textContent = 'abcdefghijk'.slice(shift) };
  $('s').oninput = () => { ${keep}; draw() }; draw()</script>`;

const theme = (
  name,
) => `<style>.dark { background: #000; color: #fff }</style><h1>Notes</h1><p>Milk</p><p>Eggs</p><p>Tea</p>
  <label><input type=checkbox onchange="document.body.classList.toggle('${name}', checked)"> Dark mode</label>`;

const NOTHING_ELSE = 'changes nothing but itself';

describe('a choice on which the page draws itself again', () => {
  gate.blocks('dead-control', {
    'in a list that sets the wrong variable': [greeting(`const tone = $('s').value`), `"Tone" ${NOTHING_ELSE}`],
    'in a row of buttons over a canvas': [shapes('window.type = at'), NOTHING_ELSE],
    'on a slider that moves only its readout': [cipher(''), NOTHING_ELSE],
    'of a dark mode that has no style': [theme('night'), `"Dark mode" ${NOTHING_ELSE}`],
  });
  gate.saysNothing('dead-control', {
    'in a list that works': greeting(`tone = $('s').value`),
    'that only restyles the page': greeting(`document.body.style.color = $('s').value === 'Warm' ? 'red' : 'blue'`),
    'that a button reads later': greeting('', `<button onclick="tone = $('s').value; draw()">Write</button>`),
    'that is kept for the record': `${greeting(`localStorage.tone = $('s').value`)}<script>$('s').value = localStorage.tone ?? 'Plain'</script>`,
    'for a phase of a clock that is far off': greeting(
      '',
      `<button onclick="setInterval(() => $('t').textContent--, 1000)">Start</button><p id=t>900</p>`,
    ),
    'of an order, with no rows to put in it': greeting('').replace('Tone', 'Sort'),
    'in a row of buttons that works': shapes('kind = at'),
    'on a slider that works': cipher(`shift = $('s').value`),
    'on sliders whose readouts are all there is': `${['Body', 'Aroma'].map((name) => `<label>${name} <output>5</output><input type=range max=9 value=5></label>`).join('')}
      <script>oninput = () => { for (const one of document.querySelectorAll('output')) one.textContent = one.nextSibling.value }</script>`,
    'of a dark mode that works': theme('dark'),
  });
  gate.saysNothing('dead-control', {
    'and a choice on which it does not': `<select aria-label=Skill onchange="window.skill = value"><option>Easy<option>Hard</select>`,
  });
});

/** Every button draws the page again, and that reads a field. */
const live = (
  buttons,
) => `<input id=a type=number value=2 aria-label=Guests oninput="draw()">${buttons}<p id=p></p><script>let week = 5;
  function draw() { $('p').textContent = 'Week ' + week + ': ' + $('a').value * 3 + ' eggs' } draw()</script>`;
const redrawers = (...names) => names.map((name) => `<button onclick="draw()">${name}</button>`).join('');

describe('a button that only draws a live page again', () => {
  gate.blocks('dead-control', {
    'called Swap': [live(redrawers('⇄')), '"⇄" does nothing'],
    'beside its opposite': [
      live(`${redrawers('Previous week')}<button onclick="week++; draw()">Next week</button>`),
      '"Previous week" does nothing',
    ],
    'called Delete': [live(redrawers('Delete')), '"Delete" does nothing'],
    'among presets': [live(redrawers('Half', 'Whole', 'Double')), '"Half" does nothing'],
  });
  gate.saysNothing('dead-control', {
    'called Convert': live(redrawers('Convert')),
    'called Calculate next week': live(redrawers('Calculate next week')),
  });
});

/** Each step also turns the card face up, so Next seems to work. */
const deck = (next, locksBack = 'false') => `<p id=p></p><button onclick="$('p').style.color = 'red'">Flip</button>
  <p><button id=b onclick="go(-1)">‹</button><button onclick="go(${next})">›</button></p><script>let at = 0;
  function go(by) { at = (at + by + 4) % 4; $('p').textContent = ['Ant', 'Bee', 'Cat', 'Dog'][at]; $('p').style.color = '';
    $('b').disabled = ${locksBack}; scrollTo(0, 0) } go(0)</script>`;

describe('two buttons that undo each other', () => {
  gate.blocks('dead-control', {
    'of which one does only what both do besides': [deck(0), '"›" does not take back'],
    'of which one is never enabled': [deck(1, 'true'), '"‹" is never enabled'],
  });
  gate.saysNothing('dead-control', {
    'and work': deck(1),
    'of which one is disabled at the start': deck(1, 'at === 0'),
  });
});

const tools = (
  enable,
) => `<p id=p>one Two</p><button id=u disabled onclick="$('p').textContent = past.pop(); disabled = !past.length">Undo</button>
  <button onclick="use($('p').textContent.toUpperCase())">Upper</button><button onclick="use($('p').textContent.toLowerCase())">Lower</button>
  <button onclick="use([...$('p').textContent].reverse().join(''))">Mirror</button>
  <script>const past = []; function use(text) { past.push($('p').textContent); $('p').textContent = text; ${enable} }</script>`;

describe('an Undo that is disabled at first', () => {
  gate.blocks('dead-control', { 'and after every change': [tools(''), '"Undo" is never enabled'] });
  gate.saysNothing('dead-control', {
    'until a change': tools(`$('u').disabled = false`),
    'and is for one sort of change only': tools('').replace('>Undo<', '>Undo last game<'),
  });
});

const sections = (use, arrow = '▾') =>
  `${['Prices', 'Hours'].map((name) => `<section><button onclick="${use}">${name} ${arrow}</button><p hidden>All about ${name}</p></section>`).join('')}`;
const OPENS = 'nextSibling.hidden = false';

describe('headings that unfold', () => {
  gate.blocks('dead-control', { 'and never fold': [sections(OPENS), 'works once'] });
  gate.saysNothing('dead-control', {
    'and fold': sections('nextSibling.hidden = !nextSibling.hidden'),
    'one at a time': sections(`for (const one of document.querySelectorAll('p')) one.hidden = true; ${OPENS}`),
    'for good, and bear no arrow': sections(OPENS, '?'),
  });
});

const modes = (
  names,
) => `<div>${names.map((name, at) => `<button class="mode ${at ? '' : 'active'}" onclick="pick(this)">${name}</button>`).join('')}</div>
  <button onclick="this.textContent++">0</button><script>let isReady = false;
  function pick(one) { if (isReady) for (const peer of one.parentNode.children) peer.classList.toggle('active', peer === one) }</script>`;

describe('a control that a guard holds back', () => {
  gate.blocks('dead-control', {
    'in a row whose mark never moves': [modes(['Attract', 'Repel', 'Orbit']), '"Repel" does nothing'],
    'only where it is passed, while it fills a part that stays hidden': [
      `<input id=n type=number aria-label=Count value=2><button onclick="make()">Make a list</button><p id=list hidden></p><script>
       function make() { if (window.isOffline) { alert('No line'); return } $('list').textContent = 'Item '.repeat(2) }</script>`,
      '"Make a list" does nothing',
    ],
    'as the Close of a panel that a click brought up': [
      `<button onclick="$('d').style.display = 'block'">Research</button><div id=d style="display: none">Wheel
        <button onclick="if ($('d').style.display === 'flex') $('d').style.display = 'none'">Close</button></div>`,
      '"Close" does nothing',
    ],
  });
  gate.passes({ 'in a row of things with a price': modes(['Plain', 'Gold 500', 'Ruby 900']) });
});

const icon = (name) => `<svg class=lucide-${name} width=20 height=20><circle r=${name.length}></circle></svg>`;
const switcher = (next) => `<button onclick="localStorage.at = Date.now(); isOn = ${next};
  innerHTML = isOn ? '${icon('sun')}' : '${icon('moon')}'">${icon('moon')}</button><script>let isOn = false</script>`;
const beeper = (
  next,
  sound,
) => `<p id=p>0</p><button id=b>Start</button><script>let isOn = false; const audio = new AudioContext();
  setInterval(() => isOn && $('p').textContent++, 1000);
  $('b').onclick = () => { ${sound}; isOn = ${next}; $('b').textContent = isOn ? 'Pause' : 'Start' }</script>`;
const BEEP = 'audio.createOscillator().start()';

describe('a switch that never turns back', () => {
  gate.blocks('dead-control', {
    'and has only an icon': [switcher('true'), 'does not switch back'],
    'and beeps': [beeper('true', BEEP), '"Pause" does not switch back'],
  });
  gate.warns('dead-control', {
    'and may wait for a player to halt': [beeper('true', 'new Audio().pause()'), '"Pause"'],
  });
  gate.passes({
    'not one with an icon that does': switcher('!isOn'),
    'not one that beeps and does': beeper('!isOn', BEEP),
  });
});

/** Two canvases are painted over, with no wipe. */
const canvases = (step) => `<canvas id=a width=60 height=60></canvas><canvas id=b width=60 height=60></canvas>
  <button onclick="${step}; draw()">Grow</button><script>let size = 9;
  function draw() { for (const id of 'ab') { const pen = $(id).getContext('2d'); pen.fillStyle = 'teal'; pen.fillRect(0, 0, size, 1) } } draw()</script>`;

describe('a button that paints', () => {
  gate.blocks('dead-control', { 'the same pixels again': [canvases('size + 1'), '"Grow" does nothing'] });
  gate.saysNothing('dead-control', {
    'one more pixel': canvases('size++'),
    'nothing, but sets the pen for an animation': `<canvas id=c></canvas><button onclick="pen.strokeStyle = 'red'">Red</button>
      <script>const pen = $('c').getContext('2d'); let x = 0; (function frame() { pen.strokeRect(x++ % 200, 9, 9, 9); requestAnimationFrame(frame) })()</script>`,
  });
});

describe('a button that nothing listens to', () => {
  gate.blocks('dead-control', {
    'with a tip that is a number': ['<button data-tip=20>20%</button>', 'nothing listens to it'],
  });
});

const SIZES = '<select id=s aria-label=Size><option>3<option>5</select>';
/** Any change deals anew. */
const dealer = (size) => `${SIZES}<p id=p></p><script>const first = $('s').value;
  const deal = () => { $('p').textContent = Array.from({ length: ${size} }, () => Math.floor(Math.random() * 99)).join(' ') };
  $('s').onchange = deal; deal()</script>`;

/** `use` is what the button does with the size that the page has kept. */
const keeper = (keep, use, more = '') => `${SIZES}<p id=p></p><button onclick="${use}; draw()">Score</button>
  <script>const game = { size: 3, points: 0, ...JSON.parse(localStorage.game ?? '{}') };
  const draw = () => { $('p').textContent = game.points + ' points' };
  $('s').onchange = () => { ${keep}; draw() }; draw(); ${more}</script>`;
const [KEEPS, STORES] = [`game.size = +$('s').value`, 'localStorage.game = JSON.stringify(game)'];

const stamper = (
  tool,
) => `${['Star', 'Moon'].map((name, at) => `<label><input type=radio name=tool value=${name} ${at ? '' : 'checked'}>${name}</label>`).join('')}
  <p id=p></p><button onclick="$('p').textContent = 'A ' + ${tool}">Stamp</button>
  <script>const tool = () => document.querySelector(':checked').value; const first = tool()</script>`;

describe('a choice that is held against a change which changes nothing', () => {
  gate.blocks('dead-control', {
    'and only deals anew': [dealer('first'), `"Size" ${NOTHING_ELSE}`],
    'and is stored under the wrong name': [
      keeper(`game.sizes = +$('s').value; ${STORES}`, 'game.points += game.size', `$('s').value = game.size`),
      `"Size" ${NOTHING_ELSE}`,
    ],
    'and is read only as the page opens': [stamper('first'), `"Moon" ${NOTHING_ELSE}`],
  });
  gate.saysNothing('dead-control', {
    'and deals as many as it says': dealer(`$('s').value`),
    'and is read at each use': stamper('tool()'),
    'and is a limit that a short game does not reach': keeper(
      KEEPS,
      `if (++game.points > game.size * 99) alert('Won')`,
    ),
    'and sets how long a timer takes': keeper(KEEPS, 'game.points++; setTimeout(draw, game.size)'),
    'and shows only in what is copied': keeper(KEEPS, 'game.points++; navigator.clipboard.writeText(game.size)'),
    'and shows only in what is downloaded': keeper(
      KEEPS,
      `Object.assign(document.createElement('a'), { download: 'a.txt', href: window.URL.createObjectURL(new Blob([game.size])) }).click()`,
    ),
    'and sets the pitch of a sound': keeper(
      KEEPS,
      'const beep = new AudioContext().createOscillator(); beep.frequency.value = game.size; beep.start()',
    ),
    'and is followed by a style sheet alone': theme('night').replace('.dark', 'body:has(:checked)'),
  });
});

const presets = (
  names,
  key,
) => `<p id=p>None</p><div id=r>${names.map((name) => `<button data-name="${name}">${name}</button>`).join('')}</div>
  <script>$('r').onclick = ({ target }) => { if (target.dataset.${key}) $('p').textContent = 'Playing ' + target.dataset.${key} }</script>`;

describe('a whole row behind one guard', () => {
  gate.blocks('dead-control', {
    'that lets none through': [presets(['Waltz', 'Tango', 'Samba'], 'preset'), '"Waltz" does nothing'],
  });
  gate.passes({
    'not one that works': presets(['Waltz', 'Tango', 'Samba'], 'name'),
    'not one with prices': presets(['Waltz 50', 'Tango 70', 'Samba 90'], 'preset'),
  });
});

const drill = (listen) => `<label><input id=q type=checkbox> Test me</label><p id=p>Round 0</p><script>let round = 0;
  $('q').${listen} $('p').textContent = 'Round ' + ++round }</script>`;

describe('a checkbox that does its work', () => {
  gate.blocks('dead-control', {
    'and takes no tick': [drill('onclick = (event) => { event.preventDefault();'), 'cannot be ticked'],
  });
  gate.saysNothing('dead-control', { 'and takes its tick': drill('onchange = () => {') });
});

const ball = (
  moves,
) => `<canvas id=c></canvas><button onclick="isPaused = true; textContent = 'Resume'">Pause</button><script>let isPaused, x = 0;
  setInterval(() => ${moves} && $('c').getContext('2d').fillRect(++x % 300, 9 + Math.floor(x / 300), 1, 1), 100)</script>`;

testsFailUntilMended(gate, 'the tests of an unread choice and of an idle Pause fail until those are mended', {
  deal: [/nothing but itself/, dealer('first'), dealer(`$('s').value`)],
  pause: [/halts nothing/, ball('true'), ball('!isPaused')],
});
