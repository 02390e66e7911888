import type { Env } from '../../config/env.js';

/** Gives these variables new values where they stand, and adds the others. Comments and every other line stay. */
export function editEnv(text: string, variables: Env): string {
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  for (const [name, value] of Object.entries(variables)) {
    // A quoted value is matched first, so that a line inside one is never taken for a variable.
    const assignment =
      /^([ \t]*(?:export[ \t]+|set[ \t]+|\$env:)?([\w.-]+)[ \t]*[=:][ \t]*)("[^"]*"|'[^']*'|`[^`]*`|[^#\r\n]*?)(?=[ \t]*(?:#.*)?$)/gim;
    let isThere = false;
    text = text.replace(assignment, (whole, start: string, key: string) => {
      if (key !== name) return whole;
      isThere = true;
      return start + value;
    });
    if (!isThere) text += `${text === '' || text.endsWith('\n') ? '' : lineBreak}${name}=${value}${lineBreak}`;
  }
  return text;
}
