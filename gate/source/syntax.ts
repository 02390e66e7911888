import { parse, type AnyNode } from 'acorn';

export type FunctionNode = Extract<
  AnyNode,
  { type: 'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression' }
>;

/** Larger scripts are libraries, and reading them would prove nothing. */
const LARGEST_SCRIPT = 400_000;

export function parseScript(source: string): AnyNode | undefined {
  if (source.length > LARGEST_SCRIPT) return undefined;
  for (const sourceType of ['script', 'module'] as const) {
    try {
      // An inline handler is the body of a function.
      return parse(source, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true });
    } catch {
      // The other sort may parse.
    }
  }
  return undefined;
}

export function isFunction(node: AnyNode): node is FunctionNode {
  return node.type.includes('Function');
}

export function childrenOf(node: AnyNode): AnyNode[] {
  return (Object.values(node) as unknown[])
    .flat()
    .filter((value): value is AnyNode => typeof (value as Partial<AnyNode> | null)?.type === 'string');
}

/** Visits a node and those below it. `visit` returns false to leave out what is below. */
export function walk(node: AnyNode, visit: (node: AnyNode) => boolean | void): void {
  if (visit(node) !== false) for (const child of childrenOf(node)) walk(child, visit);
}

/** `a.b.c` gives a, b, c. A computed or called part is an empty name. */
export function chainOf(node: AnyNode): string[] {
  if (node.type === 'ChainExpression') return chainOf(node.expression);
  if (node.type === 'Identifier') return [node.name];
  if (node.type !== 'MemberExpression') return [''];
  return [...chainOf(node.object), !node.computed && 'name' in node.property ? node.property.name : ''];
}

/** The variables that an expression reads. `this` counts as one. */
export function variablesIn(root: AnyNode): string[] {
  const names: string[] = [];
  walk(root, (node) => {
    if (node.type === 'Identifier') names.push(node.name);
    if (node.type === 'ThisExpression') names.push('this');
    if (node.type !== 'MemberExpression' || node.computed) return true;
    names.push(...variablesIn(node.object));
    return false;
  });
  return names;
}
