// What rounds of a game have taught about its choices. No turn is judged alone: a reward is what only some turns bring.

export interface Turn {
  /** The option that was taken, and all that were offered. */
  option: string;
  offered: string[];
  /** The page took no notice. */
  idle: boolean;
  /** It cost a life, was called wrong, or ended the game. */
  costly: boolean;
  /** What its code counted up, and what that code could have. */
  raised: string[];
  raisable: string[];
}

/** A game in which a wrong move is punished at once shows that within so many turns. */
const SOON = 3;

export class Lessons {
  /** The most right turns in a row from the start. */
  longest = 0;
  private readonly rewards: Set<string>;
  private readonly punishes: boolean;
  /** By the options taken so far, all of them right. */
  private readonly offers = new Map<string, string[]>();
  private readonly verdicts = new Map<string, boolean>();
  /** How often an option was right, less how often it was wrong, at any point. */
  private readonly merits = new Map<string, number>();

  constructor(rounds: readonly Turn[][]) {
    const noticed = rounds.flat().filter(({ idle }) => !idle);
    const isAlways = (name: string): boolean => noticed.every(({ raised }) => raised.includes(name));
    this.rewards = new Set(noticed.flatMap(({ raisable }) => raisable).filter((name) => !isAlways(name)));
    this.punishes = rounds.some((round) => round.slice(0, SOON).some(({ costly }) => costly));
    for (const round of rounds) this.learn(round);
  }

  isRight({ idle, costly, raised }: Turn): boolean {
    if (raised.some((name) => this.rewards.has(name)) && !costly) return true;
    return !idle && !costly && (this.punishes || this.rewards.size === 0);
  }

  /** Higher for an option that is more likely to be right after `taken`. */
  rank(taken: readonly string[], option: string): number {
    const path = [...taken, option];
    if (this.leadsNowhere(path)) return -Infinity;
    if (this.verdicts.get(path.join())) return Infinity;
    const merit = this.merits.get(option) ?? 0;
    return taken.includes(option) ? Math.min(merit, 0) - 0.5 : merit;
  }

  leadsNowhere(path: readonly string[]): boolean {
    if (this.verdicts.get(path.join()) === false) return true;
    return this.offers.get(path.join())?.every((option) => this.leadsNowhere([...path, option])) ?? false;
  }

  private learn(round: readonly Turn[]): void {
    let path: string[] | undefined = [];
    for (const turn of round) {
      const isRight = this.isRight(turn);
      // On a board, what loses in one position says nothing about another.
      if (!turn.idle && this.rewards.size > 0)
        this.merits.set(turn.option, (this.merits.get(turn.option) ?? 0) + (isRight ? 1 : -1));
      if (!path) continue;
      this.offers.set(path.join(), turn.offered);
      path.push(turn.option);
      this.verdicts.set(path.join(), isRight);
      if (isRight) this.longest = Math.max(this.longest, path.length);
      else path = undefined;
    }
  }
}
