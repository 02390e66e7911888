// Controls that answer at first sight, and whose fault shows only in what follows.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('dead-control-later');

/** `wiring` is the script that ties the field `q` to `draw(query)`. */
const fruits = (wiring, more = '') => `<input id=q type=search aria-label="Search fruit">${more}<ul id=u></ul><script>
  const draw = (query) => { $('u').innerHTML = ['Apple', 'Cherry', 'Mango', 'Quince'].filter((one) => one.toLowerCase().includes(query.toLowerCase()))
    .map((one) => '<li><b>' + one + '</b> <i>in stock</i>').join('') }; draw(''); ${wiring}</script>`;

describe('a search field', () => {
  gate.blocks('dead-control', {
    'that nothing listens to': [fruits(''), '"Search fruit" does nothing'],
    'that draws the whole list again': [fruits(`$('q').oninput = () => draw('')`), '"Search fruit" does nothing'],
  });
  gate.warns('dead-control', {
    'whose data did not come': [fruits(`fetch('stock.json')`), 'may not have loaded'],
  });
  gate.saysNothing('dead-control', {
    'that works as one types': fruits(`$('q').oninput = () => draw($('q').value)`),
    'that waits a moment': fruits(`$('q').oninput = () => setTimeout(() => draw($('q').value), 2500)`),
    'that waits for Enter': fruits(`$('q').onkeydown = ({ key }) => key === 'Enter' && draw($('q').value)`),
    'that waits for a button further on': fruits(
      '',
      `<select aria-label=Size><option>Small<option>Large</select><button onclick="draw($('q').value)">Go</button>`,
    ),
    'that a button of any name reads': fruits('', `<button onclick="draw($('q').value)">Show fruit</button>`),
    'that only marks, at Enter, beside a button that clears it': fruits(
      `$('q').onkeydown = ({ key }) => { if (key === 'Enter' && $('q').value === 'ripe') $('u').style.color = 'red' }`,
      `<button aria-label=× onclick="$('q').value = ''; $('u').style.color = ''">×</button>`,
    ),
    'that only marks what it finds': fruits(`$('q').oninput = () => { for (const row of $('u').children)
      row.style.color = $('q').value && row.textContent.includes($('q').value) ? 'red' : '' }`),
    'that works on a list which is out of sight': fruits(
      `$('q').oninput = () => { $('other').textContent = $('q').value }`,
      '<p id=other hidden></p>',
    ),
  });
});

/** `reset` is what starting over does for the hint. */
const riddle = (
  reset,
  opening = '',
) => `<p id=p>Riddle</p><p id=n>0</p><button onclick="$('n').textContent++">Guess</button>
  <button id=h onclick="disabled = true; $('p').textContent = 'It is a bird'; localStorage.hinted = 1">Hint</button>
  <button onclick="$('p').textContent = 'Riddle'; $('n').textContent = 0; ${reset}">New game</button><script>${opening}</script>`;

describe('a button that its own use disables', () => {
  gate.blocks('dead-control', { 'and a new game does not give back': [riddle(''), '"Hint" stays disabled'] });
  gate.saysNothing('dead-control', {
    'until a new game': riddle(`$('h').disabled = false`),
    'for a minute': riddle(`setTimeout(() => { $('h').disabled = false }, 60000)`),
    'for good, also after a reload': riddle('', `$('h').disabled = !!localStorage.hinted`),
    'until tomorrow, behind a first screen': `<button onclick="hidden = true; $('g').hidden = false">Enter</button>
      <div id=g hidden>${riddle('', `$('h').disabled = !!localStorage.hinted`)}</div>`,
    'for all rounds': riddle('').replace('New game', 'New round'),
    'while the page says that it is used up': riddle(`if ($('h').disabled) $('p').append(', no hints left')`),
  });
});

const guarded = (name, work, end) =>
  `<p id=p>Ready</p><button onclick="if (busy) return; busy = true; ${work}; ${end}">${name}</button><script>let busy</script>`;
const DOWNLOAD = `Object.assign(document.createElement('a'), { href: 'data:,hello', download: 'a.txt' }).click()`;
const SHUFFLE = `setTimeout(() => { $('p').textContent = Math.random() }, 120)`;

/** Each row of a stored list has a button. `end` follows a move. */
const lanes = (end) => `<ul id=u></ul><script>let busy, lanes = JSON.parse(localStorage.lanes ?? '[1, 1, 1, 1]');
  const draw = () => { $('u').innerHTML = ['Wash', 'Cook', 'Shop', 'Mend'].map((task, at) => '<li>' + task + ' in lane ' + lanes[at] + ' <button onclick="move(' + at + ')">Move</button>').join('') };
  function move(at) { if (busy) return; busy = true; lanes[at]++; localStorage.lanes = JSON.stringify(lanes); draw(); ${end} } draw()</script>`;

