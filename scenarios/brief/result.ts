// The gate's result, with what the scenarios of a brief add to it.
import { verdictOf, type Finding } from '../../gate/findings.js';
import type { Evidence, GateResult } from '../../gate/result.js';
import { verbatim } from '../../language/text.js';
import type { Judged } from '../check.js';
import type { Feature } from '../gherkin/feature.js';

const CONTEXT_LINES = 3;

export interface BriefOutcome {
  /** The path of the feature file, from the current folder. */
  feature: string;
  /** The agent wrote that file in this run. */
  written: boolean;
  scenarios: Judged[];
}

export type BriefedResult = GateResult & { brief?: BriefOutcome };

/** Errors stay first, and each finding stays in step with its evidence. */
export function withFindings(result: GateResult, more: Finding[], feature?: Feature): GateResult {
  const pairs = [
    ...result.findings.map((finding, index) => ({ finding, backing: result.evidence[index] as Evidence })),
    ...more.map((finding) => ({ finding, backing: evidenceOf(finding, feature) })),
  ].sort((a, b) => Number(b.finding.severity === 'error') - Number(a.finding.severity === 'error'));
  const findings = pairs.map(({ finding }) => finding);
  return { ...result, verdict: verdictOf(findings), findings, evidence: pairs.map(({ backing }) => backing) };
}

function evidenceOf({ message, steps, screenshot, file, line }: Finding, feature: Feature | undefined): Evidence {
  const lines = feature?.source.split('\n').map((text, index) => ({ number: index + 1, text })) ?? [];
  const near = lines.filter(({ number }) => Math.abs(number - (line ?? 0)) <= CONTEXT_LINES);
  return {
    text: verbatim(message),
    pictures: screenshot ? [{ step: steps.at(-1) ?? '', path: screenshot }] : [],
    source: file && line ? { file, line, lines: near } : undefined,
  };
}
