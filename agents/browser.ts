// The pinned Playwright MCP server, as an agent gets it.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { tempFolder } from '../store/scratch.js';
import type { AgentHost, BrowserGrant } from './agent.js';

/** They run code outside the page, or hand it files of this machine. */
export const WITHHELD_TOOLS = ['browser_run_code_unsafe', 'browser_file_upload'];

/** Without these, Chromium calls out at every start. */
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Node and the package's own script, since a browser outlives a server that npx stands in front of. */
export function browserServer(
  { executablePath, url }: BrowserGrant,
  { workspace, scratch }: AgentHost,
): { command: string; args: string[] } {
  // The path in its command line marks the server as this run's.
  const outputDir = mkdtempSync(join(tempFolder(scratch), 'browser-'));
  const config = {
    browser: {
      browserName: 'chromium',
      isolated: true,
      // Chromium does not start as root with its sandbox on.
      launchOptions: { executablePath, headless: true, args: QUIET, chromiumSandbox: process.getuid?.() !== 0 },
    },
    network: { allowedOrigins: [new URL(url).origin, ...workspace.settings.gate.allowHosts] },
    outputDir,
  };
  writeFileSync(join(outputDir, 'config.json'), JSON.stringify(config));
  const cli = join(dirname(createRequire(import.meta.url).resolve('@playwright/mcp/package.json')), 'cli.js');
  return { command: process.execPath, args: [cli, '--no-webmcp', '--config', join(outputDir, 'config.json')] };
}

/** The path of a file in the form of .mcp.json. */
export function writeMcpConfig(grant: BrowserGrant, host: AgentHost): string {
  const path = join(mkdtempSync(join(host.scratch, 'mcp-')), 'mcp.json');
  writeFileSync(path, JSON.stringify({ mcpServers: { playwright: browserServer(grant, host) } }));
  return path;
}
