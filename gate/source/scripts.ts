// The page's scripts as syntax trees, parsed once and only when a check asks.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { isFunction, parseScript, walk, type FunctionNode } from './syntax.js';

export type Scripts = ReadonlyMap<string, string>;

interface Parsed {
  tree: AnyNode | undefined;
  functions: FunctionNode[];
  /** By the name of a declaration, a variable, a method or a property. */
  named: Map<string, FunctionNode>;
}

const parsed = new WeakMap<Scripts, Map<string, Parsed>>();

export function parsedScript(id: string, scripts: Scripts): Parsed {
  const cache = parsed.get(scripts) ?? new Map<string, Parsed>();
  parsed.set(scripts, cache);
  const script = cache.get(id) ?? index(scripts.get(id));
  cache.set(id, script);
  return script;
}

export function nodeOf({ script: id, start, end }: RanFunction, scripts: Scripts): AnyNode | undefined {
  const { functions, tree } = parsedScript(id, scripts);
  // V8 starts a method at its name and acorn at its parameters, but they agree on the end.
  const found = functions.find((node) => node.end === end && node.start >= start);
  // An inline handler is a script of its own.
  return found ?? (start === 0 && end === scripts.get(id)?.length ? tree : undefined);
}

/** Visits the nodes of a function that ran, and not those of the functions within it. */
export function walkRan(
  root: AnyNode,
  { skipped }: Pick<RanFunction, 'skipped'>,
  visit: (node: AnyNode) => void,
): void {
  walk(root, (node) => {
    if (node === root) return true;
    const isSkipped = (from: number, to: number): boolean => skipped.some(([start, end]) => from >= start && to <= end);
    if (isSkipped(node.start, node.end)) return false;
    // In `missing?.call()` and `missing?.()`, V8 marks only the link that follows the question mark.
    const isCutShort =
      node.type === 'CallExpression' && [node.callee.end, node.end].some((end) => isSkipped(end - 1, end));
    if (!isCutShort) visit(node);
    return !isFunction(node);
  });
}

function index(source: string | undefined): Parsed {
  const script: Parsed = {
    tree: source === undefined ? undefined : parseScript(source),
    functions: [],
    named: new Map(),
  };
  if (!script.tree) return script;
  walk(script.tree, (node) => {
    if (isFunction(node)) script.functions.push(node);
    const [name, value] =
      node.type === 'VariableDeclarator'
        ? [node.id, node.init]
        : 'key' in node
          ? [node.key, node.value]
          : ['id' in node && node.id, node];
    if (name && 'name' in name && value && isFunction(value)) script.named.set(name.name, value);
  });
  return script;
}
