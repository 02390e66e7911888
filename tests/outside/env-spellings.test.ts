// The pipeline and the two launchers each read .env by themselves. What one of them takes, all must.
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { send } from '../../alerts/send.js';
import { packageRoot } from '../../config/package-root.js';
import { findProgram } from '../../config/programs.js';
import { openWorkspace } from '../../config/workspace.js';
import { CHAT, startTelegram, TOKEN } from '../support/fake-telegram.js';
import { AS_SAVED, folderWith } from '../support/fixtures.js';
import { isWindows } from '../support/sandbox.js';

const SH = join(packageRoot, 'scripts/run-cycle.sh');
const PS1 = join(packageRoot, 'scripts/run-cycle.ps1');
const powerShell = findProgram(isWindows ? 'powershell' : 'pwsh', process.env.PATH);
const bare = (home) => ({
  extendEnv: false,
  reject: false,
  env: { PATH: process.env.PATH, HOME: home, SystemRoot: process.env.SystemRoot, PATHEXT: process.env.PATHEXT },
});

const plain = (name, value) => `${name}=${value}\n`;
const SPELLINGS: Record<string, any> = {
  plain: {},
  'bot in front of the token': { values: { TELEGRAM_BOT_TOKEN: `bot${TOKEN}` } },
  'export, spaces and a comment': { line: (name, value) => `  export ${name} = ${value}  # 내 것\n` },
  'double quotes': { line: (name, value) => `${name}=" ${value} " # "old"\n` },
  'single quotes': { line: (name, value) => `${name}='${value}'\n` },
  backticks: { line: (name, value) => `${name}=\`${value}\`\n` },
  'curly quotes': { line: (name, value) => `${name}=“${value}”\n` },
  'a colon': { line: (name, value) => `${name}: ${value}\n` },
  'SET of cmd': { line: (name, value) => `SET ${name}=${value}\n` },
  'set of cmd, all in quotes': { line: (name, value) => `set "${name}=${value}"\n` },
  '$Env of PowerShell': { line: (name, value) => `$Env:${name} = "${value}"\n` },
  'an older value above, and one in a comment below': {
    line: (name, value) => `${name}=1\n${name}=${value}\n# ${name}=2\nMY_${name}=3\n`,
  },
  'lines that end in CR': { line: (name, value) => `${name}=${value}\r` },
  'a BOM and CRLF': { save: AS_SAVED['a BOM and CRLF'] },
  'UTF-16 LE with the wide space of an input method': {
    line: (name, value) => `${name}=${value}\u3000\n`,
    save: AS_SAVED['UTF-16 LE'],
  },
  'UTF-16 BE': { save: AS_SAVED['UTF-16 BE'] },
  'slashes after the address': { slashes: '//' },
  'a zero before the topic': { values: { TELEGRAM_THREAD_ID: '042' } },
  'the General topic': { values: { TELEGRAM_THREAD_ID: '1' }, topic: 0 },
  'a link in place of the topic': { values: { TELEGRAM_THREAD_ID: 't.me/c/1/42' }, topic: 0 },
};

/** Folders without settings, which a launcher announces at once, by name. */
async function table(spellings) {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const rows = Object.entries<any>(spellings).map(([name, row]) => {
    const { line = plain, save = AS_SAVED['UTF-8'], values, slashes = '', topic = 42 } = row;
    const variables = Object.entries({ ...telegram.env, TELEGRAM_API_BASE: telegram.url + slashes, ...values });
    return { name, topic, folder: folderWith({ '.env': save(variables.map((pair) => line(...pair)).join('')) }) };
  });
  const hasArrived = ({ folder, topic }) =>
    telegram.messages.some((sent) => sent.text.includes(folder) && sent.chat === CHAT && (sent.topic ?? 0) === topic);
  return {
    folders: rows.map(({ folder }) => folder),
    lost: () => rows.filter((row) => !hasArrived(row)).map(({ name }) => name),
  };
}

