// The dashboard reads files that others write, prune and damage. None of that may break a page.
import { statSync } from 'node:fs';
import { describeError } from '../../config/errors.js';
import type { Text } from '../../language/text.js';

export function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** For a fault that the user should hear of, such as a file of a newer format. */
export function orProblem<T>(fallback: T, problems: Text[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    problems.push(describeError(error));
    return fallback;
  }
}

/** Changes whenever the file does, or the list of names in a folder. */
export function stampOf(path: string): string {
  const stats = orElse(undefined, () => statSync(path, { throwIfNoEntry: false }));
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : '';
}