describe('a flag that guards a handler', () => {
  gate.blocks('dead-control', {
    'after a download': [guarded('Download', DOWNLOAD, ''), '"Download" works once'],
    'after a shuffle that takes a moment': [guarded('Shuffle', SHUFFLE, ''), '"Shuffle" works once'],
    'for every row, until a reload': [lanes(''), '"Move" works once'],
  });
  gate.passes({
    'during a download': guarded('Download', DOWNLOAD, 'setTimeout(() => { busy = false }, 3000)'),
    'during a shuffle': guarded('Shuffle', SHUFFLE, 'setTimeout(() => { busy = false }, 3000)'),
    'during a move': lanes('busy = false'),
    'after a vote that is kept': lanes('localStorage.voted = 1').replace('let busy', 'let busy = localStorage.voted'),
    'after a vote that is marked': lanes(`$('u').children[at].className = 'voted'`),
  });
});

const beat = (
  stop,
) => `<button id=b>Play</button><script>let isOn, sound; $('b').onclick = () => { if (isOn) { ${stop}; return }
  isOn = true; sound = new AudioContext().createOscillator(); sound.start(); $('b').textContent = 'Stop' }</script>`;
const speaker = (next) =>
  `<div style="cursor: pointer; width: 44px" onclick="on = ${next}; textContent = on ? '🔊' : '🔇'">🔊</div><p>Quiet, please</p><script>let on = true</script>`;

describe('a switch for sound', () => {
  gate.blocks('dead-control', {
    'whose Stop tells nothing to stop': [beat(''), '"Stop" does not switch back'],
    'that only ever mutes': [speaker('false'), '"🔇" does'],
  });
  gate.passes({
    'whose Stop waits for the sound to end': beat(
      `sound.onended = () => { $('b').textContent = 'Play' }; sound.stop(3600)`,
    ),
    'that mutes and unmutes': speaker('!on'),
  });
});

const history = (
  command,
) => `<p id=p>Empty</p><nav><button value=add>Add</button><button id=u value=undo disabled>Undo</button>
  <button id=r value=${command} disabled>Redo</button></nav><script>const [done, undone] = [[], []];
  const commands = { add: () => done.push('Pin'), undo: () => undone.push(done.pop()), redo: () => done.push(undone.pop()) };
  for (const button of document.querySelectorAll('button')) button.onclick = () => { if (commands[button.value]) commands[button.value](); else return void 0;
    $('p').textContent = done.join(' ') || 'Empty'; $('u').disabled = !done.length; $('r').disabled = !undone.length }</script>`;

describe('Redo, once Undo has enabled it', () => {
  gate.blocks('dead-control', {
    'with a command that is not known': [history('forward'), '"Redo" does not take back'],
  });
  gate.passes({ 'with its command': history('redo') });
});

const rules = (shown) => `<main id=m><button id=o onclick="show(true)">Rules</button></main>
  <div id=v hidden style="position: fixed; inset: 0; z-index: 1; background: #0008"><p style="background: white">Be kind <button id=c onclick="show(false)">Close</button></div>
  <script>function show(isOpen) { $('v').hidden = !${shown}; $('m').inert = isOpen; $(isOpen ? 'c' : 'o').focus() }</script>`;

describe('a dialog over an inert page', () => {
  gate.blocks('dead-control', { 'whose Close only gives the focus back': [rules('true'), '"Close" closes nothing'] });
  gate.passes({ 'that closes': rules('isOpen') });
});

/** Star needs a note, and New stands far from it. `mark` is what Star does with that note. */
const notebook = (mark) => `<button onclick="if (!note) { return void 0 } ${mark}; draw()">Star</button>
  ${[...'ABCDEF'].map((name) => `<button id=b${name} onclick="$('s').textContent = textContent">Font ${name}</button>`).join('')}
  <button onclick="note = {}; draw()">New</button><p id=s></p><p id=p></p>
  <script>let note; function draw() { $('p').textContent = 'Note, starred: ' + !!note.star }</script>`;

describe('a button whose guard lets it through only late in its trial', () => {
  gate.blocks('dead-control', {
    'and that then does nothing': [notebook('note.starred = true'), '"Star" does nothing'],
  });
  gate.saysNothing('dead-control', { 'and that then works': notebook('note.star = true') });
});

