const escape = (text) => String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const form = (action, className, { token }, content) =>
  `<form method="post" action="${action}" class="${className}"><input type="hidden" name="csrf" value="${token}">${content}</form>`;

export function layout(content, { user, flash }) {
  const nav = `<nav><a href="/items">Items</a> <a href="/billing">Billing</a> <a href="/logout">Log out</a></nav>`;
  return `<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Stockroom</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/app.css">
    ${user ? nav : ''}<main>${flash ? `<p role="status">${escape(flash)}</p>` : ''}${content}</main></html>`;
}

export function loginPage(session) {
  const fields = `<label>Email <input name="email" type="email" required></label>
    <label>Password <input name="password" type="password" required></label><button>Sign in</button>`;
  return `<h1>Sign in to Stockroom</h1>${form('/login', 'stack', session, fields)}`;
}

export function itemsPage(items, { q = '', order }, session, bug) {
  const isDescending = order === 'desc';
  const shown = items
    .filter(({ name }) => name.toLowerCase().includes(q.toLowerCase()))
    .sort((a, b) => (isDescending ? -1 : 1) * a.name.localeCompare(b.name));
  const row = ({ id, name, qty }) => `<li><a href="/items/${id}">${escape(name)}</a>
    <span class="qty">${qty} in stock at the main depot</span>
    <span><a href="/items/${id}/delete">Delete</a></span></li>`;
  return `<h1>Items</h1>
    ${form('/items', 'bar', session, '<label>New item <input name="name" required></label><button>Add</button>')}
    <form class="bar"><label>Search <input type="search" name="q" value="${escape(q)}"></label><button>Search</button></form>
    <form class="bar">
      <input type="hidden" name="q" value="${escape(q)}">
      <button name="order" value="${isDescending && bug !== 'once' ? 'asc' : 'desc'}">${isDescending ? 'Sort A to Z' : 'Sort Z to A'}</button>
      <button type="button" onclick="help.hidden = ${bug === 'dead' ? '' : '!'}help.hidden">Help</button>
    </form>
    <p id="help" hidden>Open an item to rename it.</p>
    ${bug === 'empty' || shown.length > 0 ? `<p>First: ${escape(shown[0].name)}</p>` : '<p>No items.</p>'}
    <ul class="list ${bug === 'overlap' ? 'tight' : ''}">${shown.map(row).join('')}</ul>`;
}

export function itemPage({ id, name }, session) {
  const fields = `<label>Name <input name="name" value="${escape(name)}" required></label><button>Save</button>`;
  return `<h1>Edit item ${id}</h1>${form(`/items/${id}`, 'stack', session, fields)}`;
}

export function billingPage(session) {
  return `<h1>Billing</h1><p>Buy 100 more item slots with the card on file.</p>
    ${form('/pay', 'bar', session, '<button>Pay $49 now</button>')}`;
}
