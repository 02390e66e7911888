export const DEEPEST_JSON = 100;

/** Parsers and all that walks their result recurse, so this is asked first. Brackets in strings and comments do not count. */
export function isTooDeep(json: string): boolean {
  // Most text has too few brackets to be worth reading.
  if (json.split(/[[{]/, DEEPEST_JSON + 2).length <= DEEPEST_JSON + 1) return false;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === '"') for (at++; at < json.length && json[at] !== '"'; at++) at += json[at] === '\\' ? 1 : 0;
    else if (json.startsWith('//', at)) at = endOf('\n', json, at);
    else if (json.startsWith('/*', at)) at = endOf('*/', json, at);
    else if (char === '}' || char === ']') depth = Math.max(0, depth - 1);
    else if ((char === '{' || char === '[') && ++depth > DEEPEST_JSON) return true;
  }
  return false;
}

/** Undefined for what is not JSON, or is nested too deeply. */
export function parseJson(text: string): unknown {
  try {
    return isTooDeep(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function endOf(mark: string, text: string, from: number): number {
  const at = text.indexOf(mark, from + 2);
  return at === -1 ? text.length : at + mark.length - 1;
}
