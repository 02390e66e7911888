import { note } from './journal.js';

const MOST_VALUES = 16;
const LONGEST_VALUE = 600;

/** Notes the two sides of each comparison. One that cannot be read yet is left out. */
export function noteCompared(...readers: (() => [unknown, unknown])[]): void {
  for (const read of readers) {
    try {
      const [left, right] = read();
      note({ kind: 'compared', sides: [wordsIn(left), wordsIn(right)] });
    } catch {
      // It may stand behind a test that keeps the page itself from reading it.
    }
  }
}

/** A list stands for its items, or for the word that its letters spell, and a table for its keys. */
function wordsIn(value: unknown): string[] {
  const isList = Array.isArray(value) || value instanceof Set;
  const items = isList ? [...(value as unknown[])] : value && typeof value === 'object' ? Object.keys(value) : [value];
  const words = items.filter((item) => typeof item === 'string' || Number.isFinite(item)).map(String);
  const isSpelt = isList && words.length > 1 && words.every((word) => word.length === 1);
  return (isSpelt ? [words.join('')] : words).filter((word) => word.length <= LONGEST_VALUE).slice(0, MOST_VALUES);
}
