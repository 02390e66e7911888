import { resolve } from 'node:path';
import type { TraceMode } from '@playwright/test';
import { UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { type WholeWorkspace, type Workspace } from '../../config/workspace.js';
import type { SpecOptions } from '../../scenarios/project/run-spec.js';
import type { Shard } from '../../scenarios/reports.js';
import { newReportFolder, type ReportKind } from '../../store/logs.js';
import type { CommonOptions } from '../command.js';
import { paint } from '../output.js';
import { whenAskedToStop } from '../signals.js';

export interface TargetOptions extends CommonOptions {
  target?: string;
  report?: string;
}

export function targetOf({ target }: TargetOptions): string {
  if (target?.trim()) return target;
  throw new UserError(
    'There is no --target.',
    'Name the app: a folder, an HTML file or a URL, as --target http://localhost:3000.',
  );
}

export function reportDirOf({ report }: TargetOptions, workspace: Workspace, kind: ReportKind): string {
  return report ? resolve(report) : newReportFolder(workspace, kind);
}

export function numberOf(flag: string, text: string | undefined, least: number, most: number): number | undefined {
  const isFit =
    Number(text) >= least && Number(text) <= most && (Number.isInteger(Number(text)) || !Number.isInteger(least));
  if (text === undefined || isFit) return text === undefined ? undefined : Number(text);
  throw new UserError(`${flag} ${text} is out of range.`, `Give a number from ${least} to ${most}.`);
}

export function shardOf(text: string | undefined): Shard | undefined {
  if (text === undefined) return undefined;
  const [current = 0, total = 0] = text.split('/').map(Number);
  if (/^\d+\/\d+$/.test(text) && current >= 1 && current <= total) return { current, total };
  throw new UserError(`"${text}" is not a shard.`, 'Write --shard 2/4 for the second of four.');
}

export function traceOf(text: string | true | undefined): TraceMode | undefined {
  if (text === true) return 'retain-on-failure';
  if (text === undefined || text === 'on' || text === 'off' || text === 'retain-on-failure') return text;
  throw new UserError(`--trace ${text} is not a mode.`, 'Choose from: on, off, retain-on-failure.');
}

export function listOf(text = ''): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

export function specOptionsOf(options: TargetOptions, workspace: WholeWorkspace): SpecOptions & { stop: AbortSignal } {
  return {
    workspace,
    target: targetOf(options),
    reportDir: reportDirOf(options, workspace, 'spec'),
    onProgress: (text) => console.error(paint('dim', oneLine(text), process.stderr)),
    stop: whenAskedToStop(),
  };
}
