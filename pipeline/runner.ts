import { AgentCrash, UnusableAnswer } from '../agents/agent.js';
import { UserError } from '../config/errors.js';
import type { StageName } from '../config/settings.js';
import type { Run, Stage, StageResult } from '../stages/stage.js';
import { findingOf, type Ending } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';

/** Runs the stages until one ends the run. If none does, it has passed. */
export async function runStages(stages: Stage[], first: Run, stop: AbortSignal): Promise<Ending> {
  let run = first;
  let ending: Ending = { outcome: 'passed' };
  const timings: Record<string, number> = {};

  for (const stage of stages) {
    stop.throwIfAborted();
    run.emit({ type: 'stage-started', stage: stage.name });
    const began = performance.now();
    const { outcome, findings = [], crash, ...results } = await attempt(stage, run);
    run = { ...run, ...results, findings: [...run.findings, ...findings] };
    const hasFailed = findings.some(({ severity }) => severity === 'error');
    const ms = (timings[stage.name] = Math.round(performance.now() - began));
    run.emit({ type: 'stage-ended', stage: stage.name, ms, ok: !hasFailed && !crash });

    if (crash) ending = { outcome: 'crashed', stage: stage.name, exit: crash.exit, reason: crash.message };
    else ending = { outcome: hasFailed ? 'aborted' : (outcome ?? 'passed'), stage: stage.name };
    if (ending.outcome !== 'passed') break;
  }
  const { idea, page, watch, findings } = run;
  return { ...ending, idea, page, watch, findings, timings };
}

/** Fail closed: whatever a stage throws is a hard failure. */
async function attempt(stage: Stage, run: Run): Promise<StageResult & { crash?: AgentCrash }> {
  try {
    return await stage.run(run);
  } catch (error) {
    if (error instanceof AgentCrash) return { crash: error };
    if (error instanceof Error && !(error instanceof UserError)) run.emit({ type: 'detail', text: error.stack ?? '' });
    return { findings: [findingOf(ruleFor(error, stage.name), error)] };
  }
}

function ruleFor(error: unknown, stage: StageName): string {
  if (error instanceof UnusableAnswer) return 'agent-answer';
  return stage === 'commit' ? 'git' : stage === 'qa' ? COULD_NOT_CHECK : 'stage-error';
}
