import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { writeRunReport } from '../../report/run/index.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { runScenarios } from '../../scenarios/run.js';
import { Target } from '../../targets/target.js';
import { folderWith } from '../support/fixtures.js';
import { errorsOf, useGate } from '../support/gate.js';
import { LOGIN_FEATURE, notesApp, PASSWORD } from './notes-app.js';

const gate = useGate();
const RULES = Object.fromEntries(
  [
    'accessibility',
    'overlap',
    'clipped',
    'unreadable',
    'mouse-only',
    'repeated-action',
    'false-success',
    'tap-target',
  ].map((rule) => [rule, 'off']),
);

function targetAt(url, settings, files = {}) {
  const root = folderWith({
    'cyclegate.config.json': JSON.stringify({
      gate: { maxActions: 8, rules: RULES, ...settings },
      scenarios: { timeoutSeconds: 1 },
    }),
    '.env': `NOTES_PASSWORD="${PASSWORD}"`,
    'login.feature': LOGIN_FEATURE,
    ...files,
  });
  return new Target(openWorkspace(root), url);
}

const check = (target, more = {}) =>
  target.use({}, (options) => gate.checkTarget(target.address, { ...options, ...more }));

/** The app's secrets that are in a result, or in any file under a folder but .env. A trace counts as one. */
function leaksOf({ tokens }, folder, result) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== '.env')
    .map((entry: any) => join(entry.parentPath ?? entry.path, entry.name));
  const all = [JSON.stringify(result), ...paths, ...paths.map((path) => readFileSync(path, 'utf8'))].join();
  return ['sesame', 'trace.zip', ...tokens].filter((secret) => all.includes(secret));
}

describe('a login by scenario', () => {
  test('is made once although writes are blocked, follows a rotating cookie, and leaves no secret behind', async () => {
    const more = `<p>\${token}</p><input aria-label=Key readonly value="\${password}">
      <img alt="" src="data:," onerror="throw new Error(token + ' ' + password)">`;
    const notes = await notesApp({ rotates: true, more });
    const target = targetAt(notes.url, { login: 'login.feature', maxActions: 3, reset: 'echo reset>> resets.txt' });
    const { root } = target.workspace;
    const result = await check(target, { evidenceDir: join(root, 'logs') });
    await writeRunReport(result, join(root, 'logs'), 'ko');

    expect(errorsOf(result).map(({ message }) => message)).toEqual([
      expect.stringContaining('[session] [NOTES_PASSWORD]'),
    ]);
    expect([notes.logins, notes.count]).toEqual([1, 0]);
    expect(readFileSync(join(root, 'resets.txt'), 'utf8').trim()).toBe('reset');
    expect(result.evidence[0].spec).toContain("fill(process.env['NOTES_PASSWORD']");
    expect(leaksOf(notes, root, result)).toEqual([]);
  });

  test('is made again when the session ends in a step or by a reset, with no finding', async () => {
    const notes = await notesApp({ keep: 'sessionStorage' });
    let [calls, resets] = [0, 0];
    notes.onCall = (method) => void (method === 'POST' && ++calls % 4 === 2 && notes.endSessions());
    const countsAtOpening = new Set();
    const result = await check(targetAt(notes.url, { login: 'login.feature', allowWrites: true }), {
      async reset() {
        if (resets++ === 1) notes.endSessions();
        notes.count = 0;
      },
      onRecord({ exploration, replays }) {
        for (const { steps } of [...exploration.trails, ...replays.map(({ trail }) => trail)])
          countsAtOpening.add(steps[0].view.texts.find((text) => text.endsWith('notes')));
      },
    });
    expect(result.findings.filter(({ message }) => !message.includes('ran out'))).toEqual([]);
    expect(notes.logins).toBeGreaterThan(2);
    expect([...countsAtOpening, notes.count]).toEqual(['0 notes', 0]);
  });

  test('that is refused is tried once, and names its file and the request but not the password', async () => {
    const notes = await notesApp();
    const feature = LOGIN_FEATURE.replace('the variable "NOTES_PASSWORD"', '"guess"');
    const error = await check(targetAt(notes.url, { login: 'login.feature' }, { 'login.feature': feature })).catch(
      (e) => e,
    );
    expect(error.message).toMatch(/login\.feature: The login form is still there\. POST \S+\/login fails \(HTTP 401\)/);
    expect(notes.logins).toBe(1);
  });

  test('lets scenarios begin logged in, also after one that logs out, unless they are tagged', async () => {
    const more = `<button onclick="call('/logout').then(ask)">Leave</button><p>Key \${token}</p>`;
    const notes = await notesApp({ rotates: true, more });
    const { workspace, address } = targetAt(notes.url, { login: 'login.feature' });
    const feature = `Feature: Notes
      Scenario: Leave
        When I click "Leave"
        Then I see "Password"
      @logged-out
      Scenario: A stranger
        Then I see "Password"
      Scenario: Come back
        Then I see "Key 00000000-0000-4000-0000-000000000000"`;
    const reportDir = join(workspace.root, 'logs');
    const { findings } = await runScenarios([parseFeature(feature, 'a.feature')], {
      workspace,
      target: address,
      reportDir,
      reporters: ['json', 'junit'],
      trace: 'on',
    });
    expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/^Come back.*Key \[session\]/)]);
    expect(leaksOf(notes, reportDir, findings)).toEqual([]);
    expect(notes.logins).toBe(2);
  });
});

describe('a storage state', () => {
  test('follows a rotating token into the next run, and is named once the server refuses it', async () => {
    const notes = await notesApp({ keep: 'localStorage', rotates: true });
    const localStorage = [{ name: 'token', value: notes.newToken() }];
    const saved = JSON.stringify({ cookies: [], origins: [{ origin: notes.url, localStorage }] });
    const target = targetAt(notes.url, { storageState: 'state.json', maxActions: 3 }, { 'state.json': saved });
    const { root } = target.workspace;
    const { states } = await check(target);
    expect(states.join()).toContain('Notes');
    expect(readFileSync(join(root, 'state.json'), 'utf8')).toBe(saved);

    const next = new Target(openWorkspace(root), notes.url);
    expect(JSON.stringify(next.workspace.login.state)).toContain(notes.tokens.at(-1));
    notes.endSessions();
    await expect(check(next)).rejects.toThrow(/does not take the login in .*state\.json: it shows a login form/);
  });
});
