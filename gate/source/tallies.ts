// What a handler counts up or down. This is how a right answer is told from a wrong one in a quiz that does not say.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { nodeOf, walkRan, type Scripts } from './scripts.js';
import { chainOf, variablesIn } from './syntax.js';

const DRAWN = /^(textContent|innerText|innerHTML|className|style|classList)$/;

export interface Tally {
  name: string;
  goesUp: boolean;
}

/** The variables and lists beyond themselves that these functions counted. */
export function talliesIn(ran: readonly RanFunction[], scripts: Scripts): Tally[] {
  return ran.flatMap((one) => {
    const root = nodeOf(one, scripts);
    const locals = new Set<string>();
    const tallies: Tally[] = [];
    if (!root) return [];
    walkRan(root, one, (node) => {
      if (node.type === 'VariableDeclarator') for (const name of variablesIn(node.id)) locals.add(name);
      const [target, goesUp] = countOf(node) ?? [];
      const chain = target && !chainOf(target).some((part) => DRAWN.test(part)) ? chainOf(target) : [];
      const name = chain.findLast(Boolean);
      if (name && (chain.length > 1 || !locals.has(name))) tallies.push({ name, goesUp: goesUp === true });
    });
    return tallies;
  });
}

function countOf(node: AnyNode): [AnyNode, boolean] | undefined {
  if (node.type === 'UpdateExpression') return [node.argument, node.operator === '++'];
  if (node.type === 'AssignmentExpression' && /^[-+]=$/.test(node.operator)) return [node.left, node.operator === '+='];
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  return /^(push|add)$/.test(chainOf(node.callee).at(-1) ?? '') ? [node.callee.object, true] : undefined;
}
