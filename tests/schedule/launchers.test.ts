import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { findProgram } from '../../config/programs.js';
import { CHAT, refusal, TOKEN, tooManyRequests } from '../support/fake-telegram.js';
import { AS_SAVED, sandbox } from '../support/fixtures.js';
import { killAtOnce } from '../support/power-loss.js';
import { isWindows, PAID, until } from '../support/sandbox.js';

const pwsh = findProgram(isWindows ? 'powershell' : 'pwsh', process.env.PATH);
const LAUNCHERS = [
  { name: 'run-cycle.sh', command: isWindows ? undefined : ['/bin/sh'] },
  { name: 'run-cycle.ps1', command: pwsh && [pwsh, '-NoProfile', '-File'] },
];

describe.each(LAUNCHERS)('$name', ({ name, command }) => {
  const it = test.skipIf(!command);
  const launch = (box, args: string[] = [], { scripts = join(packageRoot, 'scripts'), ...options }: any = {}) =>
    box.spawn(command![0], [...command!.slice(1), join(scripts, name), ...args], options);
  const launchWithoutNode = (box) =>
    name.endsWith('.sh') ? launch(box, [], { env: { PATH: box.temp } }) : launch(box, ['-Node', box.path('node')]);

  it('runs a cycle in the named workspace, and adds nothing to an alert that the wrapper sent', async () => {
    const box = await sandbox({ script: { pick: [{ exit: 7 }] } });
    const { exitCode, stdout } = await launch(box, ['--workspace', box.root, '--json'], { cwd: box.top });
    expect([exitCode, JSON.parse(stdout).outcome]).toEqual([4, 'crashed']);
    box.script({ pick: [PAID] });
    expect((await launch(box, ['--date', '2020-01-01'])).exitCode).toBe(3);
    expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 7', '⏸️ demo 2020-01-01 paused']);
  });

  it('refuses a folder with no settings', async () => {
    const box = await sandbox();
    rmSync(box.path('cyclegate.config.json'));
    expect((await launch(box, [box.root], { cwd: box.top })).exitCode).toBe(2);
    expect([box.telegram.headlines(), box.list('')]).toEqual([['[!] cycle script crashed - exit 2'], ['.env']]);
  });

  it('sends tier 3 without Node, from a .env in UTF-16 with quotes, and pings failure', async () => {
    const box = await sandbox({ name: name.endsWith('.sh') ? 'a "b" \\ 한글' : '[a] 한글' });
    const { url } = box.telegram;
    const lines = [
      `export TELEGRAM_BOT_TOKEN="${TOKEN}"`,
      `TELEGRAM_CHAT_ID = '${CHAT}' # ours`,
      'TELEGRAM_THREAD_ID=42 # news',
      `TELEGRAM_API_BASE=“${url}/”`,
    ];
    box.write('.env', AS_SAVED['UTF-16 LE']([...lines, `HEARTBEAT_URL=${url}/ping?a=1`].join('\n')));
    const { exitCode, stderr } = await launchWithoutNode(box);
    expect([exitCode, stderr.includes(TOKEN)]).toEqual([4, false]);
    expect(box.telegram.messages).toEqual([
      {
        chat: CHAT,
        topic: 42,
        text: expect.stringMatching(/^\[!\] cycle script crashed - exit 127\nNode was not found.*한글/),
      },
    ]);
    expect([box.telegram.pings, box.list('memory/outbox')]).toEqual([['/ping/fail?a=1'], []]);
  });

  it('sends tier 3 when node_modules is missing, by way of a moved chat and a deleted topic', async () => {
    const box = await sandbox();
    for (const part of ['scripts', 'setup', 'dist', 'package.json'])
      cpSync(join(packageRoot, part), join(box.top, 'broken', part), { recursive: true });
    box.telegram.chats['-5'] = { movedTo: Number(CHAT) };
    box.setEnv({ ...box.telegram.env, TELEGRAM_CHAT_ID: '-5', TELEGRAM_THREAD_ID: '7' });
    expect((await launch(box, [], { scripts: join(box.top, 'broken/scripts') })).exitCode).toBe(4);
    expect(box.telegram.messages).toEqual([
      { chat: CHAT, text: expect.stringMatching(/crashed - exit 4\n.*node_modules is broken[^]*Topic 7 is missing/) },
    ]);
  });

  it.each(['UTF-8', 'UTF-16 LE'])('speaks the language of settings that are saved in %s', async (encoding) => {
    const box = await sandbox({ name: '100% 한글' });
    const settings = '{\r\n  // "language": "en",\r\n  "name": "데모", "language" : "ko"\r\n}';
    box.write('cyclegate.config.json', AS_SAVED[encoding]?.(settings) ?? settings);
    box.setEnv({ ...box.telegram.env, TELEGRAM_THREAD_ID: '7' });
    await launchWithoutNode(box);
    expect(box.telegram.messages[0].text.split('\n')).toEqual([
      '[!] cycle script crashed - exit 127',
      expect.stringMatching(/^Node를 찾을 수 없어\(.+\) .+100% 한글 폴더에서 .* 다시 실행하세요\.$/),
      '토픽(7)이 없거나 닫혀 있어 채팅으로 보냈습니다.',
    ]);
  });

  it('leaves an alert that it cannot deliver for the next run', async () => {
    const box = await sandbox({ script: { pick: [PAID] } });
    box.telegram.intercept = () => tooManyRequests(3600);
    expect((await launchWithoutNode(box)).stderr).toContain('not delivered');
    box.telegram.intercept = () => undefined;
    await box.run();
    expect(box.telegram.headlines()).toEqual([
      '[!] cycle script crashed - exit 127',
      expect.stringContaining('paused'),
    ]);
  });

  test.skipIf(!command || isWindows)(
    'announces a run whose every process was killed, and the next run does not repeat it',
    async () => {
      const box = await sandbox({ script: { pick: [{ hang: true }] } });
      const launcher = launch(box);
      await until(() => box.agentCalls().length > 0);
      await killAtOnce(() => box.processes().filter(({ pid }) => pid !== launcher.pid));
      expect((await launcher).exitCode).toBe(4);
      box.script({ pick: [PAID] });
      await box.run();
      expect(box.telegram.headlines()).toEqual([
        expect.stringMatching(/crashed - exit (SIGKILL|137)$/),
        expect.stringContaining('paused'),
      ]);
      expect([box.history().map(({ outcome }) => outcome), box.list('memory/running')]).toEqual([
        ['crashed', 'paused'],
        [],
      ]);
    },
  );
});

