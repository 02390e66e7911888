// Real processes, seen as Windows shows them: with no group and no environment.
import fs, { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { browserServer } from '../../agents/browser.js';
import { withAgent } from '../../agents/index.js';
import { findProgram } from '../../config/programs.js';
import { openWorkspace } from '../../config/workspace.js';
import { listProcesses } from '../../store/process-list.js';
import { signal } from '../../store/processes.js';
import { readText } from '../../store/records.js';
import { tempFolder } from '../../store/scratch.js';
import { openRuns } from '../../store/unfinished.js';
import { closeCutOffRuns } from '../../wrapper/cut-off.js';
import { folderWith } from '../support/fixtures.js';
import { DAY, isLinux, until } from '../support/sandbox.js';
import { asWindows, POWERSHELL } from './as-windows.js';

const pwsh = findProgram('pwsh', process.env.PATH);
const TASKKILL = `[ "$1 $3 $4" = '/pid /T /F' ] || exit 1
  tree() { echo "$1"; for child in $(cat /proc/"$1"/task/*/children); do tree "$child"; done; }
  kill -KILL $(tree "$2")`;

/** `script` is the agent. It finds its own folder in $HOME. */
function agentOnWindows(script, { type = 'command', args = [] as string[], listing = 'true' } = {}) {
  const folder = folderWith({ 'agent.exe': `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, 'agent.exe'), 0o755);
  const agent = { type, command: ['agent.exe', ...args], timeoutSeconds: 777 };
  writeFileSync(join(folder, 'cyclegate.config.json'), JSON.stringify({ agent }));
  const workspace = openWorkspace(folder, { PATH: process.env.PATH, HOME: folder });
  asWindows({ 'taskkill.exe': TASKKILL, [POWERSHELL]: listing });
  const [stop, events] = [new AbortController(), [] as any[]];
  const perform = (access: any = 'write') =>
    withAgent({ workspace, stop: stop.signal, emit: (event) => events.push(event) }, (one) =>
      one.perform({ name: 'generate', access, prompt: 'Go.' }),
    ).catch((error) => error.message);
  return { perform, stop, events, written: (name) => readText(join(folder, name)).trim() };
}

const isRunning = (pid) => /\) [^Z]/.test(readText(`/proc/${pid}/stat`));

describe.runIf(isLinux)('an agent on Windows', () => {
  test.each([
    ['a timeout', /timed out after 777 s/],
    ['a stop', /was stopped/],
  ])('ends at %s, with what its children started', async (how, said) => {
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const { perform, stop, written } = agentOnWindows(`(sleep 600 & echo $! > "$HOME/pid"; wait) & wait`);
    const ending = perform();
    const grandchild = Number(await until(() => written('pid')));
    onTestFinished(() => void (isRunning(grandchild) && signal(grandchild, 'SIGKILL')));
    const timer: any = await until(() => timers.mock.calls.find(([, ms]) => ms === 777_000));
    if (how === 'a stop') stop.abort();
    else timer[0](timer[2]);
    expect(await ending).toMatch(said);
    await until(() => !isRunning(grandchild), 10_000);
  });

  test('keeps its answer when the processes cannot be listed', async () => {
    const { perform, events } = agentOnWindows('echo done', { listing: 'echo Access denied >&2; exit 1' });
    expect(await perform()).toBe('done\n');
    expect(events).toContainEqual({
      type: 'warning',
      text: { en: expect.stringMatching(/^.{1,150}Access denied$/), ko: expect.stringMatching(/Access denied$/) },
    });
  });

  test.each([
    ['write', [], 'windows.sandbox="unelevated"'],
    ['read', [], 'windows.sandbox="unelevated"'],
    ['write', ['-c', 'windows.sandbox=elevated'], 'windows.sandbox=elevated'],
  ])('is Codex with a sandbox that lets it %s, given %j', async (access, args, setting) => {
    const { perform, written } = agentOnWindows('echo "$*" > "$HOME/args"', { type: 'codex', args });
    await perform(access);
    expect(written('args').match(/(?<=exec .*-c )windows\.\S+/g)).toEqual([setting]);
  });
});

test.runIf(isLinux)(
  'a cut-off run is closed, although its processes cannot be listed and its folder is held',
  async () => {
    const scratch = join(folderWith({ 'cyclegate-0123456789ab/held.txt': '' }), 'cyclegate-0123456789ab');
    const workspace = openWorkspace(folderWith(), {});
    const start = { runId: 'a', date: DAY, startedAt: new Date().toISOString(), agent: 'sample', dryRun: false };
    openRuns(workspace).write({ ...start, missedDays: [], stage: 'qa', scratch });
    asWindows({ [POWERSHELL]: 'echo Access denied >&2; exit 1' });
    const unlink = fs.unlinkSync;
    vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    vi.spyOn(fs, 'unlinkSync').mockImplementation((path) => {
      if (String(path).endsWith('held.txt')) throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
      unlink(path);
    });
    syncBuiltinESMExports();
    onTestFinished(() => (vi.restoreAllMocks(), syncBuiltinESMExports()));

    const said: string[] = [];
    await closeCutOffRuns(workspace, (event: any) => said.push(event.text?.en));
    expect(said.join('\n')).toMatch(/Access denied\n.*EBUSY\nRun a was cut off/);
    expect(openRuns(workspace).ids()).toEqual([]);
  },
);

test("the agent's browser server carries the run's mark in its command line", () => {
  const scratch = folderWith({ 'tmp/.keep': '' });
  const host = { workspace: openWorkspace(scratch, {}), scratch, emit: () => undefined };
  const { args } = browserServer({ executablePath: 'chrome', url: 'http://127.0.0.1/' }, host);
  expect(args.at(-1)).toContain(tempFolder(scratch));
  expect(JSON.parse(readFileSync(args.at(-1)!, 'utf8')).outputDir).toContain(tempFolder(scratch));
});

test.runIf(isLinux && pwsh)('PowerShell lists the processes since a time, in Seoul and in Korean', () => {
  const root = asWindows({
    [POWERSHELL]: `script=$({ cat "$SystemRoot/cmdlets"; echo "$4" | base64 -d; } | base64 | tr -d '\\n')
      TZ=Asia/Seoul LANG=ko_KR.UTF-8 exec '${pwsh}' "$1" "$2" "$3" "$script"`,
  });
  const cmdlets = `function Get-CimInstance {
    @{ ProcessId = 8; ParentProcessId = 4; CommandLine = 'older'; CreationDate = [datetime] '2026-03-14 05:59:59' }
    @{ ProcessId = 12; ParentProcessId = 8; CommandLine = 'C:\\김철수\\a.exe'; CreationDate = [datetime] '2026-03-14 06:00:01' }
    @{ ProcessId = 16; ParentProcessId = 12; CommandLine = $null; CreationDate = [datetime] '2026-03-14 06:00:02' }
  }\n`;
  writeFileSync(join(root, 'cmdlets'), cmdlets, 'utf16le');
  expect(listProcesses(new Date('2026-03-13T21:00:00Z'))).toEqual([
    { pid: 12, parent: 8, text: 'C:\\김철수\\a.exe' },
    { pid: 16, parent: 12, text: '' },
  ]);
});
