import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withAgent } from '../../agents/index.js';
import { walkThrough } from '../../walkthrough/index.js';
import { sandbox } from '../support/fixtures.js';
import { page, QUICK_GATE, says, writes } from '../support/sandbox.js';
import { cite } from './support.js';

const SERVER = "def export(request):\n    return redirect('/gone')\n";
const LEAD = cite('The export leads nowhere', 'views.py', SERVER, "redirect('/gone')");
const GOES_ON = says({ action: 'I press Export.', giveUp: false });
const GIVES_UP = says({ action: 'It is hopeless.', giveUp: true });
const SEES = says({ sees: 'A blank page.', leads: [LEAD, 'not a lead'] });

async function backEnd(script, settings = {}) {
  const box = await sandbox({ script, settings });
  box.write('api/views.py', SERVER);
  return box;
}

test('an early give-up is pushed back, a late one ends the walk, and a back end alone leaves leads unverified', async () => {
  const box = await backEnd({
    persona: [GIVES_UP, GOES_ON, GIVES_UP],
    app: [{ ...SEES, files: { 'new.py': 'changed' } }],
  });
  const story = await withAgent({ workspace: box.workspace() }, (agent, scratch) =>
    walkThrough({ agent, scratch, folder: box.path('api'), goal: 'Export', rounds: 4, reportDir: box.path('out') }),
  );
  expect(box.tasks().join(' ')).toBe('persona persona app persona persona app persona');
  expect(box.prompts('persona').map((prompt) => prompt.includes('too early'))).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
  expect(story).toMatchObject({
    rounds: [
      { action: 'I press Export.', pushedBack: 'It is hopeless.', merged: 0, dropped: [{}] },
      { action: expect.stringContaining('any other way'), merged: 1 },
    ],
    gaveUp: 'It is hopeless.',
    leads: [{ ...LEAD, status: 'unverified', reason: expect.stringContaining('--target') }],
  });
  expect(box.prompts('persona').join()).not.toMatch(/redirect|views\.py|leads nowhere/);
  expect(box.list('api')).toEqual(['views.py']);
});

describe('the command', () => {
  test('keeps the rounds that were played when an agent dies', async () => {
    const box = await backEnd({ persona: [GOES_ON], app: [SEES, { exit: 3, stderr: 'Out of memory' }] });
    const result = await box.json('walkthrough', 'api', '--goal', 'Export');
    expect(result).toMatchObject({ exitCode: 2, rounds: 1, dropped: 1, leads: [LEAD] });
    expect(box.prompts('persona')[0]).toContain('turn 1 of 6');
    expect(readFileSync(result.report, 'utf8')).toMatch(/## Round 1[^]*ended early.*Out of memory/);
  });

  test('says that it needs a model when there is only the sample agent', async () => {
    const box = await backEnd({}, { agent: { type: 'sample' } });
    const result = await box.json('walkthrough', 'api', '--goal', 'Export');
    expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('needs a model') });
    expect(existsSync(box.path('logs'))).toBe(false);
  });
});

test('in the cycle it only advises: a confirmed lead and a dying agent still leave the page published', async () => {
  const html = page('<main><h1>Maze</h1><p style="height: 2em; overflow: hidden">Left<br>Up<br>Up<br>Out</p></main>');
  const lead = cite('The way out is cut off', 'index.html', html, 'height: 2em; overflow: hidden');
  const box = await sandbox({
    // Or the gate itself would block the page.
    settings: { walkthrough: true, gate: { ...QUICK_GATE, rules: { ...QUICK_GATE.rules, clipped: 'off' } } },
    script: {
      generate: [writes(html)],
      persona: [GOES_ON, { exit: 1 }],
      app: [says({ sees: 'Half a list.', leads: [lead] })],
    },
  });
  const result = await box.run();
  expect(result, result.stderr).toMatchObject({
    exitCode: 0,
    outcome: 'published',
    findings: [{ rule: 'walkthrough', severity: 'warning', message: `${lead.what} (confirmed)`, line: lead.line }],
  });
  expect(box.prompts('persona')[0]).toContain('Find the way out.');
  expect(box.list(`logs/${result.runId}`)).toEqual(expect.arrayContaining(['walkthrough.md', 'lead-1.spec.ts']));
});
