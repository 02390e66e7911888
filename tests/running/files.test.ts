import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filesFor } from '../../gate/files/offer.js';
import { readUploads } from '../../gate/files/uploads.js';
import { SEEDED } from '../support/fixtures.js';
import { app, useBriefGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';
import { only, summaryOf } from './support.js';

const gate = useBriefGate(14);

const namesFor = (accept, own = [], multiple = false) => filesFor({ accept, multiple }, own).map(({ name }) => name);

describe('the files for a chooser', () => {
  test.each([
    ['', 'sample.txt'],
    ['nonsense', 'sample.txt'],
    ['image/*', 'sample.png'],
    ['audio/*', 'sample.wav'],
    [' .GPX , image/JPG', 'sample.jpg'],
    ['text/csv; charset=utf-8', 'sample.csv'],
    ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'sample.xlsx'],
    ['video/*', undefined],
  ])('that accepts "%s" are %s', (accept, name) => expect(namesFor(accept)[0]).toBe(name));

  test("are the user's own where those suit it", () => {
    const folder = gate.folder({ '재고.CSV': 'a', 'b.csv': 'b', 'c.gpx': 'c' });
    const own = readUploads(['재고.CSV', 'b.csv', 'c.gpx'].map((name) => join(folder, name)));
    expect(namesFor('text/csv', own)).toEqual(['재고.CSV']);
    expect(namesFor('.csv', own, true)).toEqual(['재고.CSV', 'b.csv']);
    expect(namesFor('.pdf,.gpx', own)).toEqual(['c.gpx']);
    expect(namesFor('.pdf', own, true)).toEqual(['sample.pdf', 'second.pdf']);
  });

  test('never have an extension that it does not list', () => {
    const extension = fc.oneof(fc.constantFrom('.csv', '.png', '.yml', '.zip'), fc.stringMatching(/^\.[a-z_]{1,11}$/));
    const check = (listed: string[]): boolean =>
      namesFor(listed.join(', ')).every((name) => listed.some((one) => name.endsWith(one)));
    fc.assert(fc.property(fc.array(extension, { minLength: 1, maxLength: 4 }), check), SEEDED);
  });

  test('are refused if one is missing, a folder or too large', async () => {
    const folder = gate.folder({ 'large.csv': '' });
    truncateSync(join(folder, 'large.csv'), 6 * 2 ** 20);
    expect(() => readUploads([folder])).toThrow('it is not a file');
    expect(() => readUploads([join(folder, 'large.csv')])).toThrow(/large\.csv: it is larger than 5 MB/);
    await expect(gate.check('Hello', { settings: { uploads: [join(folder, 'gone.csv')] } })).rejects.toMatchObject({
      message: expect.stringMatching(/^Cannot upload .*gone\.csv: there is no such file/),
      remedy: expect.stringContaining('--upload'),
    });
  });
});

