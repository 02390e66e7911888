// Runs the scenarios of an idea or a brief with no agent, and turns what happened into findings of the gate.
import type { RuleSettings } from '../config/gate-settings.js';
import { notChecked, type Finding, type Severity } from '../gate/findings.js';
import { say } from '../language/say.js';
import { joined, verbatim, type Text, type Words } from '../language/text.js';
import type { Feature, Scenario } from './gherkin/feature.js';
import { commentedOut, type LeftOut } from './gherkin/print.js';
import { readLearnedSteps } from './learned.js';
import { describeFailure, evidenceOf, failureOf, healsOf, type ScenarioResult } from './results.js';
import { runScenarios, type RunOptions } from './run.js';
import { bindScenario } from './steps/bind.js';

export interface ProposalOptions extends Pick<RunOptions, 'workspace' | 'basePath' | 'routes' | 'reportDir' | 'stop'> {
  target: string;
  /** Of a scenario that fails. */
  level: Severity;
  /** The page was made to fit these scenarios, so a control that they name and it lacks is its own fault. */
  isSpecification?: boolean;
  onProgress?: (text: Text) => void;
}

export interface Judged {
  name: string;
  line: number;
  status: 'passed' | 'failed' | 'not-checked';
}

export async function checkProposal(
  feature: Feature,
  { level, isSpecification = false, onProgress, ...options }: ProposalOptions,
): Promise<{ findings: Finding[]; scenarios: Judged[] }> {
  const { runnable, leftOut } = sortOut(feature, options);
  const { scenarios: results } =
    runnable.length === 0
      ? { scenarios: [] }
      : await runScenarios([{ ...feature, scenarios: runnable }], {
          ...options,
          ...{ isolated: true, withoutAgent: true, frozen: false },
          onEvent: (event) => event.type === 'step' && event.status === 'running' && onProgress?.(verbatim(event.text)),
        });

  const judged = [
    ...results.map((result) => judge(result, isSpecification ? undefined : doubtOf(result))),
    ...leftOut.map(({ name, line, fault }) => ({
      scenario: { name, line, status: 'not-checked' as const },
      findings: [{ ...scenarioNotChecked(name, fault), file: feature.file, line }],
    })),
  ].sort((a, b) => a.scenario.line - b.scenario.line);
  const findings = judged.flatMap((one) => one.findings);
  return {
    findings: underSettings(findings, options.workspace.settings.gate, level),
    scenarios: judged.map(({ scenario }) => scenario),
  };
}

/** The levels and the ignored messages of the gate's settings hold for scenarios too. */
export function underSettings(findings: Finding[], { rules, ignore }: RuleSettings, level: Severity): Finding[] {
  const isIgnored = ({ rule, message }: Finding) =>
    ignore.some((entry) => (entry.rule ?? rule) === rule && !entry.selector && message.includes(entry.message ?? ''));
  return findings.flatMap((finding) => {
    const severity = finding.rule === 'scenario' ? level : (rules[finding.rule] ?? finding.severity);
    return severity === 'off' || isIgnored(finding) ? [] : { ...finding, severity };
  });
}

function sortOut(feature: Feature, { workspace }: Pick<RunOptions, 'workspace'>) {
  const learned = readLearnedSteps(workspace);
  const runnable: Scenario[] = [];
  const leftOut: LeftOut[] = commentedOut(feature.source);
  for (const scenario of feature.scenarios) {
    const bound = bindScenario(scenario, learned);
    if ('fault' in bound) leftOut.push({ name: scenario.name, ...bound });
    else runnable.push(scenario);
  }
  return { runnable, leftOut };
}

function judge(result: ScenarioResult, doubt: Text | undefined): { scenario: Judged; findings: Finding[] } {
  const { name, file, line, failure } = result;
  if (doubt === undefined)
    return {
      scenario: { name, line, status: failure ? 'failed' : 'passed' },
      findings: [...failureOf(result), ...healsOf(result)],
    };
  return {
    scenario: { name, line, status: 'not-checked' },
    findings: [{ ...scenarioNotChecked(name, doubt), file, ...(failure ? evidenceOf(failure) : { line }) }],
  };
}

/** Why a result says nothing about the app, if it does not. */
function doubtOf({ status, failure, blocked, isUnbound }: ScenarioResult): Text | undefined {
  if (status === 'skipped') return say.briefs.loginFailed;
  // Even a pass: the page may show a success that no server has confirmed.
  if (blocked?.write) return say.briefs.writeBlocked(blocked.write);
  if (blocked?.harm) return say.briefs.harmBlocked(blocked.harm);
  if (!failure) return undefined;
  const stopped = describeFailure(failure);
  if (blocked?.host) return say.briefs.hostBlocked(blocked.host, stopped);
  return isUnbound ? stopped : undefined;
}

function scenarioNotChecked(name: string, why: Words): Finding {
  const message = joined([say.briefs.notChecked(name), why]);
  return notChecked(message);
}
