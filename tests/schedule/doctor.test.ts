import { expect, test } from 'vitest';
import { CHAT, TOKEN } from '../support/fake-telegram.js';
import { sandbox } from '../support/fixtures.js';
import { jsonLines } from '../support/sandbox.js';

async function doctor(box, flags: string[] = [], env = {}) {
  const { exitCode, stdout } = await box.cli(['doctor', '--json', ...flags], { env });
  expect(stdout).not.toContain(TOKEN);
  const checks = jsonLines(stdout);
  expect(checks.filter(({ status, remedy }) => status !== 'ok' && !remedy)).toEqual([]);
  const having = (wanted) =>
    Object.fromEntries(checks.filter(({ status }) => status === wanted).map(({ check, detail }) => [check, detail]));
  return { exitCode, ok: having('ok'), warnings: having('warning'), errors: having('error') };
}

test('a sound workspace passes, and the test message reaches the topic', async () => {
  const box = await sandbox({ settings: { site: { push: true } } });
  box.makeSite();
  const remote = box.makeRemote();
  const { exitCode, ok, errors } = await doctor(box, ['--send-test']);
  expect([exitCode, errors]).toEqual([0, {}]);
  expect(Object.keys(ok)).toEqual(
    expect.arrayContaining(['node', 'git', 'browser', 'agent', 'bot', 'chat', 'topic', 'message', 'remote']),
  );
  expect(box.telegram.messages).toMatchObject([{ topic: 42, text: expect.stringContaining('test message') }]);
  expect(box.gitIn(remote, 'rev-list', '--all')).toBe('');
});

test('each fault gets its own line, and what only the shell has is pointed out', async () => {
  const box = await sandbox({
    settings: { agent: { type: 'command', command: ['no-such-agent'] }, site: { push: true } },
  });
  box.makeSite();
  box.git('remote', 'add', 'origin', '../nowhere.git');
  box.telegram.chats[CHAT].topics = undefined;
  const { TELEGRAM_BOT_TOKEN, ...rest } = box.telegram.env;
  box.setEnv(rest);
  const { exitCode, warnings, errors } = await doctor(box, [], {
    TELEGRAM_BOT_TOKEN,
    CYCLEGATE_BROWSER: process.execPath,
  });
  expect([exitCode, Object.keys(errors)]).toEqual([1, ['browser', 'agent', 'topic', 'remote']]);
  expect(warnings).toMatchObject({
    settings: expect.stringContaining('TELEGRAM_BOT_TOKEN'),
    schedule: expect.stringContaining('Nothing'),
  });
  expect(box.telegram.messages).toEqual([]);
});
