// stale-view and wrong-list, on one small app with one fault at a time.
import { describe, expect, test } from 'vitest';
import { useRecordedGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';
import { EDIT, form, listApp, MATCHES, SEARCH, SORT, sortedBy, STORED, twoScreens } from '../support/list-app.js';

const gate = useRecordedGate('lists', 60);

const orders = ({ data = 'orders', act, label = 'Approve' }) =>
  twoScreens(`const rows = ${data};
    const draw = () => {
      $('main').innerHTML = '<ul>' + rows.map((row, at) =>
        \`<li><b>\${row.name}</b> <i>\${row.state}</i> <button data-at="\${at}">${label}</button></li>\`).join('') + '</ul>';
      for (const button of $('main').querySelectorAll('button')) button.onclick = () => { const at = button.dataset.at; ${act} };
    };
    draw();`);
const BY_NAME = {
  tools: SORT.replace('Price: low to high', 'Name'),
  items: `[['Linen apron', 9], ['Walnut spoon', 25], ['Beeswax candle', 3], ['Copper kettle', 100]]`,
};
const EDITS_FIRST = `editing = items[0]; $('name').value = editing.name; $('add').textContent = 'Save';`;
const APPROVE = `rows[at].state = 'agreed'; draw(); toast('Order approved');`;

/** A shelf with a search. `draw` shows it, and `controls` may or may not call that. */
const shelf = (
  controls,
) => `<input type=search id=q aria-label=Search oninput="draw()">${controls}<ul id=u></ul><script>
  let order = 'Shelf', jars = 1; const fruit = ['Ripe plum', 'Green fig', 'Wild pear', 'Dried date'];
  function draw() { const rows = fruit.filter((one) => one.toLowerCase().includes($('q').value.toLowerCase()));
    $('u').innerHTML = (order === 'Shelf' ? rows : rows.sort()).map((one) => '<li><b>' + one + '</b> <i>' + jars + ' jars</i></li>').join('') } draw()</script>`;
const orderBy = (then) =>
  shelf(`<select aria-label=Order onchange="order = value; ${then}"><option>Shelf<option>Name</select>`);
const theme = (then) => `<style>.dark { color: #039 }</style><p id=p>Hello</p>
  <button onclick="localStorage.dark = localStorage.dark ? '' : 'yes'; ${then}">Theme</button>
  <script>function paint() { $('p').className = localStorage.dark ? 'dark' : '' } paint()</script>`;

/** A basket that is filled from a shelf. `after` follows a removal. */
const basket = (
  after,
  sum = `rows.length + ' in the basket'`,
) => `<p><button onclick="rows.push('Tea'); ever++; draw(); total()">Buy tea</button></p>
  <ul id=u></ul><p id=sum></p><script>const rows = []; let ever = 0;
  function total() { $('sum').textContent = ever ? ${sum} : '' }
  function draw() { $('u').innerHTML = rows.map((row) => '<li>' + row + ' <button onclick="rows.pop(); draw(); ${after}">Remove</button>').join('') }</script>`;
/** Stored rows that each have a status, and a count of each status. */
const stages = (after) => `<p id=sum></p><ul id=u></ul><script>const names = ['Oak table', 'Pine shelf', 'Ash stool'];
  const states = JSON.parse(localStorage.states ?? '["Open", "Open", "Sent"]');
  function total() { $('sum').innerHTML = ['Open', 'Sent'].map((one) => '<b>' + states.filter((state) => state === one).length + '</b> ' + one).join(' ') }
  function set(at, state) { states[at] = state; localStorage.states = JSON.stringify(states); ${after} }
  $('u').innerHTML = names.map((name, at) => '<li><b>' + name + '</b> <select aria-label=Status onchange="set(' + at + ', value)"><option>Open<option' + (states[at] === 'Sent' ? ' selected' : '') + '>Sent</select>').join(''); total()</script>`;
const renaming = (
  after,
) => `<h1 id=h></h1><button onclick="localStorage.title = prompt('New title', $('h').textContent) ?? $('h').textContent; ${after}">Rename</button>
  <script>function draw() { $('h').textContent = localStorage.title ?? 'Spring trip' } draw()</script>`;

describe('stale-view', () => {
  gate.blocks('stale-view', {
    'a count that shows only once a search has drawn the list': [
      shelf('<button onclick="jars++">One more</button>'),
      'does not follow the button "One more". It catches up only after the next action',
    ],
    'an order that shows only once a search has drawn the list': [orderBy(''), 'The screen does not follow'],
    'a theme that shows only after a reload': [theme(''), 'It catches up only after a reload'],
    'a name from a prompt that shows only after a reload': [renaming(''), 'does not follow the button "Rename"'],
    'a total that stays when the last row is removed': [basket(''), 'The count "1 in the basket"'],
    'counts by status that only a reload puts right': [stages(''), 'It catches up only after a reload'],
    'an entry that only its toast ever shows': [
      listApp({ add: `$('note').textContent = name + ' was added'; setTimeout(() => {}, 600_000);` }),
      'no screen shows it',
    ],
    'an entry that never shows': [listApp({ add: '' }), 'no screen shows it'],
    'an entry that shows only after a reload': [
      listApp({ more: STORED, add: 'items.push({ name, price }); store();', buttons: '' }),
      'only after a reload',
    ],
    'an entry that shows only with the next one, in any language': [
      listApp({ add: 'draw(); items.push({ name, price });', buttons: '' }).replaceAll('Add', 'Lisää'),
      'only after the next action',
    ],
    'an edit that is thrown away': [listApp({ buttons: EDIT, save: 'draw();' }), 'still shows'],
    'a row that goes only with the next entry': [
      listApp({ remove: 'items = items.filter((one) => one !== item);' }),
      'goes only after the next action',
    ],
    'a count that misses a removal': [
      listApp({ remove: 'items = items.filter((one) => one !== item); rows();' }),
      'The count',
    ],
    'a count that misses an entry': [listApp({ add: 'items.push({ name, price }); rows();' }), 'The count'],
    'a row that is called deleted and stays': [
      orders({ label: 'Delete', act: `toast('Order deleted');` }),
      'is in its list as it was',
    ],
    'the only row, which is called removed by its name and stays': [
      `<div><b>Walnut bowl</b> <button onclick="toast()">Remove</button></div><p id=t></p>
       <script>function toast() { $('t').textContent = 'Removed Walnut bowl'; setTimeout(() => ($('t').textContent = ''), 3000) }</script>`,
      'The page says "Removed Walnut bowl"',
    ],
    'a row that is called approved and stays open': [orders({ act: `toast('Order approved');` }), 'as it was'],
    'an entry that is gone after a visit to another screen': [
      twoScreens(`$('main').innerHTML = '<input id="name" aria-label="Name"><button id="add">Add</button><ul id="list"></ul>';
        $('add').onclick = () => {
          $('list').append(Object.assign(document.createElement('li'), { textContent: $('name').value || 'Nothing' }));
          $('name').value = ''; toast('Order added');
        };`),
      'is undone once the user leaves',
    ],
    'a status that is back after a visit to another screen': [
      orders({ data: 'structuredClone(orders)', act: APPROVE }),
      'is undone once the user leaves',
    ],
  });

  gate.passes({
    'an order that shows at once': orderBy('draw()'),
    'an order that waits for Apply': orderBy('').replace('<ul', '<button onclick="draw()">Apply</button><ul'),
    'an order that waits for a button of any name': orderBy('').replace(
      '<ul',
      '<button onclick="draw()">Los</button><ul',
    ),
    'a filter with nothing to hide, which is forgotten when its screen is left': twoScreens(`$('main').innerHTML =
      '<div><button id=k role=combobox aria-controls=o aria-expanded=false>All kinds</button> <i>new</i></div><div><button disabled>Any size</button> <i>new</i></div>' +
      '<div><button disabled>Any price</button> <i>new</i></div><p id=o role=listbox hidden><b role=option>Oak only</b> <b role=option>Ash only</b></p>';
      const show = (open) => { $('o').hidden = !open; $('k').ariaExpanded = open };
      $('k').onclick = () => show($('o').hidden);
      for (const option of $('o').children) option.onclick = () => { $('k').textContent = option.textContent; show(false) };`),
    'a choice that is only noted with the next edit': shelf(
      `<select id=who aria-label=Who><option>Mina<option>Joon</select><label><input type=checkbox onchange="$('by').textContent = $('who').value">Done</label><p id=by>Mina</p>`,
    ),
    'a name from a prompt that shows at once': renaming('draw()'),
    'a total that follows a removal': basket('total()'),
    'a total of all that was ever bought': basket('total()', `ever + ' bought so far'`),
    'the price of the last thing bought': basket('total()', `'Last price: 4'`),
    'counts by status that follow at once': stages('total()'),
    'a theme that shows at once': theme('paint()'),
    'a count that follows after a few seconds': shelf(
      '<button onclick="jars++; setTimeout(draw, 4000)">One more</button>',
    ),
    'a page that greets only those who have stored nothing': `<p id=p></p><button onclick="localStorage.seen = Date.now()">Merken</button>
      <script>$('p').textContent = localStorage.seen ? 'Hallo' : 'Willkommen'</script>`,
    'the healthy list': listApp({ buttons: `${EDIT} <button class="remove">Remove</button>` }),
    'a list that starts empty and is stored': listApp({
      items: '[]',
      more: STORED,
      add: 'items.push({ name, price }); store(); draw();',
      remove: 'items = items.filter((one) => one !== item); store(); draw();',
    }),
    'a status that lasts': orders({ act: APPROVE }),
    'a guest of a longer form that is left half done':
      twoScreens(`$('main').innerHTML = '<h1>New party</h1><button id="on">Invite guests</button>';
      $('on').onclick = () => {
        $('main').innerHTML = '<input id="guest" aria-label="Guest name"><button id="add">Add guest</button><ul id="list"></ul>';
        $('add').onclick = () => {
          $('list').append(Object.assign(document.createElement('li'), { textContent: $('guest').value || 'Nobody' }));
          $('guest').value = ''; toast('Guest added');
        };
      };`),
    'an entry that waits for review': listApp({ add: `alert('Added. It will show once Mina has read it.');` }),
    'an entry on another page of the list': listApp({
      tools: '<button id="turn">Next</button>',
      count: '',
      shown: 'items.slice(page * 4, page * 4 + 4)',
      buttons: '',
      more: `var page = 0; $('turn').onclick = () => { page = (page + 1) * 4 < items.length ? page + 1 : 0; draw(); };`,
    }),
    ...Object.fromEntries(
      Object.entries({
        'an Import that replaces the list': `<button onclick="$('file').click()">Import</button><input id=file type=file hidden onchange="items = []; draw()">`,
        'a button that loads samples over it': `<button onclick="items = []; store(); draw()">Load samples</button>`,
      }).map(([name, button]) => [
        `an entry on a tab, behind ${name}`,
        listApp({
          items: '[]',
          tools: `${button} <button onclick="$('list').hidden ^= 1">Goods</button>`,
          count: '',
          more: `${STORED} $('list').hidden = true;`,
          add: 'items.push({ name, price }); store(); draw();',
          buttons: '',
        }),
      ]),
    ),
    'an entry that a filter hides': listApp({
      tools: '<select id="kind" aria-label="Show"><option>Checked</option><option>All</option></select>',
      count: '',
      shown: `items.filter((item) => $('kind').selectedIndex || !item.isNew)`,
      buttons: '',
      add: 'items.push({ name, price, isNew: true }); draw();',
    }),
    'an entry that a filter with no "All" hides': listApp({
      tools: '<select id="kind" aria-label="Show"><option>Checked</option><option>Unchecked</option></select>',
      count: '',
      shown: `items.filter((item) => !item.isNew === !$('kind').selectedIndex)`,
      buttons: '',
      add: 'items.push({ name, price, isNew: true }); draw();',
    }),
    'an entry that is listed without its words': listApp({
      add: `items.push({ name: 'Secret gift', price }); draw();`,
    }),
    'a count of all that was ever added': listApp({
      count: `$('count').textContent = made + ' made';`,
      more: 'var made = 4;',
      add: 'items.push({ name, price }); made++; draw();',
    }),
    'an entry that is deleted on its own page, which shares a badge with another row': `<main id=m></main><p id=s></p><script>
      let rows = [['Spring fair', 'Planned'], ['Design review', 'Draft']];
      function draw() {
        $('m').innerHTML = location.hash === '#/new' ? '<input id=t aria-label=Title><button onclick="create()">Create</button>'
          : location.hash === '#/made' ? '<h1></h1><p>Draft</p><button onclick="drop()">Delete</button>'
          : '<a href="#/new">New meeting</a><ul>' + rows.slice(0, 2).map(([name, state]) => '<li><div><b>' + name + '</b></div><div><i>' + state + '</i></div>').join('') + '</ul>'
            + '<p><span>Open</span><span>Draft</span></p>';
      }
      function create() { if (!$('t').value) return; const title = $('t').value; history.pushState(0, '', '#/made'); draw(); document.querySelector('h1').textContent = title }
      function drop() { history.pushState(0, '', '#/'); draw(); $('s').textContent = 'Meeting deleted'; setTimeout(() => $('s').textContent = '', 2000) }
      history.replaceState(0, '', '#/'); onhashchange = draw; draw()</script>`,
    'a contact form': `<ul><li>Open on weekdays</li><li>Closed in August</li></ul>
      <form id="form"><input aria-label="Name" required><textarea aria-label="Message"></textarea><button>Send</button></form>
      <script>$('form').onsubmit = (event) => { event.preventDefault(); $('form').reset(); alert('Thank you!'); };</script>`,
  });
});

describe('wrong-list', () => {
  const byIndex = 'items.splice(index, 1); draw();';
  const byPrice = '(a, b) => a.price - b.price';
  const byDay = (compare) =>
    listApp({
      items: `[['Walnut bowl', 3], ['Linen apron', 1], ['Copper kettle', 0], ['Beeswax candle', 11]]`,
      tools:
        '<select id="sort" aria-label="Sort by date"><option>Newest first</option><option>Oldest first</option></select>',
      cells: '<b>${item.name}</b> <span>${dayOf(item)}</span>',
      shown: sortedBy(compare),
      more: `function dayOf({ price }) { return new Date(2025, price % 12, 9).toLocaleDateString('en', { dateStyle: 'medium' }) }`,
    });

  gate.blocks('wrong-list', {
    'Remove that takes the last row': [listApp({ remove: 'items.pop(); draw();' }), 'removes another row'],
    'Remove that takes the last row of a list that starts empty': [
      listApp({ items: '[]', remove: 'items.pop(); draw();' }),
      'removes another row',
    ],
    'Remove by the place in a search result': [
      listApp({ tools: SEARCH, shown: MATCHES, remove: byIndex }),
      'removes another row',
    ],
    'Remove by the place in a sorted list': [
      listApp({ tools: SORT, shown: sortedBy(byPrice), remove: byIndex }),
      'removes another row',
    ],
    'Edit that opens the first row': [listApp({ buttons: EDIT, edit: EDITS_FIRST }), 'edits another row'],
    'a search that lowers only the rows': [
      listApp({ tools: SEARCH, shown: `items.filter((item) => item.name.toLowerCase().includes($('search').value))` }),
      'misses the row',
    ],
    'a search that lowers only the query': [
      listApp({ tools: SEARCH, shown: `items.filter((item) => item.name.includes($('search').value.toLowerCase()))` }),
      'which "alnut" finds',
    ],
    'a Clear button that only empties the search field': [
      listApp({ tools: `${SEARCH}<button onclick="$('search').value = ''">Clear search</button>`, shown: MATCHES }),
      'does not bring back',
    ],
    'a search that throws the other rows away': [
      listApp({ tools: SEARCH, shown: `(items = ${MATCHES})` }),
      'does not bring back',
    ],
    'a filter whose "All" shows no more than the last choice': [
      listApp({
        tools:
          '<select id="kind" aria-label="Show"><option>All</option><option>Cheap</option><option>Dear</option></select>',
        shown: `(items = items.filter((item) => [true, item.price < 20, item.price >= 20][$('kind').selectedIndex]))`,
      }),
      'does not bring back',
    ],
    'prices sorted as text': [
      listApp({ tools: SORT, shown: sortedBy('(a, b) => String(a.price).localeCompare(b.price)') }),
      'is out of order',
    ],
    'a sort by name that moves nothing': [
      listApp({ ...BY_NAME, shown: sortedBy('(a, b) => a.name - b.name') }),
      'is out of order',
    ],
    'prices sorted the wrong way': [
      listApp({ tools: SORT, shown: sortedBy('(a, b) => b.price - a.price') }),
      'is out of order',
    ],
    'dates that are sorted by the names of their months': [
      byDay('(a, b) => dayOf(a).localeCompare(dayOf(b))'),
      'is out of order',
    ],
    'an edit in place that opens by the place in a sorted list': [
      listApp({
        tools: SORT,
        shown: sortedBy(byPrice),
        buttons: EDIT,
        cells: `<b>\${item.name}</b> \${item === open ? '<input aria-label=Cost size=4 value=' + item.price + '>' : '<span>' + item.price + '</span>'}`,
        edit: 'open = items[index]; draw();',
        more: 'var open;',
      }),
      'edits another row',
    ],
    'a search that lowers only the query, on short names': [
      listApp({
        items: `[['Amara', 25], ['Boris', 9], ['Carla', 100]]`,
        tools: SEARCH,
        shown: `items.filter((item) => (item.name + ' ' + item.price).includes($('search').value.toLowerCase()))`,
      }),
      'which "mara" finds',
    ],
    'prices that are sorted as text one way only, with the ends in their place': [
      listApp({
        items: `[['Walnut bowl', 15], ['Linen apron', 119], ['Copper kettle', 8], ['Beeswax candle', 23]]`,
        tools: SORT.replace('</select>', '<option>Price: high to low</option></select>'),
        shown: sortedBy(
          `(a, b) => $('sort').selectedIndex === 1 ? a.price - b.price : String(b.price).localeCompare(a.price)`,
        ),
      }),
      'Sorted by "Price: high to low"',
    ],
    'a sort that moves nothing': [listApp({ tools: SORT }), 'is out of order'],
  });

  gate.passes({
    'a sort by name': listApp({ ...BY_NAME, shown: sortedBy('(a, b) => a.name.localeCompare(b.name)') }),
    'a sort by a name that is not shown': listApp({ ...BY_NAME, shown: sortedBy('(a, b) => a.price - b.price') }),
    'a search, a sort and Remove that agree': listApp({
      tools: SEARCH + SORT,
      shown: `${MATCHES}.toSorted((a, b) => $('sort').selectedIndex && a.price - b.price)`,
    }),
    'a fuzzy search that marks its matches': listApp({
      tools: SEARCH,
      shown: `items.filter((item) => new RegExp([...$('search').value.replace(/\\W/g, '')].join('.*'), 'i').test(item.name))`,
      cells: `<b>\${item.name.replace($('search').value || '#', '<mark>$&</mark>')}</b>`,
    }),
    'a filter whose button in force has a class of its own': listApp({
      tools: `<p id="tabs">${['All', 'Cheap', 'Dear'].map((name) => `<button>${name}</button>`).join(' ')}</p>`,
      shown: `items.filter((item) => [true, item.price < 20, item.price >= 20][tab])`,
      more: `var tab = 0; const tabs = [...$('tabs').children];
        const mark = () => tabs.forEach((one, at) => (one.className = at === tab ? 'selected' : ''));
        tabs.forEach((one, at) => (one.onclick = () => { tab = at; mark(); draw(); })); mark();`,
    }),
    'a search that listens for keys, on rows in Korean': listApp({
      items: `[['호두나무 그릇', 25], ['리넨 앞치마', 9], ['구리 주전자', 100]]`,
      tools: '<input id="word" placeholder="Search" onkeyup="draw()">',
      shown: `items.filter((item) => item.name.includes($('word').value))`,
    }),
    'a pinned row, and ties': listApp({
      items: `[['Gift card', 50, true], ['Walnut bowl', 25], ['Linen apron', 9], ['Copper kettle', 25], ['Beeswax candle', 3]]`,
      tools: SORT,
      shown: sortedBy('(a, b) => !a.pinned - !b.pinned || a.price - b.price'),
    }),
    'amounts that are sorted by their size, whatever their sign': listApp({
      items: `[['Rent', -95], ['Salary', 240], ['Bread', -3], ['Refund', 30], ['Bus', -8]]`,
      cells: `<b>\${item.name}</b> <span>\${item.price < 0 ? '-' : '+'}$\${Math.abs(item.price)}</span>`,
      tools: SORT,
      shown: sortedBy('(a, b) => Math.abs(a.price) - Math.abs(b.price)'),
    }),
    'icons that open their row beside the list': listApp({
      tools: '<h2 id="open">Walnut bowl</h2>',
      buttons: '<button class="remove">→</button>',
      remove: `$('open').textContent = item.name;`,
    }),
    'dates that are sorted by their time': byDay('(a, b) => (a.price % 12) - (b.price % 12)'),
    'a sort that waits for the button after it': listApp({
      tools: `<select id="order" aria-label="Sort"><option>Newest</option><option>Price: low to high</option></select><button onclick="draw()">Go</button>`,
      shown: `($('order').selectedIndex ? items.toSorted(${byPrice}) : items)`,
    }),
    'a list of orders that is named after the one in force': listApp({
      tools: `<button id="k" role="combobox" aria-controls="o" aria-expanded="false">Newest</button>
        <p id="o" role="listbox" hidden><b role="option">Newest</b> <b role="option">Price: low to high</b></p>`,
      shown: `($('k').textContent === 'Newest' ? items : items.toSorted(${byPrice}))`,
      more: `const show = (open) => { $('o').hidden = !open; $('k').ariaExpanded = open };
        $('k').onclick = () => show($('o').hidden);
        for (const option of $('o').children) option.onclick = () => { $('k').textContent = option.textContent; show(false); draw() };`,
    }),
    'a sort whose key is not shown': listApp({ tools: SORT, shown: sortedBy(byPrice), cells: '<b>${item.name}</b>' }),
    'rows that are numbered anew': listApp({ cells: '<b>Option ${"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[index]}</b>' }),
  });
});

/** Each gives a page with its fault, or mended. */
const TWINS = {
  entry: (bad) => listApp(bad && { add: '' }),
  count: (bad) => listApp(bad && { remove: 'items = items.filter((one) => one !== item); rows();' }),
  status: (bad) => orders({ ...(bad && { data: 'structuredClone(orders)' }), act: APPROVE }),
  stages: (bad) => stages(bad ? '' : 'total()'),
  order: (bad) => orderBy(bad ? '' : 'draw()'),
  name: (bad) => renaming(bad ? '' : 'draw()'),
  remove: (bad) => listApp(bad && { remove: 'items.pop(); draw();' }),
  edit: (bad) => listApp({ buttons: EDIT, ...(bad && { edit: EDITS_FIRST }) }),
  sort: (bad) => listApp({ tools: SORT, ...(!bad && { shown: sortedBy('(a, b) => a.price - b.price') }) }),
  loose: (bad) =>
    form(
      '<label>Name <input id="name" required></label>',
      bad ? '' : `if (!$('name').value.trim()) return alert('Name?');`,
    ),
  silent: (bad) =>
    form(
      '<label>Name <input id="name"></label>',
      `if (!$('name').value.trim()) return${bad ? '' : ` alert('Name?')`};`,
    ),
};
const checks = Object.entries(TWINS).map(([name, twin]) => [name, twin, gate.checkOf(twin(true))] as const);

test('the test of a finding fails on its fault, and passes once that is mended', { timeout: 200_000 }, async () => {
  const cases = {};
  for (const [name, twin, check] of checks) {
    const { findings, evidence } = await check();
    const { spec, contrast } = evidence[findings.findIndex(({ rule }) => /stale|list|form|refusal/.test(rule))];
    expect(contrast.steps, name).not.toEqual([]);
    cases[name] = { spec, faulty: gate.folder(twin(true)), mended: gate.folder(twin(false)) };
  }
  expect(await misjudged(gate.folder({ 'package.json': '{}' }), cases)).toEqual([]);
});
