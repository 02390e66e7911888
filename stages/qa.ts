import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { maskAll } from '../config/secrets.js';
import { ensureBrowser } from '../gate/browser/install.js';
import { verdictOf } from '../gate/findings.js';
import type { CheckOptions } from '../gate/index.js';
import { writePage } from '../gate/lint/page.js';
import { basePathOf } from '../publish/address.js';
import type { RunFinding } from '../store/run-record.js';
import { checkIdeaScenario } from './scenario.js';
import { need, type Run, type Stage } from './stage.js';

type Check = (target: string, evidenceDir: string, options?: CheckOptions) => Promise<RunFinding[]>;

export const qa: Stage = {
  name: 'qa',
  async run(run) {
    const copy = mkdtempSync(join(run.scratch, 'qa-'));
    writePage(need(run, 'files'), copy);
    const basePath = basePathOf(run.workspace.settings.site.url, need(run, 'folder'));
    const options = { basePath, publishing: true, keptAt: join(run.logFolder, 'page') };
    const findings = await withGate(run, (check) => check(copy, run.logFolder, options));
    // A scenario would only trip over what the gate has found already.
    if (verdictOf(findings) === 'fail') return { findings };
    return { findings: [...findings, ...(await checkIdeaScenario(run, copy, basePath, run.logFolder))] };
  },
};

export async function withGate<T>({ workspace, emit }: Run, use: (check: Check) => Promise<T>): Promise<T> {
  const executablePath = await ensureBrowser(workspace.env);
  // Loaded late: it takes a second, which a skipped or paused run need not pay.
  const [{ openGate }, { writeRunReport }] = await Promise.all([
    import('../gate/index.js'),
    import('../report/run/index.js'),
  ]);
  const gate = await openGate({ executablePath, settings: workspace.settings.gate });
  return use(async (target, evidenceDir, options) => {
    const onProgress = (text: string) => emit({ type: 'progress', text });
    const result = await gate.check(target, { ...options, evidenceDir, onProgress });
    const report = await writeRunReport(maskAll(result, workspace.secrets), evidenceDir);
    emit({ type: result.verdict === 'fail' ? 'note' : 'detail', text: `Report: ${report}` });
    return result.findings;
  }).finally(() => gate.close());
}
