import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { listProcesses } from '../../store/process-list.js';
import { Target } from '../../targets/target.js';
import { folderWith, sandbox } from '../support/fixtures.js';
import { isWindows } from '../support/sandbox.js';

const SERVER = `
  import { appendFileSync } from 'node:fs';
  import { createServer } from 'node:http';
  appendFileSync('starts.log', 'started\\n');
  process.stdin.resume().on('end', () => process.env.STAY || process.exit());
  createServer((request, response) => {
    if (request.url === '/crash') throw new Error('out of boxes');
    response.writeHead(200, { 'content-type': 'text/html' }).end(request.url === '/env' ? JSON.stringify(process.env) : '<h1>Up</h1>');
  }).listen(Number(process.argv[2]), '127.0.0.1');`;
const DAEMON = `
  import { spawn } from 'node:child_process';
  spawn(process.execPath, ['server.mjs', process.argv[2]], { detached: true, stdio: 'ignore', env: { ...process.env, STAY: '1' } }).unref();`;

async function listening() {
  const server = createServer((_, response) => response.end('old'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as any;
  return { server, port, url: `http://127.0.0.1:${port}/` };
}

async function freePort() {
  const { server, ...place } = await listening();
  await once(server.close(), 'close');
  return place;
}

function workspaceWith(gate, files = {}) {
  const settings = JSON.stringify({ gate });
  return openWorkspace(
    folderWith({ 'server.mjs': SERVER, 'daemon.mjs': DAEMON, 'cyclegate.config.json': settings, ...files }),
  );
}

const textAt = (url) =>
  fetch(url).then(
    (response) => response.text(),
    () => 'down',
  );

describe('a start command', () => {
  test('runs once in the workspace for the targets that share it, without the Telegram token, and is ended', async () => {
    const { port, url } = await freePort();
    vi.stubEnv('TELEGRAM_BOT_TOKEN', '1:for-cyclegate').stubEnv('DATABASE_PASSWORD', 'for-the-app');
    onTestFinished(() => void vi.unstubAllEnvs());
    const workspace = workspaceWith({ start: `node server.mjs ${port}` });
    const [first, second] = [url, `${url}env`].map((address) => new Target(workspace, address));

    expect(await first.use({}, () => textAt(url))).toBe('<h1>Up</h1>');
    const env = await second.use({}, () => textAt(second.address));
    expect(env).toContain('for-the-app');
    expect(env).not.toContain('for-cyclegate');
    expect(readFileSync(join(workspace.root, 'starts.log'), 'utf8')).toBe('started\n');
    expect(await textAt(url)).toBe('down');
  });

  test('may fork and exit, and what it forked is ended although the check throws', async () => {
    const { port, url } = await freePort();
    const target = new Target(workspaceWith({ start: `node daemon.mjs ${port}` }), url);
    await expect(target.use({}, async () => Promise.reject(new Error(await textAt(url))))).rejects.toThrow('Up');
    expect(await textAt(url)).toBe('down');
  });

  test('that dies, at once or later, or never answers, is told with its last words, masked', async () => {
    const { port, url } = await freePort();
    const files = {
      '.env': 'DB_PASSWORD=hunter2-hunter2',
      'dies.mjs': `console.error('cannot connect with hunter2-hunter2'); process.exit(3)`,
      'idles.mjs': `console.log('compiling'); setInterval(() => {}, 1000)`,
    };
    const use = (gate) => new Target(workspaceWith(gate, files), url).use({}, () => crash());
    const crash = () => textAt(`${url}crash`).then(() => new Promise((resolve) => setTimeout(resolve, 1000)));
    await expect(use({ start: 'node dies.mjs' })).rejects.toThrow(/code 3 before .* connect with \[DB_PASSWORD\]/);
    await expect(use({ start: 'node idles.mjs', startSeconds: 2 })).rejects.toThrow(/not up after 2 s.*compiling/);
    await expect(use({ start: `node server.mjs ${port}` })).rejects.toThrow(/during the check.*out of boxes/);
  });

  test('is not run while an old server answers', async () => {
    const { server, url } = await listening();
    onTestFinished(() => void server.close().closeAllConnections());
    const target = new Target(workspaceWith({ start: 'node server.mjs' }), url);
    await expect(target.use({}, () => textAt(url))).rejects.toThrow('answers already');
  });

  test('is refused for a folder, unless it is set for all targets', async () => {
    const workspace = workspaceWith({ start: 'exit 1' });
    expect(() => new Target(workspace, 'dist', { start: 'npm start' })).toThrow('needs a URL');
    expect(await new Target(workspace, 'dist').use({}, async () => 'checked')).toBe('checked');
  });

  test.skipIf(isWindows).each(['SIGINT', 'SIGKILL'])('does not outlive a command that gets %s', async (signal) => {
    const [box, { port, url }] = [await sandbox(), await freePort()];
    box.write('server.mjs', SERVER);
    box.write('a.feature', 'Feature: A\n  Scenario: B\n    Then I see "Up"');
    // It waits for a port that never opens, so the signal finds it before any browser.
    const [start, target] = [`STAY=1 node server.mjs ${port}`, (await freePort()).url];
    const running = box.cli(['scenarios', 'run', 'a.feature', '--target', target, '--start', start]);
    await expect.poll(() => textAt(url), { timeout: 60_000 }).toContain('Up');
    running.kill(signal);
    expect((await running).exitCode).toBe(signal === 'SIGINT' ? 2 : undefined);
    await expect.poll(() => textAt(url), { timeout: 60_000 }).toBe('down');
  });
});

describe('a reset command', () => {
  function resetWith(script, more = {}) {
    const workspace = workspaceWith({ reset: `node reset.mjs ${process.pid}-reset`, ...more }, { 'reset.mjs': script });
    return new Target(workspace, 'http://127.0.0.1:4100/').use({}, ({ reset }) => reset());
  }

  test('that fails is told with its last words', async () => {
    await expect(resetWith(`throw new Error('no such table')`)).rejects.toThrow(/exited with code 1.*no such table/);
  });

  test('that hangs is told, and ended', async () => {
    const since = new Date();
    const hanging = resetWith(`console.log('waiting for a lock'); setInterval(() => {}, 1000)`, { startSeconds: 2 });
    await expect(hanging).rejects.toThrow(/did not end within 2 s.*waiting for a lock/);
    expect(listProcesses(since).filter(({ text }) => text.includes(`${process.pid}-reset`))).toEqual([]);
  });
});
