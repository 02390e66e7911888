import { AgentCrash, UnusableAnswer } from '../agents/agent.js';
import { BudgetSpent } from '../agents/meter.js';
import { UserError } from '../config/errors.js';
import type { StageName } from '../config/settings.js';
import { OnlyRepeats } from '../stages/pick.js';
import type { AnyStage, StageResult, WholeRun } from '../stages/stage.js';
import { errorsIn, findingOf, type Outcome } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';

/** A run, and how it stands after its last stage. While it has `passed`, it goes on. */
export interface Standing {
  run: WholeRun;
  outcome: Outcome;
  stage?: StageName;
  /** What the stage threw. An abort without one is a verdict on the page. */
  error?: unknown;
}

/** Runs the stages until one ends the run. A run that has ended already is handed back as it is. */
export async function runStages(stages: AnyStage[], from: Standing, stop: AbortSignal): Promise<Standing> {
  let standing = from;
  for (const stage of stages) {
    if (standing.outcome !== 'passed') break;
    stop.throwIfAborted();
    const { run } = standing;
    run.emit({ type: 'stage-started', stage: stage.name });
    const began = performance.now();
    const { outcome = 'passed', findings = [], error, ...results } = await attempt(stage, run);
    const ms = Math.round(performance.now() - began);
    run.timings[stage.name] = (run.timings[stage.name] ?? 0) + ms;
    const hasFailed = errorsIn(findings).length > 0;
    run.emit({ type: 'stage-ended', stage: stage.name, ms, ok: !hasFailed && outcome !== 'crashed' });
    standing = {
      run: { ...run, ...results, findings: [...run.findings, ...findings] },
      outcome: hasFailed ? 'aborted' : outcome,
      stage: stage.name,
      error,
    };
  }
  return standing;
}

export function isFaultOfPage({ outcome, error, run }: Standing): boolean {
  return outcome === 'aborted' && error === undefined && run.files !== undefined;
}

/** Fail closed: whatever a stage throws is a hard failure. */
async function attempt(stage: AnyStage, run: WholeRun): Promise<StageResult & { error?: unknown }> {
  try {
    return await stage.run(run);
  } catch (error) {
    if (error instanceof AgentCrash) return { outcome: 'crashed', error };
    if (error instanceof Error && !(error instanceof UserError)) run.emit({ type: 'detail', text: error.stack ?? '' });
    return { findings: [findingOf(ruleFor(error, stage.name), error)], error };
  }
}

function ruleFor(error: unknown, stage: StageName): string {
  if (error instanceof OnlyRepeats) return 'repeat';
  if (error instanceof UnusableAnswer) return 'agent-answer';
  if (error instanceof BudgetSpent) return 'budget';
  return stage === 'commit' ? 'git' : stage === 'qa' ? COULD_NOT_CHECK : 'stage-error';
}
