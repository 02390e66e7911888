import { AgentCrash } from '../agents/agent.js';
import { agentFor } from '../agents/index.js';
import { hasRealAgent } from '../config/agent-settings.js';
import { timeZoneOf } from '../config/settings.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import { NOT_KEPT } from '../stages/continuation.js';
import { critique } from '../stages/critique.js';
import { diagnose } from '../stages/diagnose.js';
import type { AnyStage, WholeRun } from '../stages/stage.js';
import type { Emit } from '../store/events.js';
import type { Job } from '../store/job.js';
import { keptPageOf, logFolderOf } from '../store/logs.js';
import { findingOf, isFailure, type Ending } from '../store/run-record.js';
import { usageOf, type AgentCall } from '../store/usage.js';
import { diagnoseByCode } from './diagnosis.js';
import { plan } from './plan.js';
import { mend } from './recovery.js';
import { isFaultOfPage, runStages, type Standing } from './runner.js';

/** Does a run's work, up to but not including its announcement. `onDecided` gets the ending before any advice on it. */
export async function runCycle(
  job: Job,
  emit: Emit,
  stop: AbortSignal,
  onDecided: (ending: Ending) => void,
): Promise<Ending> {
  const { workspace, start, scratch } = job;
  let planned: Awaited<ReturnType<typeof plan>>;
  try {
    planned = await plan(job, emit);
  } catch (error) {
    const findings = [findingOf('git', error)];
    return {
      outcome: 'aborted',
      stage: 'commit',
      findings,
      diagnosis: diagnoseByCode(findings, error, timeZoneOf(workspace.settings)),
    };
  }
  if ('skip' in planned) return { outcome: 'skipped', ...withTranslations({ reason: planned.skip }) };

  const calls: AgentCall[] = [];
  const counting: Emit = (event) => (event.type === 'usage' && calls.push(event.call), emit(event));
  const author = agentFor({ workspace, scratch, emit: counting });
  const logFolder = logFolderOf(workspace, start.runId);
  const first: WholeRun = {
    ...start,
    workspace,
    scratch,
    logFolder,
    site: planned.site,
    author,
    emit,
    findings: [],
    timings: {},
  };

  const made = await runStages(planned.make, { run: first, outcome: 'passed' }, stop);
  const checked = await runStages(planned.check, made, stop);
  const mended = isFaultOfPage(checked) ? await mend(checked, made.run.findings, stop) : checked;
  const last = withPlainDiagnosis(await runStages(planned.finish, mended, stop));

  const advice = adviceOn(last);
  if (advice.length > 0) onDecided(endingOf(last, calls));
  const { run } = await runStages(advice, { run: last.run, outcome: 'passed' }, stop);
  return endingOf({ ...last, run }, calls);
}

function withPlainDiagnosis(standing: Standing): Standing {
  const { run, error } = standing;
  // Faults of a watched site are its owner's to judge.
  const diagnosis =
    isFailure(standing) && !run.watch
      ? diagnoseByCode(run.findings, error, timeZoneOf(run.workspace.settings), wayToMend(run))
      : undefined;
  return { ...standing, run: { ...run, diagnosis } };
}

function wayToMend({ workspace, runId, date, findings }: WholeRun): Text {
  if (hasRealAgent(workspace.settings, 'repair')) return say.alerts.mendPage;
  const isKeptWhole = !findings.some(({ rule }) => NOT_KEPT.includes(rule));
  return isKeptWhole ? say.alerts.mendByHand(keptPageOf(workspace, runId)) : say.store.startAfresh(date);
}

function adviceOn(standing: Standing): AnyStage[] {
  const { run, outcome } = standing;
  const { settings } = run.workspace;
  const isPageJudged = isFaultOfPage(standing) || (run.gateResult !== undefined && outcome !== 'crashed');
  return [
    ...(isFaultOfPage(standing) && hasRealAgent(settings, 'diagnose') ? [diagnose] : []),
    ...(isPageJudged && !run.dryRun && hasRealAgent(settings, 'critique') ? [critique] : []),
  ];
}

function endingOf({ run, outcome, stage, error }: Standing, calls: AgentCall[]): Ending {
  const { idea, pick, freeIdeas, page, watch, findings, diagnosis, repair, timings } = run;
  const crash = error instanceof AgentCrash && { exit: error.exit, ...withTranslations({ reason: error.text }) };
  return {
    outcome,
    stage,
    ...crash,
    idea,
    pick,
    freeIdeas,
    page,
    watch,
    findings,
    diagnosis,
    repair,
    timings,
    usage: usageOf(calls),
  };
}
