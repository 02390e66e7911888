import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { maskAll } from '../config/secrets.js';
import { ensureBrowser } from '../gate/browser/install.js';
import type { CheckOptions } from '../gate/index.js';
import { writePage } from '../gate/lint/page.js';
import { basePathOf } from '../publish/address.js';
import type { RunFinding } from '../store/run-record.js';
import { need, type Run, type Stage } from './stage.js';

type Check = (target: string, evidenceDir: string, options?: CheckOptions) => Promise<RunFinding[]>;

export const qa: Stage = {
  name: 'qa',
  async run(run) {
    const copy = mkdtempSync(join(run.scratch, 'qa-'));
    writePage(need(run, 'files'), copy);
    const basePath = basePathOf(run.workspace.settings.site.url, need(run, 'folder'));
    return {
      findings: await withGate(run, (check) =>
        check(copy, run.logFolder, { basePath, publishing: true, keptAt: join(run.logFolder, 'page') }),
      ),
    };
  },
};

export async function withGate<T>({ workspace, emit }: Run, use: (check: Check) => Promise<T>): Promise<T> {
  // Loaded late: it takes a second, which a skipped or paused run need not pay.
  const [{ openGate }, { writeRunReport }] = await Promise.all([
    import('../gate/index.js'),
    import('../report/run/index.js'),
  ]);
  const gate = await openGate({
    executablePath: await ensureBrowser(workspace.env),
    settings: workspace.settings.gate,
  });
  try {
    return await use(async (target, evidenceDir, options) => {
      const result = await gate.check(target, {
        ...options,
        evidenceDir,
        onProgress: (text) => emit({ type: 'progress', text }),
      });
      emit({
        type: result.verdict === 'fail' ? 'note' : 'detail',
        text: `Report: ${await writeRunReport(maskAll(result, workspace.secrets), evidenceDir)}`,
      });
      return result.findings;
    });
  } finally {
    await gate.close();
  }
}
