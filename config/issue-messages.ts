// zod takes a message as a string, so its translation is looked up by that.
import type { Text } from '../language/text.js';

const known = new Map<string, Text>();

/** For a schema's own message. */
export function issueMessage(text: Text): string {
  known.set(text.en, text);
  return text.en;
}

export function translationOf(message: string): Text | undefined {
  return known.get(message);
}
