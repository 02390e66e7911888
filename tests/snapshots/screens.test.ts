// Snapshots in a real browser.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { writeRunReport } from '../../report/run/index.js';
import { app, errorsOf, useGate } from '../support/gate.js';
import { restlessApp, SEARCH_ONLY, servedParts } from '../support/restless-app.js';

const gate = useGate(undefined, { maxActions: 1 });

function keeping(target, defaults = {}) {
  const dir = gate.folder({});
  const check = ({ settings = {}, evidenceDir, ...snapshots }: any = {}) =>
    gate.checkTarget(target, {
      evidenceDir,
      settings: { ...settings, rules: { ...SEARCH_ONLY, ...settings.rules } },
      snapshots: { dir, name: 'app', update: false, masks: [], secrets: [], ...defaults, ...snapshots },
    });
  const manifest = () => join(dir, readdirSync(dir)[0], 'snapshots.json');
  return { check, manifest };
}

const told = ({ findings }) => findings.filter(({ rule }) => rule === 'visual-change').map(({ message }) => message);

test.concurrent('of all that moves or that a server varies, only a changed colour is told', async () => {
  let version: any = {};
  const { url } = await gate.serve((_, response) =>
    response.setHeader('content-type', 'text/html').end(restlessApp({ ...version, served: servedParts(version.day) })),
  );
  const { check } = keeping(url);
  expect((await check({ update: true })).snapshots).toMatchObject({ saved: 4 });

  version = { colour: '#2563d8', day: new Date('2031-07-04') };
  const evidenceDir = gate.folder({});
  const result = await check({ evidenceDir });
  expect(errorsOf(result)).toEqual(
    Object.entries({ phone: 375, desktop: 1280 }).map(([device, width]) => ({
      rule: 'visual-change',
      severity: 'error',
      message: `The button "Back" looks different from its snapshot (on a ${device}, after: Click the button "Settings").`,
      steps: [expect.stringContaining(`Open the page on a ${device}`), 'Click the button "Settings"'],
      screenshot: expect.stringMatching(/\.png$/),
      widths: [width, width],
      translations: {
        ko: {
          message: expect.stringContaining('스냅샷과 다르게'),
          steps: [expect.stringContaining('페이지 열기'), '"Settings" 버튼 클릭'],
        },
      },
    })),
  );
  expect(told(result)).toHaveLength(2);
  const report = readFileSync(await writeRunReport(result, evidenceDir, 'en'), 'utf8');
  expect(report).toMatch(/<img [^>]+><figcaption>Before<.*<img [^>]+><figcaption>After<.*<img [^>]+><figcaption>Diff/);
});

test.concurrent('a screen that is gone, a new one, a word at the end of a pane, and what is left out', async () => {
  const secret = { name: 'API_TOKEN', value: 'tok-0123456789' };
  const shell = ({
    last = 'The end.',
    ad = 'Buy',
    tip = 'Tip',
    opens = '<dialog><h2>Help</h2></dialog>',
    key = secret.value,
  }) =>
    app(
      `<main style="position: fixed; inset: 0; overflow: auto"><p class=ad>${ad}</p><p class=tip>${tip}</p><p>${key}</p>
      ${opens}<p style="margin-top: 1000px">${last}</p></main>`.replace(/<(dialog|aside)>/, (_, tag) =>
        tag === 'dialog'
          ? `<button onclick="$('it').show()">Help ${secret.value}</button><dialog id=it>`
          : `<b><input type=button value=Sale onclick="$('it').hidden = false"></b><aside id=it hidden>`,
      ),
    );
  const folder = gate.folder({ 'index.html': shell({}) });
  const { check, manifest } = keeping(folder, { masks: ['.ad'], secrets: [secret] });
  await check({ update: true });
  expect(readFileSync(manifest(), 'utf8')).not.toContain(secret.value);

  // The picture shows no secret, so another one changes nothing.
  writeFileSync(join(folder, 'index.html'), shell({ ad: 'Buy<br>now', tip: 'Hint', key: 'another', last: 'The end,' }));
  const settings = { ignore: [{ selector: '.tip' }, { message: 'desktop' }], rules: { 'visual-change': 'warning' } };
  const result = await check({ settings });
  expect(result.verdict).toBe('pass');
  expect(told(result)).toEqual([
    'The element "The end," looks different from its snapshot (on a phone, as the page opens).',
    expect.stringMatching(/^The element "The end," .* after: Click the button "Help \[API_TOKEN]"/),
  ]);

  writeFileSync(join(folder, 'index.html'), shell({ opens: '<aside><h3>Half price</h3></aside>' }));
  const { findings } = await check({ settings: { ignore: [{ message: 'desktop' }, { message: 'looks different' }] } });
  expect(findings).toMatchObject([
    { severity: 'error', message: expect.stringContaining('can no longer be reached'), steps: { length: 2 } },
    { severity: 'warning', message: 'A new screen has no snapshot yet (on a phone, after: Click the button "Sale").' },
  ]);
});

test.concurrent('pictures of another browser are named once, and a page has the clock of its snapshots', async () => {
  const dated = (title) => app(`<h1>${title}</h1><p id=day></p><script>$('day').textContent = Date()</script>`);
  const folder = gate.folder({ 'index.html': dated('Today') });
  const { check, manifest } = keeping(folder);
  await check({ update: true });
  const saved = JSON.parse(readFileSync(manifest(), 'utf8'));
  const edit = (more) => writeFileSync(manifest(), JSON.stringify({ ...saved, ...more }));
  expect(PNG.sync.read(readFileSync(join(manifest(), '..', saved.snapshots[0].picture))).width).toBe(375);

  const renderer = { ...saved.renderer, browser: 'Chromium 99.0' };
  edit({ renderer });
  expect((await check()).findings).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/another browser .* Chromium 99\.0 .* look the same/) },
  ]);

  edit({ renderer, clock: { ...saved.clock, epoch: 0 } });
  expect((await check()).findings).toMatchObject([
    { severity: 'error', message: expect.stringMatching(/Chromium 99\.0 .* look different/), widths: [375, 1280] },
  ]);
});
