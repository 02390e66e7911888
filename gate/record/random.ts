/** Mulberry32. It refers to nothing outside itself, because generated tests carry its source. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 4294967296;
  };
}

/** The seed for the time after an action. So a handler that draws a number does not shift those of the page's timers. */
export function laterDice(dice: number): number {
  return dice + 1;
}
