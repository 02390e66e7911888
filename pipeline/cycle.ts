import { agentFor } from '../agents/index.js';
import type { Emit } from '../store/events.js';
import type { Job } from '../store/job.js';
import { logFolderOf } from '../store/logs.js';
import { findingOf, type Ending } from '../store/run-record.js';
import { plan, type Plan } from './plan.js';
import { runStages } from './runner.js';

/** Does a run's work, up to but not including its announcement. */
export async function runCycle(job: Job, emit: Emit, stop: AbortSignal): Promise<Ending> {
  const { workspace, start, scratch } = job;
  let planned: Plan;
  try {
    planned = await plan(job, emit);
  } catch (error) {
    return { outcome: 'aborted', stage: 'commit', findings: [findingOf('git', error)] };
  }
  if ('skip' in planned) return { outcome: 'skipped', reason: planned.skip };

  const author = agentFor({ workspace, scratch, emit });
  const logFolder = logFolderOf(workspace, start.runId);
  return runStages(
    planned.stages,
    { ...start, workspace, scratch, logFolder, site: planned.site, author, emit, findings: [] },
    stop,
  );
}
