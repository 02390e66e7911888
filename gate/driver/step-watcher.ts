// Lets one action play out, and writes into its step what the page showed and which of its code ran.
import type { Step } from '../record/trail.js';
import type { CodeCoverage, CodeRun } from './code-coverage.js';
import { parkMouse } from './input.js';
import { settle } from './settle.js';
import type { Tab } from './tab.js';

/** Blocks of code in one frame, past which a page gets fewer frames between two actions. */
const HEAVY_FRAME = 4000;
/** One long computation must not use up the whole budget. */
const MOST_WORK_A_STEP = 3_000_000;

/**
 * How much is observed of a step, from the cheapest to the dearest.
 * - `passing`: it is only on the way somewhere.
 * - `close`: which code ran, where that is cheap to know.
 * - `compared`: all that is needed to hold it against the same step of another run.
 * - `traced`: that, and which code ran, whatever it costs.
 */
export type Attention = 'passing' | 'close' | 'compared' | 'traced';

export type Input = (tab: Tab, step: Step) => Promise<void>;

interface Manner {
  attention: Attention;
  /** The seed of the visit. */
  seed: number;
  /** The page is really drawn. */
  drawing: boolean;
}

export class StepWatcher {
  /** Blocks of the page's code run so far, and how many of those a timer or a frame takes. */
  work = 0;
  workPerCallback = 0;
  /** How many frames the page gets in each stretch of time. */
  private frames = 3;
  private isPaced = false;
  private isCounted = true;

  constructor(private readonly code: CodeCoverage) {}

  /** Call after a visit has opened. Only the first one counts, so that every replay has the same pace. */
  settlePace(): void {
    if (!this.isPaced && !this.code.isCostly && this.workPerCallback > HEAVY_FRAME) this.frames = 1;
    this.isPaced = true;
  }

  keepPaceWith({ frames }: StepWatcher): void {
    this.frames = frames;
    this.isPaced = true;
  }

  /** What has run since the last count is none of the next visit's. */
  async dropCount(tab: Tab): Promise<void> {
    if (!this.isCounted) await tab.codeWatch.take();
  }

  async watch(tab: Tab, step: Step, input: Input, { attention, seed, drawing }: Manner): Promise<void> {
    const { action } = step;
    const { documents } = tab.loading;
    const isTraced = attention === 'traced';
    // What is not counted is added to the next step that is.
    const counts = isTraced || (attention === 'close' && !this.code.isCostly);
    const isUse = counts && action.kind !== 'open' && (action.kind === 'click' || action.kind === 'wait' || isTraced);
    // What runs as the mouse leaves the last control is not this one's code.
    if (isTraced && action.kind === 'click') await parkMouse(tab);
    if (isUse && (isTraced || !this.isCounted)) await this.count(tab, step);
    await input(tab, step).catch((error: unknown) => {
      // An action that sends the page on cuts itself short.
      if (action.kind === 'open' || (!tab.loading.underWay && tab.loading.documents === documents)) throw error;
    });
    if (!step.done) return;

    // What a click ran must be told apart from what the page's timers run, if it has any.
    const [direct, { view, callbacks, usedDice, ...observed }] = await Promise.all([
      counts && action.kind === 'click' && step.view.timers !== 0 ? this.count(tab, step) : undefined,
      settle(tab, {
        wait: action.kind === 'wait' ? action : undefined,
        stretches: action.stretches,
        frames: this.frames,
        dim: !drawing,
        isCompared: isTraced || attention === 'compared',
      }),
    ]);
    const { controls = step.view.controls, texts = step.view.texts, values = step.view.values } = view;
    const { kinds = step.view.kinds } = view;
    Object.assign(step, observed, { view: { ...view, controls, texts, values, kinds } }, usedDice && { dice: seed });
    const wasCounted = this.isCounted;
    this.isCounted = false;
    if (!counts) return;
    const later = await this.count(tab, step);
    if (action.kind === 'open' || (callbacks > 0 && wasCounted))
      this.workPerCallback = callbacks && later.work / callbacks;
    if (isTraced || (action.kind !== 'open' && action.kind !== 'wait')) step.ran = (direct ?? later).functions;
    if (isTraced && direct) step.ranLater = later.functions;
  }

  private async count(tab: Tab, step: Step): Promise<CodeRun> {
    const run = await tab.codeWatch.take();
    this.isCounted = true;
    // A framework's rendering is no reason to explore an app less.
    if (this.code.isCostly) return run;
    this.work += Math.min(run.work, MOST_WORK_A_STEP);
    step.newCode += run.fresh;
    return run;
  }
}
