import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { sandbox } from '../support/fixtures.js';
import { PAID } from '../support/sandbox.js';

function copyCheckout(to) {
  const tracked = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: packageRoot,
    encoding: 'utf8',
  });
  for (const path of tracked.split('\0'))
    if (path && existsSync(join(packageRoot, path))) cpSync(join(packageRoot, path), join(to, path));
}

test('a fresh checkout installs and builds itself, stays clean, builds again only after a change, and announces a build that fails', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  copyCheckout(box.root);
  box.gitIn(box.root, 'init');
  box.gitIn(box.root, 'add', '--all');
  box.gitIn(box.root, 'commit', '--message=Checkout');
  // The real environment, for npm's own settings and cache. The workspace's .env still names the fake.
  const env = { ...box.telegram.env, HEARTBEAT_URL: '', npm_config_prefer_offline: 'true' };
  const cycle = () => box.spawn(process.execPath, ['scripts/cyclegate.mjs', 'run', '--json']);
  const builtAt = () => statSync(box.path('dist/stages/pick.js')).mtimeMs;
  const bundledAt = () => statSync(box.path('dist/node_modules/typescript/index.js')).mtimeMs;

  const cold = await execa('npm', ['run', '--silent', 'cycle', '--', '--json'], { cwd: box.root, env, reject: false });
  expect([cold.stderr, JSON.parse(cold.stdout).outcome]).toEqual([
    expect.stringContaining('Installing packages'),
    'paused',
  ]);
  expect(box.gitIn(box.root, 'status', '--porcelain')).toBe('');
  const [first, firstBundle] = [builtAt(), bundledAt()];
  expect([(await cycle()).stderr, builtAt()]).toEqual([expect.not.stringContaining('Installing'), first]);
  appendFileSync(box.path('stages/pick.ts'), "console.error('changed');\n");
  await cycle();
  expect(box.read('dist/stages/pick.js')).toContain('changed');
  const programs = box.list('dist/programs').map((file) => box.read(`dist/programs/${file}`));
  expect(programs.some((code) => code.includes('console.error("changed")'))).toBe(true);
  expect(bundledAt()).toBe(firstBundle);
  // To pack builds too, which an install from a git URL relies on.
  appendFileSync(box.path('package-lock.json'), '\n');
  await execa('npm', ['pack', '--dry-run'], { cwd: box.root });
  expect(bundledAt()).toBeGreaterThan(firstBundle);

  appendFileSync(box.path('stages/pick.ts'), 'not TypeScript(');
  expect((await cycle()).exitCode).toBe(4);
  expect(box.telegram.messages.at(-1).text).toMatch(/^\[!\] cycle script crashed - exit 4\n[^]*stages.pick\.ts/);
}, 600_000);

test('.mcp.json starts the pinned server, and it drives a browser', async () => {
  const box = await sandbox();
  const { command, args } = JSON.parse(readFileSync('.mcp.json', 'utf8')).mcpServers.playwright;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args: [...args, '--output-dir', box.temp], cwd: packageRoot, env: box.env }),
  );
  onTestFinished(() => client.close());
  const result = await client.callTool({
    name: 'browser_navigate',
    arguments: { url: 'data:text/html,<title>It works</title>' },
  });
  expect(JSON.stringify(result.content)).toContain('Page Title: It works');
});
