import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { listProcesses } from '../../store/process-list.js';
import { Target } from '../../targets/target.js';
import { folderWith } from '../support/fixtures.js';

function resetWith(script, more = {}) {
  const gate = { reset: `node reset.mjs ${process.pid}-reset`, ...more };
  const root = folderWith({ 'cyclegate.config.json': JSON.stringify({ gate }), 'reset.mjs': script });
  return new Target(openWorkspace(root), 'http://127.0.0.1:4100/').use({}, ({ reset }) => reset());
}

test('a reset that fails is told with its last words', async () => {
  await expect(resetWith(`throw new Error('no such table')`)).rejects.toThrow(/exited with code 1.*no such table/);
});

test('a reset that hangs is told, and ended', async () => {
  const since = new Date();
  const hanging = resetWith(`console.log('waiting for a lock'); setInterval(() => {}, 1000)`, { startSeconds: 2 });
  await expect(hanging).rejects.toThrow(/did not end within 2 s.*waiting for a lock/);
  expect(listProcesses(since).filter(({ text }) => text.includes(`${process.pid}-reset`))).toEqual([]);
});
