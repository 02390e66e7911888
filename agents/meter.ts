import { UserError } from '../config/errors.js';
import type { Settings } from '../config/settings.js';
import { say } from '../language/say.js';
import { describeAmount, sumOf, type Amount } from '../store/usage.js';

export class BudgetSpent extends UserError {}

/** Counts what one task uses, against what the tasks before it have left of the budget. */
export class Meter {
  used: Amount | undefined;

  constructor(
    private readonly budget: Settings['budget'],
    private readonly earlier: readonly Amount[],
    private readonly price?: { input: number; output: number },
  ) {}

  /** Takes the task's total so far. */
  report({ inputTokens, outputTokens, usd }: Amount): void {
    const priced = this.price && (inputTokens * this.price.input + outputTokens * this.price.output) / 1e6;
    this.used = { inputTokens, outputTokens, usd: usd ?? priced };
  }

  get usdLeft(): number | undefined {
    return this.budget.usd && this.budget.usd - (this.total.usd ?? 0);
  }

  /** Call it before anything that would spend more. */
  requireRoom(): void {
    const { inputTokens, outputTokens } = this.total;
    if (inputTokens + outputTokens >= (this.budget.tokens ?? Infinity)) throw this.spent('tokens');
    if ((this.usdLeft ?? 1) <= 0) throw this.spent('usd');
  }

  spent(limit: keyof Settings['budget']): BudgetSpent {
    return new BudgetSpent(
      say.agents.overBudget(describeAmount(this.total), limit, this.budget[limit]),
      say.agents.raiseBudget(limit),
    );
  }

  private get total(): Amount {
    return sumOf(this.used ? [...this.earlier, this.used] : this.earlier);
  }
}
