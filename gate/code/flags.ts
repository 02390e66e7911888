// A guard that can never open: its flag is set nowhere, or only by the code that it guards.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { scriptTextOf } from './mentions.js';
import { parsedScript, type Scripts } from './scripts.js';
import { chainOf } from './syntax.js';

interface Place {
  script: string;
  offset: number;
}

const DEEPEST_CALL = 3;

/** Whether `test`, in the function that ran, reads one variable or property that keeps the value it starts with. */
export function isStuckFlag(test: AnyNode, locals: ReadonlySet<string>, ran: RanFunction, scripts: Scripts): boolean {
  if (test.type === 'UnaryExpression' && test.operator === '!') return isStuckFlag(test.argument, locals, ran, scripts);
  const chain = chainOf(test);
  const name = chain.at(-1) ?? '';
  if (!/^\w+$/.test(name) || locals.has(chain[0] ?? '')) return false;
  // Properties can also be set by a computed name or in bulk.
  const inBulk = new RegExp(`Object\\.assign|JSON\\.parse|\\b${chain.at(-2)}\\[`);
  if (chain.length > 1 && inBulk.test(scriptTextOf({ scripts }))) return false;

  const setting = `\\b${name}\\s*(?:[-+*/|&?^]*=(?!=)|:|\\+\\+|--)|(?:\\+\\+|--)[\\w.]*\\b${name}\\b|[[{,]\\s*${name}\\s*[\\],}]|['"]${name}['"]`;
  const values = placesOf(setting, scripts)
    .filter((place) => !isBehind(place, ran, scripts))
    .map(
      ({ script, offset }) =>
        /^\w+\s*[=:]\s*(true|false|null)\s*[;,\n}]/.exec(scripts.get(script)?.slice(offset, offset + 80) ?? '')?.[1],
    );
  return (
    values.length > 0 && values.every((value) => value !== undefined && (value === 'true') === (values[0] === 'true'))
  );
}

/** It lies in code that was left out, or in a function that only such code calls. */
function isBehind({ script, offset }: Place, ran: RanFunction, scripts: Scripts, depth = 0): boolean {
  if (script === ran.script && ran.skipped.some(([start, end]) => offset >= start && offset < end)) return true;
  if (depth >= DEEPEST_CALL) return false;
  return [...parsedScript(script, scripts).named].some(([name, { start, end }]) => {
    if (offset < start || offset >= end || !/^\w+$/.test(name)) return false;
    const isOutside = (place: Place): boolean =>
      place.script !== script || place.offset < start - name.length - 3 || place.offset >= end;
    const callers = placesOf(`\\b${name}\\b`, scripts).filter(isOutside);
    return callers.length > 0 && callers.every((caller) => isBehind(caller, ran, scripts, depth + 1));
  });
}

function placesOf(pattern: string, scripts: Scripts): Place[] {
  return [...scripts].flatMap(([script, text]) =>
    [...text.matchAll(new RegExp(pattern, 'g'))].map(({ index }) => ({ script, offset: index })),
  );
}
