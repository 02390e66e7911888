import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../config/errors.js';
import { findProgram, foldersOf } from '../config/programs.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';

/** On Windows, npm puts only a .cmd on PATH, which cannot be started without a shell and mangles quotes. */
const BEHIND_CLAUDE_CMD = 'node_modules/@anthropic-ai/claude-code/bin/claude.exe';
const BEHIND_CODEX_CMD = 'node_modules/@openai/codex/bin/codex.js';

/** The agent runs in a scratch folder, so paths that exist in the workspace are made absolute. */
export function resolveCommand(
  [name = '', ...args]: readonly string[],
  { root, env }: Pick<Workspace, 'root' | 'env'>,
): [string, ...string[]] {
  const program =
    findProgram(resolve(root, name)) ??
    (/[\\/]/.test(name) ? undefined : findProgram(name, env.PATH)) ??
    fallbacksFor(name, env.PATH).find((path) => findProgram(path));
  if (!program) {
    const script =
      name === 'codex' &&
      foldersOf(env.PATH)
        .map((folder) => join(folder, BEHIND_CODEX_CMD))
        .find(exists);
    if (script) return resolveCommand([process.execPath, script, ...args], { root, env });
    throw new UserError(say.agents.programMissing(name), say.agents.installProgram);
  }
  return [program, ...args.map((arg) => (arg && exists(resolve(root, arg)) ? resolve(root, arg) : arg))];
}

function fallbacksFor(name: string, path?: string): string[] {
  if (name === 'node') return [process.execPath];
  return name === 'claude' ? foldersOf(path).map((folder) => join(folder, BEHIND_CLAUDE_CMD)) : [];
}

function exists(path: string): boolean {
  try {
    return Boolean(statSync(path));
  } catch {
    return false; // Also for an argument that is too long to be a path.
  }
}
