// Controls whose fault is hidden by what the page does at every action: it draws itself again, stores, or shows a notice.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';
import { testsFailUntilMended } from '../support/generated-tests.js';

const gate = useRecordedGate('dead-control-redraws');

/** Three lamps and a history. `kept` is what goes into it before each move. */
const lamps = (kept) => `<style>.lit { background: gold }</style>
  <p id=r><button>Hall</button><button>Porch</button><button>Attic</button></p><button id=u>Undo</button>
  <script>let lit = [0, 0, 0]; const past = [];
  function draw() { [...$('r').children].forEach((one, at) => one.className = 'lamp ' + (lit[at] ? 'lit' : '')); $('u').disabled = !past.length }
  [...$('r').children].forEach((one, at) => one.onclick = () => { past.push(${kept}); lit[at] ^= 1; draw() });
  $('u').onclick = () => { lit = past.pop(); draw() }; draw()</script>`;

const shelf = (
  undo,
) => `<ul id=l></ul><p id=t hidden>It is gone. <button onclick="${undo}; gone = undefined; draw()">Undo</button></p>
  <script>const books = ['Emma', 'Ulysses', 'Dune']; let gone;
  function draw() { $('t').hidden = !gone; $('l').innerHTML = books.map((book, at) =>
    '<li>' + book + ' <button onclick="gone = books.splice(' + at + ', 1)[0]; draw()">Lend</button>').join('') } draw()</script>`;

describe('an Undo that a change has offered', () => {
  gate.blocks('dead-control', {
    'and that only disables itself': [lamps('lit'), '"Undo"'],
    'and that only closes its toast': [shelf('books.concat(gone)'), '"Undo" takes nothing back'],
  });
  gate.saysNothing('dead-control', {
    'and that takes back a colour': lamps('[...lit]'),
    'and that brings a row back': shelf('books.push(gone)'),
  });
});

const route = (
  swap,
  more = '',
) => `<p id=p></p><p id=m></p><button onclick="$('m').textContent = 'Seats are left'">Check</button>
  <button onclick="${swap}; draw()">Swap</button>${more}<script>let [from, to, picked] = ['Busan', 'Seoul'];
  function draw() { $('p').textContent = from + ' to ' + to; $('m').textContent = '' } draw()</script>`;

describe('a Swap', () => {
  gate.blocks('dead-control', {
    'that only clears a message': [route('[from, to] = [from, to]'), '"Swap" swaps nothing'],
  });
  gate.saysNothing('dead-control', {
    'that swaps': route('[from, to] = [to, from]'),
    'that needs something picked each time': route(
      'if (picked) [from, to, picked] = [to, from]',
      `<button onclick="picked = true; $('m').textContent = 'Picked'">Pick</button>`,
    ),
  });
});

/** Every button draws the page again, and that reads a field. */
const layers = (drop) => `<input id=a type=number value=2 aria-label=Width oninput="draw()"><p id=p></p>
  <button onclick="kept++; draw()">Keep layer</button><button id=d onclick="${drop}; draw()">Flatten</button><script>let kept = 0;
  function draw() { $('p').textContent = kept + ' layers, ' + $('a').value + ' wide'; $('d').disabled = !kept } draw()</script>`;

describe('a button that another has enabled, on a page that answers as one types', () => {
  gate.blocks('dead-control', { 'and that only draws again': [layers('const kept = 0'), '"Flatten" does nothing'] });
  gate.saysNothing('dead-control', { 'and that works': layers('kept = 0') });
});

const rounding = (test) => `<label><input id=c type=checkbox onchange="draw()"> Round up</label><p id=p></p>
  <script>let score = 0; function draw() { $('p').textContent = ${test} ? '4 each' : '3.20 each' } draw()</script>`;

describe('a checkbox on which the page draws itself again', () => {
  gate.blocks('dead-control', {
    'without asking for its tick': [rounding(`$('c').value === true`), '"Round up" changes nothing but itself'],
  });
  gate.saysNothing('dead-control', {
    'and follows it': rounding(`$('c').checked`),
    'and keeps it for a time that is far off': rounding(`$('c').checked && score > 20`),
  });
});

