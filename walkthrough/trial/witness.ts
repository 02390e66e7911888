// The gate's driver, which also notes for each step what code ran in it and how the page looked afterwards.
import type { Tab, TabOptions } from '../../gate/driver/tab.js';
import { Driver } from '../../gate/driver/driver.js';
import type { Action } from '../../gate/record/action.js';
import { maskNumbers } from '../../gate/record/text.js';
import type { RanFunction, Screen, Step, Trail } from '../../gate/record/trail.js';
import { look, type Sight } from './sight.js';

const NO_SIGHT: Sight = { text: '', showing: [], clipped: [] };
const noted = new WeakMap<Step, { ran: RanFunction[]; sight: Sight }>();

export const ranIn = (step: Step): RanFunction[] => noted.get(step)?.ran ?? [];
export const sightAfter = (step: Step | undefined): Sight => (step && noted.get(step)?.sight) ?? NO_SIGHT;

export class Witness extends Driver {
  private ran: RanFunction[] = [];
  private followed?: Tab;

  /** `selectors` are those that the leads cite. */
  constructor(
    options: TabOptions,
    private readonly selectors: string[],
  ) {
    super(options);
  }

  override async currentTab(): Promise<Tab> {
    const tab = await super.currentTab();
    if (tab === this.followed) return tab;
    const { takeCode } = (this.followed = tab);
    tab.takeCode = async () => {
      const run = await takeCode();
      this.ran = this.ran.concat(run.functions ?? []);
      return run;
    };
    return tab;
  }

  override async open(...given: Parameters<Driver['open']>): Promise<Step> {
    return this.note(await super.open(...given));
  }

  override async act(action: Action, options?: Parameters<Driver['act']>[1]): Promise<Step> {
    return this.note(await super.act(action, { ...options, counted: true }));
  }

  /** A new trail on a fresh page. */
  async walk({ screen, seed }: { screen: Screen; seed: number }, actions: readonly Action[]): Promise<Trail> {
    await this.open(screen, seed);
    for (const action of actions) if (!this.stranded) await this.act(action);
    return this.trail;
  }

  async withoutCounting<Value>(work: () => Promise<Value>): Promise<Value> {
    // The setting holds for tabs that are opened afterwards.
    const count = (isOn: boolean): Promise<void> => ((this.options.code.isCounting = isOn), this.close());
    await count(false);
    return work().finally(() => count(true));
  }

  private async note(step: Step): Promise<Step> {
    const expression = `(${look.toString()})(${JSON.stringify(this.selectors)})`;
    const seen = await this.unlessHung(({ cdp }) => cdp.send('Runtime.evaluate', { expression, returnByValue: true }))
      // The page may be on its way to another.
      .catch(() => undefined);
    const sight = seen?.exceptionDetails ? undefined : (seen?.result.value as Sight | undefined);
    noted.set(step, { ran: this.ran.splice(0), sight: sight ?? NO_SIGHT });
    return step;
  }
}

/** One thing that a user did, with the waits and reloads that followed it. */
export interface Use {
  trail: Trail;
  /** Of its first step. */
  index: number;
  step: Step;
  steps: Step[];
  /** Equal for uses of one control, or of one key. Empty for opening the page. */
  who: string;
}

export function usesIn(trail: Trail): Use[] {
  const uses: Use[] = [];
  for (const [index, step] of trail.steps.entries()) {
    const { action, control, done } = step;
    const last = uses.at(-1);
    const who = control ? maskNumbers(control.key) : action.kind + (action.kind === 'press' ? action.key : '');
    if (last && (!done || action.kind === 'wait' || action.kind === 'reload')) last.steps.push(step);
    else uses.push({ trail, index, step, steps: [step], who: action.kind === 'open' ? '' : who });
  }
  return uses;
}
