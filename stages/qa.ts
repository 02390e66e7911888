import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentKeys } from '../agents/agent.js';
import { maskAll } from '../config/secrets.js';
import { ensureBrowser } from '../gate/browser/install.js';
import type { Gate, GateResult } from '../gate/index.js';
import { writePage } from '../gate/lint/page.js';
import { say } from '../language/say.js';
import { basePathOf } from '../publish/address.js';
import { checkIdeaScenario } from './scenario.js';
import { need, type Results, type Run, type Stage } from './stage.js';

export const qa: Stage<AgentKeys | 'scenarios' | 'site'> = {
  name: 'qa',
  async run(run) {
    const { copy, basePath } = stagePage(run);
    const seen: Pick<Results, 'observed'> = {};
    const gateResult = await usingGate(run, (gate) =>
      gate.check(copy, {
        basePath,
        publishing: true,
        evidenceDir: run.logFolder,
        keptAt: join(run.logFolder, 'page'),
        onObserved: (observed) => (seen.observed = observed),
        onProgress: (text) => run.emit({ type: 'progress', text }),
      }),
    );
    // The copy's path means nothing to a reader.
    await leaveReport(run, { ...gateResult, target: need(run, 'idea').title }, run.logFolder);
    const { findings, verdict } = gateResult;
    // A scenario would only trip over what the gate has found already.
    const more = verdict === 'fail' ? [] : await checkIdeaScenario(run, copy, basePath, run.logFolder);
    return { ...seen, gateResult, findings: [...findings, ...more] };
  },
};

/** A copy of the run's page, and the subpath under which it will be published. */
export function stagePage(run: Run<'site'>): { copy: string; basePath: string } {
  const copy = mkdtempSync(join(run.scratch, 'qa-'));
  writePage(need(run, 'files'), copy);
  return { copy, basePath: basePathOf(run.workspace.settings.site.url, need(run, 'folder')) };
}

export async function usingGate<T>({ workspace }: Run<'gate'>, use: (gate: Gate) => Promise<T>): Promise<T> {
  const executablePath = await ensureBrowser(workspace.env);
  // Loaded late: it takes a second, which a skipped or paused run need not pay.
  const { openGate } = await import('../gate/index.js');
  const gate = await openGate({ executablePath, settings: workspace.settings.gate });
  return use(gate).finally(() => gate.close());
}

export async function leaveReport(
  { workspace, emit }: Run<'language'>,
  result: GateResult,
  folder: string,
): Promise<void> {
  const { writeRunReport } = await import('../report/run/index.js');
  const report = await writeRunReport(maskAll(result, workspace.secrets), folder, workspace.settings.language);
  const text = say.cycle.report(report);
  emit(result.verdict === 'fail' ? { type: 'note', text } : { type: 'detail', text: text.en });
}
