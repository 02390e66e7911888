import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { isUrl } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import { joined } from '../language/text.js';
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
          if (!(error instanceof UserError)) throw error;
          throw new UserError(joined([target, error.text], ': '), error.remedyText);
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
    throw new UserError(
      { en: 'It does not exist.', ko: '경로가 없습니다.' },
      { en: 'Build it, or correct it in "targets".', ko: '빌드하거나 "targets"의 값을 고치세요.' },
    );
  }
  const status = await statusOf(address, AbortSignal.timeout(PATIENCE_MS));
  const answer = typeof status === 'number' ? `HTTP ${status}` : status;
  if (!start) {
    // A 401 may be waiting for the login in the URL.
    if (typeof status === 'number' && (status < 400 || status === 401))
      return ok({ en: `${target} answers`, ko: `${target} 응답함` });
    throw new UserError(
      { en: `It is not up (${answer}).`, ko: `서버가 떠 있지 않습니다 (${answer}).` },
      {
        en: 'Start it, or give it a "start" command in "targets".',
        ko: '서버를 시작하거나 "targets"에 "start" 명령을 적으세요.',
      },
    );
  }
  const [program] = RUNNER.exec(start) ?? [];
  if (program && process.platform !== 'win32' && !findProgram(program, workspace.env.PATH))
    throw new UserError(
      { en: `A scheduler will not find ${program}.`, ko: `스케줄러는 ${program} 프로그램을 찾지 못합니다.` },
      { en: 'Give its full path in "start".', ko: '"start"에 전체 경로를 적으세요.' },
    );
  if (typeof status === 'number')
    return warning(
      {
        en: `${target} answers already, so a run could not start it.`,
        ko: `${target}에서 이미 서버가 응답하고 있어 실행할 때 시작할 수 없습니다.`,
      },
      { en: 'Stop that server before a run.', ko: '실행 전에 그 서버를 멈추세요.' },
    );
  return ok({
    en: `${target} is started by each run. "cyclegate run --dry-run" tries that.`,
    ko: `${target} 서버는 실행할 때마다 시작됩니다. "cyclegate run --dry-run"으로 시험해 볼 수 있습니다.`,
  });
}