const draft = (
  key,
) => `<input id=title aria-label=Title><input id=owner aria-label=Owner><p id=p></p><script>const held = { title: '', owner: '' };
  function edit(change) { Object.assign(held, change); for (const id of ['title', 'owner']) $(id).value = held[id]; $('p').textContent = 'Unsaved changes' }
  $('title').oninput = () => edit({ title: $('title').value }); $('owner').oninput = () => edit({ ${key}: $('owner').value })</script>`;

describe('a field that raises the notice which any other does', () => {
  gate.blocks('dead-control', { 'and stays empty': [draft('author'), '"Owner" cannot be changed'] });
  gate.saysNothing('dead-control', { 'and takes its entry': draft('owner') });
});

const planner = (
  name,
  more = '',
) => `<p id=p></p>${['Oats', 'Rice', 'Soup'].map((dish) => `<button onclick="meals.push('${dish}'); keep()">${dish}</button>`).join('')}
  ${more}<button onclick="keep()">${name}</button><script>const meals = JSON.parse(localStorage.meals ?? '[]');
  function keep() { localStorage.meals = JSON.stringify(meals); $('p').textContent = meals.join() } keep()</script>`;

describe('a button that only stores, on a page that stores at every press', () => {
  gate.saysNothing('dead-control', { 'called Save': planner('Save now') });
  gate.blocks('dead-control', { 'called anything else': [planner('Shuffle'), '"Shuffle" does nothing'] });
});

const icon = (name) => `<svg class="lucide lucide-${name}" width=16 height=16><circle cx=8 cy=8 r=8 /></svg>`;

describe('a button with no name', () => {
  gate.blocks('dead-control', {
    'beside another that gets its listener late': [
      `<p id=p></p><button onclick="$('p').append('Ready '); $('n').onclick = () => $('p').append('Next ')">Prepare</button>
      <div><button id=n>${icon('play')}</button></div><p><button onclick="window.gone = true">${icon('star')}</button></p>`,
      'does nothing: the page goes on the same',
    ],
  });
});

const dough = (setting, other) => `${setting}${other}<p id=p></p><script>let loaves = 2;
  function draw() { $('p').textContent = loaves * ($('s').value === 'Rye' ? 400 : 500) * ($('k')?.value === 'Large' || $('k')?.checked ? 2 : 1) + ' g' } draw()</script>`;
const flour = (heard = '') => `<select id=s aria-label=Flour ${heard}><option>Wheat<option>Rye</select>`;
const STEPPERS = '<button onclick="loaves--; draw()">−</button><button onclick="loaves++; draw()">+</button>';

describe('a list that nothing listens to', () => {
  gate.blocks('stale-view', {
    'beside steppers that are answered at once': [dough(flour(), STEPPERS), 'does not follow the list "Flour"'],
    'beside such a list': [
      dough(flour(), '<select id=k aria-label=Size onchange="draw()"><option>Small<option>Large</select>'),
      'does not follow the list "Flour"',
    ],
    'beside such a checkbox': [
      dough(flour(), '<label><input id=k type=checkbox onchange="draw()"> Double</label>'),
      'does not follow the list "Flour"',
    ],
  });
  gate.saysNothing('stale-view', {
    'and that a button applies': dough(flour(), `${STEPPERS}<button onclick="draw()">Weigh</button>`),
    'and that is for what is typed next': `${flour()}<input id=a value=Loaf aria-label=Name><p id=p>Loaf</p>
      <script>$('a').oninput = () => { if ($('s').value === 'Rye') $('a').value = $('a').value.toUpperCase(); $('p').textContent = $('a').value }</script>`,
    'and that is for the next row': `${flour()}${STEPPERS}<button onclick="$('l').append($('s').value + ' ')">Bake</button><p id=l></p><p id=p></p>
      <script>let loaves = 2; function draw() { $('p').textContent = loaves + ' loaves' } draw()</script>`,
  });
});

