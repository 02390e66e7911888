import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { isUrl } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import { statusOf } from '../targets/reach.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const PATIENCE_MS = 10_000;
/** The first word of a command, where that is sure to be a program on PATH. */
const RUNNER = /^(node|npm|npx|pnpm|yarn|bun|deno|python3?|php|ruby|bundle|go|cargo|java|dotnet|docker|make)(?= )/;

/** A check for each watched target. It reads its files and starts nothing. */
export function targetChecks({ settings }: Workspace): Record<string, Check> {
  return Object.fromEntries(
    settings.targets.map(({ target }, index): [string, Check] => [
      `target ${index + 1}`,
      (workspace) =>
        examine(workspace, target).catch((error: unknown) => {
          throw error instanceof UserError ? new UserError(`${target}: ${messageOf(error)}`, error.remedy) : error;
        }),
    ]),
  );
}

async function examine(workspace: Workspace, target: string): Promise<Diagnosis> {
  const { TargetCheck } = await import('../targets/check.js');
  const address = isUrl(target) ? target : resolve(workspace.root, target);
  const { start } = new TargetCheck(workspace, address).target.workspace.settings.gate;
  if (!isUrl(address)) {
    if (existsSync(address)) return ok(target);
    throw new UserError('It does not exist.', 'Build it, or correct it in "targets".');
  }
  const status = await statusOf(address, AbortSignal.timeout(PATIENCE_MS));
  const answer = typeof status === 'number' ? `HTTP ${status}` : status;
  if (!start) {
    // A 401 may be waiting for the login in the URL.
    if (typeof status === 'number' && (status < 400 || status === 401)) return ok(`${target} answers`);
    throw new UserError(`It is not up (${answer}).`, 'Start it, or give it a "start" command in "targets".');
  }
  const [program] = RUNNER.exec(start) ?? [];
  if (program && process.platform !== 'win32' && !findProgram(program, workspace.env.PATH))
    throw new UserError(`A scheduler will not find ${program}.`, 'Give its full path in "start".');
  if (typeof status === 'number')
    return warning(`${target} answers already, so a run could not start it.`, 'Stop that server before a run.');
  return ok(`${target} is started by each run. "cyclegate run --dry-run" tries that.`);
}