/** A click anywhere closes the menu. `unpin` is what the other button does. */
const pinned = (
  unpin,
) => `<button onclick="$('m').hidden = false; event.stopPropagation()">Units</button><p id=m hidden><button onclick="$('u').textContent = 'Feet'">Feet</button></p>
  <p id=u>Metres</p><p id=p>Pinned</p><button onclick="${unpin}">Unpin</button><p style="height: 99vh"></p><script>onclick = () => { $('m').hidden = true }</script>`;

describe('a button on a page whose menu closes at any click', () => {
  gate.blocks('dead-control', {
    'that does no more than that': [pinned(`$('p').shown = false`), '"Unpin" does nothing'],
  });
  gate.passes({ 'that works': pinned(`$('p').hidden = true`) });
});

const grid = (
  next,
) => `<canvas id=c></canvas><button aria-pressed=true onclick="ariaPressed = on = ${next}; draw()">Grid</button><script>let on = true;
  function draw() { $('c').getContext('2d').fillRect(0, 0, on ? 9 : 5, 9) } draw()</script>`;

describe('a toggle button that draws at every press', () => {
  gate.blocks('dead-control', { 'and only ever turns off': [grid('false'), '"Grid" cannot be switched on'] });
  gate.passes({ 'and turns off and on': grid('!on') });
});

describe('a card that only a drag moves', () => {
  gate.passes({
    'and that a click leaves alone': `<div id=c draggable=true style="cursor: pointer; width: 99px" ondragstart="event.dataTransfer.setData('text', 'c')">Card</div>
      <div style="height: 99px; border: solid" ondragover="return false" ondrop="$('p').textContent = 'Dropped'">Done</div>
      <p id=p>Ready</p><button onclick="$('p').textContent = 'Ready'">Reset</button>`,
  });
});

/** Each frame draws all the stars. `options` are those of the button's listener. */
const stars = (
  press,
  options = '{}',
) => `<canvas id=c></canvas><button id=b>Scatter</button><script>const stars = []; let shift = 0, timer;
  $('b').addEventListener('click', () => { ${press} }, ${options});
  (function frame() { for (const x of [1, ...stars]) $('c').getContext('2d').fillRect(x + shift, 9, 2, 2); requestAnimationFrame(frame) })()</script>`;
const ADDS = 'stars.push(Math.random() * 99)';
const sways = (end) => `if (timer) return; timer = setInterval(() => { if (++shift % 5 === 0) { ${end} } }, 50)`;

describe('a button whose work shows only in later frames', () => {
  gate.blocks('dead-control', {
    'and that rolls only once': [stars(ADDS, '{ once: true }'), '"Scatter" works once'],
    'and that sets something going only once': [stars(sways('clearInterval(timer)')), '"Scatter" works once'],
  });
  gate.passes({
    'and that rolls each time': stars(ADDS),
    'and that can be used again once that has ended': stars(sways('timer = clearInterval(timer)')),
    'and that rests while that goes on': stars(sways('')),
  });
});

const drawer = (close) => `<button onclick="$('d').style.translate = 0">Edit</button><p id=p>Title</p>
  <div id=d style="position: fixed; inset: auto 0 0; height: 99px; translate: 0 100%; background: white">
  ${[...'ABCD'].map((name) => `<button id=b${name} onclick="$('p').textContent = textContent">Font ${name}</button>`).join('')}<button ${close}>Done</button></div>`;

describe('a panel that slides in from off the screen', () => {
  gate.blocks('dead-control', { 'with a button that nothing listens to': [drawer(''), '"Done" does nothing'] });
  gate.saysNothing('dead-control', { 'whose buttons work': drawer(`onclick="$('d').style.translate = '0 100%'"`) });
});

describe('a random outcome that is kept', () => {
  gate.warns('dead-control', {
    'as a fortune is': [guarded('Tell my fortune', SHUFFLE, ''), 'may be meant to keep its first outcome'],
    'on a canvas': [stars(`if (stars.length) return; ${ADDS}`), 'may be meant to keep its first outcome'],
  });
});

describe('what only seems to work once, or to be offered', () => {
  gate.passes({
    'one answer a visit, with a word of thanks': `<div>${['Good', 'Fair', 'Bad'].map((mood) => `<button onclick="answer()">${mood}</button>`).join('')}</div><p id=p></p>
      <script>let done; function answer() { if (done) return; done = true; $('p').textContent = 'Thanks for answer ' + (localStorage.n = +(localStorage.n ?? 0) + 1) }</script>`,
    'a card that is turned over for good': `<div style="cursor: pointer" onclick="textContent = '20% off your order'">Tap on the card</div><p id=p>0</p><button onclick="$('p').textContent++">Share</button>`,
    'a panel that was inert': `<button onclick="$('s').inert = !$('s').inert; textContent = $('s').inert ? 'More' : 'Less'">More</button><p id=p>0</p><button onclick="$('p').textContent = ++n">Add</button>
      <section id=s inert><button onclick="if (n > 500) { $('p').textContent = n = 500 }">Cap</button></section><script>let n = 0</script>`,
  });
});

