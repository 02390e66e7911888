// The Playwright MCP server, in this process and on the gate's own browser context, called through the SDK's client.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright';

export interface McpTools {
  /** Resolves with the tool's text. A tool that fails throws. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

export function loadMcp() {
  return Promise.all([
    import('@playwright/mcp'),
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/inMemory.js'),
  ]);
}

export async function connectMcp(context: BrowserContext): Promise<McpTools> {
  const [{ createConnection }, { Client }, { InMemoryTransport }] = await loadMcp();
  const outputDir = await mkdtemp(join(tmpdir(), 'cyclegate-mcp-'));
  const server = await createConnection(
    { outputDir, snapshot: { mode: 'none' }, timeouts: { settle: 0, action: 3000, navigation: 60_000 } },
    // The server carries its own build of Playwright, whose types differ from ours in name only.
    () => Promise.resolve(context as never),
  );
  const client = new Client({ name: 'cyclegate', version: '1' });
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(serverEnd), client.connect(clientEnd)]);
  return {
    async call(name, args = {}) {
      const result = await client.callTool({ name, arguments: args }, undefined, { timeout: 120_000 });
      const text = (result.content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
      if (result.isError) throw new Error(`${name}: ${text}`);
      return text;
    },
    async close() {
      await client.close();
      await rm(outputDir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
