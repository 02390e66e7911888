import { announce, closeRun } from '../alerts/announce.js';
import { deliver } from '../alerts/deliver.js';
import { ping } from '../alerts/heartbeat.js';
import { readOutbox } from '../alerts/outbox.js';
import { agentOf } from '../config/agent-settings.js';
import { today } from '../config/calendar.js';
import { textOf, TranslatedError, UserError } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import { timeZoneOf } from '../config/settings.js';
import type { WholeWorkspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Words } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import { warnerOf, type Emit } from '../store/events.js';
import { findInHistory, findMissedDays, readRecentHistory } from '../store/history.js';
import type { Job, Continuation } from '../store/job.js';
import { pruneLogs } from '../store/logs.js';
import { leaveReceipt } from '../store/receipt.js';
import {
  findingOf,
  isFailure,
  newRunId,
  recordOf,
  type Ending,
  type RunRecord,
  type RunStart,
} from '../store/run-record.js';
import { makeScratch, removeScratch } from '../store/scratch.js';
import { openRuns, waitingPages } from '../store/unfinished.js';
import { closeCutOffRuns } from './cut-off.js';
import { logListener } from './log.js';
import { takeRunLock, type RunLock } from './run-lock.js';
import { supervise } from './supervise.js';

export interface RunRequest {
  workspace: WholeWorkspace;
  date?: string;
  force?: boolean;
  dryRun?: boolean;
  continuation?: Continuation;
  /** Something that already keeps the run from starting, such as bad settings. It gets an ending like any other. */
  fault?: unknown;
  listener: Emit;
  /** Its reason is the name of a signal. */
  interrupted?: AbortSignal;
}

/** The fault of a run whose own wrapper died before it could say anything. */
export class NeverStarted extends TranslatedError {
  constructor(
    readonly exit: string,
    message: Words,
  ) {
    super(message);
  }
}

interface Ended {
  record: RunRecord;
  delivered: boolean;
}

/** Gives one run exactly one ending, whatever becomes of the pipeline. */
export function wrapRun(request: RunRequest): Promise<RunRecord> {
  return new Wrapper(request).run();
}

class Wrapper {
  private readonly workspace: WholeWorkspace;
  private readonly start: RunStart;
  private readonly interrupted: AbortSignal;
  private readonly emit: Emit;
  /** One allowance for the whole run, shared with the pipeline. */
  private retryMs: number;

  constructor(private readonly request: RunRequest) {
    const { workspace, date, dryRun = false, listener, continuation } = request;
    const { settings, secrets } = workspace;
    this.workspace = workspace;
    this.interrupted = request.interrupted ?? new AbortController().signal;
    this.retryMs = settings.alerts.retrySeconds * 1000;
    this.start = {
      runId: newRunId(),
      date: continuation?.origin.date ?? date ?? today(timeZoneOf(settings)),
      startedAt: new Date().toISOString(),
      agent: continuation?.kind === 'recover' ? continuation.origin.agent : agentOf(settings, 'generate').type,
      dryRun,
      missedDays: [],
      origin: continuation?.origin.runId,
    };
    const listeners = [logListener(workspace, this.start.runId), listener];
    // Masked once, here, on the way to every output.
    this.emit = (event) => listeners.forEach((listen) => listen(maskAll(event, secrets)));
  }

  async run(): Promise<RunRecord> {
    const { workspace, start, emit, request } = this;
    let lock: RunLock | undefined;
    let ended: Ended;
    try {
      if (request.fault) {
        this.tolerate(() => this.noteMissedDays());
        throw request.fault as Error;
      }
      lock = await takeRunLock(workspace, start.runId);
      if (!lock) {
        const record = recordOf(start, { outcome: 'skipped', ...withTranslations({ reason: say.cycle.lockHeld }) });
        return this.finish(closeRun(workspace, record, emit).record);
      }
      ended = await this.runLocked(lock);
    } catch (error) {
      ended = await this.end(endingOf(error));
    }
    if (!start.dryRun) await ping(workspace, isFailure(ended.record) || !ended.delivered ? 'failure' : 'success', emit);
    this.tolerate(() => lock?.release());
    return this.finish(ended.record);
  }

