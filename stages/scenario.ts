import { join, resolve } from 'node:path';
import type { AgentKeys } from '../agents/agent.js';
import type { Idea } from '../agents/ideas.js';
import { UserError } from '../config/errors.js';
import { oneLine } from '../config/text.js';
import { notChecked } from '../gate/findings.js';
import { say } from '../language/say.js';
import { joined, mapText, verbatim, type Text } from '../language/text.js';
import { parseFeature } from '../scenarios/gherkin/feature.js';
import { faultInProposal, vetProposal } from '../scenarios/proposal.js';
import { findingOf, type RunFinding } from '../store/run-record.js';
import type { TargetKeys } from '../targets/target.js';
import type { Run } from './stage.js';

/** For the pick stage, which returns both. A scenario that cannot run with no agent is dropped, with a warning. */
export function vetScenario(idea: Idea): { idea: Idea; findings: RunFinding[] } {
  const fault = idea.scenario && faultOf(idea.scenario);
  if (!fault) return { idea, findings: [] };
  const message = joined([say.cycle.scenarioDropped, mapText(fault, oneLine)]);
  return { idea: { ...idea, scenario: undefined }, findings: [notChecked(message)] };
}

function faultOf(scenario: string): Text | undefined {
  try {
    return faultInProposal(scenario);
  } catch (error) {
    if (error instanceof UserError) return error.text;
    throw error;
  }
}

/** A model wrote it before there was a page, so its failure only warns, unless gate.rules.scenario says otherwise. */
export async function checkIdeaScenario(
  { workspace, idea, emit }: Run<AgentKeys | 'scenarios'>,
  target: string,
  basePath: string,
  evidenceDir: string,
): Promise<RunFinding[]> {
  const level = workspace.settings.gate.rules.scenario ?? 'warning';
  if (!idea?.scenario || level === 'off') return [];
  try {
    const { checkProposal } = await import('../scenarios/check.js');
    const { findings } = await checkProposal(parseFeature(vetProposal(idea.scenario), 'idea.feature'), {
      ...{ workspace, target, basePath, level, isSpecification: true },
      reportDir: join(evidenceDir, 'scenario'),
      onProgress: (text) => emit({ type: 'progress', text }),
    });
    // Its lines are those of no file, and a repair would look for them in the page.
    return findings.map((finding) => ({ ...finding, file: undefined, line: undefined }));
  } catch (error) {
    if (level === 'error') throw error;
    return [{ ...findingOf('scenario', error), severity: 'warning' }];
  }
}

/** The user's own features for one of the watched targets, if there are any. Throws if they could not be run. */
export async function checkUserScenarios(
  { workspace, emit }: Pick<Run<TargetKeys>, 'workspace' | 'emit'>,
  target: string,
  address: string,
  evidenceDir: string,
): Promise<RunFinding[] | undefined> {
  const { root, settings } = workspace;
  const level = settings.gate.rules.scenario ?? 'error';
  const entries = settings.scenarios.features.flatMap((entry) =>
    typeof entry === 'string' ? { path: entry, target } : entry.devices ? [] : entry,
  );
  const stray = entries.find((entry) => !settings.targets.some(({ target }) => target === entry.target));
  if (stray) throw new UserError(say.cycle.targetNotWatched(stray.target), say.cycle.spellAsInTargets);
  const paths = entries.filter((entry) => entry.target === target).map(({ path }) => resolve(root, path));
  if (paths.length === 0 || level === 'off') return undefined;
  const [{ loadFeatures }, { runScenarios }, { underSettings }] = await Promise.all([
    import('../scenarios/gherkin/files.js'),
    import('../scenarios/run.js'),
    import('../scenarios/check.js'),
  ]);
  const { findings } = await runScenarios(loadFeatures(paths, root), {
    workspace,
    target: address,
    reportDir: join(evidenceDir, 'scenarios'),
    withoutAgent: true,
    onEvent: (event) => event.type === 'step' && emit({ type: 'progress', text: verbatim(event.text) }),
  });
  return underSettings(findings, settings.gate, level);
}
