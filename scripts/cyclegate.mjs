#!/usr/bin/env node
import { makeReady } from '../setup/ready.mjs';

try {
  if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0)
    throw new Error(`It needs Node 20.19 or later, and this is ${process.versions.node}. Install a newer Node.`);
  // If an earlier build is still there, it can at least announce this.
  const setupFault = await makeReady().catch((error) => (console.error(error.message), error));
  const { main } = await import(new URL('../dist/programs/cli.js', import.meta.url).href);
  process.exitCode = await main(process.argv.slice(2), setupFault);
} catch (error) {
  console.error(`Cyclegate could not start: ${error instanceof Error ? error.message : error}`);
  process.exitCode = process.argv.includes('run') ? 4 : 2;
}

// Playwright MCP leaves a timer of 5 s behind each click. Nothing of ours is at work now, so only output is waited for.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit();