  private async runLocked({ evicted }: RunLock): Promise<Ended> {
    const { workspace, start, emit } = this;
    if (!start.dryRun) await closeCutOffRuns(workspace, emit, evicted);
    this.tolerate(() => pruneLogs(workspace));
    this.noteMissedDays();
    const scratch = makeScratch(workspace);
    try {
      openRuns(workspace).write({ ...start, stage: null, scratch });
      leaveReceipt(workspace, `open ${start.runId}`);
      if (!start.dryRun) await Promise.all([ping(workspace, 'start', emit), this.sendLeftovers()]);
      return await this.runPipeline({
        kind: 'cycle',
        workspace,
        start,
        force: this.request.force ?? false,
        continuation: this.request.continuation,
        scratch,
        retryMs: this.retryMs,
      });
    } finally {
      removeScratch(scratch, warnerOf(emit));
    }
  }

  private async runPipeline(job: Job): Promise<Ended> {
    const { workspace, start, emit } = this;
    let notifyBegan: number | undefined;
    const follow: Emit = (event) => {
      emit(event);
      if (event.type !== 'stage-started') return;
      if (event.stage !== 'notify') {
        return this.tolerate(() => openRuns(workspace).write({ ...start, stage: event.stage, scratch: job.scratch }));
      }
      notifyBegan = performance.now();
      // The pipeline is closing the run, and then no record will name the scratch folder.
      removeScratch(job.scratch, warnerOf(emit));
    };
    const {
      record = findInHistory(workspace, start.runId),
      delivered,
      fallback,
    } = await supervise(job, follow, this.interrupted);
    if (notifyBegan) this.retryMs -= performance.now() - notifyBegan;
    if (record) {
      this.tolerate(() => openRuns(workspace).remove(start.runId));
      return {
        record,
        delivered: delivered ?? (await announce(workspace, { record, saved: true }, this.patience(), emit)),
      };
    }
    if (!start.dryRun && waitingPages(workspace).ids().includes(start.runId))
      await supervise({ ...job, kind: 'mend' }, emit, new AbortController().signal);
    const ended = await this.end(fallback);
    if (ended.record.page) this.tolerate(() => waitingPages(workspace).remove(start.runId));
    return ended;
  }

  /** Today's work may take an hour, and what earlier runs could not send has waited long enough. */
  private async sendLeftovers(): Promise<void> {
    if (readOutbox(this.workspace).alerts.length === 0) return;
    const began = performance.now();
    await deliver(this.workspace, { retryMs: 0, emit: this.emit, canWait: true });
    this.retryMs -= performance.now() - began;
  }

  private async end(ending: Ending): Promise<Ended> {
    const closed = closeRun(this.workspace, recordOf(this.start, ending), this.emit);
    return { record: closed.record, delivered: await announce(this.workspace, closed, this.patience(), this.emit) };
  }

  private finish(record: RunRecord): RunRecord {
    leaveReceipt(this.workspace, 'ended');
    this.emit({ type: 'ended', record });
    return record;
  }

  private noteMissedDays(): void {
    this.start.missedDays = findMissedDays(this.workspace, readRecentHistory(this.workspace), this.start.date);
  }

  /** Whoever sent a signal is waiting. */
  private patience(): number {
    return Math.max(0, Math.min(this.retryMs, this.interrupted.aborted ? 2000 : Infinity));
  }

  /** For housekeeping, whose failure must not change the ending. */
  private tolerate(chore: () => void): void {
    try {
      chore();
    } catch (error) {
      this.emit({ type: 'warning', text: textOf(error) });
    }
  }
}

function endingOf(error: unknown): Ending {
  if (error instanceof UserError) return { outcome: 'crashed', exit: '2', findings: [findingOf('settings', error)] };
  return {
    outcome: 'crashed',
    exit: error instanceof NeverStarted ? error.exit : '4',
    findings: [findingOf('start', error)],
  };
}