describe.skipIf(isWindows)('run-cycle.sh alone', () => {
  const SCRIPT = join(packageRoot, 'scripts/run-cycle.sh');

  test('takes a Node that exits 0 without a word for a crash, and keeps the token off every command line', async () => {
    const box = await sandbox();
    box.write('bin/node', '#!/bin/sh\n');
    chmodSync(box.path('bin/node'), 0o755);
    const seen: string[] = [];
    box.telegram.intercept = () => {
      seen.push(...box.processes().map(({ text }) => text));
      return box.telegram.calls.length === 1 ? refusal(500, 'Internal Server Error') : undefined;
    };
    expect((await box.spawn(SCRIPT, [], { env: { PATH: box.path('bin'), HOME: undefined } })).exitCode).toBe(4);
    expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 0']);
    expect(seen.join()).toMatch(/curl|wget/);
    expect(seen.join()).not.toContain(TOKEN);
  });

  test('works through a symbolic link, and passes a stop on to the wrapper', async () => {
    const box = await sandbox({ script: { pick: [{ hang: true }] } });
    mkdirSync(box.path('bin'));
    symlinkSync(SCRIPT, box.path('bin/cycle'));
    const launcher = box.spawn(box.path('bin/cycle'), [], { forceKillAfterDelay: false });
    await until(() => box.agentCalls().length > 0);
    launcher.kill('SIGTERM');
    expect((await launcher).exitCode).toBe(4);
    expect([box.telegram.headlines(), box.processes()]).toEqual([['[!] cycle script crashed - exit SIGTERM'], []]);
  });
});
