import { rmSync } from 'node:fs';
import { ensureBrowser } from '../../gate/browser/install.js';
import { makeReady } from '../../setup/ready.mjs';
import { TOOLS_LOCK } from './tools.js';

export default async function setUp() {
  await makeReady();
  rmSync(TOOLS_LOCK, { recursive: true, force: true });
  await ensureBrowser();
}
