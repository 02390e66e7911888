import pLimit from 'p-limit';
import { UserError } from '../config/errors.js';
import { gateOptions, type GateOptions } from '../config/gate-settings.js';
import { openWorkspace, type WholeWorkspace, type Workspace } from '../config/workspace.js';
import { ensureBrowser } from '../gate/browser/install.js';
import { openGate, type Gate } from '../gate/index.js';
import type { BriefedResult } from '../scenarios/brief/result.js';
import { TargetCheck } from '../targets/check.js';
import { openBriefs } from './briefs.js';
import { publicResultOf } from './result.js';
import type { QaOptions, QaResult, TargetOptions } from './api.js';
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
        return publicResultOf(await this.checkIn(workspace, target, options));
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

  private async checkIn(workspace: WholeWorkspace, target: string, options: QaOptions): Promise<BriefedResult> {
    const { signal, onProgress, basePath } = options;
    const [brief] = await openBriefs(workspace, [target], options);
    const check = new TargetCheck(workspace, target, targetOptionsIn(options));
    const gate = await this.gateFor(workspace);
    signal?.throwIfAborted();
    let onAbort = (): void => undefined;
    const aborted = new Promise<never>((_, reject) => (onAbort = () => reject(signal?.reason as Error)));
    signal?.addEventListener('abort', onAbort);
    const checking = check.run(gate, { brief, basePath, onProgress: (text) => onProgress?.(text.en), stop: signal });
    try {
      return (await Promise.race([checking, aborted])).result;
    } finally {
      signal?.removeEventListener('abort', onAbort);
      // The app must have ended before the next check starts it again. With its browser gone, this one soon has.
      if (signal?.aborted && check.target.workspace.settings.gate.start)
        await Promise.allSettled([this.close(), checking]);
    }
  }

  private gateFor({ env, settings: { gate: settings } }: Workspace<'gate'>): Promise<Gate> {
    const madeFor = JSON.stringify([settings, env.CYCLEGATE_BROWSER]);
    if (this.open?.madeFor === madeFor) return this.open.gate;
    const gate = this.close().then(async () => openGate({ executablePath: await ensureBrowser(env), settings }));
    this.open = { gate, madeFor };
    gate.catch(() => this.open?.gate === gate && (this.open = undefined));
    return gate;
  }
}

/** Its type holds api.d.ts to the settings: an option that is missing there does not compile. */
function targetOptionsIn(options: Pick<TargetOptions, keyof GateOptions>): GateOptions {
  const { data, error } = gateOptions.strip().safeParse(options);
  if (data) return data;
  const { path = [], message = '' } = error.issues[0] ?? {};
  throw new UserError(
    `The option "${path.join('.')}": ${message}.`,
    'Correct it; docs/settings.md lists what it takes.',
  );
}
