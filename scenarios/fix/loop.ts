// `spec fix`: run, diagnose, edit, judge, and again. The user's files are written once, at the very end, or never.
import { statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { AgentCrash, UnusableAnswer, type Agent } from '../../agents/agent.js';
import { hasRealAgent } from '../../config/agent-settings.js';
import { today } from '../../config/calendar.js';
import { UserError } from '../../config/errors.js';
import { mask, maskAll } from '../../config/secrets.js';
import { timeZoneOf } from '../../config/settings.js';
import { writeAtomically } from '../../store/files.js';
import { appendLesson } from '../../store/lessons.js';
import type { Sources } from '../guard/names.js';
import { describeRetarget } from '../guard/retarget.js';
import type { SyntaxReview } from '../guard/syntax.js';
import { readSource, realPathOf, sourcesOf } from '../project/project.js';
import { failuresOf, withSpecHost, type SpecHost, type SpecOptions } from '../project/run-spec.js';
import { askForFix, diagnose, seenIn, type Diagnosis, type Trial } from './agent-tasks.js';
import { changedFiles, judge, tryVersion } from './judge.js';

const MOST_FAILURES = 3;
const OF_SURROUNDINGS = /net::ERR_(CONNECTION|NAME_NOT|INTERNET|EMPTY|ADDRESS|CERT|SSL)\w*/;
const OF_APP = /^(Uncaught|HTTP 5)/;

export type FixOutcome =
  'passing' | 'fixed' | 'app-fault' | 'refused' | 'no-progress' | 'still-failing' | 'no-agent' | 'agent-failed';

export interface FixResult {
  file: string;
  outcome: FixOutcome;
  /** How often the agent was asked for an edit. */
  attempts: number;
  /** What still fails, or what the guard refused. */
  reasons: string[];
  /** Uncaught errors and failed requests of the app itself, while the original ran. */
  appErrors: string[];
  diagnosis?: Diagnosis;
  /** Of the original, and of the last edit. */
  assertions?: SyntaxReview['assertions'];
  /** The files that were written. */
  changed: string[];
}

export function fixSpec(file: string, options: SpecOptions): Promise<FixResult> {
  const spec = realPathOf(file);
  readSource(spec);
  return withSpecHost(spec, options, async (host, agent) => {
    const result: FixResult = { file, outcome: 'still-failing', attempts: 0, reasons: [], appErrors: [], changed: [] };
    try {
      result.outcome = await mend(spec, result, agent, host, options);
    } catch (error) {
      host.stop?.throwIfAborted();
      if (!(error instanceof AgentCrash || error instanceof UnusableAnswer)) throw error;
      Object.assign(result, { outcome: 'agent-failed', reasons: [error.message, ...result.reasons] });
    }
    return maskAll(result, options.workspace.secrets);
  });
}

/** Keeps `result` up to date as it goes, so that every ending reports how far it got. */
async function mend(
  spec: string,
  result: FixResult,
  agent: Agent,
  host: SpecHost,
  { reportDir, onProgress }: SpecOptions,
): Promise<FixOutcome> {
  onProgress?.('Running the spec');
  const original = await tryVersion(spec, sourcesOf(spec, host.project), [spec], join(reportDir, 'original'), host);
  result.reasons = original.faults;
  result.appErrors = [...new Set(seenIn(original).faults)];
  if (original.faults.length === 0) return 'passing';
  if (!hasRealAgent(host.workspace.settings, 'fix-spec')) return 'no-agent';

  const seen = new Set([versionOf(original.sources), signatureOf(original.faults)]);
  const isNew = (key: string) => !seen.has(key) && seen.add(key);
  let [current, refusal] = [original, [] as string[]];
  while (result.attempts < MOST_FAILURES) {
    if (OF_SURROUNDINGS.test(current.faults.join())) return 'app-fault';
    if (refusal.length === 0)
      result.diagnosis = (await diagnosisOf(spec, current, agent, onProgress)) ?? result.diagnosis;
    if (result.diagnosis?.recoverable === false) return 'app-fault';

    result.attempts++;
    onProgress?.(`Asking for fix ${result.attempts} of ${MOST_FAILURES}`);
    const edited = await askForFix(spec, current, { diagnosis: result.diagnosis, refusal }, agent, host);
    // The prompt asks for just that where the app is at fault.
    if (
      result.appErrors.some((error) => OF_APP.test(error)) &&
      versionOf(edited) === versionOf(original.sources) &&
      refusal.length === 0
    )
      return 'app-fault';
    if (!isNew(versionOf(edited))) return refusal.length > 0 ? 'refused' : 'no-progress';
    const judgement = await judge(spec, original, edited, join(reportDir, `attempt-${result.attempts}`), host);
    ({ refusal } = judgement);
    current = refusal.length > 0 ? current : (judgement.trial ?? current);
    Object.assign(result, {
      assertions: judgement.review.assertions,
      reasons: refusal.length > 0 ? refusal : current.faults,
    });
    if (result.reasons.length === 0) return keep(spec, original.sources, edited, judgement.review, result, host);
    if (!isNew(signatureOf(result.reasons))) return refusal.length > 0 ? 'refused' : 'no-progress';
  }
  return refusal.length > 0 ? 'refused' : 'still-failing';
}

/** A fix can do without a diagnosis, and a fault of tsc or ESLint needs none. */
async function diagnosisOf(
  spec: string,
  trial: Trial,
  agent: Agent,
  onProgress: SpecOptions['onProgress'],
): Promise<Diagnosis | undefined> {
  if (failuresOf(trial.run).length === 0 || !hasRealAgent(agent.workspace.settings, 'diagnose')) return undefined;
  onProgress?.('Diagnosing');
  return diagnose(spec, trial, agent).catch((error: unknown) => {
    if (!(error instanceof AgentCrash || error instanceof UnusableAnswer)) throw error;
    return void onProgress?.(`There is no diagnosis. ${error.message}`);
  });
}

function keep(
  spec: string,
  original: Sources,
  edited: Sources,
  { retargets }: SyntaxReview,
  result: FixResult,
  { workspace, stop }: SpecHost,
): FixOutcome {
  stop?.throwIfAborted();
  const files = changedFiles(original, edited);
  const touched = [...original.keys()].find((path) => readSource(path) !== original.get(path));
  if (touched)
    throw new UserError(`${touched} was changed while the fix was being made.`, 'Nothing was written. Run it again.');
  const changes = [...new Set(retargets.map(describeRetarget))].slice(0, 3).join('; ');
  const lesson = [`${basename(spec)}:`, result.diagnosis?.cause, changes || 'Only waits or style had to change.']
    .filter(Boolean)
    .join(' ');
  // First, since it is the one write that can be refused.
  appendLesson(workspace, {
    date: today(timeZoneOf(workspace.settings)),
    topic: 'spec',
    text: mask(lesson, workspace.secrets),
  });
  for (const path of files) writeAtomically(path, edited.get(path) ?? '', statSync(path).mode);
  result.changed = files.map((path) => relative('.', path));
  return 'fixed';
}

function versionOf(sources: Sources): string {
  return JSON.stringify([...sources.values()]);
}

/** The same failure, whatever its line, its excerpt and the number of its retries. */
function signatureOf(faults: string[]): string {
  const essence = (fault: string) =>
    fault
      .replace(/^\s*>?\s*\d*\s*\|.*$|\d+ ×|:\d+/gm, '')
      .split('\n')
      .map((line) => line.trim());
  return [...new Set(faults.flatMap(essence))].join('\n');
}
