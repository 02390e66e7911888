// Dead controls among the widgets of a component library, which move and listen by themselves.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('dead-control-widgets');

const COUNTER = `<p><button onclick="$('n').textContent++">More</button> <b id=n>0</b></p>`;

/** The focus opens its tooltip, and a press closes it. */
const tipped = (
  work,
) => `${COUNTER}<p><button id=b onclick="${work}">Pin</button> <span id=t hidden>Keeps it on top</span></p><p id=p>Note</p>
  <script>let isDown; const show = (isOpen) => { $('t').hidden = !isOpen; $('b').dataset.state = isOpen ? 'open' : 'closed' }; show(false);
  $('b').onpointerdown = () => { isDown = true; show(false) }; onpointerup = () => { isDown = false };
  $('b').addEventListener('focus', () => show(!isDown)); $('b').onblur = () => show(false)</script>`;

describe('a button with a tooltip', () => {
  gate.warns('dead-control', {
    'and no name, that may have nothing to do': [
      tipped('window.folded = []').replace('>Pin<', '><svg width=16 height=16></svg><'),
      'may wait for a state',
    ],
  });
  gate.blocks('dead-control', { 'that does nothing else': [tipped('window.isPinned = true'), '"Pin" does nothing'] });
  gate.saysNothing('dead-control', {
    'that only restyles something': tipped(`$('p').style.fontWeight = $('p').style.fontWeight ? '' : 'bold'`),
    'that only restyles itself': tipped(`this.style.color = this.style.color ? '' : 'red'`),
  });
});

/** Two lists of the page's own making, with the same options. `second` is where the second keeps its choice. */
const pair = (
  second,
) => `<div>${['from', 'to'].map((id) => `<button id=${id} role=combobox aria-controls=o aria-expanded=false></button>`).join(' ')}</div>
  <p id=p></p><div id=o role=listbox hidden>${['Miles', 'Yards', 'Feet'].map((unit) => `<div role=option onclick="choose(textContent)">${unit}</div>`).join('')}</div>
  <script>const units = { from: 'Miles', to: 'Miles' }; let open;
  function draw() { $('o').hidden = !open; $('p').textContent = units.from + ' in ' + units.to;
    for (const id of ['from', 'to']) { $(id).textContent = units[id]; $(id).ariaExpanded = String(open === id) } }
  function choose(unit) { units[{ from: 'from', to: '${second}' }[open]] = unit; open = undefined; draw() }
  for (const id of ['from', 'to']) $(id).onclick = () => { open = open ? undefined : id; draw() };
  onkeydown = () => { open = undefined; draw() }; draw()</script>`;

describe('the second of two lists with the same options', () => {
  gate.blocks('dead-control', { 'that keeps no choice': [pair('target'), 'it only closes its popup'] });
  gate.saysNothing('dead-control', { 'that works': pair('to') });
});

const adder = (onclick) => `<input id=i aria-label=Option><button id=b disabled ${onclick}>Add</button><p id=p></p>
  <script>function add() { $('p').append($('i').value + ' '); $('i').value = ''; $('b').disabled = true }
  $('i').oninput = () => { $('b').disabled = !$('i').value }; $('i').onkeydown = ({ key }) => key === 'Enter' && add()</script>`;

describe('a button that is disabled until something is typed, which Enter hands in too', () => {
  gate.blocks('dead-control', { 'with no listener': [adder(''), '"Add" does nothing'] });
  gate.saysNothing('dead-control', { 'that works': adder('onclick="add()"') });
});

const tabs = (guard) => `<input type=search aria-label=Search><div role=tablist>${['Open', 'Shut']
  .map((name, at) => `<button role=tab aria-selected=${!at} onclick="pick(this)">${name}</button>`)
  .join('')}</div><p id=p>Open doors</p><script>function pick(tab) { if (${guard}) {
    for (const one of tab.parentNode.children) one.ariaSelected = String(one === tab); $('p').textContent = tab.textContent + ' doors' } }</script>`;

describe('a tab below an empty search field', () => {
  gate.blocks('dead-control', { 'that never opens': [tabs('tab.dataset.name'), '"Shut" does nothing'] });
  gate.saysNothing('dead-control', { 'that opens': tabs('tab') });
});

describe('a dead button', () => {
  gate.blocks('dead-control', {
    'that repeats the heading of its form': [
      `<h2>Log expense</h2><input aria-label=Item><button onclick="window.isLogged = true">Log expense</button>${COUNTER}`,
      '"Log expense" does nothing',
    ],
    'that is one of two with its name': [
      `${COUNTER}<div><button onclick="$('n').textContent = 0">Flush</button></div><section><button onclick="window.log = []">Flush</button></section>`,
      '"Flush" does nothing',
    ],
    'that is a Reset with the arrow of a refresh': [
      `${COUNTER}<button onclick="window.count = 0">↻ Reset</button>`,
      '"↻ Reset" does nothing',
    ],
    'on a page that takes files, and hears every click': [
      `${COUNTER}<input type=file aria-label=Import><div><button onclick="window.isShown = true">Preview</button></div>
      <script>let menu; addEventListener('click', () => { if (menu) menu.remove() })</script>`,
      '"Preview" does nothing',
    ],
    'after a field that is read as it loses the focus': [
      `<input id=a type=number value=2 aria-label=Lines><p id=p></p><button onclick="window.isMade = true">Make</button>
      <script>const draw = () => { $('p').textContent = 'la '.repeat(Math.max(0, Math.min(9, $('a').value))) };
      $('a').oninput = $('a').onblur = draw; draw()</script>`,
      '"Make" does nothing',
    ],
  });
});

const notes = (query) => `<input id=q type=search aria-label="Search notes" oninput="draw()">
  <ul>${['Home', 'Garden', 'Travel', 'Other'].map((name) => `<li><b>${name}</b> <i>shelf</i> <button onclick="$('h').textContent = '${name}'">Open</button>`).join('')}</ul>
  <h2 id=h>All</h2><div id=l></div><form onsubmit="event.preventDefault(); if ($('i').value) held = [$('i').value]; $('q').value = ''; reset(); draw()">
  <input id=i aria-label=Note><button>Keep</button></form>
  <script>let held = []; function draw() { $('l').textContent = held.filter((one) => one.includes(${query})).join() || 'Nothing yet' } draw()</script>`;

describe('a search of a list that starts empty, beside a menu', () => {
  gate.blocks('dead-control', { 'that hides no entry': [notes(`''`), '"Search notes" does nothing'] });
  gate.saysNothing('dead-control', { 'that hides an entry': notes(`$('q').value`) });
});
