import { join, resolve } from 'node:path';
import type { Idea } from '../agents/ideas.js';
import { UserError } from '../config/errors.js';
import { oneLine } from '../config/text.js';
import type { Feature } from '../scenarios/gherkin/feature.js';
import { readIdeaScenario, stepsForIdeas } from '../scenarios/idea.js';
import type { RunOptions } from '../scenarios/run.js';
import { findingOf, type RunFinding } from '../store/run-record.js';
import type { Run } from './stage.js';

/** For the pick prompt: the steps that an idea's scenario may use, one to a line. */
export function builtInStepsText(language: 'en' | 'ko'): string {
  const keywords =
    language === 'ko' ? '# language: ko, 기능:, 시나리오:, 먼저, 만약, 그러면, 그리고' : 'Given, When, Then, And';
  return [`Keywords: ${keywords}`, ...stepsForIdeas(language).map((step) => `- ${step}`)].join('\n');
}

/** For the pick stage, which returns both. A scenario that cannot run with no agent is dropped, with a warning. */
export function vetScenario(idea: Idea): { idea: Idea; findings: RunFinding[] } {
  try {
    if (idea.scenario) readIdeaScenario(idea.scenario);
    return { idea, findings: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = `The idea's scenario was dropped. ${oneLine(error.message)}`;
    return {
      idea: { ...idea, scenario: undefined },
      findings: [{ rule: 'scenario', severity: 'warning', message, steps: [] }],
    };
  }
}

/** A model wrote it before there was a page, so its failure only warns, unless gate.rules.scenario says otherwise. */
export async function checkIdeaScenario(
  run: Run,
  target: string,
  basePath: string,
  evidenceDir: string,
): Promise<RunFinding[]> {
  const level = run.workspace.settings.gate.rules.scenario ?? 'warning';
  if (!run.idea?.scenario || level === 'off') return [];
  try {
    const options = { target, basePath, reportDir: join(evidenceDir, 'scenario'), isolated: true, frozen: false };
    const findings = await check(run, [readIdeaScenario(run.idea.scenario)], level, options);
    // Its lines are those of no file, and a repair would look for them in the page.
    return findings.map((finding) => ({ ...finding, file: undefined, line: undefined }));
  } catch (error) {
    if (level === 'error') throw error;
    return [{ ...findingOf('scenario', error), severity: 'warning' }];
  }
}

/** The user's own features for one of the watched targets. Throws if they could not be run. */
export async function checkUserScenarios(
  run: Run,
  target: string,
  address: string,
  evidenceDir: string,
): Promise<RunFinding[]> {
  const { root, settings } = run.workspace;
  const level = settings.gate.rules.scenario ?? 'error';
  const entries = settings.scenarios.features.map((entry) =>
    typeof entry === 'string' ? { path: entry, target } : entry,
  );
  const stray = entries.find((entry) => !settings.targets.includes(entry.target));
  if (stray)
    throw new UserError(
      `scenarios.features names the target "${stray.target}", which is not watched.`,
      'Spell it as it is in "targets".',
    );
  const paths = entries.filter((entry) => entry.target === target).map(({ path }) => resolve(root, path));
  if (paths.length === 0 || level === 'off') return [];
  const { loadFeatures } = await import('../scenarios/gherkin/files.js');
  return check(run, loadFeatures(paths, root), level, { target: address, reportDir: join(evidenceDir, 'scenarios') });
}

async function check(
  { workspace, emit }: Run,
  features: Feature[],
  level: RunFinding['severity'],
  options: Omit<RunOptions, 'workspace'>,
): Promise<RunFinding[]> {
  const { runScenarios } = await import('../scenarios/run.js');
  const { findings } = await runScenarios(features, {
    ...options,
    workspace,
    withoutAgent: true,
    onEvent: (event) => event.type === 'step' && emit({ type: 'progress', text: event.text }),
  });
  const isIgnored = ({ rule, message }: RunFinding) =>
    workspace.settings.gate.ignore.some(
      (entry) => (entry.rule ?? rule) === rule && !entry.selector && message.includes(entry.message ?? ''),
    );
  return findings
    .filter((finding) => !isIgnored(finding))
    .map((finding) => (finding.rule === 'scenario' ? { ...finding, severity: level } : finding));
}