test('the browser can decode each made-up picture and sound, and a form is handed in with its files', async () => {
  const made = ['.png', '.jpg', '.gif', '.webp', '.svg', '.wav', '.mp3'].flatMap((accept) =>
    filesFor({ accept, multiple: false }, []),
  );
  const folder = gate.folder(Object.fromEntries(made.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64')])));
  const page =
    app(`<form id=f><input id=i type=file multiple required aria-label=Media><button>Go</button></form><script>
    const sizeOf = async (file) => {
      if (file.type.startsWith('audio')) return (await new AudioContext().decodeAudioData(await file.arrayBuffer())).duration.toFixed(1);
      const picture = Object.assign(new Image(), { src: URL.createObjectURL(file) });
      return picture.decode().then(() => picture.width);
    };
    $('f').onsubmit = (event) => { event.preventDefault(); Promise.all([...$('i').files].map(sizeOf)).then((sizes) => fetch('/?' + sizes)) }</script>`);
  const { url, asked } = await gate.serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(page),
  );
  const uploads = made.map(({ name }) => join(folder, name));
  const result = await gate.checkTarget(url, { settings: { uploads, maxActions: 8, rules: only('page-error') } });
  expect(result.findings).toEqual([]);
  expect(asked).toContain('GET /?160,160,1,160,160,0.3,0.2');
});

test('a fault behind a chooser is found however that is opened, and its test reproduces it', async () => {
  const page = (id) => `<p id=s></p>
    <button onclick="$('a').click()">Import</button><input id=a type=file accept=.csv hidden onchange="files[0].text().then((text) => $('${id}').append(text))">
    <label for=b>Photo</label><input id=b type=file accept="image/*" multiple hidden onchange="showPhotos()">
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: () => attach() }).click()">Attach</button>`;
  const faulty = gate.folder(page('gone'));
  const result = await gate.checkTarget(faulty, { settings: { rules: only('page-error') } });
  expect(summaryOf(result)).toEqual([
    'error: Uncaught ReferenceError: attach is not defined < Click the button "Attach" and choose "sample.txt"',
    'error: Uncaught ReferenceError: showPhotos is not defined < Click the file input "Photo" and choose "sample.png", "second.png"',
    `error: Uncaught TypeError: Cannot read properties of null (reading 'append') < Click the button "Import" and choose "sample.csv"`,
  ]);
  const { spec } = result.evidence.find(({ text }) => text.en.includes('append'));
  expect(await misjudged(gate.folder({}), { file: { spec, faulty, mended: gate.folder(page('s')) } })).toEqual([]);
});

test("a download is a control's effect, and the explorer goes on", async () => {
  const page = app(`<a href=/a.csv download>Link</a> <a href=/b.pdf>File</a>
    <form action=/export><button>Form</button></form><button onclick="location.href = '/export'">Script</button>`);
  const { url } = await gate.serve((request, response) =>
    request.url === '/'
      ? response.writeHead(200, { 'content-type': 'text/html' }).end(page)
      : response.writeHead(200, { 'content-disposition': 'attachment; filename="stock.csv"' }).end('a,b'),
  );
  let steps;
  const onObserved = ({ exploration }) => (steps = exploration.trails.flatMap((trail) => trail.steps));
  const result = await gate.checkTarget(url, {
    settings: { rules: only('dead-control', 'resource', 'blank') },
    onObserved,
  });
  expect(result.findings).toEqual([]);
  const saved = steps.flatMap(({ control, downloads = [] }) => downloads.map(({ name }) => `${control.name} ${name}`));
  expect([...new Set(saved)].sort()).toEqual(['File b.pdf', 'Form stock.csv', 'Link a.csv', 'Script stock.csv']);
  expect(steps.filter(({ view }) => view.url !== url)).toEqual([]);
});

test('a page is not blocked for what a made-up file lacks', async () => {
  const { findings } = await gate.check(
    `<p id=s></p><input type=file aria-label=Backup accept=.json onchange="files[0].text().then(JSON.parse).then((data) => {
      console.error('Not a backup'); $('s').textContent = 'By ' + data.author; data.notes.length })">`,
    { settings: { rules: only('page-error', 'console-error', 'broken-text') } },
  );
  expect(findings).toEqual(
    ['page-error', 'console-error', 'broken-text'].map((rule) =>
      expect.objectContaining({ rule, severity: 'warning', message: expect.stringContaining('the file was made up') }),
    ),
  );
});

test('a button that crashes after a made-up file is tried again without it', async () => {
  const { findings } = await gate.check(
    `<input type=file aria-label=Backup accept=.json onchange="files[0].text().then((text) => { data = JSON.parse(text); $('s').textContent = 'Read' })">
      <p id=s></p><button onclick="$('s').textContent = 'Notes: ' + data.notes.length">Count</button>
      <button onclick="data.notes.length; $('d').className = 'show'">Open</button><style>#d:not(.open) { display: none }</style><p id=d>Notes</p>
      <button onclick="$('s').textContent = data.notes.length + $('none').value">Send</button><script>let data = { notes: [] }</script>`,
    { settings: { rules: only('page-error', 'dead-control') } },
  );
  expect(findings.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([
    expect.stringContaining('of null'),
    expect.stringContaining('"Open" does nothing'),
  ]);
});

test('a page is not blocked for what a made-up file lacks on the next visit', async () => {
  const { findings } = await gate.check(
    `<p id=s></p><input type=file aria-label=Backup accept=.json onchange="files[0].text().then((text) => {
      localStorage.backup = text; $('s').textContent = 'Read' })">
      <script>if (localStorage.backup) $('s').textContent = JSON.parse(localStorage.backup).notes.length</script>`,
    { settings: { rules: only('lost-state') } },
  );
  expect(findings).toEqual([
    expect.objectContaining({ severity: 'warning', message: expect.stringContaining('the file was made up') }),
  ]);
});

test('a download that fails is an error, and its test reproduces that', async () => {
  const page = app(`<a href=stock.csv download>Stock</a> <button onclick="save('a.json', {})">Slip</button>
    <button onclick="save('b.txt', 'b', true)">Early</button> <button onclick="save('c.txt', 'c')">Sound</button><script>
    function save(download, content, isEarly) {
      const href = URL.createObjectURL(new Blob([content]));
      if (isEarly) URL.revokeObjectURL(href);
      Object.assign(document.createElement('a'), { href, download }).click();
      URL.revokeObjectURL(href);
    }</script>`);
  const faulty = gate.folder({ 'index.html': page });
  const result = await gate.checkTarget(faulty, { settings: { rules: only('resource') } });
  expect(summaryOf(result)).toEqual([
    'error: The download "a.json" fails (it holds only "undefined" or "[object …]"). < Click the button "Slip"',
    'error: The download "b.txt" fails (its address was revoked before the click). < Click the button "Early"',
    'error: The download "stock.csv" fails (HTTP 404). < Click the link "Stock"',
  ]);
  const mended = gate.folder({ 'index.html': page, 'stock.csv': 'a,b' });
  const specOf = (name) => ({ spec: result.evidence.find(({ text }) => text.en.includes(name)).spec, faulty, mended });
  expect(await misjudged(gate.folder({}), { served: specOf('stock.csv') })).toEqual([]);
});
