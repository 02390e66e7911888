// The loop of repairs: the agent mends, the same stages judge, and code sees to it that nothing was only hidden.
import { join } from 'node:path';
import { NothingDone } from '../agents/agent.js';
import { hasRealAgent } from '../config/agent-settings.js';
import { couldNot } from '../config/errors.js';
import { mask } from '../config/secrets.js';
import { cut } from '../config/text.js';
import type { Lab } from '../gate/experiment/lab.js';
import type { Gate } from '../gate/index.js';
import { say } from '../language/say.js';
import { joined } from '../language/text.js';
import { textIn } from '../language/translations.js';
import { findFalseRepairs, type Version } from '../repair/index.js';
import { lint } from '../stages/lint.js';
import { qa, stagePage, usingGate } from '../stages/qa.js';
import { repair } from '../stages/repair.js';
import { need, type WholeRun } from '../stages/stage.js';
import { appendLesson } from '../store/lessons.js';
import { errorsIn, shortMessageOf, type Repair, type RunFinding } from '../store/run-record.js';
import { keyOf } from '../store/watch.js';
import { runStages, type Standing } from './runner.js';

const MOST_FAULTS_ON_RECORD = 8;

/**
 * Returns the mended run, or `failed` with its attempts on record. `earlier` are the findings from before the checks.
 * A failed repair leaves the first page, its findings and its evidence as they were, for "recover" to start from.
 */
export async function mend(failed: Standing, earlier: RunFinding[], stop: AbortSignal): Promise<Standing> {
  const { workspace, logFolder, emit } = failed.run;
  if (workspace.settings.repair.attempts === 0) return failed;
  if (!hasRealAgent(workspace.settings, 'repair')) {
    emit({ type: 'warning', text: say.cycle.repairNeedsModel });
    return failed;
  }
  const record: Repair = { faults: briefly(failed.run.findings), attempts: [] };
  const giveUp = (more: RunFinding[]): Standing => ({
    ...failed,
    run: { ...failed.run, repair: record, findings: [...failed.run.findings, ...more] },
  });
  /** Each is held against all later ones: a control that only the first repair brought to light must stay too. */
  const honest = [failed.run];
  const seen = new Set([signatureOf(failed.run.findings)]);
  let refusals: RunFinding[] = [];

  for (let number = 1; number <= workspace.settings.repair.attempts; number++) {
    const base = honest.at(-1) as WholeRun;
    const unchecked = { findings: earlier, gateResult: undefined, observed: undefined };
    const run = { ...base, ...unchecked, logFolder: join(logFolder, `repair-${number}`) };
    const tried = await runStages([repair(base, refusals), lint, qa], { run, outcome: 'passed' }, stop);
    const errors = errorsIn(tried.run.findings);
    if (tried.error !== undefined && !(tried.error instanceof NothingDone))
      return { ...tried, run: giveUp(errors).run };

    refusals = tried.error ? [] : await firstRefusals(honest, tried.run);
    const faults = [...refusals, ...errors];
    const result = tried.error ? 'unchanged' : resultOf(faults, refusals, seen);
    record.attempts.push({ result, faults: tried.error ? [] : briefly(faults) });
    const refusal = textIn(refusals[0] ?? {}, 'message');
    const told = say.cycle.repairAttempt(number, say.alerts.repairResults[result]);
    emit({ type: 'note', text: joined([told, refusal]) });
    if (result === 'mended') {
      learn(tried.run, record);
      return { ...tried, run: { ...tried.run, repair: record, diagnosis: undefined } };
    }
    if (result === 'unchanged' || result === 'repeated') break;
    seen.add(signatureOf(faults));
    if (result === 'failed') honest.push(tried.run);
  }
  return giveUp(refusals);
}

function resultOf(
  faults: RunFinding[],
  refusals: RunFinding[],
  seen: Set<string>,
): Repair['attempts'][number]['result'] {
  if (faults.length === 0) return 'mended';
  if (seen.has(signatureOf(faults))) return 'repeated';
  return refusals.length > 0 ? 'refused' : 'failed';
}

async function firstRefusals(honest: WholeRun[], tried: WholeRun): Promise<RunFinding[]> {
  // A page that lint stopped cannot be published. It is compared once a later attempt gets it to the browser.
  if (!tried.gateResult && errorsIn(tried.findings).length > 0) return [];
  for (const run of honest) {
    const found = await findFalseRepairs(versionOf(run), versionOf(tried), (use) =>
      usingGate(tried, (gate) => inLab(gate, run, (old) => inLab(gate, tried, (now) => use({ old, now })))),
    );
    if (found.length > 0) return found;
  }
  return [];
}

function versionOf(run: WholeRun): Version {
  return { files: need(run, 'files'), result: run.gateResult, observed: run.observed };
}

function inLab<T>(gate: Gate, run: WholeRun, use: (lab: Lab) => Promise<T>): Promise<T> {
  const { copy, basePath } = stagePage(run);
  return gate.experiment(copy, basePath, use);
}

/** The agent's own words, after the fault that they are about. */
function learn({ workspace, date, dryRun, lesson, emit }: WholeRun, { faults: [fault] }: Repair): void {
  if (dryRun || !fault) return;
  const { language } = workspace.settings;
  const text = `${fault.rule}: ${cut(textIn(fault, 'message')[language], 150)} → ${lesson ?? say.cycle.plainLesson[language]}`;
  try {
    appendLesson(workspace, { date, topic: 'page', text: mask(text, workspace.secrets) });
  } catch (error) {
    emit({ type: 'warning', text: couldNot(say.cycle.writeLesson, error) });
  }
}

function signatureOf(findings: RunFinding[]): string {
  return errorsIn(findings).map(keyOf).sort().join();
}

function briefly(findings: RunFinding[]): Repair['faults'] {
  return errorsIn(findings)
    .slice(0, MOST_FAULTS_ON_RECORD)
    .map((finding) => ({ rule: finding.rule, ...shortMessageOf(finding) }));
}
