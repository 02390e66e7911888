import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { maskAll } from '../config/secrets.js';
import { ensureBrowser } from '../gate/browser/install.js';
import type { CheckOptions, Gate, GateResult } from '../gate/index.js';
import { writePage } from '../gate/lint/page.js';
import { basePathOf } from '../publish/address.js';
import type { RunFinding } from '../store/run-record.js';
import { checkIdeaScenario } from './scenario.js';
import { need, type Results, type Run, type Stage } from './stage.js';

type Check = (target: string, evidenceDir: string, options?: CheckOptions) => Promise<RunFinding[]>;

export const qa: Stage = {
  name: 'qa',
  async run(run) {
    const { copy, basePath } = stagePage(run);
    const seen: Pick<Results, 'observed'> = {};
    const gateResult = await usingGate(run, (gate) =>
      checkAndReport(run, gate, copy, {
        basePath,
        publishing: true,
        evidenceDir: run.logFolder,
        keptAt: join(run.logFolder, 'page'),
        onObserved: (observed) => (seen.observed = observed),
      }),
    );
    const { findings, verdict } = gateResult;
    // A scenario would only trip over what the gate has found already.
    const more = verdict === 'fail' ? [] : await checkIdeaScenario(run, copy, basePath, run.logFolder);
    return { ...seen, gateResult, findings: [...findings, ...more] };
  },
};

/** A copy of the run's page, and the subpath under which it will be published. */
export function stagePage(run: Run): { copy: string; basePath: string } {
  const copy = mkdtempSync(join(run.scratch, 'qa-'));
  writePage(need(run, 'files'), copy);
  return { copy, basePath: basePathOf(run.workspace.settings.site.url, need(run, 'folder')) };
}

export function withGate<T>(run: Run, use: (check: Check) => Promise<T>): Promise<T> {
  return usingGate(run, (gate) =>
    use(
      async (target, evidenceDir, options) =>
        (await checkAndReport(run, gate, target, { ...options, evidenceDir })).findings,
    ),
  );
}

export async function usingGate<T>({ workspace }: Run, use: (gate: Gate) => Promise<T>): Promise<T> {
  const executablePath = await ensureBrowser(workspace.env);
  // Loaded late: it takes a second, which a skipped or paused run need not pay.
  const { openGate } = await import('../gate/index.js');
  const gate = await openGate({ executablePath, settings: workspace.settings.gate });
  return use(gate).finally(() => gate.close());
}

async function checkAndReport(
  { workspace, emit }: Run,
  gate: Gate,
  target: string,
  options: CheckOptions & { evidenceDir: string },
): Promise<GateResult> {
  const { writeRunReport } = await import('../report/run/index.js');
  const result = await gate.check(target, { ...options, onProgress: (text) => emit({ type: 'progress', text }) });
  const report = await writeRunReport(maskAll(result, workspace.secrets), options.evidenceDir);
  emit({ type: result.verdict === 'fail' ? 'note' : 'detail', text: `Report: ${report}` });
  return result;
}
