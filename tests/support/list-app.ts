// A small shop list, with a place for each kind of fault.

const PARTS = {
  items: `[['Walnut bowl', 25], ['Linen apron', 9], ['Copper kettle', 100], ['Beeswax candle', 3]]`,
  tools: '',
  count: `$('count').textContent = items.length + ' items';`,
  shown: 'items',
  cells: `<b>\${item.name}</b> <span>$\${item.price}</span>`,
  buttons: '<button class="remove">Remove</button>',
  refuse: `if (!name || price < 0) return void ($('note').textContent = 'Give a name and a price from 0 up.');`,
  add: 'items.push({ name, price }); draw();',
  remove: 'items = items.filter((one) => one !== item); draw();',
  edit: `editing = item; $('name').value = item.name; $('price').value = item.price; $('add').textContent = 'Save';`,
  save: 'Object.assign(editing, { name, price }); draw();',
  more: '',
};

/** Each part that is given takes the place of the healthy one. */
export function listApp(changes: Partial<typeof PARTS> = {}) {
  const part = { ...PARTS, ...changes };
  return `<h1>Shop</h1>
    <form id="form"><label>Name <input id="name"></label> <label>Price <input id="price" type="number"></label>
      <button id="add">Add</button></form>
    <p id="note"></p>${part.tools}<p id="count"></p><ul id="list"></ul>
    <script>
      let items = ${part.items}.map(([name, price, pinned]) => ({ name, price, pinned }));
      let editing;
      function count() { ${part.count} }
      function rows() {
        $('list').replaceChildren(...${part.shown}.map((item, index) => {
          const row = document.createElement('li');
          row.innerHTML = \`${part.cells} ${part.buttons}\`;
          row.querySelector('.remove')?.addEventListener('click', () => { ${part.remove} });
          row.querySelector('.edit')?.addEventListener('click', () => { ${part.edit} });
          return row;
        }));
      }
      function draw() { rows(); count(); }
      $('form').onsubmit = (event) => {
        event.preventDefault();
        const [name, price] = [$('name').value.trim(), Number($('price').value)];
        ${part.refuse}
        $('note').textContent = '';
        if (editing) { ${part.save} } else { ${part.add} }
        editing = undefined; $('add').textContent = 'Add'; $('form').reset();
      };
      for (const id of ['search', 'sort', 'kind']) $(id)?.addEventListener('input', draw);
      ${part.more}
      draw();
    </script>`;
}

export const SEARCH = '<input id="search" placeholder="Search">';
export const MATCHES = `items.filter((item) => item.name.toLowerCase().includes($('search').value.toLowerCase()))`;
export const SORT = `<select id="sort" aria-label="Sort"><option>Newest</option><option>Price: low to high</option></select>`;
export const sortedBy = (compare) => `($('sort').selectedIndex ? items.toSorted(${compare}) : items)`;
export const EDIT = '<button class="edit">Edit</button>';

/** Keeps the items across a reload. */
export const STORED = `items = JSON.parse(localStorage.items ?? 'null') ?? items;
  const store = () => (localStorage.items = JSON.stringify(items));`;

/** Two screens of one document. `render` holds the code of each, and `toast` shows a message for a while. */
export const twoScreens = (render) => `<nav><a href="#/">Orders</a> <a href="#/help">Help</a></nav>
  <main id="main"></main><p id="toast"></p>
  <script>
    const orders = [{ name: 'Walnut bowl', state: 'open' }, { name: 'Linen apron', state: 'open' }];
    const toast = (text) => { $('toast').textContent = text; setTimeout(() => ($('toast').textContent = ''), 3000); };
    function route() {
      if (location.hash === '#/help') return void ($('main').innerHTML = '<h1>Help</h1>');
      ${render}
    }
    (onhashchange = route)();
  </script>`;

/** A form whose entries are listed by `#name`. `refuse` may return before that. */
export const form = (fields, refuse = '') => `<form id="form">${fields}<button id="add">Add</button></form>
  <p id="note"></p><ul id="list"></ul>
  <script>
    $('form').onsubmit = (event) => {
      event.preventDefault();
      ${refuse}
      $('note').textContent = '';
      $('list').append(Object.assign(document.createElement('li'), { textContent: '- ' + $('name').value }));
      $('form').reset();
    };
  </script>`;
