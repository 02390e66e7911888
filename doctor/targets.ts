import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { isUrl } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined } from '../language/text.js';
import { statusOf } from '../targets/reach.js';
import type { TargetKeys } from '../targets/target.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

const PATIENCE_MS = 10_000;
/** The first word of a command, where that is sure to be a program on PATH. */
const RUNNER = /^(node|npm|npx|pnpm|yarn|bun|deno|python3?|php|ruby|bundle|go|cargo|java|dotnet|docker|make)(?= )/;

/** A check for each watched target. It reads its files and starts nothing. */
export function targetChecks({ settings }: Workspace<'targets'>): Record<string, Check<TargetKeys>> {
  return Object.fromEntries(
    settings.targets.map(({ target }, index): [string, Check<TargetKeys>] => [
      `target ${index + 1}`,
      (workspace) =>
        examine(workspace, target).catch((error: unknown) => {
          if (!(error instanceof UserError)) throw error;
          throw new UserError(joined([target, error.text], ': '), error.remedyText);
        }),
    ]),
  );
}

async function examine(workspace: Workspace<TargetKeys>, target: string): Promise<Diagnosis> {
  const { TargetCheck } = await import('../targets/check.js');
  const address = isUrl(target) ? target : resolve(workspace.root, target);
  const { start } = new TargetCheck(workspace, address).target.workspace.settings.gate;
  if (!isUrl(address)) {
    if (existsSync(address)) return ok(target);
    throw new UserError(say.doctor.targetMissing, say.doctor.buildTarget);
  }
  const status = await statusOf(address, AbortSignal.timeout(PATIENCE_MS));
  const answer = typeof status === 'number' ? `HTTP ${status}` : status;
  if (!start) {
    // A 401 may be waiting for the login in the URL.
    if (typeof status === 'number' && (status < 400 || status === 401)) return ok(say.doctor.answers(target));
    throw new UserError(say.doctor.targetDown(answer), say.doctor.startTarget);
  }
  const [program] = RUNNER.exec(start) ?? [];
  if (program && process.platform !== 'win32' && !findProgram(program, workspace.env.PATH))
    throw new UserError(say.doctor.programNotOnPath(program), say.doctor.giveFullPath);
  if (typeof status === 'number') return warning(say.doctor.answersAlready(target), say.doctor.stopServer);
  return ok(say.doctor.startedByRuns(target));
}
