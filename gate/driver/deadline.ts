export class OutOfTime extends Error {
  constructor() {
    super('The time for this check is up.');
  }
}

/** The time that a whole check may take, on the wall. */
export class Deadline {
  private readonly began = performance.now();

  constructor(private readonly seconds: number) {}

  /** Whether this share of the time has gone. */
  isPast(share: number): boolean {
    return this.msUntil(share) <= 0;
  }

  /** Settles as `work` does, or throws OutOfTime. */
  async race<Value>(work: Promise<Value>): Promise<Value> {
    if (this.seconds === Infinity) return work;
    let timer;
    const timeUp = new Promise<never>(
      (_, reject) => (timer = setTimeout(() => reject(new OutOfTime()), this.msUntil(1))),
    );
    try {
      return await Promise.race([work, timeUp]);
    } finally {
      clearTimeout(timer);
    }
  }

  private msUntil(share: number): number {
    return Math.max(0, this.began + this.seconds * 1000 * share - performance.now());
  }
}

/** Undefined if the time ran out first. */
export async function whileThereIsTime<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  });
}
