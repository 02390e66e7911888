// The whole check of one target: make it ready, explore it, run its scenarios, and hold the result against its baseline.
import type { GateOptions } from '../config/gate-settings.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import type { PageRecord } from '../gate/experiment/saved.js';
import type { Finding } from '../gate/findings.js';
import type { CheckOptions, Gate } from '../gate/index.js';
import type { SnapshotOptions } from '../gate/snapshots/options.js';
import type { Brief } from '../scenarios/brief/index.js';
import { withFindings, type BriefedResult } from '../scenarios/brief/result.js';
import { Baseline, type BaselineOptions } from './baseline/index.js';
import { withFingerprints, type Identified } from './fingerprints.js';
import { Scope } from './scope.js';
import { Target, type TargetKeys, type UseOptions } from './target.js';

export interface RunOptions extends UseOptions, Pick<CheckOptions, 'basePath' | 'evidenceDir' | 'onWarning'> {
  brief?: Brief;
  /** Laid over the target's own, if it keeps snapshots. */
  snapshots?: Partial<SnapshotOptions>;
  /** Runs after the gate, while the app is still up. Undefined if there were no scenarios to run. */
  runScenarios?: (own: CheckOptions) => Promise<Finding[] | undefined>;
}

export interface Checked {
  /** Secrets are masked in it. */
  result: BriefedResult & { findings: Identified[] };
  scope: Scope;
}

export class TargetCheck {
  readonly target: Target;
  private readonly baseline: Baseline | undefined;

  /** Throws UserError for all that can be known before a browser starts. */
  constructor(
    workspace: Workspace<TargetKeys>,
    address: string,
    flags: GateOptions = {},
    options: BaselineOptions = {},
  ) {
    // First, since an app is kept running for every target that has been made.
    this.baseline = Baseline.of(workspace, address, flags, options);
    this.target = new Target(workspace, address, flags, !options.beside?.length);
  }

  /** Throws UserError if it could not check. */
  async run(gate: Gate, { brief, snapshots, runScenarios, stop, ...options }: RunOptions): Promise<Checked> {
    const { target, baseline } = this;
    let record: PageRecord | undefined;
    const { unmasked, ranScenarios } = await target.use({ stop, onProgress: options.onProgress }, async (own) => {
      const how: CheckOptions = {
        ...own,
        ...options,
        snapshots: own.snapshots && { ...own.snapshots, ...snapshots },
        onRecord: (seen) => (record = seen),
      };
      const explored: BriefedResult = await (brief?.check(gate, target.address, { ...how, stop }) ??
        gate.check(target.address, how));
      const more = await runScenarios?.(own);
      return {
        unmasked: { ...explored, ...withFindings(explored, more ?? []) },
        ranScenarios: more !== undefined || explored.brief !== undefined,
      };
    });

    const { secrets, settings } = target.workspace;
    const masked = maskAll(unmasked, secrets);
    const result = { ...masked, findings: withFingerprints(masked.findings, masked.evidence) };
    const scope = new Scope({ ...result, settings: settings.gate, record, ranScenarios });
    if (!baseline) return { result, scope };
    const { findings, notes, outcome } = baseline.apply(result.findings, scope);
    const held = withFindings({ ...result, findings }, withFingerprints(notes));
    return { result: { ...result, ...held, findings: held.findings as Identified[], baseline: outcome }, scope };
  }
}
