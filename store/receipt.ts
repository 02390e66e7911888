import { writeFileSync } from 'node:fs';
import type { Workspace } from '../config/workspace.js';

/**
 * Tells whatever started the run (run-cycle.sh, run-cycle.ps1, the daemon) how far it got.
 * An exit code cannot: Node itself exits 1 when it fails to load the program.
 */
export function leaveReceipt({ env }: Workspace, state: `open ${string}` | 'ended'): void {
  try {
    if (env.CYCLEGATE_RECEIPT) writeFileSync(env.CYCLEGATE_RECEIPT, `${state}\n`);
  } catch {
    // The launcher then sends an alert of its own: a duplicate, not a loss.
  }
}
