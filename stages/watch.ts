import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mask, maskAll } from '../config/secrets.js';
import { isUrl } from '../config/target-settings.js';
import type { Gate } from '../gate/index.js';
import { hasSnapshots } from '../gate/snapshots/folder.js';
import { snapshotsFor } from '../gate/snapshots/options.js';
import { isAttempt, readRecentHistory } from '../store/history.js';
import { findingOf } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';
import { compareWithLastRun, type Watched } from '../targets/changes.js';
import { leaveReport, usingGate } from './qa.js';
import { checkUserScenarios } from './scenario.js';
import type { Run, Stage } from './stage.js';

interface Turn {
  /** As the settings spell it. */
  target: string;
  address: string;
  evidenceDir: string;
  savesFirst: boolean;
}

/** The qa stage for a site that already exists. */
export const watch: Stage = {
  name: 'qa',
  async run(run) {
    const { root, settings, secrets } = run.workspace;
    const last = readRecentHistory(run.workspace).findLast((record) => record.watch && isAttempt(record))?.watch;
    const watched: Watched[] = [];
    const withSnapshots: string[] = [];
    await usingGate(run, async (gate) => {
      for (const [index, { target }] of settings.targets.entries()) {
        const evidenceDir = join(run.logFolder, `target-${index + 1}`);
        mkdirSync(evidenceDir, { recursive: true });
        // History is masked, so what is compared with it must be too.
        const shown = mask(target, secrets);
        const address = isUrl(target) ? target : resolve(root, target);
        const savesFirst = !last?.withSnapshots?.includes(shown);
        watched.push({ target: shown, ...(await check(run, gate, { target, address, evidenceDir, savesFirst })) });
        const kept = snapshotsFor(run.workspace, address);
        if (kept && (!savesFirst || hasSnapshots(kept))) withSnapshots.push(shown);
      }
    });
    return {
      findings: watched.flatMap(({ target, findings }) => findings.map((finding) => ({ ...finding, target }))),
      watch: { ...compareWithLastRun(watched, last), ...(withSnapshots.length > 0 && { withSnapshots }) },
    };
  },
};

/** Never throws: one target that is down must not leave the others unchecked. */
async function check(run: Run, gate: Gate, turn: Turn): Promise<Omit<Watched, 'target'>> {
  const { workspace, dryRun, emit } = run;
  const { target, address, evidenceDir, savesFirst } = turn;
  const couldNot = (error: unknown) => [findingOf(COULD_NOT_CHECK, error)];
  try {
    const { TargetCheck } = await import('../targets/check.js');
    const checking = new TargetCheck(workspace, address, {}, { dryRun });
    const { result, scope } = await checking.run(gate, {
      evidenceDir,
      onProgress: (text) => emit({ type: 'progress', text }),
      snapshots: { ...(dryRun ? { update: false } : { savesFirst }), approvalIn: workspace.root },
      runScenarios: () =>
        checkUserScenarios({ ...run, workspace: checking.target.workspace }, target, address, evidenceDir).catch(
          couldNot,
        ),
    });
    await leaveReport(run, result, evidenceDir);
    return { findings: result.findings, scope };
  } catch (error) {
    return { findings: maskAll(couldNot(error), workspace.secrets) };
  }
}
