// The four steps, scripted through a stock @playwright/mcp server over stdio. Usage: baseline.mjs BROWSER FOLDER...
// It prints the seconds that each page took. Its only settings choose the browser and keep it off the network.
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { openDeadEnd } from '../../dist/gate/browser/dead-end.js';
import { serveFolder } from '../../dist/gate/target/static-server.js';

const MOST_CLICKS = 12;
const [browser, ...folders] = process.argv.slice(2);
const cli = join(dirname(createRequire(import.meta.url).resolve('@playwright/mcp/package.json')), 'cli.js');
const cwd = mkdtempSync(join(tmpdir(), 'cg-baseline-'));
const deadEnd = await openDeadEnd();
const flags = ['--headless', '--isolated', '--no-sandbox', '--executable-path', browser];
const offline = ['--proxy-server', deadEnd.url, '--proxy-bypass', '127.0.0.1'];
const client = new Client({ name: 'baseline', version: '1' });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, ...flags, ...offline], cwd }));

async function call(name, args = {}) {
  const { content } = await client.callTool({ name, arguments: args });
  const text = content.map((part) => part.text ?? '').join('\n');
  if (text.includes('browser_handle_dialog')) await call('browser_handle_dialog', { accept: true });
  return text;
}

async function fourSteps(url) {
  await call('browser_resize', { width: 1280, height: 720 });
  await call('browser_navigate', { url });
  let snapshot = await call('browser_snapshot');
  await call('browser_console_messages', { level: 'warning' });
  for (const clicked = new Set(); clicked.size < MOST_CLICKS;) {
    const buttons = [...snapshot.matchAll(/- (button(?: "[^\n]*")?)([^\n]*)\[ref=(\w+)\]/g)];
    const next = buttons.find(([, name, marks]) => !clicked.has(name) && !marks.includes('[disabled]'));
    if (!next) break;
    clicked.add(next[1]);
    await call('browser_click', { target: next[3] });
    snapshot = await call('browser_snapshot');
  }
  await call('browser_resize', { width: 375, height: 667 });
  await call('browser_navigate', { url });
  await call('browser_evaluate', { function: '() => document.documentElement.scrollWidth' });
}

for (const folder of folders) {
  const site = await serveFolder(folder, '/');
  const began = performance.now();
  await fourSteps(site.url);
  console.log((performance.now() - began) / 1000);
  await site.close();
}
await client.close();
deadEnd.close();
rmSync(cwd, { recursive: true, force: true });
