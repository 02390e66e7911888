import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { checkPolicy, EXPENSES, fileClaim, summarise, toCsv } from './ledger.mjs';

const file = (name, type) => () => [type, readFileSync(new URL(`public/${name}`, import.meta.url))];
const data = (value) => ['application/json', JSON.stringify(value)];

const routes = {
  'GET /': file('index.html', 'text/html'),
  'GET /app.js': file('app.js', 'text/javascript'),
  'GET /style.css': file('style.css', 'text/css'),
  'GET /api/expenses': () => data(EXPENSES),
  'GET /api/summary': () => data({ text: summarise(EXPENSES) }),
  'GET /api/policy': () => data(checkPolicy(EXPENSES)),
  'GET /api/v2/export': () => ['text/csv', toCsv(EXPENSES)],
  'POST /api/claims': async (request) => data(fileClaim(await json(request), EXPENSES)),
};

const server = createServer(async (request, response) => {
  const route = routes[`${request.method} ${request.url}`];
  if (!route) return response.writeHead(404).end();
  try {
    const [type, body] = await route(request);
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
  } catch {
    response.writeHead(500).end();
  }
});
server.listen(process.env.PORT ?? 4180, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
