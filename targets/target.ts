// One target as the user named it, with its own settings. Every way into the gate checks a target through this.
import type { GateOptions } from '../config/gate-settings.js';
import { settingsFor } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import type { CheckOptions } from '../gate/index.js';
import { snapshotsFor } from '../gate/snapshots/options.js';

export interface UseOptions {
  stop?: AbortSignal;
  onProgress?: (text: string) => void;
}

export class Target {
  /** Its `settings.gate` are those of this target. */
  readonly workspace: Workspace;
  private readonly options: CheckOptions;

  /** Throws UserError for all that can be known before a browser starts. */
  constructor(
    workspace: Workspace,
    readonly address: string,
    flags: GateOptions = {},
    isAlone = true,
  ) {
    const gate = settingsFor(workspace, address, flags);
    this.workspace = { ...workspace, settings: { ...workspace.settings, gate } };
    this.options = { settings: gate, snapshots: snapshotsFor(workspace, address, flags, isAlone) };
  }

  /** Makes the target ready, and gives `work` what a check of it needs. */
  use<Value>(_how: UseOptions, work: (options: CheckOptions) => Promise<Value>): Promise<Value> {
    return work(this.options);
  }
}
