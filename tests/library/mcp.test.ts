import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { fencedIn } from '../support/agents.js';
import { sandbox } from '../support/fixtures.js';
import { KEY, startMock } from '../support/model-server.mjs';
import { CLI, isWindows, jsonLines, LIGHT_PAGE, page, QUICK_GATE, until } from '../support/sandbox.js';
import { installedClaude } from '../support/tools.js';

const DEAD = page('<main><h1>Dead</h1><button style="padding: 1em">Go</button></main>');

async function workspace() {
  const box = await sandbox({ settings: { gate: { ...QUICK_GATE, maxActions: 4 } } });
  box.write('dead/index.html', DEAD);
  box.write('light/index.html', LIGHT_PAGE);
  const browsers = () =>
    box
      .processes()
      .flatMap(({ pid, text }) => (/remote-debugging-pipe/.test(text) && !/--type=/.test(text) ? pid : []));
  return { box, browsers };
}

/** A page that never finishes loading, so that a check of it is under way for as long as a test needs. */
async function endlessPage() {
  const server = createServer((request, response) => {
    if (request.url === '/') response.writeHead(200, { 'content-type': 'text/html' }).end('<script src=a.js></script>');
    if (request.url === '/a.js') server.emit('loading');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as any).port}/`, loading: () => once(server, 'loading') };
}

test.skipIf(isWindows)(
  'one server answers, reports progress, stays warm, is cancelled and outlives its browser',
  async () => {
    const { box, browsers } = await workspace();
    const client = new Client({ name: 'test', version: '1' });
    const noise: unknown[] = [];
    client.onerror = (error) => noise.push(error);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: box.root, env: box.env }),
    );
    onTestFinished(() => client.close());
    const call = (name, input, options = {}): any =>
      client.callTool({ name, arguments: input }, undefined, { timeout: 300_000, ...options });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['qa', 'lint', 'scenarios']);

    const progress: any[] = [];
    const dead = await call('qa', { target: 'dead' }, { onprogress: (one) => progress.push(one) });
    expect(dead.structuredContent).toMatchObject({
      verdict: 'fail',
      findings: [
        { rule: 'dead-control', steps: [expect.stringContaining('Open'), 'Click the button "Go"'] },
        { rule: 'not-checked' },
      ],
    });
    expect([dead.isError, JSON.parse(dead.content[0].text)]).toEqual([undefined, dead.structuredContent]);
    expect(progress.map(({ message }) => message)).toContain('taking the four steps');
    expect(progress.map((one) => one.progress)).toEqual(progress.map((_, index) => index + 1));

    const warm = browsers();
    box.write('bad.html', page('<script>let (</script>'));
    expect((await call('lint', { target: 'bad.html' })).structuredContent.verdict).toBe('fail');
    for (const [name, input, text] of [
      ['qa', { target: 'nowhere' }, /"nowhere" does not exist\.\nName a folder/],
      ['qa', { target: ' ' }, /target/],
      ['qa', { target: 'light', start: 'echo', throwaway: true }, /Only the user can give throwaway, start\./],
      ['qa', { target: 'light', baseline: 'none.json' }, /none\.json does not exist/],
      ['lint', { target: 'http://me:secret@127.0.0.1/' }, /^http:\/\/\[login\]@127.*\nName its folder/],
      ['scenarios', { target: 'light' }, /"features" does not exist/],
    ] as const)
      expect(await call(name, input)).toMatchObject({
        isError: true,
        content: [{ text: expect.stringMatching(text) }],
      });

    const endless = await endlessPage();
    const cancel = new AbortController();
    const cancelled = call('qa', { target: endless.url }, { signal: cancel.signal });
    await endless.loading();
    expect([warm.length, browsers()]).toEqual([1, warm]);
    cancel.abort();
    await expect(cancelled).rejects.toThrow();
    await until(() => browsers().length === 0);

    const dying = call('qa', { target: endless.url });
    await endless.loading();
    process.kill(browsers()[0], 'SIGKILL');
    expect(await dying).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('browser died') }] });
    expect((await call('qa', { target: 'light' })).structuredContent.verdict).toBe('pass');

    const gherkin = 'Feature: Light\nScenario: It is there\nGiven I open the app\nThen I see "Light"';
    expect((await call('scenarios', { target: 'light', gherkin })).structuredContent).toMatchObject({
      verdict: 'pass',
      coverage: { passed: 1 },
    });
    expect(noise).toEqual([]);
  },
);

test('when the client goes in the middle of a call, it exits 0 and leaves no process', async () => {
  const { box } = await workspace();
  const endless = await endlessPage();
  const server = box.cli(['mcp'], { input: undefined });
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'a', version: '1' } });
  server.stdin.write('not JSON\n');
  send(2, 'tools/call', { name: 'qa', arguments: { target: endless.url } });
  await endless.loading();
  server.stdin.end();
  const { exitCode, stdout } = await server;
  expect([exitCode, jsonLines(stdout).map(({ id }) => id)]).toEqual([0, [1]]);
  await until(() => box.processes().length === 0);
});

test('the real Claude Code calls qa through it', { timeout: 600_000 }, async () => {
  const { box } = await workspace();
  const model = await startMock([{ tool: 'mcp__cyclegate__qa', input: { target: 'dead' } }, { text: 'It is dead.' }]);
  onTestFinished(model.close);
  box.write(
    'mcp.json',
    JSON.stringify({ mcpServers: { cyclegate: { command: process.execPath, args: [CLI, 'mcp'] } } }),
  );
  const flags = ['-p', '--restricted', '--strict-mcp-config', '--no-session-persistence', '--tools', ''];
  const { exitCode, stdout, stderr } = await box.spawn(
    installedClaude(),
    [...flags, '--mcp-config', 'mcp.json', '--allowedTools', 'mcp__cyclegate'],
    {
      input: 'Check the page.',
      env: {
        ...{ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url, ...fencedIn(model.url) },
        ...{ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', MCP_TIMEOUT: '120000' },
      },
    },
  );
  expect([exitCode, stdout], stderr).toEqual([0, 'It is dead.']);
  expect(JSON.stringify(model.requests.at(-1).body.messages)).toMatch(/tool_result.*dead-control.*Click the button/);
  await until(() => box.processes().length === 0);
});
