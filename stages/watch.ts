import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mask, maskAll } from '../config/secrets.js';
import { hasSnapshots } from '../gate/snapshots/folder.js';
import { snapshotsFor } from '../gate/snapshots/options.js';
import { isAttempt, readRecentHistory } from '../store/history.js';
import { findingOf, type RunFinding } from '../store/run-record.js';
import { compareWithLastRun, COULD_NOT_CHECK } from '../store/watch.js';
import { withGate } from './qa.js';
import { checkUserScenarios } from './scenario.js';
import type { Stage } from './stage.js';

/** The qa stage for a site that already exists. */
export const watch: Stage = {
  name: 'qa',
  async run(run) {
    const { root, settings, secrets } = run.workspace;
    const findings: RunFinding[] = [];
    const targets = settings.targets.map(({ target }) => target);
    const last = readRecentHistory(run.workspace).findLast((record) => record.watch && isAttempt(record))?.watch;
    const withSnapshots: string[] = [];
    await withGate(run, async (check) => {
      for (const [index, target] of targets.entries()) {
        const evidenceDir = join(run.logFolder, `target-${index + 1}`);
        mkdirSync(evidenceDir, { recursive: true });
        // One target that is down must not leave the others unchecked.
        const couldNot = (error: unknown) => [findingOf(COULD_NOT_CHECK, error)];
        const address = /^https?:\/\//i.test(target) ? target : resolve(root, target);
        const kept = snapshotsFor(run.workspace, address);
        const savesFirst = !last?.withSnapshots?.includes(mask(target, secrets));
        // A dry run saves nothing.
        const saving = run.dryRun ? { update: false } : { savesFirst };
        const snapshots = kept && { ...kept, ...saving, approvalIn: root };
        const found = await check(address, evidenceDir, { snapshots }).catch(couldNot);
        if (kept && (!savesFirst || hasSnapshots(kept))) withSnapshots.push(mask(target, secrets));
        if (!found.some(({ rule }) => rule === COULD_NOT_CHECK))
          found.push(...(await checkUserScenarios(run, target, address, evidenceDir).catch(couldNot)));
        findings.push(...found.map((finding) => ({ ...finding, target })));
      }
    });
    // History is masked, so what is compared with it must be too.
    const changes = compareWithLastRun(maskAll(targets, secrets), maskAll(findings, secrets), last);
    return { findings, watch: { ...changes, ...(withSnapshots.length > 0 && { withSnapshots }) } };
  },
};
