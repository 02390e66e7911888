import { copyBooks, countUnread, loadBooks, saveBooks, TOAST_MS } from '../books.js';

const $ = (selector, root = document) => root.querySelector(selector);
const books = loadBooks();
const state = { filter: 'all', isBusy: false, isHelpOpen: false, isHintOpen: false };
let toastTimer;

function element(html) {
  const template = document.createElement('template');
  template.innerHTML = html;
  return document.importNode(template.content.firstElementChild, true);
}

$('#app').innerHTML = `
  <main>
    <h1>Reading list</h1>
    <nav><a href="/">Books</a> <a href="/about">About</a></nav>
  </main>
  <div class="toasts" role="status"></div>`;
const about = element('<p>Your list is kept in this browser.</p>');
const list = element(`
  <section>
    <form><label>Title <input required></label> <button>Add</button></form>
    <label>Show <select><option value="all">All</option><option value="unread">Unread</option></select></label>
    <ul></ul>
    <footer><span></span> <button type="button">Copy</button> <button type="button">Help</button></footer>
  </section>`);
const help = element(`
  <div class="backdrop">
    <div role="dialog" aria-modal="true" aria-label="Help">
      <p>Add a book, and tick it when you have read it.</p>
      <button type="button">Close</button>
    </div>
  </div>`);
const [copyButton, helpButton] = list.querySelectorAll('footer button');
const rows = new Map();

function rowOf(book) {
  if (rows.has(book)) return rows.get(book);
  const row = element('<li><label><input type="checkbox"> </label></li>');
  $('label', row).append(book.title);
  $('input', row).checked = book.read;
  $('input', row).addEventListener('click', (event) => {
    if (BUG === 'untickable') return event.preventDefault();
    book.read = !book.read;
    saveBooks(books);
    render();
  });
  rows.set(book, row);
  return row;
}

function render() {
  for (const link of document.querySelectorAll('nav a'))
    link.ariaCurrent = link.pathname === location.pathname ? 'page' : null;
  const [view, other] = location.pathname === '/about' ? [about, list] : [list, about];
  other.remove();
  if (!view.isConnected) $('main').append(view);
  // Rows that stay are left in place, so that they keep the focus.
  books.reduceRight((next, book) => {
    const row = rowOf(book);
    const isShown = state.filter === 'all' || !book.read;
    if (!isShown) row.remove();
    else if (!row.parentNode) $('ul', list).insertBefore(row, next);
    return isShown ? row : next;
  }, null);
  $('footer span', list).textContent = `${countUnread(books)} to read`;
  if (state.isHelpOpen) document.body.append(help);
  else help.remove();
}

function update(changes) {
  Object.assign(state, changes);
  render();
}

for (const link of document.querySelectorAll('nav a')) {
  link.addEventListener('click', (event) => {
    event.preventDefault();
    history.pushState(null, '', link.pathname);
    render();
  });
}
addEventListener('popstate', render);

$('form', list).addEventListener('submit', async (event) => {
  event.preventDefault();
  const field = $('form input', list);
  if (state.isBusy || !field.value.trim()) return;
  books.push({ title: field.value.trim(), read: false });
  field.value = '';
  update({ isBusy: true });
  await saveBooks(books);
  if (BUG !== 'busy') update({ isBusy: false });
});
$('select', list).addEventListener('change', (event) => update({ filter: event.target.value }));

async function copy() {
  $('.toasts').textContent = await copyBooks(books);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($('.toasts').textContent = ''), TOAST_MS);
}
if (BUG !== 'no-handler') copyButton.addEventListener('click', copy);
helpButton.addEventListener('click', () =>
  update(BUG === 'wrong-variable' ? { isHintOpen: true } : { isHelpOpen: true }),
);
$('button', help).addEventListener('click', () => update({ isHelpOpen: false }));

render();
