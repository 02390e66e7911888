// Makes the checkout ready, then runs one of its development tools: tool.mjs <script> [arguments]
import { spawnSync } from 'node:child_process';
import { root } from './checkout.mjs';
import { makeReady } from './ready.mjs';

await makeReady();
process.exitCode = spawnSync(process.execPath, process.argv.slice(2), { cwd: root, stdio: 'inherit' }).status ?? 1;
