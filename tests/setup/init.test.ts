import { chmodSync, lstatSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { parse as parseEnv } from 'dotenv';
import fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { editEnv } from '../../cli/init/edit-env.js';
import { prepareEdit } from '../../cli/init/edit-file.js';
import { editJson } from '../../cli/init/edit-json.js';
import { CHAT, TOKEN } from '../support/fake-telegram.js';
import { AS_SAVED, CP949, folderWith, sandbox, SEEDED } from '../support/fixtures.js';
import { isWindows, jsonLines } from '../support/sandbox.js';

test('init writes the settings, .env and the remote from flags, and keeps what it was not asked to change', async () => {
  const box = await sandbox();
  rmSync(box.path('cyclegate.config.json'));
  box.write('.env', AS_SAVED['UTF-16 LE']('# mine\nOTHER=kept\nTELEGRAM_CHAT_ID=old\n'));
  const flags = [
    '--agent-command',
    'node "my agent.mjs"',
    '--telegram-token',
    '-',
    '--telegram-topic',
    'https://t.me/c/1234567890/42/7',
  ];
  const first = await box.cli(['init', ...flags, '--site-remote', '../remote.git'], { input: `${TOKEN}\n` });
  expect(first.exitCode, first.stderr).toBe(0);
  expect(first.stdout + first.stderr).not.toContain(TOKEN);
  await box.cli(['init', '--site-url', 'https://me.example/demos/', '--timezone', 'Asia/Seoul']);

  expect(box.workspace().settings).toMatchObject({
    agent: { type: 'command', command: ['node', 'my agent.mjs'] },
    site: { push: true, url: 'https://me.example/demos/' },
    schedule: { timezone: 'Asia/Seoul' },
  });
  expect(readFileSync(box.path('.env'))).toEqual(
    AS_SAVED['UTF-16 LE'](
      `# mine\nOTHER=kept\nTELEGRAM_CHAT_ID=${CHAT}\nTELEGRAM_BOT_TOKEN=${TOKEN}\nTELEGRAM_THREAD_ID=42\n`,
    ),
  );
  if (!isWindows) expect(statSync(box.path('.env')).mode & 0o777).toBe(0o600);
  expect(box.git('remote', 'get-url', 'origin')).toBe('../remote.git');
});

test('init names what git would commit and should not, and only in a repository', async () => {
  const box = await sandbox();
  const warning = async () => (await box.cli(['init', '--yes'])).stderr;
  expect(await warning()).toBe('');
  box.gitIn(box.root, 'init');
  expect(await warning()).toContain('git would commit .env and logs/,');
  box.gitIn(box.root, 'add', '.env');
  box.write('.gitignore', 'logs/\n.env\n');
  expect(await warning()).toContain('git would commit .env,');
  box.gitIn(box.root, 'rm', '--cached', '--force', '.env');
  expect(await warning()).toBe('');
});

test.each([
  [['--timezone', 'Mars/Olympus'], 'must be a time zone'],
  [['--telegram-token', 'oops'], 'not a Telegram bot token'],
  [['--watch', 'localhost:3000'], 'no folder and no URL'],
])('init %j exits 2 and changes nothing', async (flags, message) => {
  const box = await sandbox();
  const files = () => [box.read('.env'), box.read('cyclegate.config.json')];
  const before = files();
  expect(await box.cli(['init', '--name', 'new', ...flags])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(files()).toEqual(before);
});

test('init --watch adds a target or changes its entry, and doctor then asks for no agent, git or Telegram', async () => {
  const box = await sandbox({ settings: { targets: ['dist'] } });
  box.setEnv({});
  const url = 'http://127.0.0.1:1/';
  await box.cli(['init', '--watch', url, '--start', 'node app.mjs', '--allow-host', 'localhost:4000']);
  const flags = ['--workspace', box.root, '--watch', url, '--baseline', 'work space/known.json'];
  expect((await box.cli(['init', ...flags], { cwd: box.top })).stdout).toContain('--update-baseline');
  expect(JSON.parse(box.read('cyclegate.config.json')).targets).toEqual([
    'dist',
    { target: url, start: 'node app.mjs', allowHosts: ['localhost:4000'], baseline: 'known.json' },
  ]);
  const checks = jsonLines((await box.cli(['doctor', '--json'])).stdout);
  expect(checks.filter(({ status }) => status === 'error').map(({ detail }) => detail)).toEqual([
    'dist: It does not exist.',
    expect.stringMatching(/known\.json does not exist/),
  ]);
  expect(checks.filter(({ check }) => /^(agent|git|bot)$/.test(check))).toMatchObject([{ check: 'bot', status: 'ok' }]);
});

const COMMENTED = `// 내 설정
{
    "$schema": "mine.json",
    "name": "old", // shown in alerts
    "agent": {
        "type": "command",
        // the one in bin/
        "command": ["node", /* not bun */ "a.mjs"],
        "maxTurns": 3,
        "timeoutSeconds": 60 // it is slow
    }
    /* "review": true */
}
`;

test('init edits the settings in place, through a link, and says what a new type of agent removes', async () => {
  const box = await sandbox();
  box.write('cyclegate.config.json', COMMENTED);
  if (!isWindows) {
    renameSync(box.path('cyclegate.config.json'), box.path('real.json'));
    chmodSync(box.path('real.json'), 0o660);
    symlinkSync('real.json', box.path('cyclegate.config.json'));
  }
  const { stderr } = await box.cli(['init', '--name', 'new', '--agent', 'codex', '--timezone', 'Asia/Seoul']);
  expect(box.read('cyclegate.config.json')).toBe(`// 내 설정
{
    "$schema": "mine.json",
    "name": "new", // shown in alerts
    "agent": {
        "type": "codex",
        // the one in bin/
        /* not bun */
        
        "timeoutSeconds": 60 // it is slow
    },
    /* "review": true */
    "schedule": {
        "timezone": "Asia/Seoul"
    }
}
`);
  expect(stderr).toContain('agent.command: ["node","a.mjs"]');
  if (isWindows) return;
  expect(lstatSync(box.path('cyclegate.config.json')).isSymbolicLink()).toBe(true);
  expect(statSync(box.path('real.json')).mode & 0o777).toBe(0o660);
});

test.each(Object.entries(AS_SAVED))('a file that is saved as %s stays so', (_, save) => {
  const path = `${folderWith({ 'a.json': save(COMMENTED) })}/a.json`;
  prepareEdit(path, (text) => editJson(text, { ...parse(text), language: 'ko' }))();
  const expected = COMMENTED.replace('    }\n', '    },\n').replace('true */\n', 'true */\n    "language": "ko"\n');
  expect(readFileSync(path)).toEqual(save(expected));
});

test.each([
  ['cyclegate.config.json', Buffer.concat([Buffer.from('{"theme": "'), CP949, Buffer.from('"}')])],
  ['.env', Buffer.concat([Buffer.from('# '), CP949])],
  ['.env', Buffer.concat([Buffer.from('A=1\n'), Buffer.from('B=2\r\n', 'utf16le')])],
])('init refuses a %s that it would damage, and changes neither file', async (name, bytes) => {
  const box = await sandbox();
  box.write(name, bytes);
  const files = () => ['.env', 'cyclegate.config.json'].map((file) => readFileSync(box.path(file)));
  const before = files();
  const { exitCode, stderr } = await box.cli(['init', '--name', 'new', '--telegram-chat', '5']);
  expect([exitCode, files()]).toEqual([2, before]);
  expect(stderr).toContain(name);
  expect(stderr).toMatch(/save it as UTF-8/i);
});

test('however the settings are laid out and changed, they hold what was wanted, and every comment', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const leaf = fc.constantFrom<unknown>(1, true, 'x // y, /* z */', [], ['한', 2]);
  const plain = (value) => JSON.parse(JSON.stringify(value));
  const settings = fc.dictionary(key, fc.oneof(leaf, fc.dictionary(key, leaf))).map(plain);
  const gaps = fc.infiniteStream(fc.constantFrom('', '', ' ', '\n  ', '\r\n', '// #, }\n', '/* #, */'));
  fc.assert(
    fc.property(settings, settings, gaps, fc.boolean(), (before, wanted, gap, hasTrailingCommas) => {
      let count = 0;
      const json = JSON.stringify(before).replace(/(?<!\{)\}/g, hasTrailingCommas ? ',}' : '}');
      const text = json.replace(
        /"[^"]*"|\w+|./g,
        (token) => token + gap.next().value.replace('#', () => `#${++count}#`),
      );
      const [edited, errors] = [editJson(text, wanted), [] as ParseError[]];
      expect([plain(parse(edited, errors, { allowTrailingComma: hasTrailingCommas })), errors]).toEqual([wanted, []]);
      expect(edited.match(/#\d+#/g)?.sort()).toEqual(text.match(/#\d+#/g)?.sort());
      expect(editJson(text, before)).toBe(text);
    }),
    SEEDED,
  );
});

test('a variable gets its new value where it stands, and the rest of .env stays', () => {
  const env = (value) => `NOTE="one\nID=inside\n"\nexport ID = ${value} # the group\n# ID=old\nID_2=3\n\n`;
  for (const old of ['1', '"a # b"', "'x'"]) expect(editEnv(env(old), { ID: '7' })).toBe(env('7'));
  expect(parseEnv(editEnv('ID=\nA=1', { ID: '7', B: '2' }))).toEqual({ ID: '7', A: '1', B: '2' });
});
