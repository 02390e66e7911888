import pLimit from 'p-limit';
import { UserError } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import { openWorkspace, type Workspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { openGate, type Gate } from '../../gate/index.js';
import { snapshotsFor } from '../../gate/snapshots/options.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import { openBriefs } from '../qa/briefs.js';
import type { QaOptions, QaResult } from './api.js';
import { masked } from './masked.js';

/**
 * A gate whose browser stays open between checks. They take turns, because the one sure way to stop a check,
 * even on a page that hangs, is to close the browser.
 */
export class WarmGate {
  private readonly inTurn = pLimit(1);
  private open?: { gate: Promise<Gate>; madeFor: string };
  private closed: Promise<unknown> = Promise.resolve();

  check(target: string, options: QaOptions): Promise<QaResult> {
    return this.inTurn(async () => {
      options.signal?.throwIfAborted();
      // Read each time, so that a change of the settings needs no restart.
      const workspace = openWorkspace(options.workspace);
      try {
        const { verdict, findings, coverage, brief, snapshots } = await this.checkIn(workspace, target, options);
        return maskAll({ target, verdict, findings, coverage, brief, snapshots }, workspace.secrets);
      } catch (error) {
        // A target that does not exist has no cause, and is no reason to distrust the browser.
        if (!(error instanceof UserError) || error.cause) await this.close();
        throw masked(error, workspace);
      }
    });
  }

  async close(): Promise<void> {
    const closing = this.open?.gate.then((gate) => gate.close()).catch(() => undefined);
    this.open = undefined;
    await (this.closed = Promise.all([this.closed, closing]));
  }

  private async checkIn(workspace: Workspace, target: string, options: QaOptions): Promise<BriefedResult> {
    const { signal, onProgress } = options;
    const [brief] = await openBriefs(workspace, [target], options);
    const how = { onProgress, snapshots: snapshotsFor(workspace, target, options) };
    const gate = await this.gateFor(workspace);
    signal?.throwIfAborted();
    let onAbort = (): void => undefined;
    const aborted = new Promise<never>((_, reject) => (onAbort = () => reject(signal?.reason as Error)));
    signal?.addEventListener('abort', onAbort);
    const checking = brief?.check(gate, target, { ...how, stop: signal }) ?? gate.check(target, how);
    return Promise.race([checking, aborted]).finally(() => signal?.removeEventListener('abort', onAbort));
  }

  private gateFor({ env, settings: { gate: settings } }: Workspace): Promise<Gate> {
    const madeFor = JSON.stringify([settings, env.CYCLEGATE_BROWSER]);
    if (this.open?.madeFor === madeFor) return this.open.gate;
    const gate = this.close().then(async () => openGate({ executablePath: await ensureBrowser(env), settings }));
    this.open = { gate, madeFor };
    gate.catch(() => this.open?.gate === gate && (this.open = undefined));
    return gate;
  }
}