/** `onRefusal` and `onEntry` are what its button does for the busy flag. */
const jotter = (
  onRefusal,
  onEntry,
) => `<input id=t aria-label=Title maxlength=12><button onclick="add()">Add</button><p id=s></p><ul id=u></ul><script>let busy;
  function add() { if (busy) return; busy = true; if (!$('t').value) { $('s').textContent = 'Type a title'; ${onRefusal}; return }
    $('u').appendChild(document.createElement('li')).textContent = $('t').value; $('t').value = $('s').textContent = ''; ${onEntry} }</script>`;
const entryForm = (
  type,
) => `<form id=f><input id=t aria-label=Habit maxlength=12><button type=${type}>Add</button></form><p id=p></p><script>
  $('f').onsubmit = () => { $('p').append($('t').value + ' '); $('f').reset(); return false };
  $('f').onclick = ({ target }) => { if (target.dataset.day) { $('p').append('Done') } }</script>`;

describe('the button of a form', () => {
  gate.blocks('dead-control', {
    'whose refusal leaves it busy': [jotter('', 'busy = false'), '"Add"'],
    'whose entry leaves it busy, although its refusal does not': [jotter('busy = false', ''), '"Add" works once'],
    'that does not submit it, while Enter does': [entryForm('button'), '"Add" does nothing'],
  });
  gate.passes({
    'that is never left busy': jotter('busy = false', 'busy = false'),
    'that submits it': entryForm('submit'),
  });
});

const wheel = (
  end,
  opening = '',
) => `<p id=p>Lunch?</p><button id=b>Spin</button><button id=m hidden onclick="hidden = true; $('b').disabled = false">Move</button><script>${opening};
  $('b').onclick = () => { const pick = Math.random(); $('b').disabled = true; $('p').textContent = 'Turning'; setTimeout(() => { $('p').textContent = pick; ${end} }, 3000) }</script>`;

describe('a button that is disabled while it rolls', () => {
  gate.blocks('dead-control', { 'and stays so': [wheel(''), '"Spin" stays disabled for good'] });
  gate.passes({
    'until the roll ends': wheel(`$('b').disabled = false`),
    'until a move is made': wheel(`$('m').hidden = false`),
    'until tomorrow': wheel('localStorage.spun = 1', `$('b').disabled = !!localStorage.spun`),
  });
});

/** A page whose loop always runs `tick`. `work` is what the button sets going. */
const turns = (tick, work = '') => `<p id=c>0</p><p id=w></p><button id=b>End turn</button><script>let left = 0;
  const free = () => { $('b').disabled = false; $('b').textContent = 'End turn' };
  $('b').onclick = () => { $('b').disabled = true; $('b').textContent = 'Thinking…'; ${work} };
  (function frame() { ${tick}; requestAnimationFrame(frame) })()</script>`;
const COUNTS = `$('c').textContent++`;

describe('a busy button on a page whose loop always runs', () => {
  gate.blocks('dead-control', {
    'and changes nothing': [turns(''), '"End turn" stays busy'],
    'and counts, with the button or without': [turns(COUNTS), '"End turn" stays busy'],
  });
  gate.passes({
    'until tomorrow, also after a reload': turns(
      `${COUNTS}; if (localStorage.done) $('b').onclick()`,
      'localStorage.done = 1',
    ),
    'and counts the work off': turns('if (left && !--left) free()', 'left = 300'),
    'and shows that the work goes on': turns(
      `${COUNTS}; if (left) $('w').textContent = --left + ' moves left'`,
      'left = 1e6',
    ),
  });
});

/** A dialog that opens from a panel with a backdrop of its own. */
const stacked = (close) => `<button onclick="$('a').hidden = false">Cart</button>
  <div id=a hidden style="position: fixed; inset: 0; z-index: 1; background: #0008"><button onclick="$('b').hidden = false">Pay</button><button onclick="$('a').hidden = true">Back</button></div>
  <div id=b hidden style="position: fixed; inset: 0; z-index: 2; background: #fff">Thanks <button onclick="$('a').style.opacity = 0.5; ${close}">Close</button></div>`;

describe('a dialog over another', () => {
  gate.blocks('dead-control', { 'whose Close works only on the one below': [stacked(''), '"Close" closes nothing'] });
  gate.passes({ 'that closes': stacked(`$('b').hidden = true`) });
});
