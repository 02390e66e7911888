import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { RULE_NAMES } from '../../config/gate-settings.js';
import { LATIN_MARKERS } from '../../gate/record/markers.js';
import { app, errorsOf, useBriefGate } from '../support/gate.js';

const gate = useBriefGate(16);

/** Checks, under one rule, a list that its server keeps. */
async function check(rule, { rows, field, shown = 'row', last = 99, afterAdding = 'draw()' }) {
  const page = app(`<form id=f><input id=v aria-label=Entry ${field} required><button>Add</button></form><ul id=l></ul>
    <script>const item = (row) => Object.assign(document.createElement('li'), { textContent: ${shown} });
    const draw = async () => $('l').replaceChildren(...(await (await fetch('/rows')).json()).map(item));
    $('f').onsubmit = async (event) => {
      event.preventDefault(); await fetch('/rows', { method: 'POST', body: $('v').value }); $('f').reset(); ${afterAdding};
    }; draw()</script>`);
  const { url } = await gate.serve(async (request, response) => {
    if (request.method === 'POST') rows.push(await text(request));
    if (request.url === '/rows') response.end(JSON.stringify(rows.slice(-last)));
    else response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  });
  const rules = Object.fromEntries(RULE_NAMES.filter((name) => name !== rule).map((name) => [name, 'off']));
  return gate.checkTarget(url, { settings: { allowWrites: true, rules } });
}

describe.concurrent('a server that remembers', () => {
  test('hides no stale list behind the words that earlier checks left', async () => {
    const result = await check('stale-view', { rows: [...LATIN_MARKERS], field: '', afterAdding: '' });
    expect(errorsOf(result)).toMatchObject([{ message: expect.stringContaining('shows only after a reload') }]);
  });

  test('makes a difference between two runs a warning, if it took a write in between', async () => {
    const shown = `new Date(row).toLocaleDateString('en-US', { dateStyle: 'medium' })`;
    const { findings } = await check('wrong-date', { rows: [], field: 'type=date', shown, last: 1 });
    expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('--reset') }]);
  });
});
