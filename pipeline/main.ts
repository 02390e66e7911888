// The pipeline's process. The wrapper starts it, sends it one job and listens.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ping } from '../alerts/heartbeat.js';
import { say } from '../language/say.js';
import { withTranslations } from '../language/translations.js';
import { Git } from '../publish/git.js';
import { settleWaitingPages } from '../publish/settle.js';
import { notify } from '../stages/notify.js';
import type { Job, PipelineMessage } from '../store/job.js';
import { isFailure, recordOf, type Ending } from '../store/run-record.js';
import { killRunProcesses, removeScratch } from '../store/scratch.js';
import { openRuns } from '../store/unfinished.js';
import { runCycle } from './cycle.js';
import { withUnreadable } from './unreadable.js';

const WIND_DOWN_MS = 3000;

let lastMessage = Promise.resolve();
function tell(message: PipelineMessage): void {
  lastMessage = new Promise((resolve) => process.send?.(message, undefined, undefined, () => resolve()));
}

const orphaned = new AbortController();
process.once('disconnect', () => orphaned.abort());
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const [job] = (await once(process, 'message')) as [Job];
// Should the work stall with nothing pending, this process ends, and the wrapper reports that it gave no result.
process.channel?.unref();
await (job.kind === 'mend' ? settleWaitingPages(new Git(job.workspace)) : work(job));
await lastMessage;
process.exit(0);

async function work(job: Job): Promise<void> {
  const { workspace, start, scratch } = job;
  let decided: Ending | undefined;
  const cycle = runCycle(job, tell, orphaned.signal, (ending) => tell({ type: 'decided', ending: (decided = ending) }));
  let ending = await Promise.race([cycle, once(orphaned.signal, 'abort').then(() => undefined)]);
  if (ending?.outcome === 'crashed' && process.connected) return tell({ type: 'crashed', ending });
  if (!ending) {
    const cutOff = await abandon(job, cycle);
    ending = decided ?? cutOff;
  }

  ending = withUnreadable(ending, workspace, tell);
  const hasMessage = ending.outcome !== 'skipped';
  const began = performance.now();
  if (hasMessage) tell({ type: 'stage-started', stage: 'notify' });
  const delivered = await notify(workspace, recordOf(start, ending), job.retryMs, tell);
  if (hasMessage)
    tell({ type: 'stage-ended', stage: 'notify', ms: Math.round(performance.now() - began), ok: delivered });
  tell({ type: 'announced', delivered });

  if (process.connected) return;
  // What the wrapper would have done last.
  await killRunProcesses(scratch, new Date(start.startedAt));
  removeScratch(scratch);
  if (!start.dryRun) await ping(workspace, isFailure(ending) || !delivered ? 'failure' : 'success', tell);
}

/** With the wrapper gone, nothing holds the lock or the deadlines, so the work must stop. */
async function abandon({ workspace, start, scratch }: Job, cycle: Promise<unknown>): Promise<Ending> {
  // As their leader, this process also finds those of its children that carry no mark, as on Windows.
  const killAll = () => killRunProcesses(scratch, new Date(start.startedAt), { leaders: [process.pid] });
  await killAll();
  await Promise.race([cycle.catch(() => undefined), sleep(WIND_DOWN_MS)]);
  await killAll();
  // If this fails, the next run tries again.
  if (!start.dryRun) await settleWaitingPages(new Git(workspace)).catch(() => undefined);
  const stage = openRuns(workspace).read(start.runId)?.stage ?? null;
  const reason = say.cycle.wrapperKilled;
  return { outcome: 'crashed', stage, exit: 'unknown', ...withTranslations({ reason }) };
}
