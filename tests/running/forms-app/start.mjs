// Stockroom rendered on the server: plain forms, redirects, CSRF tokens, flash messages, and GET links that log out and
// delete. It takes the example's options. The API's port only takes the reset, and "--fail down" is the database's.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { ACCOUNT } from '../../../examples/stockroom/server/api.mjs';
import { listen, readOptions } from '../../../examples/stockroom/server/options.mjs';
import { callStock, freshStock } from '../../../examples/stockroom/server/stock.mjs';
import { billingPage, itemPage, itemsPage, layout, loginPage } from './pages.mjs';

const STYLE = readFileSync(new URL('../../../examples/stockroom/app/app.css', import.meta.url));
const { port, apiPort, bug, fail, open, log } = readOptions();
const sessions = new Map();
let stock = freshStock();

function query(method, path, body) {
  if (['down', 'all', method].includes(fail)) throw new Error('The database is down.');
  const [status, data] = callStock(stock, method, `/api${path}`, body);
  return status === 200 ? data : undefined;
}

/** Each gives a page, or where to go with what message. Nothing is a 404. */
const ROUTES = {
  'GET /': () => ({ to: '/items' }),
  'GET /login': ({ session }) => ({ page: loginPage(session) }),
  'POST /login': ({ session, fields: { email, password } }) => {
    session.user = email === ACCOUNT.email && password === ACCOUNT.password;
    return session.user ? { to: '/items' } : { to: '/login', flash: 'Wrong email or password' };
  },
  'GET /logout': ({ session }) => {
    session.user = false;
    return { to: '/login' };
  },
  'GET /items': ({ session, fields }) => {
    const items = session.cachedItems ?? query('GET', '/items');
    delete session.cachedItems;
    return { page: itemsPage(items, fields, session, bug) };
  },
  'POST /items': ({ session, fields }) => {
    // The page after the redirect is rendered from before the write.
    if (bug === 'stale') session.cachedItems = [...query('GET', '/items')];
    query('POST', '/items', fields);
    return { to: '/items', flash: 'Item added' };
  },
  'GET /items/:id': ({ session, path }) => {
    const item = query('GET', path);
    return item && { page: itemPage(item, session) };
  },
  // A browser shows a form's 500 by itself. Here the write fails behind the server, which says "Saved" all the same.
  'POST /items/:id': ({ path, fields }) =>
    query(bug === 'saved500' ? 'GET' : 'PUT', path, fields) && { to: path, flash: 'Saved' },
  'GET /items/:id/delete': ({ path }) =>
    query('DELETE', path.replace('/delete', '')) && { to: '/items', flash: 'Item deleted' },
  'GET /billing': ({ session }) => ({ page: billingPage(session) }),
  'POST /pay': () => query('POST', '/pay') && { to: '/billing', flash: 'Payment received' },
};

function answer(method, path, fields, session) {
  const route = ROUTES[`${method} ${path.replace(/\d+/, ':id')}`];
  if (route && !session.user && path !== '/login') return { to: '/login' };
  if (method === 'POST' && fields.csrf !== session.token) return { status: 403, page: '<h1>The form has expired</h1>' };
  try {
    return route?.({ session, path, fields }) ?? { status: 404, page: '<h1>No such page</h1>' };
  } catch {
    return { status: fail === 'down' ? 503 : 500, page: '<h1>Something went wrong</h1>' };
  }
}

function sessionOf(request, response) {
  const known = sessions.get(/\bsid=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1]);
  if (known) return known;
  const id = randomUUID();
  response.setHeader('set-cookie', `sid=${id}; HttpOnly; Path=/; SameSite=Lax`);
  return sessions.set(id, { user: open, token: randomUUID() }).get(id);
}

const web = createServer(async (request, response) => {
  const { method, url } = request;
  const [path, search] = url.split('?');
  if (path === '/app.css') return response.writeHead(200, { 'content-type': 'text/css' }).end(STYLE);
  const fields = Object.fromEntries(
    new URLSearchParams(method === 'POST' ? await text(request).catch(() => '') : search),
  );
  const session = sessionOf(request, response);
  const { to, flash, page, status = to ? 303 : 200 } = answer(method, path, fields, session);
  log(`${method} ${url} ${status}`);
  if (to) response.writeHead(status, { location: to }).end();
  else response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' }).end(layout(page, session));
  session.flash = flash;
});

const control = createServer((_, response) => {
  stock = freshStock();
  response.writeHead(204).end();
});

await listen(control, apiPort);
await listen(web, port);
console.log(`Stockroom is at http://127.0.0.1:${port}/`);
