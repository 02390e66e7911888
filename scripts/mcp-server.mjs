// Starts the Playwright MCP server for .mcp.json. npx would need a .cmd on Windows, and the server alone looks only for Google Chrome.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { makeReady } from '../setup/ready.mjs';

await makeReady();
const [pinned, ...flags] = process.argv.slice(2);
const manifest = createRequire(import.meta.url).resolve('@playwright/mcp/package.json');
const { name, version } = JSON.parse(readFileSync(manifest, 'utf8'));
if (pinned !== `${name}@${version}`)
  throw new Error(`.mcp.json asks for ${pinned}, and ${name}@${version} is installed.`);

const { ensureBrowser } = await import(new URL('../dist/gate/browser/install.js', import.meta.url).href);
const cli = join(dirname(manifest), 'cli.js');
// Chromium does not start as root with its sandbox on.
const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
process.argv = [process.execPath, cli, ...flags, ...asRoot, '--executable-path', await ensureBrowser()];
await import(pathToFileURL(cli).href);