/** The pipeline refuses such a file, and that is just when a launcher may have to speak. */
const FOR_LAUNCHERS = {
  ...SPELLINGS,
  'lines that >> added in UTF-16': {
    save: (text) => Buffer.concat([Buffer.from('A=1\r\n'), Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le')]),
  },
};
/** A variable that holds only a space hides nothing. */
const BLANK = { TELEGRAM_CHAT_ID: ' ' };

test('the pipeline takes every spelling', async () => {
  const { folders, lost } = await table(SPELLINGS);
  for (const folder of folders) await send(openWorkspace(folder, BLANK), { headline: folder, body: [], footer: [] });
  expect(lost()).toEqual([]);
});

test.skipIf(isWindows)('run-cycle.sh takes every spelling', async () => {
  const { folders, lost } = await table(FOR_LAUNCHERS);
  for (const folder of folders)
    await execa('/bin/sh', [SH, folder], { ...bare(folder), env: { ...bare(folder).env, ...BLANK } });
  expect(lost()).toEqual([]);
});

function runPowerShell(script, variables) {
  const options = bare(folderWith());
  const args = ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-Command', script];
  return execa(powerShell!, args, { ...options, env: { ...options.env, LAUNCHER: PS1, ...variables } });
}

test.runIf(powerShell)('run-cycle.ps1 takes every spelling', async () => {
  const { folders, lost } = await table(FOR_LAUNCHERS);
  await runPowerShell("foreach ($folder in $env:FOLDERS.Split('|')) { & $env:LAUNCHER -Workspace $folder }", {
    ...BLANK,
    FOLDERS: folders.join('|'),
  });
  expect(lost()).toEqual([]);
});

test.skipIf(isWindows).each([
  ['https_proxy=127.0.0.1:1', '127.0.0.1:1 localhost,127.0.0.1'],
  ['HTTP_PROXY=127.0.0.1:2\nno_proxy=a.test', '127.0.0.1:2 a.test,localhost,127.0.0.1'],
  ['HTTPS_PROXY=127.0.0.1:3\nNO_PROXY=*', '127.0.0.1:3 *'],
])('run-cycle.sh hands curl the proxy of %j', async (lines, route) => {
  const folder = folderWith({
    '.env': `HEARTBEAT_URL=https://127.0.0.1:1/ping\n${lines}`,
    curl: '#!/bin/sh\nprintf %s "$https_proxy $no_proxy" > "$HOME/route"',
  });
  chmodSync(join(folder, 'curl'), 0o755);
  await execa('/bin/sh', [SH, folder], {
    ...bare(folder),
    env: { HOME: folder, PATH: folder + delimiter + process.env.PATH },
  });
  expect(readFileSync(join(folder, 'route'), 'utf8')).toBe(route);
});

test.runIf(powerShell)('run-cycle.ps1 chooses the proxy as the pipeline does', async () => {
  const routes = {
    'https_proxy=127.0.0.1:1': 'True http://127.0.0.1:1/',
    'HTTP_PROXY=http://kim:p%40ss@127.0.0.1:2': 'True http://127.0.0.1:2/ kim p@ss',
    'HTTPS_PROXY=127.0.0.1:3\nNO_PROXY=a.test, .bots.test': 'False',
    'HTTPS_PROXY=127.0.0.1:4\nNO_PROXY=ots.test,': 'True http://127.0.0.1:4/',
    'HTTPS_PROXY=127.0.0.1:5\nNO_PROXY=*': 'False',
  };
  // Only the launcher's functions are loaded, and nothing is sent.
  const script = `(Get-Command $env:LAUNCHER).ScriptBlock.Ast.EndBlock.Statements |
      Where-Object { $_ -is [Management.Automation.Language.FunctionDefinitionAst] } | ForEach-Object { Invoke-Expression $_.Extent.Text }
    foreach ($Workspace in $env:FOLDERS.Split('|')) {
      $handler = @{ UseProxy = $true; Proxy = @{} }
      Set-Proxy $handler 'https://api.bots.test/'
      $login = $handler.Proxy.Credentials
      ($handler.UseProxy, ($handler.Proxy.Address -replace '//.*@', '//'), $login.UserName, $login.Password -join ' ').Trim()
    }`;
  const FOLDERS = Object.keys(routes).map((lines) => folderWith({ '.env': lines }));
  const { stdout, stderr } = await runPowerShell(script, { FOLDERS: FOLDERS.join('|') });
  expect([stdout.split(/\r?\n/), stderr]).toEqual([Object.values(routes), '']);
});
