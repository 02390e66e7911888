// A watched target with snapshots, through the real CLI and the dashboard.
import { readFileSync, rmSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { serve, useBrowser, workspace } from '../dashboard/support.js';
import { SEARCH_ONLY } from '../support/restless-app.js';
import { page } from '../support/sandbox.js';

const open = useBrowser();
const shop = (colour) => page(`<h1 style="color: ${colour}">Shop</h1>`);

test('a change goes to Telegram with its picture, and Approve accepts the pictures of that run', async () => {
  const box = await workspace({
    settings: { gate: { rules: SEARCH_ONLY }, targets: [{ target: 'app', snapshots: 'shots' }] },
  });
  box.write('app/index.html', shop('black'));
  expect(await box.run()).toMatchObject({ outcome: 'passed' });
  const [folder] = box.list('shots');
  const saved = () => box.list(`shots/${folder}`);
  const first = saved();

  box.write('app/index.html', shop('navy'));
  const { runId, exitCode } = await box.run();
  const { text, photo } = box.telegram.messages.at(-1);
  expect([exitCode, saved()]).toEqual([1, first]);
  expect(text).toMatch(/New \(2\)\n• visual-change \(app\): The element "Shop" looks different[^]*approve them/);
  expect(PNG.sync.read(photo).width).toBeGreaterThan(3 * 300);

  // What the page has become since is none of the approval's business.
  box.write('app/index.html', shop('red'));
  const { url, ask } = await serve(box);
  const tab = await open(`${url}runs/${runId}?lang=ko`);
  expect(await tab.locator('#snapshots img').count()).toBe(6);
  const button = tab.getByRole('button', { name: '승인' });
  const approval = JSON.parse(await button.getAttribute('data-order'));
  const post = async (content, headers = {}) => {
    const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
    return (await ask('/api/approvals', { ...options, body: JSON.stringify(content) })).status;
  };
  expect([
    await post(approval, { origin: 'http://elsewhere.example' }),
    await post(approval, { 'content-type': 'text/plain' }),
    await post({ ...approval, version: '0' }),
    await post({ ...approval, run: '..' }),
  ]).toEqual([403, 415, 400, 400]);
  expect(saved()).toEqual(first);

  await button.click();
  await tab.getByText('승인됨').waitFor();
  const pending = box.list(`logs/${runId}/target-1/snapshots`).filter((name) => name.endsWith('.png'));
  expect(saved()).toEqual([...pending, 'snapshots.json']);
  box.write('app/index.html', shop('navy'));
  expect(await box.run()).toMatchObject({ outcome: 'passed', findings: [] });

  const picture = `shots/${folder}/${pending[0]}`;
  box.write(picture, readFileSync(box.path(picture)).subarray(0, 100));
  expect(await box.cli(['qa', 'app', '--snapshots', 'shots'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/\.png is damaged\.\n.*--update-snapshots/),
  });
  // Only the first run saves them unasked.
  rmSync(box.path('shots'), { recursive: true });
  expect((await box.run()).findings).toMatchObject([
    { rule: 'could-not-check', message: expect.stringContaining('no snapshots') },
  ]);
});
