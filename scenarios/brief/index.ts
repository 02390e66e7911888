// A check with a brief: the gate explores, the agent writes scenarios if none are kept, and code runs them.
import { join } from 'node:path';
import { hasRealAgent } from '../../config/agent-settings.js';
import { UserError } from '../../config/errors.js';
import type { Workspace } from '../../config/workspace.js';
import { notChecked, type Finding } from '../../gate/findings.js';
import type { CheckOptions, Gate } from '../../gate/index.js';
import type { Trail } from '../../gate/record/trail.js';
import { makeScratch, removeScratch } from '../../store/scratch.js';
import { checkProposal, underSettings } from '../check.js';
import { keep, readKept, shownPath, type Kept } from './kept.js';
import { withFindings, type BriefedResult } from './result.js';
import { mapOfScreens } from './screens.js';
import type { BriefSource } from './source.js';
import { writeScenarios } from './write.js';

type Options = CheckOptions & { stop?: AbortSignal };

const NOTHING_SHOWN = {
  en: 'The brief was not checked: the page showed nothing to write scenarios for.',
  ko: '페이지에 시나리오를 쓸 만한 것이 없어 설명서는 검사하지 못했습니다.',
};

export class Brief {
  private readonly kept: Kept | undefined;
  private readonly needsWriting: boolean;
  /** Targets that share a brief share one call of the agent. */
  private writing?: Promise<Kept>;

  /** Throws UserError for all that can be known before a browser starts. */
  constructor(
    private readonly source: BriefSource,
    private readonly workspace: Workspace,
  ) {
    const hasAgent = hasRealAgent(workspace.settings, 'brief');
    this.kept = readKept(source);
    this.needsWriting = !this.kept || (this.kept.isStale && !this.kept.isEdited && hasAgent);
    if (!this.kept && !hasAgent)
      throw new UserError(
        {
          en: 'Turning a brief into scenarios needs a model, and the sample agent has none.',
          ko: '설명서를 시나리오로 바꾸려면 모델이 필요한데 샘플 에이전트에는 모델이 없습니다.',
        },
        {
          en: `Set a real agent with "cyclegate init", or write the scenarios yourself in ${shownPath(source.featurePath)}.`,
          ko: `"cyclegate init"으로 실제 에이전트를 설정하거나 ${shownPath(source.featurePath)} 파일에 시나리오를 직접 쓰세요.`,
        },
      );
  }

  async check(gate: Gate, target: string, { stop, ...options }: Options): Promise<BriefedResult> {
    const { settings = this.workspace.settings.gate, login } = options;
    const workspace = { ...this.workspace, login, settings: { ...this.workspace.settings, gate: settings } };
    const level = settings.rules.scenario ?? 'error';
    let trails: Trail[] = [];
    const result = await gate.check(target, { ...options, onObserved: (seen) => (trails = seen.exploration.trails) });
    if (level === 'off') return result;

    const kept = this.needsWriting ? await this.write(trails, { ...options, stop }) : this.kept;
    if (!kept) return withFindings(result, underSettings([notChecked(NOTHING_SHOWN)], settings, level));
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
    onProgress?.({
      en: 'the agent is turning the brief into scenarios',
      ko: '에이전트가 설명서를 시나리오로 바꾸는 중',
    });
    this.writing ??= writeScenarios(source.text, screens, { workspace, stop }).then((text) => keep(source, text));
    return this.writing;
  }
}

function staleness({ isStale, isEdited, feature: { file } }: Kept): Finding[] {
  if (!isStale) return [];
  const remedy = isEdited
    ? {
        en: 'You have edited them, so they were run as they are. Move the file away to have it written anew, or delete its first line to keep it.',
        ko: '직접 고친 시나리오라 그대로 실행했습니다. 새로 쓰게 하려면 파일을 옮기고, 그대로 두려면 첫 줄을 지우세요.',
      }
    : {
        en: 'They were run as they are, since no agent is set to write them anew.',
        ko: '새로 쓸 에이전트가 없어 그대로 실행했습니다.',
      };
  return [
    {
      ...notChecked({
        en: `The brief has changed since its scenarios were written. ${remedy.en}`,
        ko: `시나리오를 쓴 뒤로 설명서가 바뀌었습니다. ${remedy.ko}`,
      }),
      file,
      line: 1,
    },
  ];
}
