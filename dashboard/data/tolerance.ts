// The dashboard reads files that others write, prune and damage. None of that may break a page.
import { statSync } from 'node:fs';
import { textOf, UserError } from '../../config/errors.js';
import { eachLanguage, type Text } from '../../language/text.js';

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

export function describeError(error: unknown): Text {
  if (!(error instanceof UserError)) return textOf(error);
  return eachLanguage((language) => `${error.text[language]} ${error.remedyText[language]}`);
}

/** Changes whenever the file does, or the list of names in a folder. */
export function stampOf(path: string): string {
  const stats = orElse(undefined, () => statSync(path, { throwIfNoEntry: false }));
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : '';
}