const dial = (number, update) => `<p><label>Heat <input id=r type=range max=9 value=3><b id=o>3</b></label></p>
  <button onclick="${update}; $('p').append('Done ')">Cook</button><p id=p></p><script>let count = 20; ${number}</script>`;

describe('the number beside a slider', () => {
  gate.blocks('dead-control', {
    'that only a button brings up to date': [dial('', `$('o').textContent = $('r').value`), 'stays at 3'],
  });
  gate.saysNothing('dead-control', {
    'that counts something else': dial('', `$('o').textContent = count++`),
    'that a timer brings up to date': dial(`setInterval(() => { $('o').textContent = $('r').value }, 20000)`, ''),
  });
});

const ledger = (
  kept,
  said,
) => `<p id=m role=status></p><ul id=l></ul><script>let rows = ['Rent', 'Water', 'Bread'].map((name, id) => ({ name, id }));
  function draw() { $('l').innerHTML = rows.map(({ name, id }) => '<li><b>' + name + '</b> <i>monthly</i> <button data-id=' + id + '>Delete</button>').join('') }
  $('l').onclick = ({ target: { dataset: { id } } }) => { if (!id) return; rows = rows.filter((row) => ${kept}); $('m').textContent = '${said}'; draw() }; draw()</script>`;

describe('a removal that is announced on a line that stays', () => {
  gate.blocks('stale-view', {
    'while its row stays too': [ledger('row.id !== id', 'The entry was deleted.'), 'is in its list as it was'],
    'in Korean': [ledger('row.id !== id', '내역을 지웠어요.'), 'is in its list as it was'],
  });
  gate.saysNothing('stale-view', {
    'and is made': ledger('row.id !== Number(id)', 'The entry was deleted.'),
    'as refused': ledger('true', 'A monthly entry cannot be deleted.'),
  });
});

const covered = (cover) =>
  `<div style="position: relative"><p id=p>Moves</p>${cover}<button onclick="$('p').append('!')">Start over</button></div>`;
const faint = (more = '') => `<div style="position: absolute; inset: 0; opacity: 0.1; ${more}
  background-image: url(&quot;data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='9'/></svg>&quot;)"></div>`;

describe('a button', () => {
  gate.blocks('blocked-control', {
    'under a status line that reaches over it': [
      covered('<p role=status style="position: relative; padding-bottom: 60px; margin-bottom: -60px">Ready</p>'),
      '"Start over" looks usable',
    ],
    'under a faint picture': [covered(faint()), 'the empty layer'],
    'under one that lies in a box of decorations': [covered(`<div>${faint()}</div>`), 'the empty layer'],
  });
  gate.saysNothing('blocked-control', {
    'under a faint picture that lets clicks through': covered(faint('pointer-events: none;')),
    'under a toast': covered('<p role=status style="position: fixed; inset: 0 0 auto; height: 200px">Welcome</p>'),
  });
});

testsFailUntilMended(gate, 'the tests of an idle Undo and an idle Swap fail until those are mended', {
  undo: [/takes nothing back/, shelf('books.concat(gone)'), shelf('books.push(gone)')],
  swap: [/swaps nothing/, route('[from, to] = [from, to]'), route('[from, to] = [to, from]')],
});

describe('a class that no style sheet knows, on a box whose text has grown', () => {
  const folding = (
    name,
  ) => `<style>.folded p { display: none }</style><button onclick="$('p').append(' and more words than fit in a line of a phone')">More</button>
    <main id=m><p id=p>Words</p></main><button onclick="$('m').classList.toggle('${name}')">Fold</button>`;
  gate.blocks('dead-control', { 'is no effect': [folding('shut'), '"Fold" does nothing'] });
  gate.saysNothing('dead-control', { 'unlike one that it knows': folding('folded') });
});

