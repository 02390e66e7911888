import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { install, isInstalled } from '../../scripts/setup/dependencies.mjs';

const folder = join(packageRoot, 'tests/tools');

/** The pinned Claude Code, installed on first use. It is never the machine's own, which may hold a login. */
export function installedClaude() {
  const home = join(folder, 'node_modules/@anthropic-ai/claude-code');
  const program = join(home, 'bin/claude.exe');
  if (!isInstalled(folder)) install(folder);
  // With install scripts turned off, the program is only a placeholder.
  if (spawnSync(program, ['--version'], { env: {} }).status !== 0)
    spawnSync(process.execPath, ['install.cjs'], { cwd: home });
  return program;
}

/** The pinned Codex, as a command. */
export function installedCodex() {
  if (!isInstalled(folder)) install(folder);
  return [process.execPath, join(folder, 'node_modules/@openai/codex/bin/codex.js')];
}
