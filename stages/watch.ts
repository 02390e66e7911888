import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mask, maskAll } from '../config/secrets.js';
import { isUrl } from '../config/target-settings.js';
import type { Gate } from '../gate/index.js';
import { hasSnapshots } from '../gate/snapshots/folder.js';
import { snapshotsFor } from '../gate/snapshots/options.js';
import { isAttempt, readRecentHistory } from '../store/history.js';
import { findingOf, type RunFinding } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';
import { compareWithLastRun, type Watched } from '../targets/changes.js';
import type { TargetCheck } from '../targets/check.js';
import type { TargetKeys } from '../targets/target.js';
import { prepareDeviceSuites } from './devices.js';
import { leaveReport, usingGate } from './qa.js';
import { checkUserScenarios } from './scenario.js';
import type { Run, Stage } from './stage.js';

interface Turn {
  /** As the settings spell it. */
  target: string;
  evidenceDir: string;
  savesFirst: boolean;
}

/** The qa stage for a site or an app that already exists. */
export const watch: Stage<TargetKeys> = {
  name: 'qa',
  async run(run) {
    const { root, settings, secrets } = run.workspace;
    const last = readRecentHistory(run.workspace).findLast((record) => record.watch && isAttempt(record))?.watch;
    const watched: Watched[] = [];
    const withSnapshots: string[] = [];
    const { TargetCheck } = await import('../targets/check.js');
    // All are made before one is used, so that an app which several share is started once.
    const turns = settings.targets.map(({ target }) => {
      const address = isUrl(target) ? target : resolve(root, target);
      try {
        return { target, address, checking: new TargetCheck(run.workspace, address, {}, { dryRun: run.dryRun }) };
      } catch (fault) {
        return { target, address, fault };
      }
    });
    const onDevices = await prepareDeviceSuites(run);
    async function checkTargets(gate: Gate): Promise<void> {
      for (const [index, { target, address, checking, fault }] of turns.entries()) {
        const evidenceDir = join(run.logFolder, `target-${index + 1}`);
        mkdirSync(evidenceDir, { recursive: true });
        // History is masked, so what is compared with it must be too.
        const shown = mask(target, secrets);
        const savesFirst = !last?.withSnapshots?.includes(shown);
        // One target that is down must not leave the others unchecked.
        const unchecked = (error: unknown) => ({ findings: maskAll(couldNot(error), secrets) });
        const seen = checking
          ? await check(run, gate, checking, { target, evidenceDir, savesFirst }).catch(unchecked)
          : unchecked(fault);
        watched.push({ target: shown, ...seen });
        const kept = snapshotsFor(run.workspace, address);
        if (kept && (!savesFirst || hasSnapshots(kept))) withSnapshots.push(shown);
      }
    }
    // Devices alone need no browser here.
    if (turns.length > 0) await usingGate(run, checkTargets);
    for (const play of onDevices) watched.push(await play());
    return {
      findings: watched.flatMap(({ target, findings }) => findings.map((finding) => ({ ...finding, target }))),
      watch: { ...compareWithLastRun(watched, last), ...(withSnapshots.length > 0 && { withSnapshots }) },
    };
  },
};

async function check(
  run: Run<'language'>,
  gate: Gate,
  checking: TargetCheck,
  turn: Turn,
): Promise<Omit<Watched, 'target'>> {
  const { target, evidenceDir, savesFirst } = turn;
  const { workspace, address } = checking.target;
  const { result, scope } = await checking.run(gate, {
    evidenceDir,
    onProgress: (text) => run.emit({ type: 'progress', text }),
    // A dry run saves nothing.
    snapshots: { ...(run.dryRun ? { update: false } : { savesFirst }), approvalIn: workspace.root },
    runScenarios: () => checkUserScenarios({ workspace, emit: run.emit }, target, address, evidenceDir).catch(couldNot),
  });
  await leaveReport(run, result, evidenceDir);
  return { findings: result.findings, scope };
}

function couldNot(error: unknown): RunFinding[] {
  return [findingOf(COULD_NOT_CHECK, error)];
}
