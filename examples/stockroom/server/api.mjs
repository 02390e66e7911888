// The API: a cookie login in front of the stock.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { callStock, freshStock } from './stock.mjs';

export const ACCOUNT = { email: 'ada@example.test', password: 'demo-password' };

export function createApi({ open, fail, log }) {
  const sessions = new Set();
  let stock = freshStock();

  function answer({ method, url, headers }, body, response) {
    const session = /\bsid=([\w-]+)/.exec(headers.cookie ?? '')?.[1];
    const user = open || sessions.has(session) ? 'ada' : null;
    if (url === '/api/me') return [200, { user }];
    if (url === '/api/login') {
      if (body.email !== ACCOUNT.email || body.password !== ACCOUNT.password) return [401, { error: 'bad login' }];
      const id = randomUUID();
      sessions.add(id);
      response.setHeader('set-cookie', `sid=${id}; HttpOnly; Path=/; SameSite=Lax`);
      return [200, { user: 'ada' }];
    }
    if (!user) return [401, { error: 'sign in' }];
    if (url === '/api/logout') {
      sessions.delete(session);
      return [200, {}];
    }
    if (fail === 'all' || fail === method) return [500, { error: 'database is down' }];
    return callStock(stock, method, url, body);
  }

  return createServer(async (request, response) => {
    const { method, url, headers } = request;
    response.setHeader('access-control-allow-origin', headers.origin ?? '*');
    response.setHeader('access-control-allow-credentials', 'true');
    response.setHeader('access-control-allow-headers', 'content-type');
    response.setHeader('access-control-allow-methods', 'GET,POST,PUT,DELETE');
    if (method === 'OPTIONS') return response.writeHead(204).end();
    // Sessions outlast a reset, so that nobody has to log in again.
    if (method === 'POST' && url === '/reset') {
      stock = freshStock();
      return response.writeHead(204).end();
    }
    const body = await text(request)
      .then((raw) => JSON.parse(raw || '{}'))
      .catch(() => null);
    const [status, data] = body ? answer(request, body, response) : [400, { error: 'not JSON' }];
    log(`${method} ${url} ${status}`);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(data));
  });
}
