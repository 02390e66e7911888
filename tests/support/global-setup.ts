import { ensureBrowser } from '../../gate/browser/install.js';
import { makeReady } from '../../scripts/setup/ready.mjs';

export default async function setUp() {
  await makeReady();
  await ensureBrowser();
}
