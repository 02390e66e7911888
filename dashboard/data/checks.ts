// A check is the gate or the scenarios on one build. It lives in logs/check-<id>/ and is pruned with it.
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { maskAll } from '../../config/secrets.js';
import type { Workspace } from '../../config/workspace.js';
import type { Verdict } from '../../gate/findings.js';
import { logFileOf, logFolderOf } from '../../store/logs.js';
import { readRecord, serialize, writeRecord } from '../../store/records.js';
import { findingOf, newRunId, runRecordSchema, type RunFinding } from '../../store/run-record.js';
import { COULD_NOT_CHECK } from '../../store/watch.js';
import type { Build, CheckKind } from './builds.js';
import { isStillRunning } from './live.js';
import { orElse } from './tolerance.js';

const CHECK_ID = /^check-\d{8}-\d{6}-[0-9a-f]{4}$/;

const checkSchema = z.object({
  kind: z.enum(['qa', 'scenarios']),
  build: z.string(),
  target: z.string(),
  pid: z.int().min(1),
  startedAt: z.string(),
  endedAt: z.string().optional(),
  verdict: z.enum(['pass', 'fail', 'unchecked']).optional(),
  findings: runRecordSchema.shape.findings.default([]),
});

type CheckRecord = z.infer<typeof checkSchema>;

export interface Check extends CheckRecord {
  runId: string;
  state: NonNullable<CheckRecord['verdict']> | 'running' | 'cut-off';
}

export interface CheckLog {
  folder: string;
  /** Takes a run's or a scenario's event as it is. */
  tell<Event extends { type: string }>(event: Event): void;
  end(result: { verdict: Verdict; findings: RunFinding[] }): void;
  fail(error: unknown): void;
}

const checkFile = (workspace: Workspace, runId: string) => join(logFolderOf(workspace, runId), 'check.json');

export function beginCheck(workspace: Workspace, { name, target, devices }: Build, kind: CheckKind): CheckLog {
  const runId = `check-${newRunId()}`;
  const start = {
    kind,
    build: name,
    target: target ?? devices?.join(', ') ?? '',
    pid: process.pid,
    startedAt: new Date().toISOString(),
  };
  const masked = (data: object) => maskAll(data, workspace.secrets);
  function tell(event: object): void {
    const line = serialize({ time: new Date().toISOString(), ...masked(event) });
    // A full disk must not change the verdict.
    orElse(undefined, () => appendFileSync(logFileOf(workspace, runId), `${line}\n`));
  }
  function end({ verdict, findings }: Pick<CheckRecord, 'verdict' | 'findings'>): void {
    const ms = Date.now() - Date.parse(start.startedAt);
    if (kind === 'qa') tell({ type: 'stage-ended', stage: 'qa', ms, ok: verdict === 'pass' });
    writeRecord(
      checkFile(workspace, runId),
      masked({ ...start, endedAt: new Date().toISOString(), verdict, findings }),
    );
  }

  writeRecord(checkFile(workspace, runId), masked(start));
  if (kind === 'qa') tell({ type: 'stage-started', stage: 'qa' });
  return {
    folder: logFolderOf(workspace, runId),
    tell,
    end,
    fail: (error) => end({ verdict: 'unchecked', findings: [findingOf(COULD_NOT_CHECK, error)] }),
  };
}

export function readCheck(workspace: Workspace, runId: string): Check | undefined {
  const read = () => orElse(undefined, () => readRecord(checkFile(workspace, runId), checkSchema));
  const first = CHECK_ID.test(runId) ? read() : undefined;
  if (!first) return undefined;
  if (!first.verdict && isStillRunning(first.pid, first.startedAt)) return { ...first, runId, state: 'running' };
  // It may have ended between the two looks.
  const record = first.verdict ? first : (read() ?? first);
  return { ...record, runId, state: record.verdict ?? 'cut-off' };
}

/** Newest first. */
export function readChecks(workspace: Workspace, count: number): Check[] {
  return orElse([], () => readdirSync(workspace.paths.logs))
    .filter((name) => CHECK_ID.test(name))
    .sort()
    .slice(-count)
    .reverse()
    .flatMap((runId) => readCheck(workspace, runId) ?? []);
}

export function runningChecks(workspace: Workspace): Check[] {
  return readChecks(workspace, 10).filter(({ state }) => state === 'running');
}
