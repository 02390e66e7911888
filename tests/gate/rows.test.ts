// What a change to one row must do: take that row, reach the counts, and outlast a reload where the list is kept.
import { describe, expect, test } from 'vitest';
import { errorsOf, useRecordedGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';
import { EDIT, listApp, MATCHES, SEARCH, SORT, sortedBy, STORED } from '../support/list-app.js';

const gate = useRecordedGate('rows', 60);

const REMOVE = 'items = items.filter((one) => one !== item);';
const iconButton = (icon) =>
  `<button class="remove"><svg class="lucide lucide-${icon}" width=16 height=16></svg></button>`;

/** Rows that are told apart only by what their fields hold. */
const fields = (remove) => listApp({ cells: '<label>Step <input value="${item.name}"></label>', remove });

/** Two rows in a dialog, each with a bin. */
const history = (
  remove,
) => `<button aria-haspopup=dialog aria-controls=d aria-expanded=false onclick="ariaExpanded = $('d').hidden; $('d').hidden ^= 1">History</button>
  <div id=d role=dialog hidden></div><script>const rows = ['First aid', 'Fire drill'];
  function draw() { $('d').innerHTML = rows.map((row, at) => '<p><b>' + row + '</b> <button onclick="drop(' + at + ')"><i class="fa-solid fa-trash" style="padding: 8px"></i></button>').join('') }
  function drop(at) { ${remove}; draw() } draw()</script>`;

/** Chores with a count of those that are done. `afterTick` follows a tick. */
const chores = (
  afterTick,
  count = `rows.filter(({ done }) => done).length + ' done'`,
) => `<p id=sum></p><ul id=u></ul><script>
  const rows = ['Wash up', 'Feed the cat', 'Water the ferns', 'Post a letter'].map((name) => ({ name }));
  function total() { $('sum').textContent = ${count} }
  function draw() { $('u').innerHTML = rows.map(({ name, done }, at) => '<li><b>' + name + '</b> <i>' + (done ? 'over' : 'open') + '</i> ' +
    '<button onclick="rows[' + at + '].done ^= 1; draw(); ${afterTick}">Switch</button> <button onclick="rows.splice(' + at + ', 1); draw(); total()">Delete</button>').join('') }
  draw(); total()</script>`;

/** A basket on one of two screens, whose total is worked out as the screen comes up. */
const basket = (afterRemoval) => `<nav><a href="#/">Basket</a> <a href="#/help">Help</a></nav><main id=m></main><script>
  const rows = [['Walnut bowl', 25], ['Linen apron', 9], ['Copper kettle', 100]];
  function total() { $('sum').textContent = 'To pay: ' + rows.reduce((sum, [, price]) => sum + price * 1.1, 0).toFixed(2) }
  function draw() { $('u').innerHTML = rows.map(([name], at) => '<li><b>' + name + '</b> <button onclick="rows.splice(' + at + ', 1); draw(); ${afterRemoval}">Remove</button>').join('') }
  (onhashchange = () => { const isHelp = location.hash === '#/help'; $('m').innerHTML = isHelp ? '<h1>Help</h1>' : '<ul id=u></ul><p id=sum></p>'; if (!isHelp) draw(), total() })()</script>`;

/** A list that is stored as the page opens, and at each change but those that are given. */
const kept = (changes) =>
  listApp({
    more: `${STORED} store();`,
    add: 'items.push({ name, price }); store(); draw();',
    remove: `${REMOVE} store(); draw();`,
    save: 'Object.assign(editing, { name, price }); store(); draw();',
    ...changes,
  });

const KINDS = ['Bowl', 'Apron', 'Bowl', 'Kettle'];
/** Rows with a label each, and a filter that `matches` them to its option. */
const labelled = (matches, options = ['Bowls', 'Aprons', 'Kettles']) =>
  listApp({
    tools: `<select id="kind" aria-label="Kind">${['All', ...options].map((one) => `<option>${one}`).join('')}</select>`,
    more: `${JSON.stringify(KINDS)}.forEach((kind, at) => (items[at].kind = kind));`,
    cells: `<b>\${item.name}</b> <i>\${item.kind ?? 'Other'}</i>`,
    shown: `items.filter(({ kind, price }) => { const option = $('kind').value; return option === 'All' || ${matches} })`,
  });

/** A list of the page's own making, which shows a prompt until an option is chosen. `all` is what "All kinds" sets. */
const prompted = (all, more = '') =>
  listApp({
    tools: `<button id=k role=combobox aria-controls=o aria-expanded=false data-placeholder>Kind</button>
      <p id=o role=listbox hidden><b role=option>All kinds</b> <b role=option>Cheap</b> <b role=option>Dear</b></p>${more}`,
    shown: `items.filter(({ price }) => !chosen || chosen === (price < 20 ? 'Cheap' : 'Dear'))`,
    more: `var chosen; const show = (open) => { $('o').hidden = !open; $('k').ariaExpanded = open };
      $('k').onclick = () => show($('o').hidden); onkeydown = () => show(false);
      for (const one of $('o').children) one.onclick = () => { $('k').textContent = one.textContent; delete $('k').dataset.placeholder;
        chosen = one.previousElementSibling ? one.textContent : ${all}; show(false); draw() };`,
  });

const CLEAR = `<button onclick="chosen = ''; $('k').textContent = 'Kind'; draw()">Clear filters</button>`;

describe('the rows that a filter keeps', () => {
  gate.blocks('wrong-list', {
    'none, as it compares the plural': [labelled('kind === option'), 'The filter "Bowls" hides "Walnut bowl"'],
    'those of another option': [
      labelled(`kind + 's' === option.replace('Aprons', 'Kettles')`),
      'The filter "Aprons" hides "Linen apron"',
    ],
    'none under "All", in a list that began with a prompt': [prompted(`'all'`), 'does not bring back'],
    'none under "All", although Clear brings them back': [prompted(`'all'`, CLEAR), 'does not bring back'],
  });
  gate.passes({
    'those with its label': labelled(`kind + 's' === option`),
    'those without its label, as it is there to hide': labelled(`kind + 's' !== option`),
    'those that something else than their label fits': labelled(`price < 20 === (option === 'Bowl')`, [
      'Bowl',
      'Shelf',
    ]),
    'all under "All", in a list that began with a prompt': prompted(`''`, CLEAR),
  });
});

describe('the row that goes', () => {
  gate.blocks('wrong-list', {
    'among rows that have only fields': [fields('items.pop(); draw();'), 'removes another row'],
    'of two, in a dialog': [history('rows.splice(1 - at, 1)'), 'In the row of "First aid"'],
    'where only the first row is mistaken': [
      listApp({ remove: 'items.splice(index || -1, 1); draw();' }),
      'In the row of "Walnut bowl"',
    ],
    'where a bin keeps its own row alone': [
      listApp({ buttons: iconButton('trash2'), remove: 'items = [item]; draw();' }),
      'removes another row',
    ],
  });
  gate.passes({
    'its own, among rows that have only fields': fields(`${REMOVE} draw();`),
    'its own, in a dialog': history('rows.splice(at, 1)'),
    'none, as an icon only narrows the list to its row': listApp({
      buttons: iconButton('focus'),
      count: '',
      shown: '(only ? [only] : items)',
      more: 'var only;',
      remove: 'only = only ? undefined : item; draw();',
    }),
    'none at a first press, in a sorted list that shows only its first rows': listApp({
      tools: SORT,
      shown: `${sortedBy('(a, b) => a.price - b.price')}.slice(0, 3)`,
      remove: `if (row.dataset.armed) { ${REMOVE} draw() } else row.dataset.armed = row.lastChild.textContent = 'Remove for good';`,
    }),
    'none, as a namesake of it stays': listApp({
      items: `[['Walnut bowl', 25], ['Walnut bowl', 9], ['Copper kettle', 100], ['Linen apron', 3]]`,
      tools: SEARCH,
      shown: MATCHES,
    }),
  });
});

describe('the counts', () => {
  gate.blocks('stale-view', {
    'that only a removal works out anew': [chores(''), 'The count "0 done" does not follow the button "Switch"'],
    'that only another screen and the way back put right': [basket(''), 'The count "To pay: 147.40"'],
    'and the rows, after Delete in a menu': [
      listApp({
        tools: `${SEARCH} <p id=m role=menu hidden><button role=menuitem onclick="items.splice(picked, 1); shut()">Delete</button></p>`,
        shown: MATCHES,
        buttons: '<button class="edit" aria-haspopup=menu aria-controls=m aria-expanded=false>More</button>',
        edit: `picked = index; $('m').hidden = false; row.lastChild.ariaExpanded = true;`,
        more: `var picked; var shut = (onkeydown = () => { $('m').hidden = true; for (const one of document.querySelectorAll('.edit')) one.ariaExpanded = false });`,
      }),
      'The screen does not follow',
    ],
    'an edit that reaches the price and not the name': [
      listApp({ buttons: EDIT, save: 'editing.price = price + 1; draw();' }),
      'still shows',
    ],
  });
  gate.passes({
    'of all the rows, beside ticks that only select': listApp({
      cells: '<input type=checkbox aria-label="Select ${item.name}"> <b>${item.name}</b>',
    }),
    'that follow each change': chores('total()'),
    'that have nothing to do with the change': chores('', `rows.length + ' chores'`),
    'that follow a removal at once': basket('total()'),
  });
});

describe('a list that the page stores', () => {
  gate.blocks('lost-state', {
    'without a new entry': [kept({ add: 'store(); items.push({ name, price }); draw();' }), 'but without this change'],
    'without an edit': [
      kept({ buttons: EDIT, save: 'Object.assign(editing, { name, price }); draw();' }),
      'but without this change',
    ],
    'without a removal': [kept({ remove: `${REMOVE} draw();` }), 'What the button "Remove" did is gone'],
  });
  gate.passes({
    'with every change': kept({ buttons: `${EDIT} <button class="remove">Remove</button>` }),
    'only when Save is pressed': kept({
      tools: '<button onclick="store()">Save list</button>',
      add: 'items.push({ name, price }); draw();',
      remove: `${REMOVE} draw();`,
    }),
    'in part, as favourites': listApp({ more: `localStorage.favourites = '["Walnut bowl"]';` }),
  });
});

/** Each gives a page with its fault, or mended. */
const TWINS = {
  fields: (bad) => fields(`${bad ? 'items.pop();' : REMOVE} draw();`),
  label: (bad) => labelled(bad ? 'kind === option' : `kind + 's' === option`),
  order: (bad) => chores(bad ? '' : 'total()'),
  trip: (bad) => basket(bad ? '' : 'total()'),
  entry: (bad) => kept(bad && { add: 'store(); items.push({ name, price }); draw();' }),
  removal: (bad) => kept(bad && { remove: `${REMOVE} draw();` }),
};
const checks = Object.entries(TWINS).map(([name, twin]) => [name, twin, gate.checkOf(twin(true))] as const);

test('the test of a finding fails on its fault, and passes once that is mended', { timeout: 200_000 }, async () => {
  const cases = {};
  for (const [name, twin, check] of checks) {
    const result = await check();
    expect(errorsOf(result), name).not.toEqual([]);
    const [faulty, mended] = [true, false].map((bad) => gate.folder(twin(bad)));
    cases[name] = { spec: result.evidence[0].spec, faulty, mended };
  }
  expect(await misjudged(gate.folder({ 'package.json': '{}' }), cases)).toEqual([]);
});

describe('a prompt for a new name', () => {
  const renaming = (
    field,
    label = 'Rename',
  ) => `<p id=p></p><button onclick="card.${field} = prompt('Name', card.text) ?? card.text; draw()">${label}</button>
    <script>const card = { text: 'Sow beans' }; function draw() { $('p').textContent = card.text } draw()</script>`;
  gate.blocks('stale-view', { 'whose answer goes elsewhere': [renaming('title'), 'still shows "Sow beans"'] });
  gate.passes({
    'whose answer shows': renaming('text'),
    'that only offers the name for copying': renaming('title', 'Share'),
  });
});

describe('a button that switches a sort on and off', () => {
  const prices = (
    order,
  ) => `<button onclick="isSorted = !isSorted; draw()">Sort by price</button><ul id=u></ul><script>let isSorted;
    const rows = [['Kettle', 13], ['Lamp', 25], ['Mug', 9], ['Chair', 100], ['Fork', 3]];
    function draw() { $('u').innerHTML = (isSorted ? rows.toSorted(${order}) : rows).map(([name, price]) => '<li><b>' + name + '</b> <i>$' + price + '</i>').join('') } draw()</script>`;
  gate.blocks('wrong-list', {
    'and sorts wrongly': [prices(`(a, b) => String(a[1]).localeCompare(b[1])`), 'out of order'],
  });
  gate.passes({ 'and sorts rightly': prices('(a, b) => b[1] - a[1]') });
});
