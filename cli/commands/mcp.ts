import { Console } from 'node:console';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CommonOptions } from '../command.js';
import { whenAskedToStop } from '../signals.js';
import { trustedBy } from '../../mcp/options.js';
import { createServer } from '../../mcp/server.js';

const LAST_WAIT_MS = 8000;

export default async function mcp({ workspace, trust }: CommonOptions & { trust?: string }): Promise<number> {
  // stdout carries only the protocol, whatever a library may print.
  globalThis.console = new Console(process.stderr);
  const { server, close } = createServer(workspace, trustedBy(trust));
  const clientGone = new Promise((resolve) => {
    process.stdin.once('end', resolve).once('error', resolve);
    process.stdout.once('error', resolve);
    whenAskedToStop().addEventListener('abort', resolve);
    server.server.onclose = () => resolve(undefined);
  });
  await server.connect(new StdioServerTransport());
  if (process.stdin.isTTY) console.error('The MCP server is waiting for a client on stdin. See docs/mcp.md.');
  await clientGone;
  // A call may still be waiting for a site that does not answer.
  setTimeout(() => process.exit(0), LAST_WAIT_MS).unref();
  await close();
  process.stdin.destroy();
  return 0;
}
