// Finds the list in an API's answer, and writes the answer that the API would give with no rows.
import { parseJson } from '../../../config/json.js';

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type JsonObject = Record<string, Json>;

const ROWS = /^(items|data|results?|rows|records|list|content|entries|hits|value)$/i;
const COUNT = /^(total\w*|\w*(count|total)|(n|nb|num)_?(hits|results|items|pages|found)|pages|numberOfElements)$/i;
const MORE = /^(has_?(more|next)\w*|more)$/i;
const NEXT = /^(next\w*|\w*cursor)$/i;
const DEEPEST_ENVELOPE = 2;

export interface ListShape {
  rows: Json[];
  /** The answer with no rows. */
  json: string;
}

/** Undefined unless the text is a list with rows, or an envelope around one. `name` is the last part of its path. */
export function emptyListOf(text: string, name: string): ListShape | undefined {
  const answer = parseJson(text) as Json | undefined;
  if (answer === undefined) return undefined;
  const lists = listsIn(answer, '', 0);
  const [list, second] = lists.length === 1 ? lists : lists.filter(({ key }) => key === name || ROWS.test(key));
  if (!list || second || list.rows.length === 0) return undefined;
  return { rows: list.rows, json: JSON.stringify(withoutRows(answer, list.rows, '', 0)) };
}

/** An object with an id is one thing, and the lists in it are its parts. */
function listsIn(value: Json, key: string, depth: number): { key: string; rows: Json[] }[] {
  if (Array.isArray(value)) return [{ key, rows: value }];
  if (!isObject(value) || depth >= DEEPEST_ENVELOPE || 'id' in value || '_id' in value) return [];
  return Object.entries(value).flatMap(([inner, part]) => listsIn(part, inner, depth + 1));
}

function withoutRows(value: Json, rows: Json[], key: string, depth: number): Json {
  if (value === rows) return [];
  if (typeof value === 'number' && COUNT.test(key)) return 0;
  if (typeof value === 'boolean' && MORE.test(key)) return false;
  if (typeof value !== 'object' && NEXT.test(key)) return null;
  if (!isObject(value) || depth > DEEPEST_ENVELOPE) return value;
  return Object.fromEntries(
    Object.entries(value).map(([inner, part]) => [inner, withoutRows(part, rows, inner, depth + 1)]),
  );
}

function isObject(value: Json): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
