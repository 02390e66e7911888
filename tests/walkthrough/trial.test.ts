import { expect, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { openWorkspace } from '../../config/workspace.js';
import { checkCitation } from '../../walkthrough/citations.js';
import { readCodebase } from '../../walkthrough/codebase.js';
import { tryLeads } from '../../walkthrough/trial/index.js';
import { folderWith } from '../support/fixtures.js';
import { app } from '../support/gate.js';
import { cite } from './support.js';

/** Each row is the expected status, what the lead says, and a quote from one of the files. */
async function expectStatuses(files, rows, { actions = [], maxActions = 40, ...options }: any = {}) {
  const workspace = openWorkspace(folderWith());
  const codebase = readCodebase(folderWith(files), workspace);
  const leads: any[] = rows.map(([, what, quote]) => {
    const file = Object.keys(files).find((name) => files[name].includes(quote));
    return checkCitation(cite(what, file, files[file!], quote), codebase, codebase.root);
  });
  const gate = gateSettingsSchema.parse({ maxActions });
  const trials = await tryLeads(leads, { workspace, codebase, actions, gate, reportDir: workspace.root, ...options });
  const told = trials.map(({ reason }, index) => `${rows[index][1]}: ${reason}`).join('\n');
  expect(
    trials.map(({ status, rule }, index) => [rule ?? status, rows[index][1]]),
    told,
  ).toEqual(rows.map((row) => row.slice(0, 2)));
  return trials;
}

const NOTES = {
  'index.html': app(`<style>.hit { cursor: pointer }
#count { overflow: hidden }</style>
<input id=note placeholder=Note> <button id=add>Add</button><button id=print>Print</button>
<button id=sync>Sync</button> <button id=share>Share</button> <button id=find>Find</button>
<p id=count>0 notes</p><p id=last></p><p id=status></p><ul id=hits></ul>
<input id=code placeholder=Code> <button id=redeem>Redeem</button> <button id=gift hidden>Gift</button>
<button id=admin hidden>Admin</button>
<script src=app.js></script>`),
  'app.js': `let notes = 0;
const SYNC_URL = 'api/v1/sync';
function say(text) {
  $('status').textContent = text;
}
$('add').onclick = () => {
  $('count').textContent = ++notes + ' notes';
  $('last').textContent = $('note').value.slice(0, 40);
  say('Added note ' + notes);
};
$('sync').onclick = async () => {
  await fetch(SYNC_URL, { method: 'POST' });
  say('Synced!');
};
$('share').onclick = async () => {
  const response = await fetch('api/share', { method: 'POST' });
  say(response.ok ? 'Sent!' : 'Sharing failed.');
};
$('find').onclick = () => {
  $('hits').innerHTML = '';
  for (const title of ['Milk', 'Eggs']) {
    const item = document.createElement('li');
    item.className = 'hit';
    item.textContent = title;
    $('hits').append(item);
  }
};
$('redeem').onclick = () => {
  $('gift').hidden = $('code').value !== 'XK-42';
  say($('gift').hidden ? 'Unknown code' : 'Welcome');
};
$('gift').onclick = () => unwrap();
$('admin').onclick = () => wipeEverything();
`.replaceAll('\n', '\r\n'),
};

test('on a page with several faults, a lead is confirmed only by its own', async () => {
  await expectStatuses(
    NOTES,
    [
      ['dead-control', 'It has no handler', '<button id=print>Print</button>'],
      ['not-reproduced', 'It has no handler, on the same line', '<button id=add>Add</button>'],
      ['false-success', 'It claims success after a failure', "say('Synced!');"],
      ['resource', 'An old endpoint', "const SYNC_URL = 'api/v1/sync';"],
      ['not-reproduced', 'The list is cut off', "say('Synced!');"],
      ['unverified', 'The text is misleading', "response.ok ? 'Sent!'"],
      ['not-reproduced', 'Add does nothing', "$('status').textContent = text;"],
      ['not-reproduced', 'Share shows success although the request fails', "fetch('api/share'"],
      ['dead-control', 'Clicking a result does nothing', 'item.textContent = title;'],
      ['not-reproduced', 'Find does nothing', 'item.textContent = title;'],
      ['cut-off', 'A long note is cut off', "$('note').value.slice(0, 40)"],
      ['not-reproduced', 'The count is cut off', '#count { overflow: hidden }'],
      ['page-error', 'Behind a code that only the persona knows', '() => unwrap()'],
      ['unverified', 'After Add, Admin throws', '() => wipeEverything()'],
    ],
    { actions: ['I type "XK-42" into Code and press Redeem.', 'I open the Gift.'] },
  );
});

test('what a timer or a missing server causes confirms nothing', async () => {
  const files = {
    'index.html': app(`<button id=up>Up</button><button id=save>Save</button><p id=count>0</p><p id=out></p><script>
setInterval(() => poll(), 30);
$('up').onclick = () => $('count').textContent++;
$('save').onclick = () => fetch('/api/save', { method: 'POST' }).then(() => ($('out').textContent = 'Saved!'));
</script>`),
    'server.py': "app = Flask(__name__)\n@app.post('/api/save')\ndef save():\n    return store(request.json)\n",
  };
  const trials = await expectStatuses(
    files,
    [
      ['not-reproduced', 'Up throws an exception', "$('count').textContent++"],
      ['unverified', 'It says saved after a 500', "textContent = 'Saved!'"],
      ['unverified', 'The route fails', 'return store(request.json)'],
    ],
    { maxActions: 10 },
  );
  expect(trials[2].reason).toContain("/api/save needs the app's server");
});

test('a text that is longer than the record keeps is not cut off, and code that runs late belongs to its click', async () => {
  const files = {
    'index.html': app(`<button id=tell>Tell</button><button id=load>Load</button><p id=out></p><p id=sum></p><script>
setInterval(() => {}, 1000);
const STORY = '${'Once upon a time there was a harbour. '.repeat(10)}And that was the end of it';
$('tell').onclick = () => ($('out').textContent = STORY);
function showSum(data) {
  $('sum').textContent = 'Sum ' + data.price * data.count;
}
$('load').onclick = async () => showSum(await (await fetch('data.json')).json());
</script>`),
    'data.json': '{"price": 2}',
  };
  await expectStatuses(
    files,
    [
      ['not-reproduced', 'The story is cut off', "$('out').textContent = STORY"],
      ['broken-text', 'The sum is NaN', 'data.price * data.count'],
    ],
    { maxActions: 10 },
  );
});

test.each([
  ['a page that needs a build', { 'index.html': '<button id=go>Go</button><script src=main.tsx></script>' }, {}],
  ['a target that is not there', { 'index.html': '<button id=go>Go</button>' }, { target: 'no/such/folder' }],
])('with %s, a lead stays unverified', async (_, files, options) => {
  await expectStatuses(files, [['unverified', 'Go does nothing', '<button id=go>']], options);
});
