import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { maskAll } from '../config/secrets.js';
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
    await withGate(run, async (check) => {
      for (const [index, target] of settings.targets.entries()) {
        const evidenceDir = join(run.logFolder, `target-${index + 1}`);
        mkdirSync(evidenceDir, { recursive: true });
        // One target that is down must not leave the others unchecked.
        const couldNot = (error: unknown) => [findingOf(COULD_NOT_CHECK, error)];
        const address = /^https?:\/\//i.test(target) ? target : resolve(root, target);
        const found = await check(address, evidenceDir).catch(couldNot);
        if (!found.some(({ rule }) => rule === COULD_NOT_CHECK))
          found.push(...(await checkUserScenarios(run, target, address, evidenceDir).catch(couldNot)));
        findings.push(...found.map((finding) => ({ ...finding, target })));
      }
    });
    const last = readRecentHistory(run.workspace).findLast((record) => record.watch && isAttempt(record))?.watch;
    // History is masked, so what is compared with it must be too.
    return {
      findings,
      watch: compareWithLastRun(maskAll(settings.targets, secrets), maskAll(findings, secrets), last),
    };
  },
};
