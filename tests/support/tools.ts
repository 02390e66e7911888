import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { install, isInstalled } from '../../setup/dependencies.mjs';

const folder = join(packageRoot, 'tests/tools');
export const TOOLS_LOCK = join(packageRoot, 'node_modules/.test-tools.lock');

/** Two test files that start together must not install over each other. The global set-up clears a stale lock. */
function alone(work) {
  for (;;) {
    try {
      mkdirSync(TOOLS_LOCK);
      break;
    } catch (error: any) {
      if (error.code !== 'EEXIST') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    }
  }
  try {
    work();
  } finally {
    rmSync(TOOLS_LOCK, { recursive: true, force: true });
  }
}

/** The pinned Claude Code, installed on first use. It is never the machine's own, which may hold a login. */
export function installedClaude() {
  const home = join(folder, 'node_modules/@anthropic-ai/claude-code');
  const program = join(home, 'bin/claude.exe');
  alone(() => {
    if (!isInstalled(folder)) install(folder);
    // With install scripts turned off, the program is only a placeholder.
    if (spawnSync(program, ['--version'], { env: {} }).status !== 0)
      spawnSync(process.execPath, ['install.cjs'], { cwd: home });
  });
  return program;
}

/** The pinned Codex, as a command. */
export function installedCodex() {
  if (!isInstalled(folder)) alone(() => isInstalled(folder) || install(folder));
  return [process.execPath, join(folder, 'node_modules/@openai/codex/bin/codex.js')];
}
