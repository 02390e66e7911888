// A small app behind a login, which is as careless with its session as an app can be.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { app } from '../support/gate.js';

export const PASSWORD = 'open sesame & co';
export const LOGIN_FEATURE = `Feature: Login
  Scenario: Ada logs in
    When I fill "Name" with "ada"
    And I fill "Password" with the variable "NOTES_PASSWORD"
    And I click "Enter"
`;

interface Options {
  /** Where the page keeps its token. */
  keep?: 'cookie' | 'localStorage' | 'sessionStorage';
  /** Each token is good for one request. */
  rotates?: boolean;
  /** Markup for a user who is logged in. `token` and `password` are variables there. */
  more?: string;
}

const pageOf = ({ keep, more = '' }: Options) =>
  app(`<main id=m></main><script>
    const area = window.${keep};
    let token, password;
    async function call(path, method = 'GET', body) {
      const answer = await fetch(path, { method, body, headers: area?.token ? { token: area.token } : {} });
      if (!answer.ok) throw new Error('Refused: ' + path);
      const data = await answer.json();
      ({ token, password } = data);
      area?.setItem('token', token);
      return data;
    }
    function show({ count }) {
      $('m').innerHTML = \`<h1>Notes</h1><p>\${count} notes</p>
        <button onclick="call('/notes', 'POST').then(show)">Add</button>
        <button onclick="call('/notes').then(({ count }) => { this.textContent = 'Counted ' + count + this.textContent.length })">Count</button>
        ${more}\`;
    }
    function ask() {
      $('m').innerHTML = '<form><label>Name <input></label><label>Password <input type=password id=p></label><button>Enter</button></form>';
      $('m').firstChild.onsubmit = (event) => (event.preventDefault(), call('/login', 'POST', $('p').value).then(show, () => {}));
    }
    call('/notes').then(show, ask);
  </script>`);

export async function notesApp({ keep = 'cookie', rotates = false, more }: Options = {}) {
  const live = new Set<string>();
  const notes = {
    url: '',
    count: 0,
    logins: 0,
    /** Every token that was ever given out. */
    tokens: [] as string[],
    /** Is called before each request that needs a session. */
    onCall: (_method: string): void => undefined,
    endSessions: () => live.clear(),
    newToken() {
      const token = randomUUID();
      notes.tokens.push(token);
      live.add(token);
      return token;
    },
  };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf({ keep, more }));
    if (url === '/favicon.ico') return response.writeHead(204).end();
    const body = await text(request).catch(() => '');
    let token = keep === 'cookie' ? /sid=([\w-]+)/.exec(headers.cookie ?? '')?.[1] : String(headers.token);
    if (url === '/login') notes.logins++;
    else notes.onCall(method);
    if (url === '/login' ? body !== PASSWORD : !live.has(token)) return response.writeHead(401).end();
    if (rotates) live.delete(token);
    if (rotates || url === '/login') token = notes.newToken();
    if (url === '/logout') live.delete(token);
    if (url === '/notes' && method === 'POST') notes.count++;
    if (keep === 'cookie') response.setHeader('set-cookie', `sid=${token}; HttpOnly; Path=/`);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ count: notes.count, token, password: PASSWORD }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  notes.url = `http://127.0.0.1:${(server.address() as any).port}/`;
  return notes;
}

export const cookie = (value: string, more = {}) => ({
  name: 'sid',
  value,
  domain: '127.0.0.1',
  path: '/',
  httpOnly: true,
  ...more,
});
