// Reads the code that a click ran, to tell a handler that cannot do anything from one that had nothing to do.
// Whatever is not understood counts as doing something.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { chainOf, isFunction, parseScript, variablesIn, walk } from './syntax.js';

export interface Reading {
  /** It changed something that does not show, such as a variable or a canvas. */
  writes: boolean;
  /** It wrote to the document, if only what was there already. */
  paints: boolean;
  /** It left code out because of the app's state, so it may do more another time. */
  waitsForState: boolean;
  /** It left code out because of what was clicked. */
  picksByTarget: boolean;
}

const HARMLESS_CALLS = new Set([
  'closest', 'matches', 'contains', 'getAttribute', 'hasAttribute', 'querySelector', 'querySelectorAll',
  'getElementById', 'getBoundingClientRect', 'composedPath', 'preventDefault', 'stopPropagation', 'includes',
  'startsWith', 'indexOf', 'trim', 'toLowerCase', 'toUpperCase', 'toFixed', 'parseInt', 'parseFloat', 'isNaN', 'Number',
  'String', 'Boolean', 'forEach', 'map', 'join', 'find', 'some', 'every', 'filter', 'from', 'blur',
]); // prettier-ignore
const HARMLESS_OWNERS = new Set(['console', 'Math']);
const PAINTED =
  /^(textContent|innerText|innerHTML|className|hidden|disabled|style|classList|setAttribute|removeAttribute)$/;
const EVENT_NAMES = /^(_?e|ev|evt|event)$/;
const BUILT_INS = /^(undefined|Number|String|Boolean|parseInt|Element|HTML\w*Element)$/;

interface Script {
  tree: AnyNode | undefined;
  functions: AnyNode[];
}

const parsed = new WeakMap<object, Map<string, Script>>();

export function readClick(ran: readonly RanFunction[], scripts: ReadonlyMap<string, string>): Reading {
  const reading: Reading = { writes: false, paints: false, waitsForState: false, picksByTarget: false };
  const names = new Set(ran.map(({ name }) => name.split('.').at(-1)).filter(Boolean));
  const ranNodes = ran.map((one) => nodeOf(one, scripts));
  for (const [index, node] of ranNodes.entries()) {
    if (node) readFunction(node, ran[index]?.skipped ?? [], { reading, names, ranNodes, scripts });
    else reading.writes = true;
  }
  return reading;
}

interface Context {
  reading: Reading;
  /** The page's functions that ran. A call to one is judged by that function's own code. */
  names: ReadonlySet<string | undefined>;
  ranNodes: (AnyNode | undefined)[];
  scripts: ReadonlyMap<string, string>;
}

function readFunction(
  root: AnyNode,
  skipped: RanFunction['skipped'],
  { reading, names, ranNodes, scripts }: Context,
): void {
  const parameters = isFunction(root) ? root.params.flatMap(variablesIn) : ['event'];
  const locals = new Set(parameters);
  const ofEvent = new Set(parameters.filter((name) => EVENT_NAMES.test(name)));
  const isOfEvent = (node: AnyNode): boolean =>
    variablesIn(node).every((name) => ofEvent.has(name) || BUILT_INS.test(name));
  const guard = (test: AnyNode | null | undefined): void => {
    if (
      !test ||
      skipped.length === 0 ||
      variablesIn(test).every((name) => !locals.has(name) && isConstant(name, scripts))
    )
      return;
    reading[isOfEvent(test) ? 'picksByTarget' : 'waitsForState'] = true;
  };
  const write = (target: AnyNode): void => {
    const chain = chainOf(target);
    if (chain.slice(1).some((name) => PAINTED.test(name))) reading.paints = true;
    else if (chain.length > 1 || !locals.has(chain[0] ?? '')) reading.writes = true;
    else ofEvent.delete(chain[0] ?? '');
  };

  walk(root, (node) => {
    if (node === root) return true;
    if (skipped.some(([start, end]) => node.start >= start && node.end <= end)) return false;
    if (isFunction(node)) {
      // A callback that did not run had no items to run on.
      if (!ranNodes.includes(node)) reading.waitsForState = true;
      return false;
    }
    if (node.type === 'VariableDeclarator') {
      for (const name of variablesIn(node.id)) {
        locals.add(name);
        if (node.init && isOfEvent(node.init)) ofEvent.add(name);
      }
    } else if (node.type === 'AssignmentExpression') write(node.left);
    else if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
      write(node.argument);
    else if (node.type === 'CallExpression') {
      const chain = chainOf(node.callee);
      const isKnown =
        names.has(chain.at(-1)) || HARMLESS_CALLS.has(chain.at(-1) ?? '') || HARMLESS_OWNERS.has(chain[0] ?? '');
      if (!isKnown) write(chain.length > 1 ? node.callee : node);
    } else if (/^(New|Await|Yield|TaggedTemplate|Import)Expression$|^Throw/.test(node.type)) reading.writes = true;
    else if (node.type === 'SwitchStatement') guard(node.discriminant);
    else if (node.type === 'LogicalExpression') guard(node.left);
    else if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') guard(node.right);
    else if (node.type === 'ChainExpression') guard(node);
    else if ('test' in node) guard(node.test);
    return true;
  });
}

/** A flag that is declared once, as true or false, and never set again. */
function isConstant(name: string, scripts: ReadonlyMap<string, string>): boolean {
  if (!/^\w+$/.test(name)) return false;
  const text = [...scripts.values()].join('\n');
  const writes = text.match(
    new RegExp(
      `\\b${name}\\s*(?:[-+*/|&?^]*=(?!=)|\\+\\+|--)|[[{,]\\s*${name}\\s*[\\],}][^;\\n]*=(?![=>])|['"]${name}['"]`,
      'g',
    ),
  );
  return (
    writes?.length === 1 && new RegExp(`\\b(?:let|var|const)\\s+${name}\\s*=\\s*(?:true|false)\\s*[;,\\n]`).test(text)
  );
}

function nodeOf({ script: id, start, end }: RanFunction, scripts: ReadonlyMap<string, string>): AnyNode | undefined {
  const cache = parsed.get(scripts) ?? new Map<string, Script>();
  parsed.set(scripts, cache);
  let script = cache.get(id);
  if (!script) {
    const source = scripts.get(id);
    const functions: AnyNode[] = [];
    script = { tree: source === undefined ? undefined : parseScript(source), functions };
    if (script.tree) walk(script.tree, (node) => void (isFunction(node) && functions.push(node)));
    cache.set(id, script);
  }
  // V8 starts a method at its name and acorn at its parameters, but they agree on the end.
  const found = script.functions.find((node) => node.end === end && node.start >= start);
  return found ?? (start === 0 && end === scripts.get(id)?.length ? script.tree : undefined);
}
