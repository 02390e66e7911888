// A check with a brief: the gate explores, the agent writes scenarios if none are kept, and code runs them.
import { join } from 'node:path';
import type { AgentKeys } from '../../agents/agent.js';
import { hasRealAgent } from '../../config/agent-settings.js';
import { UserError } from '../../config/errors.js';
import type { Workspace } from '../../config/workspace.js';
import { notChecked, type Finding } from '../../gate/findings.js';
import type { CheckOptions, Gate } from '../../gate/index.js';
import type { Trail } from '../../gate/record/trail.js';
import { say } from '../../language/say.js';
import { makeScratch, removeScratch } from '../../store/scratch.js';
import { checkProposal, underSettings } from '../check.js';
import { keep, readKept, shownPath, type Kept } from './kept.js';
import { withFindings, type BriefedResult } from './result.js';
import { mapOfScreens } from './screens.js';
import type { BriefSource } from './source.js';
import { writeScenarios } from './write.js';

type Options = CheckOptions & { stop?: AbortSignal };

export class Brief {
  private readonly kept: Kept | undefined;
  private readonly needsWriting: boolean;
  /** Targets that share a brief share one call of the agent. */
  private writing?: Promise<Kept>;

  /** Throws UserError for all that can be known before a browser starts. */
  constructor(
    private readonly source: BriefSource,
    private readonly workspace: Workspace<AgentKeys | 'scenarios'>,
  ) {
    const hasAgent = hasRealAgent(workspace.settings, 'brief');
    this.kept = readKept(source);
    this.needsWriting = !this.kept || (this.kept.isStale && !this.kept.isEdited && hasAgent);
    if (!this.kept && !hasAgent)
      throw new UserError(say.briefs.needsModel, say.briefs.setAgentOrWrite(shownPath(source.featurePath)));
  }

  async check(gate: Gate, target: string, { stop, ...options }: Options): Promise<BriefedResult> {
    const { settings = this.workspace.settings.gate, login } = options;
    const workspace = { ...this.workspace, login, settings: { ...this.workspace.settings, gate: settings } };
    const level = settings.rules.scenario ?? 'error';
    let trails: Trail[] = [];
    const result = await gate.check(target, { ...options, onObserved: (seen) => (trails = seen.exploration.trails) });
    if (level === 'off') return result;

    const kept = this.needsWriting ? await this.write(trails, { ...options, stop }) : this.kept;
    if (!kept) return withFindings(result, underSettings([notChecked(say.briefs.nothingShown)], settings, level));
    const { basePath, evidenceDir, onProgress } = options;
    const scratch = makeScratch(workspace);
    const { findings, scenarios } = await checkProposal(kept.feature, {
      ...{ workspace, target, basePath, level, stop, onProgress },
      routes: [...new Set(trails.flatMap(({ steps }) => steps.map(({ view }) => view.url)))],
      reportDir: join(evidenceDir ?? scratch, 'brief'),
    }).finally(() => removeScratch(scratch));
    const lasting = evidenceDir ? findings : findings.map(({ screenshot: _gone, ...finding }) => finding);
    return {
      ...withFindings(result, [...underSettings(staleness(kept), settings, level), ...lasting], kept.feature),
      brief: { feature: kept.feature.file, written: this.needsWriting && !kept.isEdited, scenarios },
    };
  }

  /** Undefined for a blank page, since what is written from it would be kept. */
  private async write(trails: Trail[], { stop, onProgress }: Options): Promise<Kept | undefined> {
    const { source, workspace } = this;
    const screens = mapOfScreens(trails, workspace.secrets);
    if (!screens) return undefined;
    onProgress?.(say.briefs.writing);
    this.writing ??= writeScenarios(source.text, screens, { workspace, stop }).then((text) => keep(source, text));
    return this.writing;
  }
}

function staleness({ isStale, isEdited, feature: { file } }: Kept): Finding[] {
  if (!isStale) return [];
  const remedy = isEdited ? say.briefs.keptAsEdited : say.briefs.keptWithoutAgent;
  return [{ ...notChecked(say.briefs.changed(remedy)), file, line: 1 }];
}
