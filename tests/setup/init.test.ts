import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHAT, TOKEN } from '../support/fake-telegram.js';
import { AS_SAVED, sandbox } from '../support/fixtures.js';
import { isWindows } from '../support/sandbox.js';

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
  expect(box.read('.env')).toBe(
    `# mine\nOTHER=kept\nTELEGRAM_BOT_TOKEN=${TOKEN}\nTELEGRAM_CHAT_ID=${CHAT}\nTELEGRAM_THREAD_ID=42\n`,
  );
  if (!isWindows) expect(statSync(box.path('.env')).mode & 0o777).toBe(0o600);
  expect(box.git('remote', 'get-url', 'origin')).toBe('../remote.git');
});

test.each([
  [['--timezone', 'Mars/Olympus'], 'must be a time zone'],
  [['--telegram-token', 'oops'], 'not a Telegram bot token'],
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