describe('a row of options that each restart a timer', () => {
  const dishes = (
    choose,
  ) => `<p id=r><button>Udon</button><button>Soba</button><button>Ramen</button></p><p id=t>0</p><button onclick="$('t').textContent++">Tick</button>
    <script>let chosen = 0; const row = [...$('r').children];
    function draw() { $('t').textContent = chosen * 60; row.forEach((one, at) => one.ariaPressed = at === chosen) }
    row.forEach((one, at) => one.onclick = () => { ${choose}; draw() }); draw()</script>`;
  gate.blocks('dead-control', { 'and never take the mark': [dishes('const chosen = at'), 'cannot be switched on'] });
  gate.saysNothing('dead-control', { 'and take it': dishes('chosen = at') });
});

describe('what only looks like an effect', () => {
  gate.blocks('dead-control', {
    'a text that is put inside a field': [
      `<input id=km aria-label=Distance value=5><button onclick="$('km').textContent = 10">Ten</button>`,
      '"Ten" does nothing',
    ],
    'a Close that is out of reach on a phone': [
      `<button onclick="$('d').hidden = false">Settings</button><div id=d hidden style="position: fixed; inset: 0; z-index: 1; background: #0008">
       <p style="background: #fff; width: 600px; text-align: right">Sound <button onclick="window.isOpen = false">Close</button></p></div>`,
      '"Close"',
    ],
    'an autosave, beside a Close that closes another dialog': [
      `<button onclick="$('d').hidden = false; setTimeout(() => $('s').textContent = 'Kept a copy', 2500)">Settings</button><p id=s></p><div id=other hidden></div>
       <div id=d hidden style="position: fixed; inset: 0; z-index: 1; background: #0008"><p style="background: #fff">Sound <button onclick="$('other').hidden = true; this.style.color = ++clicks % 2 ? 'red' : 'blue'">Close</button></p></div>
       <script>let clicks = 0</script>`,
      '"Close" closes nothing',
    ],
  });
});

describe('a change that only the next drawing shows', () => {
  const lessons = (afterPick) => `<button onclick="isOn = !isOn; ${afterPick}">Beginner</button><p id=p></p>
    <button id=h aria-expanded=false onclick="ariaExpanded = ariaExpanded === 'false'; draw()">Loops</button><p id=l></p><script>let isOn = false;
    function draw() { $('p').textContent = isOn ? 'Active' : 'Resting'; $('l').textContent = $('h').ariaExpanded === 'true' ? 'For and while' : '' } draw()</script>`;
  gate.blocks('stale-view', { 'once a heading is unfolded and folded': [lessons(''), '"Beginner"'] });
  gate.passes({ 'unless it shows at once': lessons('draw()') });
});

describe('a button that is named after its field', () => {
  const comments = (
    list,
  ) => `<h1>Tides</h1><textarea id=t placeholder="Add a comment"></textarea><button id=b>Comment</button><ul id=u></ul><script>
    const comments = [], shown = ${list};
    $('b').onclick = () => { if ($('t').value) comments.push($('t').value); $('t').value = '';
      $('u').replaceChildren(...shown.map((textContent) => Object.assign(document.createElement('li'), { textContent }))) }</script>`;
  gate.blocks('stale-view', { 'and only empties it': [comments('[...comments]'), '"Comment"'] });
  gate.passes({ 'and lists the entry': comments('comments') });
});

describe('a dark mode that puts its class on the body', () => {
  const dark = (
    selector,
  ) => `<style>${selector} { background: #222; color: #eee }</style><label><input type=checkbox onchange="document.body.classList.toggle('dark', checked)"> Dark mode</label>
    <textarea aria-label=Text oninput="$('p').textContent = value.length"></textarea><p id=p>0</p>`;
  gate.blocks('dead-control', { 'where no style looks for it': [dark(':root.dark'), '"Dark mode" changes nothing'] });
  gate.saysNothing('dead-control', { 'where one does': dark('body.dark') });
});
